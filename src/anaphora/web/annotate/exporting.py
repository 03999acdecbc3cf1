"""Finished documents out of a project."""

import io
import tempfile
import zipfile
from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats import write
from anaphora.formats.project import finished, parsed
from anaphora.web.annotate import people
from anaphora.web.annotate.progress import standings
from anaphora.web.annotate.store import Db, Task

SUFFIXES = {
    "json": ".jsonl",
    "conllu": ".conllu",
    "conll2012": ".conll",
    "semeval": ".semeval",
    "jsonlines": ".jsonlines",
    "fastcoref": ".fastcoref.jsonl",
    "brat": ".zip",
    "cutl": ".csv",
}
FITTING: dict[Task, tuple[str, ...]] = {
    "chains": ("json", "conllu", "conll2012", "semeval", "jsonlines", "fastcoref", "brat"),
    "process": ("json", "cutl"),
    "pairs": ("json", "brat", "conllu"),
}
"""The formats that the page offers. The command writes any."""


class Export(NamedTuple):
    docs: list[Document]
    notes: list[str]


def export(db: Db, annotator: str | None = None, withheld: Container[int] = ()) -> Export:
    """What `read` gives of the project, or one person's finished annotations."""
    lines = finished(db, None if annotator is None else people.named(db, annotator).id)
    rows = [row for row in standings(db) if row.id in lines]
    docs = [parsed(lines[row.id]) for row in rows if row.id not in withheld]
    if not docs:
        raise InputError("there is no finished document to export; finish one first")
    counts = {
        "Left out until you finish your own annotation of them": len(rows) - len(docs),
        "Not adjudicated, so taken from whoever finished first": sum(
            annotator is None and row.id not in withheld and len(row.people) > 1 and row.gold != "finished"
            for row in rows
        ),
    }
    return Export(docs, [f"{what}: {n} of the documents" for what, n in counts.items() if n])


def as_file(docs: list[Document], format: str) -> tuple[bytes, dict[str, int]]:
    """The content of a download, and what the format couldn't hold. brat's files come zipped."""
    if format not in SUFFIXES:
        raise InputError(f"can't export as {format!r}; use one of {', '.join(SUFFIXES)}")
    with tempfile.TemporaryDirectory() as scratch:
        target = Path(scratch, "export" + SUFFIXES[format].removesuffix(".zip"))
        lost = write(docs, target, format)
        if target.is_file():
            return target.read_bytes(), lost
        with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for file in sorted(target.rglob("*")):
                archive.write(file, file.relative_to(target))
        return content.getvalue(), lost
