"""Documents into a project."""

import hashlib
import io
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats import read, write
from anaphora.formats.reading import beside, beside_project
from anaphora.web.annotate.assignment import assign
from anaphora.web.annotate.store import Db, storable, transaction

MAX_CHARACTERS = 200_000
"""Of one document. The page holds all of it, and stays quick up to about this."""
_OPENING = 140
_BATCH = 50


@dataclass
class Imported:
    added: int = 0
    known: int = 0
    """Documents that the project had already."""
    errors: list[str] = field(default_factory=list)

    def refuse(self, error: Exception) -> None:
        self.errors.append(str(error))


def add_documents(folder: Path, docs: Iterable[Document], outcome: Imported) -> None:
    """In batches, so that people can go on working through a long import."""
    batch: list[Document] = []
    for doc in docs:
        if len(doc.text) > MAX_CHARACTERS:
            outcome.errors.append(
                f"{doc.id}: {len(doc.text):,} characters is over the annotator's limit of "
                f"{MAX_CHARACTERS:,}; split it into several documents"
            )
        elif not any(map(str.isalnum, doc.text)):
            outcome.errors.append(f"{doc.id}: there are no words in it; give some text")
        else:
            batch.append(doc)
        if len(batch) == _BATCH:
            _store(folder, batch, outcome)
            batch = []
    _store(folder, batch, outcome)
    with transaction(folder) as db:
        assign(db)


def _store(folder: Path, docs: list[Document], outcome: Imported) -> None:
    with transaction(folder) as db:
        for doc in docs:
            line = json_line(doc)
            digest = hashlib.sha256(line.encode()).hexdigest()
            if db.execute("SELECT 1 FROM documents WHERE digest = ?", (digest,)).fetchone():
                outcome.known += 1
                continue
            name, words = _free_name(db, storable(doc.id) or "text"), doc.text.split()
            db.execute(
                "INSERT INTO documents (name, words, opening, digest, imported) VALUES (?, ?, ?, ?, ?)",
                (
                    name,
                    len(words),
                    storable(" ".join(words[:_OPENING])[:_OPENING]),
                    digest,
                    line if name == doc.id else json_line(replace(doc, id=name)),
                ),
            )
            outcome.added += 1


def _free_name(db: Db, name: str) -> str:
    names = (name if n == 1 else f"{name}-{n}" for n in count(1))
    return next(n for n in names if not db.execute("SELECT 1 FROM documents WHERE name = ?", (n,)).fetchone())


def json_line(doc: Document) -> str:
    write(doc, stream := io.StringIO(), "json")
    return stream.getvalue()


def own_files(folder: Path) -> list[str]:
    """The files in the project's folder that look like documents."""
    return [file.relative_to(folder).as_posix() for file in beside_project(folder)]


def from_folder(folder: Path, on_error: Callable[[InputError], object]) -> Iterator[Document]:
    for file in beside_project(folder):
        yield from read(file, on_error=on_error)


def from_uploads(
    files: Mapping[str, bytes],
    format: str | None,
    column: str | None,
    on_error: Callable[[InputError], object],
) -> Iterator[Document]:
    """They are read from a scratch folder, since some formats are several files."""
    with tempfile.TemporaryDirectory() as scratch:

        def report(error: InputError) -> None:
            on_error(InputError(str(error).replace(scratch + os.sep, "").replace(scratch, "the upload")))

        paths = []
        for name, content in files.items():
            plain = re.sub(r'[\x00-\x1f\\/:*?"<>|]|^\.', "_", storable(name))
            paths.append(Path(scratch, plain.encode()[-200:].decode(errors="ignore") or "text"))
            paths[-1].write_bytes(content)
        if format in ("brat", "cutl"):
            paths = [Path(scratch)]
        elif format is None:
            texts_of_brat = {beside(path, ".txt") for path in paths if path.suffix == ".ann"}
            paths = [path for path in paths if path not in texts_of_brat]
        for path in paths:
            yield from read(path, format, column=column, on_error=report)
