"""What a table says of English nouns. Six layers of encoder hardly know that a bicycle has pedals."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TIES = ("same", "kind", "part", "substance", "defined")
"""The second noun is the first's synonym, a kind that it is of, its part, its stuff, or in its definition."""
WIDTH, CLASSES = 96, 29
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"))


class Nouns:
    """Nouns by number. One that the table lacks has the number -1, a vector of zeros and no ties."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as table:
            lines = [line.split() for line in table["words"].tobytes().decode().splitlines()]
            vectors, classes = table["vectors"].astype(np.float32), table["classes"]
            self._ties = [table[tie][0].astype(np.int64) << 16 | table[tie][1] for tie in TIES]
        self._numbers = {line[0]: number for number, line in enumerate(lines) if len(line) == 1}
        self._irregular = {line[0]: self._numbers[line[1]] for line in lines if len(line) == 2}
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        self.vectors = np.vstack([vectors, np.zeros((1, WIDTH), np.float32)])
        self.classes = np.vstack([classes, [[0, 0]]]).astype(np.int64)
        """WordNet's class of each noun's first two senses: person, artifact, food and so on."""

    def number(self, word: str) -> int:
        """Of a word in lower case, singular or plural."""
        if word in self._irregular:
            return self._irregular[word]
        for ending, singular in () if word.endswith("ss") or len(word) < 4 else _PLURALS:
            if word.endswith(ending) and (found := word.removesuffix(ending) + singular) in self._numbers:
                return self._numbers[found]
        return self._numbers.get(word, -1)

    def ties(self, first: Sequence[int], second: Sequence[int]) -> NDArray[np.bool_]:
        """[pairs, TIES]: which hold from each of `first` to the same place in `second`."""
        keys = np.array(first, np.int64) << 16 | np.array(second, np.int64)
        return np.stack([known[np.searchsorted(known, keys) % len(known)] == keys for known in self._ties], 1)
