"""From several people's finished annotations to one gold version.

The gold version starts as the first of them. Its layer `settled` records each difference that was decided.
"""

import json
from functools import lru_cache
from typing import NamedTuple

from anaphora.errors import InputError
from anaphora.web.annotate import comments
from anaphora.web.annotate.assignment import assign
from anaphora.web.annotate.kinds import KINDS, kind_of
from anaphora.web.annotate.people import Person
from anaphora.web.annotate.sheet import Marks, Reading, Sheet, Text
from anaphora.web.annotate.store import Db, Forbidden, Missing, Task, now, task_of
from anaphora.web.annotate.work import Annotation, Change, check_adjudicator, find, first_revision, shown


class Version(NamedTuple):
    name: str
    marks: Marks


class Compared(NamedTuple):
    versions: list[Version]
    differences: dict[str, list[Reading | None]]
    """In the order of the text. Each version has a reading, or None where it marks nothing."""


_VERSIONS = """SELECT name, marks FROM annotations JOIN people ON people.id = person
               WHERE document = ? AND finished IS NOT NULL ORDER BY people.id"""


def versions_of(db: Db, document: int) -> list[Version]:
    return [Version(name, json.loads(marks)) for name, marks in db.execute(_VERSIONS, (document,))]


def begin(db: Db, person: Person, document: int) -> None:
    """From now on the annotators' versions can't change."""
    check_adjudicator(db, person, document)
    if db.execute("SELECT 1 FROM annotations WHERE document = ? AND person IS NULL", (document,)).fetchone():
        return
    query = """SELECT name FROM annotations JOIN people ON people.id = person
               WHERE document = ? AND finished IS NULL AND annotates"""
    if waiting := [name for (name,) in db.execute(query, (document,))]:
        raise Forbidden(f"adjudication begins when everyone has finished; wait for {', '.join(waiting)}")
    if not (versions := versions_of(db, document)):
        raise Missing("nobody has finished this document")
    row = document, first_revision(), now(), json.dumps(versions[0].marks)
    db.execute("INSERT INTO annotations (document, revision, changed, marks) VALUES (?, ?, ?, ?)", row)


def give_back(db: Db, person: Person, document: int) -> None:
    """Drop the gold version, so that the annotators can reopen theirs."""
    db.execute("DELETE FROM annotations WHERE id = ?", (find(db, person, document, "gold").id,))
    assign(db)


def comparison(db: Db, person: Person, document: int) -> dict[str, object]:
    """Once the gold version is finished, those who annotated the document may look too."""
    reader = person
    if not person.manages:
        find(db, person, document, "mine")
        query = "SELECT 1 FROM annotations WHERE document = ? AND person IS NULL AND finished IS NOT NULL"
        if not db.execute(query, (document,)).fetchone():
            raise Forbidden("you can compare the annotations once this document is adjudicated")
        reader = person._replace(manages=True)
    gold = find(db, reader, document, "gold")
    versions = [version._asdict() for version in versions_of(db, document)]
    return shown(db, gold) | {
        "versions": versions,
        "differences": listed(db, gold),
        "comments": comments.of(db, gold),
    }


def listed(db: Db, gold: Annotation) -> list[dict[str, object]]:
    """The differences as the page shows them, with the gold version's reading last."""
    marks, (versions, differences) = gold.marks or {}, _compared(db, gold)
    ours = kind_of(db).readings(gold.text, marks, [version.marks for version in versions], differences)
    return [
        {
            "key": key,
            "readings": [r and {"spans": r.spans, "lines": r.lines} for r in (*readings, ours.get(key))],
            "settled": key in marks.get("settled", {}),
        }
        for key, readings in differences.items()
    ]


def settling(db: Db, gold: Annotation, key: object, choice: object) -> Change:
    """Follow version number `choice`, or with None keep the gold one: at `key`, or wherever is unsettled."""
    kind, (versions, differences) = kind_of(db), _compared(db, gold)
    chosen = next((version for number, version in enumerate(versions) if number == choice), None)
    if choice is not None and chosen is None:
        raise InputError(f"choice: give a number from 0 to {len(versions) - 1}, or null")

    def settle(sheet: Sheet) -> str:
        found = list(differences)
        if key is not None and key not in found:
            raise InputError(f"the annotators don't differ at {key!r}; choose one of the differences")
        keys = [own for own in found if own == key or (key is None and own not in sheet["settled"])]
        for own in keys:
            if chosen:
                kind.take(sheet, own, chosen.marks, [version.marks for version in versions])
            sheet["settled"][own] = {"following": chosen and chosen.name}
        where = "here" if key is not None else f"in {len(keys)} place{'s' * (len(keys) != 1)}"
        return f"Followed {chosen.name} {where}" if chosen else f"Kept the gold version {where}"

    return settle


def check_settled(db: Db, gold: Annotation) -> None:
    if left := len(_compared(db, gold).differences.keys() - (gold.marks or {}).get("settled", {})):
        raise InputError(f"differences that are still open: {left}; settle them in the comparison first")


def _compared(db: Db, gold: Annotation) -> Compared:
    rows = tuple(map(tuple, db.execute(_VERSIONS, (gold.document,))))
    return _compare(task_of(db), gold.text, rows)


@lru_cache(maxsize=8)
def _compare(task: Task, text: Text, rows: tuple[tuple[str, str], ...]) -> Compared:
    """Kept, since every action on the gold version needs it and the others no longer change."""
    versions = [Version(name, json.loads(marks)) for name, marks in rows]
    all_marks = [version.marks for version in versions]
    theirs = [KINDS[task].readings(text, marks, all_marks) for marks in all_marks]
    spans = {key: reading.spans[0] for readings in theirs for key, reading in readings.items()}
    differences = {}
    for key in sorted(spans, key=lambda key: (spans[key][0], key[0] != "z", -spans[key][1], key)):
        own = [readings.get(key) for readings in theirs]
        if len({reading and (reading.sense,) for reading in own}) > 1:
            differences[key] = own
    return Compared(versions, differences)
