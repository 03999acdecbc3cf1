"""Pairs as a table to be graded in a spreadsheet. Its `pair` column says which is which on the way back."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from anaphora.document import Document
from anaphora.document.layers import Relation
from anaphora.errors import InputError
from anaphora.formats import read
from anaphora.formats.lines import quoted
from anaphora.formats.tables import find
from anaphora.scalar.excerpts import excerpts
from anaphora.scalar.sampling import pair_of
from anaphora.scoring.disagreement import GRADES, Pair

_PAIR = re.compile(r"(.*)@(\d+)-(\d+)/(\d+)-(\d+)", re.DOTALL)
_NAMES: dict[str, Relation] = {re.sub(r"\W", "", grade): grade for grade in GRADES}
_NAMES |= {"cud": "description", "cut": "transformation"}  # as the paper calls them
_FORMULA = ("=", "+", "-", "@")


def write_sheet(docs: Iterable[Document], stream: IO[str]) -> None:
    """A row for each link. The scores are left out, so that they can't sway whoever grades."""
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(["pair", "antecedent", "anaphor", "context", "grade"])
    for doc in docs:
        for link, excerpt in zip(doc.links, excerpts(doc), strict=True):
            name = "{}@{}-{}/{}-{}".format(
                doc.id, *pair_of(doc, link).antecedent, *pair_of(doc, link).anaphor
            )
            cells = [f"'{cell}" if cell.startswith(_FORMULA) else cell for cell in (name, *excerpt)]
            writer.writerow([*cells, ""])


def read_sheet(path: Path) -> dict[Pair, Relation]:
    """The grades that have been filled in."""
    labels: dict[Pair, Relation] = {}
    try:
        rows = list(read(path, column="pair"))
    except InputError as error:
        if "no column 'pair'" not in str(error):
            raise
        raise _without(path, "pair") from None
    for row in rows:
        column = find("grade", list(row.meta))
        if column is None:
            raise _without(path, "grade")
        if not (cell := str(row.meta[column] or "").strip()):
            continue
        name = row.text.strip()
        found = _PAIR.fullmatch(name[1:] if name[:1] == "'" and name.startswith(_FORMULA, 1) else name)
        if found is None:
            raise InputError(f"{path}: {quoted(name)} names no pair; copy the cell from the sample again")
        grade = _NAMES.get(re.sub(r"[\W_]", "", cell.lower()))
        if grade is None:
            raise InputError(f"{path}, pair {name}: {quoted(cell)} is no grade; give {', '.join(GRADES)}")
        a, b, c, d = map(int, found.groups()[1:])
        if labels.setdefault(Pair(found[1], (a, b), (c, d)), grade) != grade:
            raise InputError(
                f"{path}, pair {name}: it has two grades; give each labeller a file of their own"
            )
    return labels


def _without(path: Path, column: str) -> InputError:
    return InputError(f"{path}: no column {column!r}; keep the header that `disagreement sample` wrote")
