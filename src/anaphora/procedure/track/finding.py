"""Which things take part in a process, when the caller names none."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from anaphora.coref.config import TAGS as PARTS_OF_SPEECH
from anaphora.procedure.track.features import word_numbers
from anaphora.procedure.track.frames import EFFECTS, MEANINGS, Parse
from anaphora.procedure.track.spans import Span, spans_of
from anaphora.runtime.graph import Array

CANDIDATE_MARKS = 11 + len(MEANINGS) * (len(EFFECTS) + 1) + 4 * len(PARTS_OF_SPEECH)
MOST_FOUND = 50
_NEAR = 5
"""Repeats are counted within this many steps, so that a long text looks like the short ones of training."""


class Candidates(NamedTuple):
    spans: list[Span]
    arrays: dict[str, Array]


def candidates_of(parse: Parse, vectors: Array) -> Candidates:
    spans = [span for span in spans_of(parse) if parse.tags[span.last] != "ADV" and span.key]
    sentence, first, last = (
        parse.tokens.sentence,
        *np.array([s[:2] for s in spans], np.int64).reshape(-1, 2).T,
    )
    roles = np.zeros((len(sentence), len(MEANINGS), len(EFFECTS) + 1), np.float32)
    for frame in parse.frames:
        for role in frame.meaning(*MEANINGS):
            heads = [parse.phrases[head].last for head in role.heads]
            roles[heads, MEANINGS.index(role.meaning), (*EFFECTS, None).index(frame.effect)] = 1
    counts = Counter((span.key, sentence[span.last]) for span in spans)
    edges, rows = {span[:2] for span in spans}, []
    for start, end, key in spans:
        step = sentence[end]
        before, after = (sum(counts[key, step + sign * n] for n in range(1, _NEAR + 1)) for sign in (-1, 1))
        repeats = [before > 0, before > 1, after > 0, after > 1]
        widths = [end == start, end == start + 1, end > start + 2]
        rows.append(
            [
                *repeats,
                *widths,
                (start - 1, end) in edges,
                (start, end + 1) in edges,
                step == 0,
                step == sentence[-1],
            ]
        )
    tags = np.eye(len(PARTS_OF_SPEECH))[[PARTS_OF_SPEECH.index(tag) for tag in (*parse.tags, "PUNCT")]]
    marks = [np.reshape(rows, (-1, 11)), roles.reshape(len(roles), -1)[last]]
    marks += [tags[first - 1], tags[first], tags[last], tags[last + 1]]
    words = np.pad(word_numbers(parse), (0, 2))
    arrays: dict[str, Array] = {
        "vectors": vectors.astype(np.float32),
        "ends": np.stack([first, last], axis=1),
        "words": np.stack([words[first - 2], words[first - 1], words[last + 1]], axis=1),
        "marks": np.concatenate(marks, axis=1, dtype=np.float32),
    }
    return Candidates(spans, arrays)


def likeliest(spans: Sequence[Span], scores: Array) -> list[tuple[float, Span]]:
    """Each thing's score and first mention, the best first. No two have the same words."""
    groups: dict[tuple[str, ...], list[int]] = {}
    for number, span in enumerate(spans):
        groups.setdefault(span.key, []).append(number)
    ranked = sorted(
        ((float(scores[own].max() + scores[own].mean()) / 2, own) for own in groups.values()), reverse=True
    )
    taken: set[int] = set()
    found = []
    for score, own in ranked:
        free = [spans[n] for n in own if taken.isdisjoint(range(spans[n].first, spans[n].last + 1))]
        if free:
            found.append((score, free[0]))
            taken.update(token for span in free for token in range(span.first, span.last + 1))
    return found


def chosen(ranked: Sequence[tuple[float, Span]], bias: float) -> list[Span]:
    """Those that pass, or else the best one, in the order of the text."""
    return sorted(span for n, (score, span) in enumerate(ranked[:MOST_FOUND]) if score + bias > 0 or not n)
