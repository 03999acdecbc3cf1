"""Scoring the grades that a response gives to the key's pairs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import get_args

from anaphora.document import Document
from anaphora.document.layers import Relation
from anaphora.errors import InputError
from anaphora.scoring import resampling
from anaphora.scoring.link_alignment import align_links
from anaphora.scoring.pairing import pair_up
from anaphora.scoring.report import Score
from anaphora.scoring.tasks import Table, TaskReport, score_of, signature

GRADES: tuple[Relation, ...] = get_args(Relation)

_RANDOM = "random"
"""The subtype of a link between two phrases drawn at random. These are easy, and would flatter a system."""
_NEGATIVES, _NO_PAIR, _NO_LINK = "random negatives", "not in the key", "no link"
_BREAKDOWNS = ("genre", "corpus")

Confusion = Counter[tuple[str, str]]
"""How often each (key's grade, response's grade) occurs."""


def score(
    key: Sequence[Document], response: Sequence[Document], *, bootstrap: int = 0, seed: int = 0
) -> TaskReport:
    if not any(doc.links for doc in key):
        raise InputError("the key has no graded links; check that the key comes first, and its format")
    tallies = [_confusion(*pair) for pair in zip(key, pair_up(key, response), strict=True)]
    total = _added(tallies)
    scores = {grade: score_of([_counts(own, grade) for own in tallies], bootstrap, seed) for grade in GRADES}
    macro = _macro(total)
    if bootstrap and macro.applies:
        macro = replace(macro, interval=_interval(tallies, bootstrap, seed))
    rows = [row for row in (*GRADES, _NEGATIVES, _NO_PAIR) if _size(total, row)]
    columns = [*GRADES, *[_NO_LINK] * any(given == _NO_LINK for _, given in total)]
    tables: dict[str, Table] = {"confusion": {r: {c: total[r, c] for c in columns} for r in rows}}
    if _NO_PAIR in rows:
        tables["if the key lists every link"] = _strictly(total)
    for name in _BREAKDOWNS:
        if groups := _by(name, key, tallies):
            tables[f"F1 by {name}"] = groups
    unanswered = all(given == _NO_LINK for wanted, given in total if wanted != _NO_PAIR)
    return TaskReport(
        task="relate",
        signature=signature("relate", {"pairs": "key", "match": "head"}, bootstrap, seed),
        documents=len(key),
        scores={"macro": macro, **{str(grade): own for grade, own in scores.items()}},
        counts={grade: (_size(total, grade), _counts(total, grade)[1]) for grade in GRADES},
        figures=_figures(total),
        tables=tables,
        warnings=("the response grades none of the key's pairs; check that it is the system's output",)
        * unanswered,
    )


def _confusion(key: Document, response: Document) -> Confusion:
    answers, others = align_links(key, response)
    found: Confusion = Counter((_NO_PAIR, link.relation) for link in others)
    for link, answer in zip(key.links, answers, strict=True):
        negative = link.subtype == _RANDOM and link.relation == "non-identity"
        found[_NEGATIVES if negative else link.relation, answer.relation if answer else _NO_LINK] += 1
    return found


def _added(tallies: Sequence[Confusion]) -> Confusion:
    return sum(tallies, Counter())


def _size(confusion: Confusion, row: str) -> int:
    return sum(count for (wanted, _), count in confusion.items() if wanted == row)


def _counts(confusion: Confusion, grade: str) -> tuple[int, int, int]:
    """Right, in the response, in the key."""
    return confusion[grade, grade], sum(confusion[row, grade] for row in GRADES), _size(confusion, grade)


def _macro(confusion: Confusion) -> Score:
    """The plain means over the grades that the key has."""
    scores = [score_of([_counts(confusion, grade)]) for grade in GRADES if _size(confusion, grade)]
    if not scores:
        return Score(0.0, 0.0, 0.0, applies=False)
    return Score(
        fmean(s.precision for s in scores), fmean(s.recall for s in scores), fmean(s.f1 for s in scores)
    )


def _interval(tallies: Sequence[Confusion], samples: int, seed: int) -> tuple[float, float]:
    cells = sorted(_added(tallies))

    def f1(sums: Sequence[float]) -> float:
        return _macro(Counter(dict(zip(cells, map(int, sums), strict=True)))).f1

    counts = [tuple(own[cell] for cell in cells) for own in tallies]
    return resampling.interval(resampling.bootstrap(f1, counts, samples, seed))


def _figures(confusion: Confusion) -> dict[str, float]:
    figures: dict[str, float] = {}
    if pairs := sum(_size(confusion, grade) for grade in GRADES):
        figures |= {"pairs": pairs, "accuracy": 100 * sum(confusion[g, g] for g in GRADES) / pairs}
    steps = [(abs(i - j), confusion[a, b]) for i, a in enumerate(GRADES) for j, b in enumerate(GRADES)]
    if answered := sum(count for _, count in steps):
        figures["mean distance"] = sum(distance * count for distance, count in steps) / answered
    if negatives := _size(confusion, _NEGATIVES):
        # To leave two unrelated phrases unlinked is right too.
        right = confusion[_NEGATIVES, "non-identity"] + confusion[_NEGATIVES, _NO_LINK]
        figures |= {_NEGATIVES: negatives, f"accuracy on {_NEGATIVES}": 100 * right / negatives}
    return figures


def _strictly(confusion: Confusion) -> Table:
    """With each link that the key lacks counted as wrong."""
    rows = {}
    for grade in GRADES:
        right, proposed, wanted = _counts(confusion, grade)
        if wanted:
            own = score_of([(right, proposed + confusion[_NO_PAIR, grade], wanted)])
            rows[str(grade)] = {"precision": own.precision, "recall": own.recall, "F1": own.f1}
    return rows


def _by(name: str, key: Sequence[Document], tallies: Sequence[Confusion]) -> Table:
    groups = defaultdict(list)
    for doc, own in zip(key, tallies, strict=True):
        if isinstance(doc.meta.get(name), str):
            groups[doc.meta[name]].append(own)
    rows = {}
    for group, members in sorted(groups.items()):
        total = _added(members)
        macro = _macro(total)
        cells: dict[str, float | None] = {"pairs": sum(_size(total, grade) for grade in GRADES)}
        cells["macro"] = macro.f1 if macro.applies else None
        rows[group] = cells | {
            g: score_of([_counts(total, g)]).f1 if _size(total, g) else None for g in GRADES
        }
    return rows
