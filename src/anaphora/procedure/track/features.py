"""What the network is told besides the encoder's vectors, in training as in use.

A saved model reads these arrays by name and column, so a change here is a new name. `parse.tokens.sentence`
numbers the steps. A long process is read in passages, which keeps the cost in proportion to the steps.
"""

import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from anaphora.coref.config import TAGS as PARTS_OF_SPEECH
from anaphora.document import State
from anaphora.procedure.track.config import Design
from anaphora.procedure.track.frames import EDGE_LABELS, NODE_LABELS, Parse, semantic_graph
from anaphora.procedure.track.participants import keys_of, loose_mentions_of, participant_mentions
from anaphora.procedure.track.spans import Span, spans_of
from anaphora.runtime.graph import Array
from anaphora.text.verbs import lemma

TOKEN_MARKS, STEP_MARKS, SPAN_MARKS = 10, 27, 11
REACH = 8
"""Distances from a token to the entity's mention are told apart up to this."""
WORDS = 1024
NO_EDGE, SELF, ASKS = range(len(EDGE_LABELS), len(EDGE_LABELS) + 3)
QUESTION = len(NODE_LABELS)
_WHOLE, _CORE, _MARGIN, _TOKENS = 14, 8, 3, 400
_OWN_NAME = 8
_ACTIONS = ("create", "move", "destroy")


class Passage(NamedTuple):
    """Steps, from 0, that are read together, and those among them that this reading decides."""

    read: range
    decided: range


def bounds_of(parse: Parse) -> list[int]:
    """Each step's first token, and the end."""
    sentence = parse.tokens.sentence
    return [bisect_left(sentence, step) for step in range(sentence[-1] + 2)]


def passages(bounds: Sequence[int]) -> Iterator[Passage]:
    steps, first = len(bounds) - 1, 0
    if steps <= _WHOLE and bounds[-1] <= 2 * _TOKENS:
        yield Passage(range(steps), range(steps))
        return
    while first < steps:
        ends = range(first + 1, min(steps, first + _CORE) + 1)
        end = max((n for n in ends if bounds[n] - bounds[first] <= _TOKENS), default=first + 1)
        low = min(
            n for n in range(max(0, first - _MARGIN), first + 1) if bounds[first] - bounds[n] <= _TOKENS / 2
        )
        high = max(
            n for n in range(end, min(steps, end + _MARGIN) + 1) if bounds[n] - bounds[end] <= _TOKENS / 2
        )
        yield Passage(range(low, high), range(first, end))
        first = end


class Naming(NamedTuple):
    """Where the text speaks of an entity."""

    named: list[range]
    loosely: list[range]
    """By its head noun alone."""
    pronouns: list[range]


def namings(parse: Parse, names: Sequence[str]) -> list[Naming]:
    forms, found = parse.tokens.forms, []
    chains = {phrase.last: phrase.chain for phrase in parse.phrases if phrase.chain is not None}
    pronouns = [phrase for phrase in parse.phrases if parse.tags[phrase.last] in ("PRON", "DET")]
    for name, named in zip(names, participant_mentions(names, forms), strict=True):
        own = {chains[run[-1]] for run in named if run[-1] in chains}
        taken = {number for run in named for number in run}
        loosely = [run for run in loose_mentions_of(name, forms) if taken.isdisjoint(run)]
        found.append(Naming(named, loosely, [range(p.first, p.last + 1) for p in pronouns if p.chain in own]))
    return found


@dataclass(frozen=True)
class Inputs:
    """A passage as the network takes it. Each array has a row for each of `entities`."""

    passage: Passage
    tokens: slice
    entities: list[int]
    spans: list[Span]
    arrays: dict[str, Array]

    def own_names(self, row: int) -> Array:
        """Which candidates end in the name of the row's entity."""
        named: Array = self.arrays["span_marks"][row, :, _OWN_NAME] > 0
        return named


