"""What the head is told of tokens and mentions besides the encoder's vectors, in training as in use.

A saved model reads these arrays by name and column, so a change here is a new name.
"""

import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np

from anaphora.coref.config import CANDIDATE
from anaphora.document import Sentence
from anaphora.runtime.graph import Array
from anaphora.text.language import grammar_of
from anaphora.text.tokens import Tokens

SHAPE = 9
NEARBY = np.array([0, 1, -1, 2, -2, 3, -3, 4])
"""The places, counted from the head, of the words by which two mentions are compared."""
_LONGEST_QUOTE = 200
_LENIENCE = np.array([CANDIDATE - 0.02, 0], np.float32)
_ROW, _MARGIN = 128, 10


class Column(IntEnum):
    """The columns of a table of mentions. Words, speakers and quotes are numbers, and 0 is none."""

    DOCUMENT = 0
    ORDER = 1
    HEAD = 2
    START = 3
    END = 4
    SENTENCE = 5
    TURN = 6
    SPEAKER = 7
    SPEAKER_NAME = 8
    QUOTE = 9
    WORD = 10
    STEM = 11
    STRING = 12
    ACRONYM = 13
    WORDS = 14
    """The first of a column for each of `NEARBY`: content words, negated for capitals and figures."""


@dataclass(frozen=True)
class Features:
    """One row for each token."""

    shape: Array
    sentence: Array
    turn: Array
    speaker: Array
    speaker_name: Array
    quote: Array
    word: Array
    stem: Array
    acronym: Array
    content: Array
    conjunction: Array
    lenience: Array
    """[tokens, 2], added to the probability of a mention and of a dropped subject.

    Pronouns and conjunctions get a hearing, and impersonal verbs get none.
    """
    sums: Array
    """Running sums of the words other than determiners, from which any span's string is hashed."""


@lru_cache(maxsize=50_000)
def _key(form: str) -> int:
    return zlib.crc32(form.lower().encode()) + 1


@lru_cache(maxsize=50_000)
def _stem(form: str) -> int:
    bare = unicodedata.normalize("NFD", form.lower()).encode("ascii", "ignore").decode()
    return _key((bare.removesuffix("s") if len(bare) > 3 else bare)[:5] or form)


def features_of(tokens: Tokens, sentences: Sequence[Sentence], lang: str) -> Features:
    grammar = grammar_of(lang)
    light = grammar.determiners | grammar.prepositions | grammar.conjunctions | grammar.relatives
    light |= {*grammar.pronouns, "'s"}
    lowered = [form.lower() for form in tokens.forms]

    def among(words: frozenset[str]) -> Array:
        return np.fromiter(map(words.__contains__, lowered), bool, len(lowered))

    sentence = np.array(tokens.sentence, np.int64)
    speakers = [" ".join((s.speaker or "").replace("_", " ").split()) for s in sentences]
    speaker = np.array([(name and _key(ascii(name))) or 0 for name in speakers], np.int64)[sentence]
    surname = [name.encode(errors="replace").decode().rpartition(" ")[2] for name in speakers]
    word = np.array([_key(form) for form in tokens.forms], np.int64)
    flags = [
        (f[0].isupper(), len(f) > 1 and f.isupper(), f[0].isdigit(), f[0].isalnum()) for f in tokens.forms
    ]
    capital, upper, digit, wordlike = np.array(flags, bool).reshape(-1, 4).T
    opens, changes = np.diff(sentence, prepend=-1) != 0, np.diff(speaker, prepend=0) != 0
    quote = quotations(tokens)
    content = (wordlike & ~among(light)) | upper
    first = np.arange(len(tokens)) == 0
    shape = (capital, upper, digit, wordlike, tokens.spaced, opens, changes, quote > 0, first)
    lenience = np.outer(among(grammar.conjunctions.union(grammar.pronouns)), _LENIENCE)
    if grammar.subjectless:
        triples = zip(["", *tokens.forms], tokens.forms, [*tokens.forms[1:], ""], strict=False)
        lenience[:, 1] -= [
            grammar.subjectless.match(" ".join(triple).lower()) is not None for triple in triples
        ]
    counted = wordlike & ~among(grammar.determiners)
    return Features(
        shape=np.stack(shape, axis=1).astype(np.float32),
        sentence=sentence,
        turn=np.cumsum(changes),
        speaker=speaker,
        speaker_name=np.array([(name and _key(name)) or 0 for name in surname], np.int64)[sentence],
        quote=quote,
        word=word,
        stem=np.array([_stem(form) for form in tokens.forms], np.int64),
        acronym=_acronyms(tokens.forms, content),
        content=np.where(capital | digit, -word, word) * content,
        conjunction=among(grammar.conjunctions | {","}),
        lenience=lenience,
        sums=np.concatenate([[0], np.cumsum(word * counted)]),
    )


def quotations(tokens: Tokens) -> Array:
    """For each token, a number that it shares with the rest of its quotation, or 0 outside one."""
    quote = np.zeros(len(tokens), np.int64)
    opened = None
    for number, form in enumerate(tokens.forms[:-1]):
        if form != '"':
            continue
        before, after = tokens.spaced[number], tokens.spaced[number + 1]
        if opened is not None:
            quote[opened : min(number, opened + _LONGEST_QUOTE)] = opened + 1
        opened = number if (before if before != after else opened is None) else None
    if opened is not None:
        quote[opened : opened + _LONGEST_QUOTE] = opened + 1
    return quote


def _acronyms(forms: Sequence[str], content: Array) -> Array:
    """A run of capitalised words gets the key of its initials, which is the key of its acronym."""
    acronym = np.zeros(len(forms), np.int64)
    run: list[int] = []
    for number, form in enumerate([*forms, ","]):
        if form[0].isupper() and content[number]:
            run.append(number)
        elif run and (form == "," or content[number] or number - run[-1] > 2):
            if len(run) > 1:
                acronym[run] = _key("".join(forms[n][0] for n in run))
            run = []
    return acronym


def rows(count: int) -> dict[str, Array]:
    """Cut `count` tokens into equal rows with margins, which an LSTM reads side by side.

    `rows` holds token numbers, and `count` past either end; `places` finds each token in them.
    """
    number = -(-count // _ROW)
    length = -(-count // number)
    margin = _MARGIN if number > 1 else 1
    grid = np.arange(number)[:, None] * length + np.arange(-margin, length + margin)
    tokens = np.arange(count)
    return {
        "rows": np.where((grid < 0) | (grid >= count), count, grid),
        "places": tokens // length * grid.shape[1] + tokens % length + margin,
    }


def mention_table(features: Features, head: Array, start: Array, end: Array, zero: Array) -> Array:
    """A row of `Column`s for each mention, given its tokens; `end` is its last."""
    near = head[:, None] + NEARBY
    inside = (near >= start[:, None]) & (near <= end[:, None]) & ~zero[:, None]
    string = np.where(zero, 0, features.sums[end + 1] - features.sums[start])
    # Two coordinations don't have the same head just because both have an "and".
    nameless = zero | features.conjunction[head]
    columns = (
        np.zeros_like(head),
        np.arange(len(head)),
        head,
        start,
        end,
        features.sentence[head],
        features.turn[head],
        features.speaker[head],
        features.speaker_name[head],
        features.quote[head],
        np.where(nameless, string, features.word[head]),
        np.where(nameless, string, features.stem[head]),
        string,
        np.where(zero, 0, features.acronym[head]),
    )
    return np.column_stack([*columns, features.content[np.where(inside, near, 0)] * inside])
