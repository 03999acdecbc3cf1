"""ProPara's document level (Tandon et al. 2018): a process's inputs, outputs, conversions and moves."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple, TypeVar

from anaphora.document.grid import ABSENT, Action

QUESTIONS = ("inputs", "outputs", "conversions", "moves")
_ARTICLES = ("a", "an", "the", "your", "his", "their", "my", "another", "other", "this", "that")

Changes = Mapping[str, Sequence[tuple[Action, str, str]]]
"""For each participant and step: the action, and the cells before and after."""
Field = list[frozenset[str]]
"""Items, each as its aliases."""
T = TypeVar("T")


class Happening(NamedTuple):
    """A move (who, from, to) or a conversion (destroyed, created, where)."""

    step: int
    fields: tuple[Field, Field, Field]


def judged(key: Changes, response: Changes) -> list[float]:
    """One paragraph's precision and recall for each of `QUESTIONS`, in turn."""
    return [
        *_matched(inputs(key), inputs(response), lambda a, b: _jaccard(_named([a]), _named([b]))),
        *_matched(outputs(key), outputs(response), lambda a, b: _jaccard(_named([a]), _named([b]))),
        *_matched(conversions(key), conversions(response), _likeness),
        *_matched(moves(key), moves(response), _likeness),
    ]


def overall(sums: Sequence[float], paragraphs: float) -> tuple[float, float, float]:
    """Precision, recall and F1, from the sum of `judged` over paragraphs, rounded as the leaderboard does."""
    means = [round(value / paragraphs, 3) if paragraphs else 0.0 for value in sums]
    precision, recall = fmean(means[::2]), fmean(means[1::2])
    return precision, recall, 2 * precision * recall / (precision + recall or 1)


def inputs(changes: Changes) -> list[str]:
    return [name for name, own in changes.items() if _has(own, "destroy", {"create"}, {"create", "move"})]


def outputs(changes: Changes) -> list[str]:
    return [name for name, own in changes.items() if _has(own, "create", {"destroy", "move"}, {"destroy"})]


def _has(
    own: Sequence[tuple[Action, str, str]], wanted: str, never_before: set[str], never_after: set[str]
) -> bool:
    actions = [action for action, _, _ in own]
    return any(
        action == wanted
        and never_before.isdisjoint(actions[:at])
        and never_after.isdisjoint(actions[at + 1 :])
        for at, action in enumerate(actions)
    )


def moves(changes: Changes) -> list[Happening]:
    return [
        Happening(step, (_named([name]), _placed([before]), _placed([after])))
        for name, own in changes.items()
        for step, (action, before, after) in enumerate(own, 1)
        if action == "move" or (before != after and ABSENT not in (before, after))
    ]


def conversions(changes: Changes) -> list[Happening]:
    steps = max(map(len, changes.values()), default=0)
    gone: list[dict[str, str]] = [{} for _ in range(steps + 1)]
    made: list[dict[str, str]] = [{} for _ in range(steps + 1)]
    for name, own in changes.items():
        for step, (_, before, after) in enumerate(own, 1):
            if before != ABSENT == after:
                gone[step][name] = before
            elif before == ABSENT != after:
                made[step][name] = after
    found = []
    for step in range(1, steps + 1):
        destroyed, created = gone[step], made[step]
        places = {*destroyed.values(), *created.values()}
        # The official scorer pairs no step with the last one, for no reason that it gives.
        if bool(destroyed) != bool(created) and step < steps - 1:
            if destroyed and not gone[step + 1]:
                created = {name: at for name, at in made[step + 1].items() if name not in destroyed}
            elif created and not made[step + 1]:
                destroyed = {name: at for name, at in gone[step + 1].items() if name not in created}
            places |= {*gone[step + 1].values(), *made[step + 1].values()}
        if destroyed and created:
            found.append(Happening(step, (_named([*destroyed]), _named([*created]), _placed([*places]))))
    return found


def _named(names: Sequence[str]) -> Field:
    return [frozenset(alias.strip() for alias in name.split(";")) for name in names]


def _placed(locations: Sequence[str]) -> Field:
    return [frozenset({normal_location(location)}) for location in locations]


@lru_cache(maxsize=10_000)
def normal_location(location: str) -> str:
    from snowballstemmer import stemmer

    first, _, rest = (location := location.lower().strip()).partition(" ")
    stem: str = stemmer("porter").stemWord(rest.strip() if rest and first in _ARTICLES else location)
    return stem


def _jaccard(key: Field, response: Field) -> float:
    if sorted(map(sorted, key)) == sorted(map(sorted, response)):
        return 1.0
    shared = min(sum(bool(a & b) for a in key for b in response), max(len(key), len(response)))
    return shared / max(shared, len(key) + len(response) - shared)


def _likeness(key: Happening, response: Happening) -> float:
    return sum(map(_jaccard, key.fields, response.fields)) / 3 if key.step == response.step else 0.0


def _matched(
    key: Sequence[T], response: Sequence[T], likeness: Callable[[T, T], float]
) -> tuple[float, float]:
    if not key or not response:
        return float(not response), float(not key)
    precise = sum(max(likeness(answer, given) for answer in key) for given in response)
    recalled = sum(max(likeness(answer, given) for given in response) for answer in key)
    # With lists of equal length the official scorer uses precision's sum for both.
    return precise / len(response), (precise if len(key) == len(response) else recalled) / len(key)