def inputs_of(
    parse: Parse, found: Sequence[Naming], design: Design, decisions: Sequence[Sequence[State]] = ()
) -> Iterator[Inputs]:
    """The passages, each with the entities that it speaks of. `decisions` are PROPOLIS's, for each entity."""
    bounds, sentence = bounds_of(parse), np.array(parse.tokens.sentence)
    token_marks, step_marks = _marks(found, sentence, decisions)
    tags = np.array([PARTS_OF_SPEECH.index(tag) for tag in parse.tags])
    words = word_numbers(parse)
    spans = spans_of(parse, free=design.backbone == "cgli")
    counts = Counter(span.key for span in spans)
    graph = None if design.graph == "none" else semantic_graph(parse, deep=design.graph == "deep")
    nodes = np.array(graph.nodes if graph else [], np.int64).reshape(-1, 4)
    edges = np.array(graph.edges if graph else [], np.int64).reshape(-1, 3)
    for passage in passages(bounds):
        low, high = passage.read.start, passage.read.stop
        own = slice(first := bounds[low], end := bounds[high])
        entities = np.flatnonzero(token_marks[:, own, :3].any(axis=(1, 2))).tolist()
        if not entities:
            continue
        marks = token_marks[entities, own].astype(np.float32)
        near = spans[bisect_left(spans, (first,)) : bisect_left(spans, (end,))]
        ends = np.array([(span.first - first, span.last - first) for span in near], np.int64).reshape(-1, 2)
        shared = {"tags": tags[own], "words": words[own], "steps": sentence[own] - low + 1}
        # The first candidate is the unknown location.
        shared["spans"] = np.vstack([[0, 0], ends])
        arrays = {name: np.repeat(array[None], len(entities), axis=0) for name, array in shared.items()}
        arrays |= {
            "token_marks": marks,
            "distances": np.stack([_distances(row[:, :3].any(axis=1), sentence[own]) for row in marks]),
            "step_marks": np.pad(step_marks[entities, low:high], ((0, 0), (1, 0), (0, 0))),
            "span_marks": _span_marks(marks, ends, [counts[span.key] for span in near]),
            "hints": _hints(
                [decisions[n][low : high + 1] if decisions else () for n in entities], near, high - low
            ),
        }
        if graph:
            arrays |= _graph(nodes, edges, first, end, marks, asked=design.backbone == "cgli")
        yield Inputs(passage, own, entities, near, arrays)


def word_numbers(parse: Parse) -> Array:
    """Verbs and prepositions by their hash. Nouns get 0, as they would tell only the topic."""
    words = (
        lemma(form) if tag == "VERB" else form.lower() if tag in ("ADP", "AUX", "DET", "PART", "ADV") else ""
        for form, tag in zip(parse.tokens.forms, parse.tags, strict=True)
    )
    return np.array([zlib.crc32(word.encode()) % WORDS for word in words], np.int64)


def _marks(
    found: Sequence[Naming], sentence: Array, decisions: Sequence[Sequence[State]]
) -> tuple[Array, Array]:
    count, steps = len(found), np.arange(sentence[-1] + 1)
    tokens = np.zeros((count, len(sentence), 3), bool)
    spoken = np.zeros((count, len(steps), 3), bool)
    for entity, naming in enumerate(found):
        for kind, runs in enumerate(naming):
            for run in runs:
                tokens[entity, run.start : run.stop, kind] = spoken[entity, sentence[run.start], kind] = True
    named = spoken[..., 0] | spoken[..., 2]
    earliest = spoken[..., 0].argmax(axis=1)[:, None]
    latest = len(steps) - 1 - named[:, ::-1].argmax(axis=1)[:, None]
    opens, closes = named & (steps == earliest), named & (steps == latest)

    def others(own: Array) -> Array:
        present: Array = own.sum(axis=0) > own
        return present

    def shifted(own: Array, by: int) -> Array:
        return np.pad(own, ((0, 0), (1, 1)))[:, 1 + by : 1 + by + len(steps)]

    mine = tokens[..., 0]
    token_marks = [*np.moveaxis(tokens, 2, 0), others(mine)]
    token_marks += [others(mine & opens[:, sentence]), others(mine & closes[:, sentence])]
    token_marks += [opens[:, sentence], closes[:, sentence], np.diff(sentence, prepend=-1) > 0, sentence == 0]
    step_marks = [*np.moveaxis(spoken, 2, 0), opens, closes, steps < earliest, steps > latest]
    step_marks += [shifted(named, -1), shifted(named, 1), shifted(opens, 1), shifted(closes, -1)]
    step_marks += [
        others(named),
        others(opens),
        others(closes),
        shifted(others(opens), 1),
        shifted(others(closes), -1),
    ]
    step_marks += [steps == 0, steps == steps[-1], earliest == 0, latest == steps[-1], earliest == latest]
    decided = np.zeros((len(_ACTIONS) + 1, count, len(steps)), bool)
    for entity, row in enumerate(decisions):
        for step, state in enumerate(row[1:]):
            decided[:, entity, step] = [
                *(state.action == action for action in _ACTIONS),
                state.exists is False,
            ]
    step_marks += [*decided, others(decided[0]), others(decided[2])]
    return (
        np.stack(np.broadcast_arrays(*token_marks), axis=2),
        np.stack(np.broadcast_arrays(*step_marks), axis=2).astype(np.float32),
    )


