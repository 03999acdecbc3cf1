"""One annotation: opening it, changing it, undoing, and finishing it.

Every change names the revision that it was made to, and is refused if that isn't the stored one.
"""

import json
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import ConfigDict, ValidationError, validate_call

from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats.project import parsed
from anaphora.web.annotate import pairs
from anaphora.web.annotate.importing import json_line
from anaphora.web.annotate.kinds import kind_of
from anaphora.web.annotate.people import Person
from anaphora.web.annotate.sheet import Marks, Sheet, Text, patch_between
from anaphora.web.annotate.store import (
    Conflict,
    Db,
    Forbidden,
    Missing,
    invalid,
    now,
    settings_of,
    storable,
    task_of,
    transaction,
)
from anaphora.web.annotate.suggestions import Suggester

Version = Literal["mine", "gold"]
Change = Callable[[Sheet], str]
Step = Literal["undo", "redo", "finish", "reopen"]
STEPS: tuple[Step, ...] = get_args(Step)


@dataclass
class Annotation:
    id: int
    document: int
    revision: int
    step: int
    finished: str | None
    marks: Marks | None
    gold: bool
    db: Db

    @cached_property
    def text(self) -> Text:
        """There is one as soon as anyone has opened the document."""
        query = "SELECT {} FROM documents WHERE id = ?"
        (preparation,) = self.db.execute(query.format("preparation"), (self.document,)).fetchone()
        place = _place_of(preparation)
        if not place:
            place.append(
                Text(parsed(self.db.execute(query.format("prepared"), (self.document,)).fetchone()[0]))
            )
        return place[0]


def find(db: Db, person: Person, document: int, version: Version) -> Annotation:
    """The only way to an annotation, so people reach their own and, if they manage, the gold one."""
    gold = version == "gold"
    if gold:
        check_adjudicator(db, person, document)
    row = db.execute(
        "SELECT id, revision, step, finished, marks FROM annotations WHERE document = ? AND person IS ?",
        (document, None if gold else person.id),
    ).fetchone()
    if row is None:
        raise Missing("its adjudication hasn't begun" if gold else "this document isn't assigned to you")
    id, revision, step, finished, marks = row
    return Annotation(id, document, revision, step, finished, marks and _loaded(marks), gold, db)


def check_adjudicator(db: Db, person: Person, document: int) -> None:
    if not person.manages:
        raise Forbidden("only a manager can adjudicate")
    if document in unfinished_by(db, person):
        raise Forbidden("finish your own annotation of this document first")


def unfinished_by(db: Db, person: Person) -> set[int]:
    """The documents on which even a manager may not yet see what others did."""
    query = """SELECT document FROM annotations WHERE person = ? AND finished IS NULL
               AND document NOT IN (SELECT document FROM annotations WHERE person IS NULL)"""
    return {document for (document,) in db.execute(query, (person.id,))} if person.annotates else set()


@lru_cache(maxsize=32)
def _place_of(preparation: str) -> list[Text]:
    """Where a text is kept once it is parsed."""
    return []


@lru_cache(maxsize=16)
def _place_of_marks(line: str) -> list[Marks]:
    """What one action stores is what the next one reads, and need not be parsed again."""
    return []


def _loaded(line: str) -> Marks:
    if not (place := _place_of_marks(line)):
        place.append(json.loads(line))
    return place[0]


def _dumped(marks: Marks) -> str:
    line = json.dumps(marks, separators=(",", ":"), check_circular=False)
    _place_of_marks(line)[:] = [marks]
    return line


def begin(folder: Path, person: Person, document: int, suggester: Suggester) -> None:
    """Give the person's annotation its first marks, if it has none. The model runs outside a transaction."""
    while True:
        with transaction(folder) as db:
            annotation, settings = find(db, person, document, "mine"), settings_of(db)
            if annotation.marks is not None:
                return
            query = "SELECT imported, prepared IS NOT NULL FROM documents WHERE id = ?"
            imported, ready = db.execute(query, (document,)).fetchone()
            task = task_of(db)
            if ready:
                doc = annotation.text.doc
                marks = (
                    pairs.marks_of(doc, blind=settings.blind)
                    if task == "pairs"
                    else kind_of(db).marks_of(doc)
                )
                row = json.dumps(marks), first_revision(), annotation.id
                db.execute("UPDATE annotations SET marks = ?, revision = ? WHERE id = ?", row)
                return
        line = json_line(suggester.prepared(parsed(imported), settings))
        with transaction(folder) as db:
            if settings_of(db) == settings:
                query = "UPDATE documents SET preparation = ?, prepared = ? WHERE id = ? AND prepared IS NULL"
                db.execute(query, (secrets.token_hex(16), line, document))


def first_revision() -> int:
    """From the clock, so that a tab left open never matches an annotation that was dropped and begun anew."""
    return time.time_ns() // 1000


