"""What the head is told besides the encoder's vectors, in training as in use.

A saved model reads these arrays by name and column, so a change here is a new name.
"""

import re
import zlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from anaphora.coref.features import rows
from anaphora.document import Document
from anaphora.runtime.graph import Array
from anaphora.text.english import GRAMMAR
from anaphora.text.tokens import Tokens, tokens_of
from anaphora.text.verbs import lemma

SHAPE, WORDS, FACTS, TRAITS = 8, 4096, 40, 10
_REACH, _MATCHES, _STEMS = 64, 4, 6
"""A phrase is compared with this many items before it, and with this many still earlier of its name."""
_NEAR = 3
_LIGHT = GRAMMAR.determiners | GRAMMAR.prepositions | GRAMMAR.conjunctions | set(GRAMMAR.pronouns)


class Tag(IntEnum):
    """What a run of tokens is. A token's tag is 0, or twice this plus 1 if it opens the run and 2 if not."""

    FOOD = 0
    PLACE = 1
    TOOL = 2
    AMOUNT = 3
    TIME = 4
    TEMPERATURE = 5
    EVENT = 6


TAGS = 1 + 2 * len(Tag)


class Item(NamedTuple):
    """The tokens `first` to `last` of a trigger or a phrase."""

    first: int
    last: int
    tag: Tag


def step_tokens(doc: Document) -> Tokens:
    """The tokens of a segmented document's steps, or all of them if it has no sections."""
    tokens = tokens_of(doc)
    if not doc.sections:
        return tokens
    steps = sorted((section.start, section.end) for section in doc.sections if section.kind == "step")
    places = (bisect_right(steps, (start, len(doc.text) + 1)) for start, _ in tokens.ranges)
    kept = [n for n, place in enumerate(places) if place and tokens.ranges[n][1] <= steps[place - 1][1]]
    return Tokens(
        [tokens.forms[n] for n in kept],
        [tokens.ranges[n] for n in kept],
        [tokens.spaced[n] for n in kept],
        [tokens.sentence[n] for n in kept],
        [tokens.words[n] for n in kept],
    )


@lru_cache(maxsize=50_000)
def _key(form: str) -> int:
    return zlib.crc32(form.encode(errors="replace")) + 1


@lru_cache(maxsize=50_000)
def stem(form: str) -> int:
    """The same number for a noun and its plural, and 0 for a function word or a mark."""
    form = form.lower()
    if form in _LIGHT or not form[0].isalpha():
        return 0
    singular = re.sub("(?<=..[^s])s$", "", re.sub("(?<=[al])ves$", "f", form))
    return _key(re.sub("(?<=...)(ie|y|e)$", "", singular))


def token_features(tokens: Tokens) -> dict[str, Array]:
    """The last column of `shape` is 0; training sets it for corpora that have conventions of their own."""
    forms, sentence = tokens.forms, np.array(tokens.sentence)
    flags = [(f[0].isupper(), f.isupper(), f[0].isnumeric(), f[0].isalnum()) for f in forms]
    opens = np.diff(sentence, prepend=-1) != 0
    others = (tokens.spaced, opens, np.roll(opens, -1), np.zeros(len(forms)))
    return {
        "shape": np.column_stack([flags, *others]).astype(np.float32),
        "words": np.array([_key(re.sub(r"\d+", "0", form.lower())) % WORDS for form in forms], np.int64),
    }


def tagger_inputs(vectors: Array, features: dict[str, Array]) -> dict[str, Array]:
    return {"vectors": vectors.astype(np.float32), **features, **rows(len(vectors))}


class Pairs(NamedTuple):
    """The choices of each item, as flat lists. Choosing itself means choosing none."""

    items: Array
    """[I, 3]"""
    traits: Array
    """[I, TRAITS]"""
    chooser: Array
    chosen: Array
    attaching: Array
    """Whether the pair is of a phrase and the event that it may belong to, and not of an antecedent."""
    facts: Array
    """[P, FACTS]"""


def pairs_of(tokens: Tokens, vectors: Array, items: Sequence[Item]) -> Pairs:
    """`items` are in the order of the text, and at least one is an event."""
    table = _Table(tokens, vectors, items)
    events = table.events.tolist()
    chooser: list[int] = []
    chosen: list[int] = []
    attaching: list[bool] = []
    earlier: list[int] = []
    named: dict[int, list[int]] = defaultdict(list)
    for number, item in enumerate(items):
        done = int(table.done[number])
        owners, antecedents = [], []
        if item.tag == Tag.EVENT:
            antecedents = [number, *events[max(0, done - _REACH) : done]]
        else:
            owners = [number, *events[max(0, done - _NEAR) : done + _NEAR]]
        if item.tag == Tag.FOOD:
            same = named[int(table.head[number])]
            antecedents = [number, *sorted({*same[-_MATCHES:], *earlier[-_REACH:]})]
            same.append(number)
        if item.tag in (Tag.FOOD, Tag.EVENT):
            earlier.append(number)
        chooser += [number] * (len(owners) + len(antecedents))
        chosen += owners + antecedents
        attaching += [True] * len(owners) + [False] * len(antecedents)
    a, b, attached = np.array(chooser), np.array(chosen), np.array(attaching)
    facts = table.facts(a, b, attached)
    return Pairs(np.array(items, np.int64), table.traits(a, facts), a, b, attached, facts)