def _distances(own: Array, sentence: Array) -> Array:
    """From each token to the nearest mention in its step, with a last class for a step that has none."""
    offsets = np.arange(len(own))[:, None] - np.flatnonzero(own)
    lengths = np.where(sentence[:, None] == sentence[own], np.abs(offsets), len(own))
    nearest = np.take_along_axis(offsets, lengths.argmin(axis=1)[:, None], axis=1)[:, 0]
    return np.where(lengths.min(axis=1) < len(own), nearest.clip(-REACH, REACH) + REACH, 2 * REACH + 1)


def _span_marks(marks: Array, ends: Array, counts: Sequence[int]) -> Array:
    first, last = ends.T
    found = np.zeros((len(marks), len(ends) + 1, SPAN_MARKS), np.float32)
    found[:, 0, 0] = 1
    widest_left = [start == min(first[last == end]) for start, end in ends]
    widest_right = [end == max(last[first == start]) for start, end in ends]
    widths = [np.minimum(last - first, 3) == width for width in range(4)]
    columns = [*widths, widest_left, widest_right, np.log(np.minimum(counts, 6))]
    columns += [marks[:, last, 0], marks[:, first, 0], marks[:, last, 3]]
    for number, column in enumerate(columns, 1):
        found[:, 1:, number] = column
    return found


def _hints(rows: Sequence[Sequence[State]], spans: Sequence[Span], steps: int) -> Array:
    """[entities, steps + 1, candidates]: whether PROPOLIS puts the entity there."""
    hints = np.zeros((len(rows), steps + 1, len(spans) + 1), np.float32)
    heads = np.array(["", *(span.key[-1] if span.key else "-" for span in spans)])
    for entity, row in enumerate(rows):
        for step, state in enumerate(row):
            if state.exists:
                hints[entity, step] = heads == (keys_of(state.location or "") or ("",))[-1]
    return hints


def _graph(
    nodes: Array, edges: Array, first: int, end: int, marks: Array, *, asked: bool
) -> dict[str, Array]:
    """The passage's part of the graph. Node 0 is CGLI's question, tied to the mentions of its entity."""
    kept = np.flatnonzero((nodes[:, 0] >= first) & (nodes[:, 1] < end))
    numbers = np.zeros(len(nodes), np.int64)
    numbers[kept] = np.arange(1, len(kept) + 1)
    table = np.vstack([[0, -1, 0, QUESTION], nodes[kept] - [first, first, first, 0]])
    links = np.full((len(marks), len(table), len(table)), NO_EDGE, np.int64)
    inside = edges[(numbers[edges[:, :2]] > 0).all(axis=1)]
    links[:, numbers[inside[:, 1]], numbers[inside[:, 0]]] = inside[:, 2]
    if asked:
        links[:, 0] = links[:, :, 0] = np.where(marks[:, table[:, 2], :3].any(axis=2), ASKS, NO_EDGE)
    links[:, range(len(table)), range(len(table))] = SELF
    return {"nodes": np.repeat(table[None], len(marks), axis=0), "edges": links}


def vectors_for(inputs: Inputs, vectors: Array, tokens: int) -> dict[str, Array]:
    """The passage's part of the encoder's vectors: [tokens, width], or what `questioned` gives."""
    count, read = len(inputs.entities), inputs.passage.read
    arrays = {"peers": 1 - np.eye(count, dtype=np.float32)}
    if vectors.ndim == 2:
        return arrays | {
            "vectors": vectors[None, inputs.tokens].astype(np.float32),
            "texts": np.zeros(count, np.int64),
        }
    steps = [tokens + step for step in (read.start, *read)]
    return arrays | {
        "vectors": vectors[inputs.entities, inputs.tokens].astype(np.float32),
        "questions": vectors[np.ix_(inputs.entities, steps)].astype(np.float32),
        "texts": np.arange(count),
    }
