"""Labelled passages, and batches of them."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from anaphora.document import Document, State
from anaphora.document.grid import UNKNOWN, cell_of, rows_of
from anaphora.procedure.track.config import CREATE, DESTROY, FOLLOWERS, GONE, MOVE, START, STAY, UNBORN
from anaphora.procedure.track.decoding import stays_of
from anaphora.procedure.track.features import NO_EDGE, Inputs
from anaphora.procedure.track.spans import Span, key_of
from anaphora.runtime.graph import Array
from anaphora.text.english import GRAMMAR
from anaphora.text.words import find_words, plain

_EVENTS = {"create": CREATE, "move": MOVE, "destroy": DESTROY}
_OTHERS = 0.5
"""The weight of all other labellers together, against the grid's."""


class Opinion(NamedTuple):
    """One account of an entity: a tag for each step, and a location, "?" or None for each state."""

    tags: list[int]
    cells: list[str | None]
    weight: float


def opinions_of(doc: Document, others: Document | None) -> list[list[Opinion]]:
    """For each entity the grid's account, and then those of the `others` who labelled the paragraph."""
    found = []
    for entity, row in rows_of(doc).items():
        grid = Opinion(_tags(row), [cell_of(state) for state in row], 1.0)
        name = _squeezed(doc.entities[entity].name)
        more = []
        if others and name in {_squeezed(own.name) for own in others.entities}:
            for events in others.source["labellers"]:
                more += _from_events(
                    [event for event in events if _squeezed(event[1]) == name], len(grid.tags)
                )
        shared = [opinion._replace(weight=_OTHERS / len(more)) for opinion in more]
        found.append([grid._replace(weight=1 - _OTHERS * bool(more)), *shared])
    return found


def _squeezed(name: str) -> str:
    return "".join(name.lower().split())


def _tags(row: Sequence[State]) -> list[int]:
    """Existence decides, so that a row with a stray action is still a path of the CRF."""
    tags, born = [], False
    for before, after in itertools.pairwise(row):
        born |= bool(before.exists)
        if before.exists:
            tags.append(DESTROY if not after.exists else MOVE if after.action == "move" else STAY)
        else:
            tags.append(CREATE if after.exists else GONE if born else UNBORN)
    return tags


def _from_events(events: Sequence[Sequence[object]], steps: int) -> list[Opinion]:
    """One opinion, or none if the events contradict each other."""
    by_step = {
        step: (_EVENTS[str(action)], str(before), str(after)) for step, _, action, before, after in events
    }
    tags: list[int] = []
    cells: list[str | None] = [None] * (steps + 1)
    earliest = next((by_step[step] for step in range(1, steps + 1) if step in by_step), (STAY, None, None))
    cells[0], resting = earliest[1], UNBORN if earliest[0] == CREATE else STAY
    for step in range(1, steps + 1):
        tag, _, cells[step] = by_step.get(step, (resting, None, None))
        if tag not in FOLLOWERS[tags[-1] if tags else START]:
            return []
        tags.append(tag)
        resting = GONE if tag == DESTROY else STAY if tag in (CREATE, MOVE) else resting
    return [Opinion(tags, cells, 1.0)]


def _right(cell: str | None, spans: Sequence[Span]) -> Array:
    """The candidates that say what the cell does, else those that say the end of it."""
    right = np.zeros(len(spans) + 1, np.float32)
    right[0] = cell == UNKNOWN
    words = [plain(cell[start:end]).lower() for start, end in find_words(cell)] if cell else []
    while words and words[0] in GRAMMAR.prepositions:
        del words[0]
    key = key_of([word for word in words if any(map(str.isalnum, word))])
    for at in range(len(key)):
        right[1:] = [span.key == key[at:] for span in spans]
        if right.any():
            break
    return right


@dataclass(frozen=True)
class Example:
    arrays: dict[str, Array]

    def __len__(self) -> int:
        return int(self.arrays["steps"].size)


def example_of(inputs: Inputs, vectors: dict[str, Array], opinions: Sequence[Sequence[Opinion]]) -> Example:
    read, own = inputs.passage.read, [opinions[entity] for entity in inputs.entities]
    gold = np.full((len(own), max(map(len, own)), len(read)), -1, np.int64)
    weights = np.zeros(gold.shape[:2], np.float32)
    stays: dict[tuple[int, int, int, bytes], float] = {}
    for row, accounts in enumerate(own):
        for number, opinion in enumerate(accounts):
            tags = opinion.tags[read.start : read.stop]
            # A passage may open when the entity is gone, which to it is the same as unborn.
            opening = next((n for n, tag in enumerate(tags) if tag != GONE), len(tags))
            gold[row, number], weights[row, number] = [UNBORN] * opening + tags[opening:], opinion.weight
            for begins, ends in stays_of(gold[row, number].tolist()):
                if (right := _right(opinion.cells[read.start + begins], inputs.spans)).any():
                    key = (row, begins, ends % (len(read) + 1), right.tobytes())
                    stays[key] = stays.get(key, 0) + opinion.weight
    labels = {
        "gold": gold,
        "weights": weights,
        "stays": np.array([key[:3] for key in stays], np.int64).reshape(-1, 3),
        "right": np.frombuffer(b"".join(key[3] for key in stays), np.float32).reshape(
            -1, len(inputs.spans) + 1
        ),
        "stay_weights": np.array(list(stays.values()), np.float32),
    }
    return Example(inputs.arrays | vectors | labels)


def joined(examples: Sequence[Example]) -> dict[str, Array]:
    """One batch, padded. Entities are peers only within their own passage."""
    parts = [example.arrays for example in examples]
    batch = {name: _stacked([part[name] for part in parts], name) for name in parts[0] if name != "peers"}
    sizes = [len(part["steps"]) for part in parts]
    batch["texts"] += np.repeat(np.cumsum([0, *(len(part["vectors"]) for part in parts[:-1])]), sizes)
    if "stays" in batch:
        batch["stays"][:, 0] += np.repeat(np.cumsum([0, *sizes[:-1]]), [len(part["stays"]) for part in parts])
    passage = np.repeat(np.arange(len(parts)), sizes)
    batch["peers"] = (passage[:, None] == passage).astype(np.float32) - np.eye(len(passage), dtype=np.float32)
    return batch


def _stacked(arrays: Sequence[Array], name: str) -> Array:
    shape = (sum(map(len, arrays)), *np.max([array.shape for array in arrays], axis=0)[1:])
    whole = np.full(shape, {"gold": -1, "edges": NO_EDGE}.get(name, 0), arrays[0].dtype)
    if name == "nodes":
        whole[..., 1] = -1  # covers no token
    first = 0
    for array in arrays:
        whole[(slice(first, first + len(array)), *map(slice, array.shape[1:]))] = array
        first += len(array)
    return whole


def batches(examples: Sequence[Example], rng: np.random.Generator, entities: int) -> Iterator[list[Example]]:
    """An epoch's batches of about so many entities, from passages of like length."""
    lengths = np.array([example.arrays["steps"].shape[1] for example in examples])
    groups: list[list[Example]] = [[]]
    for number in np.argsort(lengths * rng.uniform(0.85, 1.15, len(lengths))):
        if sum(len(example.arrays["steps"]) for example in groups[-1]) >= entities:
            groups.append([])
        groups[-1].append(examples[number])
    return (groups[number] for number in rng.permutation(len(groups)))
