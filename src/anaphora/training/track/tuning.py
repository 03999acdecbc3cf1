"""Scoring a tracker while it is still in torch, and choosing its biases on dev."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch

from anaphora.document import Document
from anaphora.document.grid import changes_of, rows_of
from anaphora.procedure.track.config import Biases
from anaphora.procedure.track.decoding import Reading
from anaphora.procedure.track.features import vectors_for
from anaphora.procedure.track.finding import candidates_of, chosen, likeliest
from anaphora.procedure.track.model import states_from
from anaphora.runtime.encoder import Encoder
from anaphora.scoring.processes import judged, overall
from anaphora.training.track.ensemble import Ensemble, Finder, tensors
from anaphora.training.track.lessons import Lesson

_ENOUGH = 20
"""Fewer paragraphs than this choose no bias."""
_SHIFTS = (-0.5, 0.5, 1.0)
_GAIN = 0.3
"""The points of F1 that a shift must bring, as dev is small and less is noise."""


@torch.no_grad()
def readings_of(ensemble: Ensemble, lesson: Lesson, encoder: Encoder, cache: Path) -> list[Reading]:
    vectors, found = lesson.vectors(ensemble.design, encoder, cache), []
    for inputs in lesson.question.inputs(ensemble.design):
        given = tensors(inputs.arrays | vectors_for(inputs, vectors, len(lesson.question.parse.tokens)))
        found.append(Reading(inputs, *(part.numpy() for part in ensemble.scores(ensemble.reduced(given)))))
    return found


def answered(lesson: Lesson, readings: Sequence[Reading], biases: Biases) -> Document:
    """The lesson's document with the tracker's states in place of its own."""
    rows = zip(rows_of(lesson.doc), states_from(lesson.question, readings, biases), strict=True)
    return replace(lesson.doc, states=tuple(replace(state, entity=id) for id, row in rows for state in row))


def tuned(
    ensemble: Ensemble, finder: Finder, dev: Sequence[Lesson], biases: Biases, encoder: Encoder, cache: Path
) -> tuple[Biases, dict[str, float]]:
    """The biases after one round over each, and the scores with them."""
    if not dev:
        return biases, {}
    readings = [readings_of(ensemble, lesson, encoder, cache) for lesson in dev]
    ranked = []
    for lesson in dev:
        spans, arrays = candidates_of(lesson.question.parse, lesson.question.vectors)
        with torch.no_grad():
            ranked.append(likeliest(spans, finder(**tensors(arrays)).numpy()) if spans else [])

    def document_f1(own: Biases) -> float:
        answers = (answered(lesson, read, own) for lesson, read in zip(dev, readings, strict=True))
        rows = [
            judged(changes_of(lesson.doc), changes_of(doc)) for lesson, doc in zip(dev, answers, strict=True)
        ]
        return 100 * overall([sum(column) for column in zip(*rows, strict=True)], len(rows))[2]

    def participant_f1(own: Biases) -> float:
        right = total = 0
        for lesson, found in zip(dev, ranked, strict=True):
            ends = {span[:2] for span in chosen(found, own.participant)}
            right += sum(
                any((run[0], run[-1]) in ends for run in one.named) for one in lesson.question.namings
            )
            total += len(ends) + len(lesson.question.names)
        return 200 * right / total

    scores = {"document F1 before the biases were chosen": document_f1(biases)}
    for name in Biases.model_fields if len(dev) >= _ENOUGH else ():
        measure = participant_f1 if name == "participant" else document_f1
        shifted = [biases.model_copy(update={name: getattr(biases, name) + shift}) for shift in _SHIFTS]
        options = [(measure(biases) + _GAIN, biases), *((measure(own), own) for own in shifted)]
        biases = max(options, key=lambda option: option[0])[1]
    return biases, scores | {
        "document F1": document_f1(biases),
        "F1 of the participants found": participant_f1(biases),
    }
