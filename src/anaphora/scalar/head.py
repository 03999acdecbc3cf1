"""A trained relate head, run over one text."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from anaphora.runtime.graph import Array, Graph
from anaphora.scalar.candidates import Search, search_inputs
from anaphora.scalar.config import GRADES, GRADES_GRAPH, NOUNS, SEARCH_GRAPH
from anaphora.scalar.features import Phrase, gathered, pair_inputs
from anaphora.scalar.nouns import Nouns

_AT_ONCE = 128


class Head:
    def __init__(self, folder: Path, device: str = "cpu") -> None:
        self.nouns = Nouns(folder / NOUNS)
        self._grades = Graph(folder / GRADES_GRAPH, 1, device)
        self._search = Graph(folder / SEARCH_GRAPH, 1, device)

    def grades(self, pairs: Sequence[tuple[Phrase, Phrase]], vectors: Array) -> Array:
        """[pairs, GRADES]: log probabilities, as if every grade were as common as any other."""
        parts = [np.empty((0, len(GRADES)), np.float32)]
        for first in range(0, len(pairs), _AT_ONCE):
            inputs = pair_inputs(pairs[first : first + _AT_ONCE], self.nouns)
            inputs |= gathered(vectors, inputs["places"])
            parts.append(self._grades(_widened(inputs))["grades"])
        return np.concatenate(parts)

    def antecedents(
        self, searches: Sequence[Search], phrases: Sequence[Phrase], vectors: Array
    ) -> Iterator[tuple[int, float]]:
        """For each search the likeliest antecedent, and its probability."""
        for first in range(0, len(searches), _AT_ONCE):
            part = searches[first : first + _AT_ONCE]
            scores = self._search(_widened(search_inputs(part, phrases, vectors, self.nouns)))["scores"]
            ends = np.cumsum([len(search.antecedents) for search in part])
            for search, own in zip(part, np.split(scores, ends[:-1]), strict=True):
                share = np.exp(own.max() - np.logaddexp.reduce(own, initial=0))
                yield search.antecedents[own.argmax()], float(share)


def _widened(inputs: dict[str, Array]) -> dict[str, Array]:
    return inputs | {"vectors": inputs["vectors"].astype(np.float32)}