class _Table:
    """A row for each item. Until the head has chosen, a phrase is taken to belong to the verb before it."""

    def __init__(self, tokens: Tokens, vectors: Array, items: Sequence[Item]) -> None:
        self.first, self.last, self.tag = np.array(items, np.int64).T
        self.sentence = np.array(tokens.sentence)[self.first]
        verbs = self.tag == Tag.EVENT
        self.events, self.done = np.flatnonzero(verbs), np.cumsum(verbs) - verbs
        before = self.events[np.maximum(self.done - 1, 0)]
        after = self.events[np.minimum(self.done, len(self.events) - 1)]
        opening = (self.sentence[before] != self.sentence) & (self.sentence[after] == self.sentence)
        self.event = np.where(verbs | opening, after, before)
        self.head, self.text, self.place = np.zeros((3, len(items)), np.int64)
        self.stems, self.verbs = np.zeros((2, len(items), _STEMS), np.int64)
        self.foods = np.bincount(self.event[self.tag == Tag.FOOD], minlength=len(items))
        for number, (first, last, tag) in enumerate(items):
            forms = tokens.forms[first : last + 1]
            stems = [key for key in map(stem, forms) if key][-_STEMS:]
            self.head[number], self.text[number] = (stems or [0])[-1], sum(stems)
            acts = [f for f in forms[:_STEMS] if tag == Tag.EVENT or f.endswith(("ed", "en", "ing"))]
            self.verbs[number, : len(acts)] = [_key(lemma(form)) for form in acts]
            if tag == Tag.FOOD:
                self.stems[number, : len(stems)] = stems
                own = self.stems[self.event[number]]
                own[:] = [self.head[number], *own[:-1]]
            elif tag == Tag.PLACE:
                self.place[self.event[number]] = self.head[number]
        self.place = self.place[self.event]
        centred = vectors[self.last].astype(np.float32) - vectors[self.last].mean(0, np.float32)
        self.sense = centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-6)

    def facts(self, a: Array, b: Array, attaching: Array) -> Array:
        def same(column: Array) -> Array:
            return (column[a] == column[b]) & (column[a] != 0) & (a != b)  # type: ignore[no-any-return]

        def shared(column: Array) -> Array:
            """For each of the chooser's words, whether the chosen has it."""
            own = column[a]
            return (own[:, :, None] == column[b][:, None, :]).any(2) & (own != 0) & (a != b)[:, None]  # type: ignore[no-any-return]

        words, sizes = shared(self.stems).sum(1), (self.stems != 0).sum(1)
        gap = np.where(a == b, 0, self.done[self.event[a]] - self.done[self.event[b]])
        lines = self.sentence[a] - self.sentence[b]
        food = (self.tag[b] == Tag.FOOD) & (a != b)
        placed = self.place[a] * self.place[b] != 0
        columns = [
            a == b,
            attaching,
            same(self.head),
            same(self.text),
            _is_last(a, same(self.head) & food),
            _is_last(a, (words > 0) & food),
            words > 0,
            words > 1,
            (words > 0) & (words == sizes[a]),
            (words > 0) & (words == sizes[b]),
            (self.stems[b] == self.head[a, None]).any(1) & (words > 0),
            (self.stems[a] == self.head[b, None]).any(1) & (words > 0),
            (words > 0) & (words < sizes[a]) & (words < sizes[b]),
            shared(self.verbs).any(1),
            same(self.place),
            _is_last(a, same(self.place) & (gap > 0) & ~food & ~attaching),
            placed & (self.place[a] != self.place[b]),
            self.place[b] != 0,
            self.foods[self.event[b]] == 0,
            self.foods[self.event[b]] > 1,
            self.done[self.event[b]] == 0,
            b > a,
            *(gap == n for n in (-1, 0, 1, 2, 3, 4)),
            gap < -1,
            np.log1p(np.abs(gap)) / 2,
            *(lines == n for n in (0, 1, 2)),
            lines < 0,
            np.log1p(np.abs(lines)) / 2,
            np.log1p(np.abs(self.first[a] - self.last[b])) / 3,
            np.abs(a - b) == 1,
            self.sentence[self.events[np.minimum(self.done[b] + 1, len(self.events) - 1)]] > self.sentence[b],
            food,
            self._likeness(a, b) * food * 2,
        ]
        return np.stack(columns, axis=1).astype(np.float32)

    def _likeness(self, a: Array, b: Array) -> Array:
        """In blocks, since both vectors of every pair would take gigabytes."""
        blocks = (slice(first, first + 4096) for first in range(0, len(a), 4096))
        return np.concatenate([np.einsum("pd,pd->p", self.sense[a[n]], self.sense[b[n]]) for n in blocks])

    def traits(self, a: Array, facts: Array) -> Array:
        """What holds of each item itself, such as whether any earlier phrase has its words."""
        seen = [np.bincount(a, facts[:, column], len(self.tag)) > 0 for column in (3, 4, 5, 13, 15)]
        done, foods = self.done[self.event], self.foods[self.event]
        own = (done == 0, done == len(self.events) - 1, foods == 0, foods > 2, self.place != 0)
        return np.stack([*seen, *own], axis=1).astype(np.float32)


def _is_last(groups: Array, flags: Array) -> Array:
    """The last that is flagged of each run of equal `groups`."""
    places = np.flatnonzero(flags)
    last = np.zeros(len(flags), bool)
    last[places[np.diff(groups[places], append=-1) != 0]] = True
    return last
