"""From the network's scores to each entity's row of the grid, which can't contradict itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from anaphora.procedure.track.config import (
    CREATE,
    DESTROY,
    FOLLOWERS,
    GONE,
    MOVE,
    START,
    STAY,
    TAGS,
    UNBORN,
    Biases,
)
from anaphora.procedure.track.features import Inputs
from anaphora.procedure.track.spans import Span
from anaphora.runtime.graph import Array

FORBIDDEN = np.array(
    [[0 if tag in FOLLOWERS[before] else -np.inf for tag in range(len(TAGS))] for before in range(START + 1)],
    np.float32,
)
_NEVER = -1e3
_OPTIONS = 6
_SHARING = 1.0

Key = tuple[str, ...] | None
"""A location, or None for the unknown one."""


@dataclass(frozen=True)
class Reading:
    """The network's outputs for a passage."""

    inputs: Inputs
    emissions: Array
    transitions: Array
    arrivals: Array
    departures: Array


class Stay(NamedTuple):
    """The states, from `begins` and before `ends`, in which an entity exists in one place."""

    begins: int
    ends: int


class Row(NamedTuple):
    """An entity's tag and its probability for each step, and its location at the start and after each."""

    tags: list[int]
    probabilities: list[float]
    places: list[Span | None]


def stays_of(tags: Sequence[int]) -> Iterator[Stay]:
    begins = None if tags[0] in (UNBORN, CREATE) else 0
    for step, tag in enumerate(tags, 1):
        if tag in (MOVE, DESTROY) and begins is not None:
            yield Stay(begins, step)
        begins = step if tag in (CREATE, MOVE) else None if tag == DESTROY else begins
    if begins is not None:
        yield Stay(begins, len(tags) + 1)


def decode(readings: Sequence[Reading], entities: int, steps: int, biases: Biases) -> list[Row]:
    emissions = np.zeros((entities, steps, len(TAGS)))
    # Nothing happens to an entity in a passage that doesn't speak of it.
    emissions[..., [CREATE, MOVE, DESTROY]] = _NEVER
    transitions = readings[0].transitions if readings else np.zeros_like(FORBIDDEN)
    emissions[..., [UNBORN, STAY, GONE]] = -np.diag(transitions)[[UNBORN, STAY, GONE]]
    transitions = transitions + FORBIDDEN
    sources: dict[tuple[int, int], tuple[Reading, int]] = {}
    for reading in readings:
        read, decided = reading.inputs.passage
        own = slice(decided.start - read.start + 1, decided.stop - read.start + 1)
        emissions[reading.inputs.entities, decided.start : decided.stop] = reading.emissions[:, own]
        for row, entity in enumerate(reading.inputs.entities):
            sources |= {(entity, step + 1): (reading, row) for step in decided}
            sources.setdefault((entity, 0), (reading, row))
    emissions[..., [CREATE, MOVE, DESTROY]] += (biases.create, biases.move, biases.destroy)
    # What the text names exists at some time.
    emissions[:, -1, UNBORN] = _NEVER
    chances = _marginals(emissions, transitions)
    for tag, partner in ((CREATE, DESTROY), (DESTROY, CREATE)):
        others = chances[..., partner].sum(axis=0) - chances[..., partner]
        emissions[..., tag] += biases.conversion * np.minimum(others, 1)
    # The path with the most tags right, on average. The likeliest one drops changes whose step is unsure.
    chances = _marginals(emissions, transitions) if biases.conversion else chances
    paths = _viterbi(np.where(emissions > _NEVER / 2, chances, _NEVER), FORBIDDEN).tolist()
    options = [
        {stay: _options(sources, n, stay, biases) for stay in stays_of(path)} for n, path in enumerate(paths)
    ]
    return [
        Row(path, chances[n, range(steps), path].tolist(), _places(own, steps))
        for n, (path, own) in enumerate(zip(paths, _pooled(paths, options), strict=True))
    ]


def _marginals(emissions: Array, transitions: Array) -> Array:
    onward, back = np.zeros_like(emissions), np.zeros_like(emissions)
    onward[:, 0] = transitions[START] + emissions[:, 0]
    for step in range(1, steps := emissions.shape[1]):
        onward[:, step] = np.logaddexp.reduce(onward[:, step - 1, :, None] + transitions[:START], axis=1)
        onward[:, step] += emissions[:, step]
        later = back[:, steps - step] + emissions[:, steps - step]
        back[:, steps - step - 1] = np.logaddexp.reduce(transitions[:START] + later[:, None], axis=2)
    both = onward + back
    chances: Array = np.exp(both - np.logaddexp.reduce(both, axis=2, keepdims=True))
    return chances


