"""`score --task track`: ProPara's document, sentence and decision levels."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from anaphora.document import Document
from anaphora.document.grid import UNKNOWN, Action, changes_of, step_ranges
from anaphora.errors import InputError
from anaphora.scoring import decisions, processes, resampling, sentence_level
from anaphora.scoring.pairing import pair_up
from anaphora.scoring.processes import Changes
from anaphora.scoring.report import Score
from anaphora.scoring.tasks import Table, TaskReport, signature


def score(
    key: Sequence[Document], response: Sequence[Document], *, bootstrap: int = 0, seed: int = 0
) -> TaskReport:
    """A key of labellers' events has only the sentence level, and one with no text has no decision level."""
    if labelled := all("labellers" in doc.source for doc in key):
        # ProPara's one file of events has the paragraphs of all its parts.
        answered = {doc.id for doc in response}
        key = [doc for doc in key if doc.id in answered] or key
    for side, docs in (("key", () if labelled else key), ("response", response)):
        if docs and not any(doc.states for doc in docs):
            raise InputError(f"the {side} has no states; give ProPara's grids or TSV, or what `track` wrote")
    notes: list[str] = []
    pairs = [
        (doc, changes_of(answer) if labelled else _aligned(doc, answer, notes))
        for doc, answer in zip(key, pair_up(key, response), strict=True)
    ]
    asked: Counter[tuple[str, str]] = Counter()
    decided: Counter[tuple[str, str]] = Counter()
    for doc, answer in pairs:
        asked.update(sentence_level.tally(sentence_level.labellers_of(doc), answer))
        decided.update(decisions.tally(doc, answer) if step_ranges(doc) else ())
    accuracies = sentence_level.questions(asked)
    tables: dict[str, Table] = {
        "question": {name: {"asked": asked[name, "asked"], "score": own} for name, own in accuracies.items()}
    }
    if decided:
        tables["decision"] = decisions.table(decided)
    judged = [] if labelled else [[*processes.judged(changes_of(doc), own), 1.0] for doc, own in pairs]
    return TaskReport(
        task="track",
        signature=signature("track", {"key": "labellers" if labelled else "grids"}, bootstrap, seed),
        documents=len(key),
        scores=_document_level(judged, bootstrap, seed) if judged else {},
        figures=sentence_level.categories(accuracies),
        tables=tables,
        warnings=tuple(notes if len(notes) <= 5 else [*notes[:4], f"and {len(notes) - 4:,} more like these"]),
    )


def _aligned(key: Document, response: Document, notes: list[str]) -> Changes:
    """The response under the key's names. A participant that it lacks is one to which nothing happens."""

    def plain(name: str) -> frozenset[str]:
        return frozenset(" ".join(alias.casefold().split()) for alias in name.split(";"))

    gold, given = changes_of(key), changes_of(response)
    steps = max(map(len, gold.values()), default=0)
    if gold and (counts := {len(own) for own in given.values()} - {steps}):
        raise InputError(
            f"{key.id}: the key has {steps} steps and the response {min(counts)}; track the key's own file"
        )
    names = {plain(name): name for name in gold if name not in given}
    aligned = {name if name in gold else names.pop(plain(name), name): own for name, own in given.items()}
    notes += [f"{key.id}: the key lacks the participant {name!r}" for name in aligned if name not in gold]
    notes += [
        f"{key.id}: the response lacks the participant {name!r}" for name in gold if name not in aligned
    ]
    idle: list[tuple[Action, str, str]] = [("none", UNKNOWN, UNKNOWN)] * steps
    return dict.fromkeys(gold, idle) | aligned


def _document_level(judged: Sequence[Sequence[float]], bootstrap: int, seed: int) -> dict[str, Score]:
    totals = [sum(column) for column in zip(*judged, strict=True)]
    scores = {}
    for number, name in enumerate(("document", *processes.QUESTIONS)):
        rates = partial(_rates, slice(2 * number - 2, 2 * number) if number else slice(-1))
        draws = resampling.bootstrap(lambda sums: rates(sums)[2], [*map(tuple, judged)], bootstrap, seed)  # noqa: B023
        scores[name] = Score(*rates(totals), resampling.interval(draws) if draws else None)
    return scores


def _rates(columns: slice, sums: Sequence[float]) -> tuple[float, float, float]:
    precision, recall, f1 = processes.overall(sums[columns], sums[-1])
    return 100 * precision, 100 * recall, 100 * f1
