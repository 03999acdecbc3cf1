"""Where each document stands."""

from collections import defaultdict
from typing import Literal, NamedTuple

from anaphora.web.annotate.people import Person
from anaphora.web.annotate.store import Db

State = Literal["new", "begun", "finished"]
_ANNOTATIONS = """
SELECT document, name, annotates, changed, finished,
       (SELECT count(*) FROM comments WHERE annotation = annotations.id AND flag)
FROM annotations LEFT JOIN people ON people.id = person ORDER BY person"""


class Standing(NamedTuple):
    id: int
    name: str
    words: int
    opening: str
    people: dict[str, State]
    flags: dict[str, int]
    gold: State | None
    """It is "new" when everyone has finished and adjudication can begin."""


def standings(db: Db) -> list[Standing]:
    people: dict[int, dict[str, State]] = defaultdict(dict)
    flags: dict[int, dict[str, int]] = defaultdict(dict)
    gold: dict[int, State] = {}
    for document, name, annotates, changed, finished, flagged in db.execute(_ANNOTATIONS):
        state: State = "finished" if finished else "begun" if changed else "new"
        if name is None:
            gold[document] = state
        elif annotates or finished:
            people[document][name] = state
        if flagged:
            flags[document][name or ""] = flagged
    rows = []
    for id, name, words, opening in db.execute("SELECT id, name, words, opening FROM documents ORDER BY id"):
        ready = set(people[id].values()) == {"finished"}
        rows.append(
            Standing(id, name, words, opening, people[id], flags[id], gold.get(id, "new" if ready else None))
        )
    return rows


def own_standings(db: Db, person: Person) -> list[Standing]:
    """The person's documents, with nothing of anyone else."""
    return [
        row._replace(
            people={person.name: row.people[person.name]},
            flags={name: count for name, count in row.flags.items() if name == person.name},
            gold=None if row.gold == "new" else row.gold,
        )
        for row in standings(db)
        if person.name in row.people
    ]
