"""The grades of a study, from tables, documents and annotation projects."""

from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from anaphora.errors import InputError
from anaphora.formats import project, read
from anaphora.formats.names import suffix_of
from anaphora.scalar.sampling import labels_in
from anaphora.scalar.sheet import read_sheet
from anaphora.scoring.disagreement import Labels, Pair

_ADJUDICATED = "SELECT result FROM annotations WHERE person IS NULL AND finished IS NOT NULL"


class Given(NamedTuple):
    labellers: dict[str, Labels]
    gold: Labels
    origin: str
    """Who gave the grades: people, model or both."""
    warnings: list[str]


class _Source(NamedTuple):
    name: str
    labels: Labels
    origin: str = "people"
    adjudicated: bool = False


def gather(paths: Sequence[Path], gold: Path | None, pairs: Container[Pair]) -> Given:
    """A file is one labeller. A project is each of its people, and its gold versions are adjudicated."""
    labellers: dict[str, Labels] = {}
    settled: Labels = {}
    origins, warnings = set(), []
    for path, is_gold in [*((path, False) for path in paths), *([(gold, True)] if gold else [])]:
        sources = list(_people(path)) if project.is_project(path) and not is_gold else [_file(path)]
        graded = {pair for source in sources for pair in source.labels}
        if not graded:
            raise InputError(f"{path}: no pair has a grade yet; grade some, and save or finish the work")
        if not any(pair in pairs for pair in graded):
            raise InputError(
                f"{path}: it grades none of the sample's pairs; give the sample that it came from"
            )
        if others := sum(pair not in pairs for pair in graded):
            warnings.append(f"{path}: left out the graded pairs that are not in the sample ({others:,})")
        for source in sources:
            origins.add(source.origin)
            if is_gold or source.adjudicated:
                settled = {**settled, **source.labels}
            elif labellers.setdefault(source.name, source.labels) is not source.labels:
                raise InputError(f"{source.name}: this labeller is given twice; give each once")
    return Given(labellers, settled, "both" if len(origins) > 1 else origins.pop(), warnings)


def _file(path: Path) -> _Source:
    if suffix_of(path) in (".csv", ".tsv"):
        return _Source(str(path), read_sheet(path))
    if suffix_of(path) in (".xlsx", ".xls", ".ods"):
        raise InputError(f"{path}: a workbook can't be read; save it as CSV")
    docs = list(read(path))
    by_model = any(doc.meta.get("labels") == "model" for doc in docs) or any(
        link.probabilities for doc in docs for link in doc.links
    )
    return _Source(str(path), labels_in(docs), "model" if by_model else "people")


def _people(folder: Path) -> Iterator[_Source]:
    with project.connected(folder) as db:
        people = db.execute("SELECT id, name FROM people ORDER BY id").fetchall()
        work = [(name, list(project.finished(db, number).values())) for number, name in people]
        adjudicated = [line for (line,) in db.execute(_ADJUDICATED)]
    for name, lines in [*work, (None, adjudicated)]:
        if lines:
            yield _Source(f"{name} in {folder}", labels_in(map(project.parsed, lines)), adjudicated=not name)
