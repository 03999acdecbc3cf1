"""`anaphora.score`: the scorer, for files as well as documents."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Literal, overload

from anaphora import scoring
from anaphora.errors import InputError
from anaphora.formats import read
from anaphora.scoring.pairing import Documents
from anaphora.scoring.report import Breakdown, Report
from anaphora.scoring.settings import Heads, Match, Scorer, Zeros
from anaphora.scoring.tasks import TaskReport, check_task, score_task

Side = str | PathLike[str] | Documents


@overload
def score(
    key: Side,
    response: Side,
    *,
    task: Literal["coref"] = "coref",
    format: str | None = None,
    match: Match | None = None,
    singletons: bool | None = None,
    zeros: Zeros = "dependency",
    heads: Heads | None = None,
    scorer: Scorer | None = None,
    metrics: Iterable[str] | None = None,
    by: Iterable[Breakdown] = (),
    bootstrap: int = 0,
    seed: int = 0,
) -> Report: ...


@overload
def score(
    key: Side,
    response: Side,
    *,
    task: Literal["trace", "track", "relate"],
    format: str | None = None,
    bootstrap: int = 0,
    seed: int = 0,
) -> TaskReport: ...


def score(
    key: Side,
    response: Side,
    *,
    task: str = "coref",
    format: str | None = None,
    match: Match | None = None,
    singletons: bool | None = None,
    zeros: Zeros = "dependency",
    heads: Heads | None = None,
    scorer: Scorer | None = None,
    metrics: Iterable[str] | None = None,
    by: Iterable[Breakdown] = (),
    bootstrap: int = 0,
    seed: int = 0,
) -> Report | TaskReport:
    """Score a response against a key. Each is a file, a folder, a document or several documents.

    For coreference, the defaults are those of the official scorer for the key's format. Another `task`
    takes only `format`, `bootstrap` and `seed`. docs/scoring.md has the rest.
    """
    key, response = (
        read(Path(side), format) if isinstance(side, str | PathLike) else side for side in (key, response)
    )
    if task != "coref":
        check_task(task)
        if (match, singletons, zeros, heads, scorer, metrics) != (
            None,
            None,
            "dependency",
            None,
            None,
            None,
        ) or by:
            raise InputError(
                f"the task {task} takes no setting but format, bootstrap and seed; leave out the rest"
            )
        return score_task(task, key, response, bootstrap, seed)
    return scoring.score(
        key,
        response,
        match=match,
        singletons=singletons,
        zeros=zeros,
        heads=heads,
        scorer=scorer,
        metrics=metrics,
        by=by,
        bootstrap=bootstrap,
        seed=seed,
    )