def _viterbi(emissions: Array, transitions: Array) -> Array:
    best, pointers = transitions[START] + emissions[:, 0], []
    for step in range(1, emissions.shape[1]):
        options = best[:, :, None] + transitions[:START]
        pointers.append(options.argmax(axis=1))
        best = options.max(axis=1) + emissions[:, step]
    path = [best.argmax(axis=1)]
    for pointer in reversed(pointers):
        path.append(pointer[np.arange(len(pointer)), path[-1]])
    return np.stack(path[::-1], axis=1)


Options = dict[Key, tuple[float, Span | None]]
"""The likeliest locations of a stay, each with its probability and the words for it."""


def _options(
    sources: dict[tuple[int, int], tuple[Reading, int]], entity: int, stay: Stay, biases: Biases
) -> Options:
    if (entity, stay.begins) not in sources:
        return {None: (1.0, None)}
    reading, row = sources[entity, stay.begins]
    read, spans = reading.inputs.passage.read, reading.inputs.spans
    scores = reading.arrivals[row, max(0, stay.begins - read.start)].astype(np.float64)
    if stay.ends <= read.stop:
        scores += reading.departures[row, stay.ends - read.start]
    scores[0] += biases.unknown
    scores[reading.inputs.own_names(row)] = _NEVER  # nothing is inside itself
    chances = np.exp(scores - np.logaddexp.reduce(scores))
    found: Options = {None: (float(chances[0]), None)}
    for number in np.argsort(-chances[1:], kind="stable")[: 3 * _OPTIONS].tolist():
        chance, span = found.get(spans[number].key, (0.0, spans[number]))
        found[spans[number].key] = (chance + float(chances[number + 1]), span)
    return found


def _pooled(
    paths: Sequence[Sequence[int]], options: Sequence[dict[Stay, Options]]
) -> list[dict[Stay, Options]]:
    """A product is mostly made where its sources were, so a conversion's parties share their evidence."""
    parties: dict[int, dict[int, list[tuple[int, Stay]]]] = {}
    for entity, (path, own) in enumerate(zip(paths, options, strict=True)):
        for stay in own:
            for step, tag in ((stay.begins, CREATE), (stay.ends, DESTROY)):
                if 0 < step <= len(path) and path[step - 1] == tag:
                    parties.setdefault(step, {}).setdefault(tag, []).append((entity, stay))
    pooled = [dict(own) for own in options]
    for _, sides in sorted(parties.items()):
        for tag, partner in ((DESTROY, CREATE), (CREATE, DESTROY)) if len(sides) == 2 else ():
            for entity, stay in sides[tag]:
                mixed = dict(pooled[entity][stay])
                for other, theirs in sides[partner]:
                    for key, (chance, span) in (pooled if tag == CREATE else options)[other][theirs].items():
                        mine, words = mixed.get(key, (0.0, span))
                        mixed[key] = (mine + _SHARING * chance / len(sides[partner]), words)
                pooled[entity][stay] = {
                    key: (chance / (1 + _SHARING), span) for key, (chance, span) in mixed.items()
                }
    return pooled


Chain = tuple[Stay, Span | None, "Chain"] | None
"""A stay's location, and those of the stays before it."""


def _places(options: dict[Stay, Options], steps: int) -> list[Span | None]:
    """The locations that are right most often, given that a move leads somewhere else."""
    best: dict[Key, tuple[float, Chain]] = {None: (0.0, None)}
    ended = -1
    for stay, own in options.items():
        likeliest = sorted(own.items(), key=lambda option: -option[1][0])[:_OPTIONS]
        following: dict[Key, tuple[float, Chain]] = {}
        for key, (chance, span) in likeliest:
            barred = {key} if ended == stay.begins else set()
            total, chain = max(
                ((t - 9 * (k in barred), c) for k, (t, c) in best.items()), key=lambda pair: pair[0]
            )
            following[key] = (total + chance, (stay, span, chain))
        best, ended = following, stay.ends
    places: list[Span | None] = [None] * (steps + 1)
    chain = max(best.values(), key=lambda pair: pair[0])[1]
    while chain:
        stay, span, chain = chain
        places[stay.begins : stay.ends] = [span] * (stay.ends - stay.begins)
    return places
