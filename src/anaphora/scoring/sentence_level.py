"""ProPara's sentence level (Dalvi et al. 2018): whether, when and where a participant changes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from anaphora.document import Document
from anaphora.document.grid import ABSENT, UNKNOWN, changes_of
from anaphora.scoring.processes import Changes

CATEGORIES = {
    "cat-1": ("is created", "is destroyed", "is moved"),
    "cat-2": ("when created", "when destroyed", "when moved"),
    "cat-3": ("where created", "where destroyed", "moved from", "moved to"),
}
_WEIGHTS = (750, 601, 823)
"""The official micro average weighs the categories so, whatever is asked."""
_DONE = {"create": "created", "destroy": "destroyed", "move": "moved"}
_RENAMED = {
    "alternating current": "alternate current",
    "fixed nitrogen": "nitrogen",
    "living things": "live thing",
    "red giant star": "star",
    "refrigerent liquid": "liquid",
    "remains of living things": "remains of live thing",
    "retina's rods and cones": "retina 's rod and cone",
}
"""The official scorer's own table, for the names that its two files spell too differently."""


class Change(NamedTuple):
    step: int
    participant: str
    action: str
    before: str
    after: str


def labellers_of(key: Document) -> list[list[Change]]:
    """Each labeller's changes. A grid is the view of one."""
    if "labellers" in key.source:
        return [[Change(*event) for event in events] for events in key.source["labellers"]]
    rows = changes_of(key).items()
    every = (Change(step, name, *change) for name, own in rows for step, change in enumerate(own, 1))
    return [[change for change in every if change.action != "none"]]


def tally(labellers: Sequence[Sequence[Change]], response: Changes) -> Counter[tuple[str, str]]:
    """For each question, how often it is "asked" of one paragraph and answered "right"."""
    rows = {alias.strip().lower(): own for name, own in response.items() for alias in name.split(";")}
    seen = {name: _seen(own) for name, own in rows.items()}
    blocks = [[one for change in block for one in _expanded(change, [*rows])] for block in labellers]
    participants = {change.participant for block in blocks for change in block}
    counts: Counter[tuple[str, str]] = Counter()

    def ask(question: str, right: bool) -> None:
        counts[question, "asked"] += 1
        counts[question, "right"] += right

    for block in blocks:
        for name, (action, done) in product(participants, _DONE.items()):
            steps = {change.step for change in block if (change.participant, change.action) == (name, action)}
            ask(f"is {done}", bool(steps) == bool(seen[name][action]))
            if action == "move" and steps:
                counts["when moved", "asked"] += len(rows[name])
                counts["when moved", "right"] += 2 * len(steps & {*seen[name][action]})
                counts["when moved", "moves"] += len(steps) + len(seen[name][action])
        for step, name, action, before, after in block:
            # A location is asked for at the gold step, whether or not the response has the change there.
            given = rows[name][step - 1][1:] if 0 < step <= len(rows[name]) else None
            if action == "move":
                places = {"moved from": (0, before), "moved to": (1, after)}
            else:
                ask(f"when {_DONE[action]}", step in seen[name][action])
                places = {f"where {_DONE[action]}": (1, after) if action == "create" else (0, before)}
            for question, (side, place) in places.items():
                if place != UNKNOWN:
                    ask(question, given is not None and is_within(given[side], place))
    return counts


def questions(counts: Mapping[tuple[str, str], int]) -> dict[str, float]:
    """Each question's accuracy in percent; for the steps of moves it is F1."""
    return {
        name: 100 * counts.get((name, "right"), 0) / (counts.get((name, over), 0) or 1)
        for names in CATEGORIES.values()
        for name in names
        for over in ["moves" if name == "when moved" else "asked"]
    }


def categories(scores: Mapping[str, float]) -> dict[str, float]:
    means = {name: sum(scores[one] for one in own) / len(own) for name, own in CATEGORIES.items()}
    micro = sum(mean * weight for mean, weight in zip(means.values(), _WEIGHTS, strict=True)) / sum(_WEIGHTS)
    return means | {"macro": sum(means.values()) / len(means), "micro": micro}


def _seen(own: Sequence[tuple[str, str, str]]) -> dict[str, list[int]]:
    """The steps at which a response creates, destroys and moves a participant."""
    cells = {step: (before, after) for step, (_, before, after) in enumerate(own, 1)}
    made = [step for step, (_, after) in cells.items() if after != ABSENT and own[0][1] == ABSENT]
    gone = [step for step, (before, _) in cells.items() if before != ABSENT and own[-1][2] == ABSENT]
    moved = [step for step, pair in cells.items() if ABSENT not in pair and pair[0] != pair[1]]
    return {"create": made[:1], "destroy": gone[-1:], "move": moved}


def _expanded(change: Change, names: Sequence[str]) -> Iterator[Change]:
    matched: list[str] = []
    by_distance = False
    for alias in (part.strip().lower() for part in change.participant.split(";")):
        if alias in names:
            matched.append(alias)
        elif near := [name for name in names if _distance(alias, name) <= 2]:
            matched, by_distance = matched + near, True
        elif not by_distance and _RENAMED.get(alias) in names:
            matched.append(_RENAMED[alias])
    for name, before, after in product(matched, change.before.split(";"), change.after.split(";")):
        yield Change(change.step, name, change.action, before.strip(), after.strip())


@lru_cache(maxsize=10_000)
def _distance(one: str, other: str) -> int:
    row = list(range(len(other) + 1))
    for done, letter in enumerate(one, 1):
        above, row = row, [done]
        for at, counterpart in enumerate(other):
            row.append(min(above[at + 1] + 1, row[at] + 1, above[at] + (letter != counterpart)))
    return row[-1]


def is_within(given: str, wanted: str) -> bool:
    """Whether the stems of a known location are a run of those of `wanted`."""
    return given not in (ABSENT, UNKNOWN) and f" {_stems(given)} " in f" {_stems(wanted)} "


@lru_cache(maxsize=10_000)
def _stems(words: str) -> str:
    from snowballstemmer import stemmer

    return " ".join(stemmer("english").stemWords(words.lower().replace('"', "").split()))
