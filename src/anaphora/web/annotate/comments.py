"""Comments on a span or a whole document. A flag is a comment that asks a manager to look."""

from anaphora.errors import InputError
from anaphora.web.annotate.people import Person
from anaphora.web.annotate.store import Db, Missing, now, storable
from anaphora.web.annotate.work import Annotation, unfinished_by

_ALL = """
SELECT comments.id, annotation, document, documents.name AS title, people.name AS author,
       time, span_start AS start, span_end AS end, quoted, flag, text
FROM comments JOIN annotations ON annotations.id = annotation JOIN documents ON documents.id = document
JOIN people ON people.id = comments.person"""


def add(db: Db, person: Person, on: Annotation, text: str, span: tuple[int, int] | None, flag: bool) -> None:
    if not (text.strip() or flag):
        raise InputError("the comment is empty; write something")
    if on.marks is None:
        raise InputError("this document hasn't been opened since the settings changed; reload it")
    words = on.text
    place = (*span, storable(words.quote(words.span(*span)))) if span else (None, None, None)
    row = on.id, person.id, now(), *place, flag, storable(text.strip())
    db.execute("INSERT INTO comments VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def remove(db: Db, person: Person, id: int) -> None:
    """Its author can, and so can a manager who may see it."""
    own = db.execute("SELECT 1 FROM comments WHERE id = ? AND person = ?", (id, person.id)).fetchone()
    if not own and all(comment["id"] != id for comment in for_manager(db, person)):
        raise Missing("there is no such comment")
    db.execute("DELETE FROM comments WHERE id = ?", (id,))


def of(db: Db, annotation: Annotation) -> list[dict[str, object]]:
    """The gold version has everybody's."""
    column, value = ("document", annotation.document) if annotation.gold else ("annotation", annotation.id)
    return list(map(dict, db.execute(f"{_ALL} WHERE {column} = ? ORDER BY comments.id", (value,))))


def for_manager(db: Db, person: Person) -> list[dict[str, object]]:
    """All that the person may see, flags first."""
    if not person.manages:
        return []
    hidden = unfinished_by(db, person)
    rows = db.execute(f"{_ALL} ORDER BY flag DESC, comments.id DESC").fetchall()
    return [dict(row) for row in rows if row["document"] not in hidden or row["author"] == person.name]
