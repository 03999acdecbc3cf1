"""The semantic-role labeller: from a text's vectors to its predicates and their roles' spans."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from anaphora.procedure.track.frames import ROLES, Role
from anaphora.runtime.graph import Array, Graph
from anaphora.runtime.heads import HeadConfig

GRAPH = "roles.onnx"
TAGS = 1 + 2 * len(ROLES)
"""A token is in no role (0), or opens role r (1 + r), or goes on with it (1 + len(ROLES) + r)."""
_LONGEST = 100
"""A sentence costs its tokens times its predicates, so a longer one is labelled in pieces."""


class RolesConfig(HeadConfig):
    task: str = "roles"


class Labeller:
    def __init__(self, folder: Path, device: str = "cpu") -> None:
        # One sentence is too little work to share between threads.
        self._graph = Graph(folder / GRAPH, 1, device)

    def label(self, vectors: Array, sentences: Sequence[int], forced: Array) -> dict[int, list[Role]]:
        """The roles of each predicate, by its token. `forced` is added to a token's chance of being one."""
        frames = {}
        for first, end in _pieces(sentences):
            found = self._graph(
                {"vectors": vectors[first:end].astype(np.float32), "forced": forced[first:end]}
            )
            for token, tags in zip(found["predicates"].tolist(), best_tags(found["tags"]), strict=True):
                if found["scores"][token] > 0.5:
                    frames[first + token] = [
                        Role(label, first + start, first + last) for label, start, last in spans_of(tags)
                    ]
        return frames


def _pieces(sentences: Sequence[int]) -> Iterator[tuple[int, int]]:
    end = 0
    for _, group in groupby(sentences):
        start, end = end, end + len(list(group))
        yield from ((first, min(first + _LONGEST, end)) for first in range(start, end, _LONGEST))


def best_tags(scores: Array) -> list[list[int]]:
    """From [predicates, tokens, TAGS], each one's best sequence in which no role goes on unopened."""
    count = len(ROLES)
    allowed = np.zeros((TAGS, TAGS), np.float32)
    allowed[:, 1 + count :] = -np.inf
    for opening in range(1, 1 + count):
        allowed[[opening, opening + count], opening + count] = 0
    totals = scores[:, 0] + allowed[0]
    origins = []
    for token in range(1, scores.shape[1]):
        paths = totals[:, :, None] + allowed
        origins.append(paths.argmax(1))
        totals = paths.max(1) + scores[:, token]
    tags, rows = [totals.argmax(1)], np.arange(len(scores))
    for origin in reversed(origins):
        tags.append(origin[rows, tags[-1]])
    best: list[list[int]] = np.stack(tags[::-1], 1).tolist()
    return best


def spans_of(tags: Sequence[int]) -> list[tuple[str, int, int]]:
    spans: list[tuple[str, int, int]] = []
    for token, tag in enumerate(tags):
        if tag > len(ROLES):
            spans[-1] = (*spans[-1][:2], token)
        elif tag:
            spans.append((ROLES[tag - 1], token, token))
    return spans
