"""An annotation project: a folder with one SQLite file, read here as its finished documents.

An annotation that is finished keeps its document in our JSON, so reading needs nothing of the app.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from anaphora.document import Document
from anaphora.errors import InputError

FILE = "annotations.sqlite"
APPLICATION_ID = int.from_bytes(b"anap")
VERSION = 1
"""Of the tables, kept in SQLite's `user_version`."""

_PATIENCE_SECONDS = 30
_BEST = """
SELECT id, (SELECT result FROM annotations WHERE document = documents.id AND finished IS NOT NULL
            ORDER BY person IS NOT NULL, finished, id LIMIT 1)
FROM documents ORDER BY id"""
_OWN = "SELECT document, result FROM annotations WHERE person = ? AND finished IS NOT NULL ORDER BY document"


def is_project(path: str | PathLike[str]) -> bool:
    """Whether this is a folder that `anaphora annotate` keeps a project in."""
    return (Path(path) / FILE).is_file()


@contextmanager
def connected(folder: Path) -> Iterator[sqlite3.Connection]:
    """The project's file, if this release can read it. Transactions are the caller's to begin."""
    path = folder / FILE
    if not path.is_file():
        raise InputError(f"{folder}: there is no project here; start one with: anaphora annotate FOLDER")
    db = None
    try:
        # Not read-only, since whoever comes first after a crash has to roll the last write back.
        address = f"{path.resolve().as_uri()}?mode=rw"
        db = sqlite3.connect(address, _PATIENCE_SECONDS, isolation_level=None, uri=True)
        db.row_factory = sqlite3.Row
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise InputError(f"{path}: anaphora didn't make this file; move it away, or use another folder")
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
            raise InputError(
                f"{path}: the project is version {version}, and this reads up to {VERSION}; upgrade anaphora"
            )
        yield db
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError):
            raise InputError(f"{path}: {error}; check the disk and the file's permissions") from error
        if type(error) is sqlite3.DatabaseError:
            raise InputError(f"{path}: the file is damaged ({error}); restore a copy of it") from error
        raise
    finally:
        if db is not None:
            db.close()


def finished(db: sqlite3.Connection, person: int | None = None) -> dict[int, str]:
    """Each document's gold version, else the annotation that was finished first; or one person's own."""
    rows = db.execute(_BEST) if person is None else db.execute(_OWN, (person,))
    return {document: result for document, result in rows if result is not None}


def parsed(line: str) -> Document:
    from anaphora.formats.json_reader import from_row

    return from_row(json.loads(line), "")


def scan(folder: Path) -> Iterator[Document]:
    # Fetched whole, so that a slow reader never keeps the app from saving.
    with connected(folder) as db:
        lines = finished(db)
    if not lines:
        raise InputError(
            f"{folder}: the project has no finished document; finish one in anaphora annotate, "
            "or read the files beside it with --from FORMAT"
        )
    return map(parsed, lines.values())
