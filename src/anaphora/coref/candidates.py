"""The first stage: from a passage's vectors to the mentions that it may hold."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from anaphora.coref.config import CANDIDATE, TAGS, TRAITS
from anaphora.coref.features import Features, rows
from anaphora.runtime.graph import Array, Graph

_COLUMNS = {name: column for column, name in enumerate(TRAITS)}
_BOUNDARIES = 3
"""How many starts and ends are kept for each head, in case the best span crosses another."""


@dataclass(frozen=True)
class Candidates:
    """One row for each, in the order of their heads. Places are token numbers in the document."""

    head: Array
    zero: Array
    probability: Array
    starts: Array
    """[M, 3], best first, as are `ends` and the log probabilities of both."""
    start_scores: Array
    ends: Array
    end_scores: Array
    traits: Array
    """[M, TRAITS]: the number of each trait's likeliest value."""
    vectors: Array

    def __len__(self) -> int:
        return len(self.head)

    def trait(self, number: int, name: str) -> object:
        return TRAITS[name][self.traits[number, _COLUMNS[name]]]

    def having(self, name: str, value: object) -> Array:
        """Whether each one's trait has this value."""
        matches: Array = self.traits[:, _COLUMNS[name]] == TRAITS[name].index(value)
        return matches

    def selected(self, rows: Array) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))


@dataclass(frozen=True)
class Passage:
    """The tokens from `first` on, as many as there are vectors."""

    first: int
    vectors: Array
    features: Features
    language: int

    def run(self, graph: Graph, forced: Array) -> dict[str, Array]:
        count = len(self.vectors)
        own = slice(self.first, self.first + count)
        return graph(
            {
                "vectors": self.vectors.astype(np.float32),
                "shape": self.features.shape[own],
                "language": np.full(count, self.language, np.int64),
                "sentence": self.features.sentence[own],
                "forced": forced,
                **rows(count),
            }
        )


def log_softmax(scores: Array) -> Array:
    shifted: Array = scores - scores.max(axis=1, keepdims=True)
    shifted -= np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return shifted


def find_candidates(graph: Graph, passage: Passage, forced: Array) -> tuple[Candidates, Array]:
    """The passage's candidates, and each of its tokens' tag.

    `forced` is [tokens, 2], for a mention and for a dropped subject: 1 makes one and -1 forbids it.
    """
    # The graph can't run with no candidate at all, so the first token is one until it is checked below.
    asked = forced.copy()
    asked[0, 0] = 1
    found = passage.run(graph, asked)
    heads, zeros = found["heads"], found["zeros"]
    probability = 1 / (1 + np.exp(-np.clip(found["scores"][heads, zeros], -30, 30)))
    kept = probability + forced[heads, zeros] > CANDIDATE
    head, zero = heads[kept] + passage.first, zeros[kept].astype(bool)
    boundaries = []
    for name, direction in (("starts", -1), ("ends", 1)):
        scores = log_softmax(found[name][kept])
        steps = np.argsort(-scores, axis=1, kind="stable")[:, :_BOUNDARIES]
        best = np.take_along_axis(scores, steps, axis=1)
        # A step that leaves the sentence has no probability to speak of.
        boundaries += [head[:, None] + direction * steps * (~zero[:, None] & (best > -100)), best]
    groups = np.split(found["traits"][kept], np.cumsum([len(v) for v in TRAITS.values()])[:-1], axis=1)
    traits = np.stack([group.argmax(axis=1) for group in groups], axis=1)
    starts, start_scores, ends, end_scores = boundaries
    vectors = found["mentions"][kept].astype(np.float16)
    candidates = Candidates(
        head, zero, probability[kept], starts, start_scores, ends, end_scores, traits, vectors
    )
    tags = found["tags"].argmax(axis=1)
    wanted = forced[heads, zeros][kept] >= 1
    return candidates.selected(wanted | ~_doubles(candidates, tags, passage.first)), tags


def _doubles(found: Candidates, tags: Array, first: int) -> Array:
    """Where two words of one person's name are both heads, the less likely. Each would gather a chain."""
    people = np.flatnonzero(found.having("kind", "name") & found.having("type", "person") & ~found.zero)
    outer, inner = people[:-1], people[1:]
    proper, places = tags == TAGS.index("PROPN"), found.head - first
    breaks = np.cumsum(~proper)
    one_name = proper[places[outer]] & (breaks[places[outer]] == breaks[places[inner]])
    weaker = np.where(found.probability[outer] < found.probability[inner], outer, inner)
    doubles = np.zeros(len(found), bool)
    doubles[weaker[one_name & (found.ends[outer, 0] >= found.head[inner])]] = True
    return doubles
