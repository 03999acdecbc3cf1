"""The Scalar Anaphora paper's study: do pairs that players dispute lie farther from identity?"""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import NamedTuple, get_args

from anaphora.document import Document
from anaphora.document.layers import Relation
from anaphora.errors import InputError
from anaphora.scoring.agreement import cohens_kappa, pairwise_f1

GRADES: tuple[Relation, ...] = get_args(Relation)
BINS = ("[0, 0.4)", "[0.4, 0.7)", "[0.7, 1]")
_EDGES = (0.4, 0.7)


class Pair(NamedTuple):
    document: str
    antecedent: tuple[int, int]
    anaphor: tuple[int, int]


Labels = Mapping[Pair, Relation]


@dataclass(frozen=True)
class Correlation:
    """Spearman's, of the grade with the score. It is undefined if either never varies."""

    pairs: int
    rho: float | None
    p: float | None


@dataclass(frozen=True)
class Agreement:
    labellers: tuple[str, str]
    pairs: int
    f1: float | None
    kappa: float | None
    f1_by_grade: dict[Relation, float | None]


@dataclass(frozen=True)
class Grade:
    pairs: int
    mean_disagreement: float | None
    by_bin: dict[str, int]


@dataclass(frozen=True)
class Findings:
    pairs: int
    unlabelled: int
    tied: int
    """Pairs on which the labellers have no majority and that nobody adjudicated. They are left out."""
    correlation: Correlation
    grades: dict[Relation, Grade]
    labellers: dict[str, Correlation]
    agreement: list[Agreement]


def disagreement_scores(doc: Document) -> dict[Pair, float]:
    """For each pair that players proposed, the share of its judgments that were against it."""
    if "pairs" not in doc.meta:
        raise InputError(
            f"document {doc.id!r} has no players' judgments; give Phrase Detectives files or a sample of them"
        )
    scores = {}
    try:
        for pair in doc.meta["pairs"]:
            (a, b), (c, d), agree, disagree = (
                pair[n] for n in ("antecedent", "anaphor", "agree", "disagree")
            )
            if min(agree, disagree) < 0:
                raise ValueError
            scores[Pair(doc.id, (a, b), (c, d))] = disagree / (agree + disagree)
    except (LookupError, TypeError, ValueError, ZeroDivisionError):
        raise InputError(
            f"document {doc.id!r}: pair {len(scores) + 1} in its meta is damaged; each has antecedent and "
            "anaphor as [start, end], and the counts agree and disagree"
        ) from None
    return scores


def bin_of(score: float) -> str:
    return BINS[bisect_right(_EDGES, score)]


def findings(scores: Mapping[Pair, float], labellers: Mapping[str, Labels], gold: Labels) -> Findings:
    """A pair's grade is the adjudicated one in `gold`, else that which most labellers gave it."""
    votes = {pair: [own[pair] for own in labellers.values() if pair in own] for pair in scores}
    settled = {pair: grade for pair in scores if (grade := gold.get(pair) or _most_given(votes[pair]))}
    unlabelled = sum(not votes[pair] and pair not in gold for pair in scores)
    grades = {}
    for grade in GRADES:
        found = [scores[pair] for pair, own in settled.items() if own == grade]
        bins = Counter(map(bin_of, found))
        grades[grade] = Grade(
            len(found), fmean(found) if found else None, {name: bins[name] for name in BINS}
        )
    return Findings(
        pairs=len(scores),
        unlabelled=unlabelled,
        tied=len(scores) - unlabelled - len(settled),
        correlation=_correlation(scores, settled),
        grades=grades,
        labellers={name: _correlation(scores, own) for name, own in labellers.items()},
        agreement=[_agreement((a, b), labellers, scores) for a, b in combinations(labellers, 2)],
    )


def _most_given(votes: Iterable[Relation]) -> Relation | None:
    top = Counter(votes).most_common(2)
    return top[0][0] if len(top) == 1 or (top and top[0][1] > top[1][1]) else None


def _correlation(scores: Mapping[Pair, float], labels: Labels) -> Correlation:
    from scipy.stats import spearmanr

    places = [GRADES.index(labels[pair]) for pair in scores if pair in labels]
    disputed = [score for pair, score in scores.items() if pair in labels]
    if len(set(places)) < 2 or len(set(disputed)) < 2:
        return Correlation(len(places), None, None)
    rho, p = map(float, spearmanr(places, disputed))
    return Correlation(len(places), rho, None if math.isnan(p) else p)


def _agreement(names: tuple[str, str], labellers: Mapping[str, Labels], pairs: Iterable[Pair]) -> Agreement:
    """Over the pairs that both graded: one that somebody hasn't come to yet is no disagreement."""
    shared = [pair for pair in pairs if all(pair in labellers[name] for name in names)]
    a, b = ({pair: labellers[name][pair] for pair in shared} for name in names)
    by_grade = {grade: pairwise_f1(a, b, grade) for grade in GRADES}
    return Agreement(names, len(shared), pairwise_f1(a, b), cohens_kappa(a, b), by_grade)