def shown(db: Db, annotation: Annotation) -> dict[str, object]:
    """All that the editor needs."""
    return _page_of(annotation.text.doc) | {"marks": annotation.marks} | _status(db, annotation)


def _page_of(doc: Document) -> dict[str, object]:
    written = {(word.start, word.end) for word in doc.words if word.start < word.end}
    return {
        "name": doc.id,
        "text": doc.text,
        "lang": doc.lang,
        "words": sorted(written),
        "sentences": [
            [doc.words[own.first].start, own.opens_paragraph, own.speaker] for own in doc.sentences
        ],
        "steps": [section.start for section in doc.sections if section.kind == "step"],
    }


def _status(db: Db, annotation: Annotation) -> dict[str, object]:
    query = "SELECT step, what FROM history WHERE annotation = ? AND step IN (?, ?)"
    near = dict(map(tuple, db.execute(query, (annotation.id, annotation.step, annotation.step + 1))))
    return {
        "revision": annotation.revision,
        "finished": annotation.finished is not None,
        "locked": _locked(db, annotation),
        "undo": near.get(annotation.step),
        "redo": near.get(annotation.step + 1),
        "derived": kind_of(db).derived(annotation.text, annotation.marks or {}),
    }


def _locked(db: Db, annotation: Annotation) -> bool:
    query = "SELECT 1 FROM annotations WHERE document = ? AND person IS NULL"
    return not annotation.gold and db.execute(query, (annotation.document,)).fetchone() is not None


def change_of(db: Db, name: str, arguments: Mapping[str, Any]) -> Change:
    """The kind's action of this name."""
    actions = {action.__name__: action for action in kind_of(db).ACTIONS}
    if name not in actions:
        raise InputError(f"there is no action {name!r}; use one of {', '.join(actions)}")

    def change(sheet: Sheet) -> str:
        try:
            return _checked(actions[name])(sheet, **arguments)
        except ValidationError as error:
            raise invalid(error) from None

    return change


@cache
def _checked(action: Callable[..., str]) -> Callable[..., str]:
    return validate_call(config=ConfigDict(arbitrary_types_allowed=True, strict=True))(action)


def act(
    db: Db, person: Person, annotation: Annotation, revision: int, change: Change | Step
) -> dict[str, object]:
    """Make the change, and answer with the patch that brings the page up to date."""
    if revision != annotation.revision or annotation.marks is None:
        raise Conflict("this document was changed in another tab or window, so your last action wasn't saved")
    if _locked(db, annotation):
        raise Forbidden("this document has gone to adjudication, so your annotation can no longer change")
    if annotation.finished and change != "reopen":
        raise InputError("this annotation is finished; reopen it to change it")
    old = annotation.marks
    sheet, result = Sheet(annotation.text, old), None
    if change == "finish":
        result, what = json_line(kind_of(db).document_of(sheet.text, old)), "Finished"
    elif change == "reopen":
        what = "Reopened"
    elif change == "undo" or change == "redo":
        what = _retrace(db, annotation, sheet, change)
    else:
        what = storable(change(sheet))
        _record(db, person, annotation, sheet, what)
    annotation.revision += 1
    annotation.marks, annotation.finished = sheet.marks, result and now()
    db.execute(
        "UPDATE annotations SET revision = :revision, step = :step, changed = :now, finished = :finished, "
        "marks = :marks, result = :result WHERE id = :id",
        vars(annotation) | {"now": now(), "marks": _dumped(sheet.marks), "result": result},
    )
    return {"what": what, "patch": patch_between(old, sheet.marks)} | _status(db, annotation)


def _record(db: Db, person: Person, annotation: Annotation, sheet: Sheet, what: str) -> None:
    old = annotation.marks or {}
    if redo := patch_between(old, sheet.marks):
        db.execute("DELETE FROM history WHERE annotation = ? AND step > ?", (annotation.id, annotation.step))
        annotation.step += 1
        undo = {layer: {key: old.get(layer, {}).get(key) for key in redo[layer]} for layer in redo}
        patches = json.dumps(undo), json.dumps(redo)
        row = annotation.id, annotation.step, person.id, now(), what, *patches
        db.execute("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def _retrace(db: Db, annotation: Annotation, sheet: Sheet, way: Literal["undo", "redo"]) -> str:
    step = annotation.step + (way == "redo")
    row = db.execute(
        "SELECT * FROM history WHERE annotation = ? AND step = ?", (annotation.id, step)
    ).fetchone()
    if row is None:
        raise InputError(f"there is nothing to {way}")
    sheet.apply(json.loads(row[way]))
    annotation.step = step - (way == "undo")
    return f"{'Undone' if way == 'undo' else 'Redone'}: {row['what']}"
