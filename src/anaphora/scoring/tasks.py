"""Scoring the tasks other than coreference: the report that they share, and the table of their scorers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from anaphora.errors import InputError
from anaphora.scoring import resampling
from anaphora.scoring.metrics import Counts
from anaphora.scoring.pairing import Documents, listed
from anaphora.scoring.report import Score
from anaphora.scoring.settings import RULES

TASKS = {
    "trace": "anaphora.scoring.trace",
    "track": "anaphora.scoring.track",
    "relate": "anaphora.scoring.relate",
}
"""Each task's module, which has `score(key, response, *, bootstrap, seed) -> TaskReport`.

`key` and `response` are lists of documents, not yet paired up; `pairing.pair_up` does that.
"""

Table = Mapping[str, Mapping[str, float | None]]
"""Rows by name, and in each its cells by the name of their column. None is a cell that doesn't apply."""


@dataclass(frozen=True, slots=True, kw_only=True)
class TaskReport:
    """The scores of one response, under the settings that `signature` states."""

    task: str
    signature: str
    documents: int
    scores: Mapping[str, Score]
    """Precision, recall and F1 by name, the headline first."""
    counts: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """For the scores that count items, how many the key and the response have."""
    figures: Mapping[str, float] = field(default_factory=dict)
    """The results that are one number, such as an accuracy."""
    tables: Mapping[str, Table] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    """Signs that a side is not what the caller meant to give."""

    def to_dict(self) -> dict[str, Any]:
        """What `anaphora score --task TASK --to json` prints."""
        scores = {name: score.to_dict() for name, score in self.scores.items()}
        for name, (in_key, in_response) in self.counts.items():
            scores[name] |= {"key": in_key, "response": in_response}
        tables = {name: {row: dict(cells) for row, cells in t.items()} for name, t in self.tables.items()}
        return {
            "task": self.task,
            "signature": self.signature,
            "documents": self.documents,
            "scores": scores,
            "figures": dict(self.figures),
            "tables": tables,
        }


def score_task(
    task: str, key: Documents, response: Documents, bootstrap: int = 0, seed: int = 0
) -> TaskReport:
    check_task(task)
    resampling.check_resampling(bootstrap, seed)
    keys, responses = listed(key, "key"), listed(response, "response")
    if bootstrap and len(keys) < 2:
        raise InputError("resampling draws whole documents, and the key has only one; score without it")
    report: TaskReport = import_module(TASKS[task]).score(keys, responses, bootstrap=bootstrap, seed=seed)
    return report


def check_task(task: str) -> None:
    if task not in TASKS:
        raise InputError(f"there is no task {task!r}; choose from coref, {', '.join(TASKS)}")


def signature(task: str, settings: Mapping[str, str], bootstrap: int = 0, seed: int = 0) -> str:
    drawn = {"samples": bootstrap, "seed": seed} if bootstrap else {}
    parts = {"task": task, **settings, **drawn, "rules": RULES}
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def score_of(counts: Sequence[Counts], bootstrap: int = 0, seed: int = 0) -> Score:
    """The score of each document's (right, in the response, in the key), added up before dividing."""
    totals = [sum(column) for column in zip(*counts, strict=True)]
    draws = resampling.bootstrap(lambda sums: _rates(sums)[2], counts, bootstrap, seed) if bootstrap else []
    return Score(*_rates(totals), resampling.interval(draws) if draws else None, any(totals))


def _rates(totals: Sequence[float]) -> tuple[float, float, float]:
    right, proposed, wanted = totals
    if not right:
        return 0.0, 0.0, 0.0
    return 100 * right / proposed, 100 * right / wanted, 200 * right / (proposed + wanted)
