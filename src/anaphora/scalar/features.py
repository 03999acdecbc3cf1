"""Phrases and pairs as the graphs read them, in training and in use.

A phrase is only a range of characters, so a corpus's syntax, chains and distances can't reach the grade.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from anaphora.document import Mention, Word
from anaphora.runtime.graph import Array
from anaphora.scalar.nouns import TIES, Nouns
from anaphora.text import find_head
from anaphora.text.grammar import listed
from anaphora.text.language import grammar_of
from anaphora.text.tokens import Tokens

INSIDE, AROUND = 8, 8
"""How many tokens are read of a phrase itself, and on each side of it."""
PLACES = 1 + INSIDE + 2 * AROUND
TRAITS = 9
COMPARISONS = 13 + 3 * len(TIES) + 2

_DEFINITE = listed("the this that these those el la los las l' els les este esta estos estas aquest aquesta")
_INDEFINITE = listed("a an some un una unos unas uns unes")
_CONTRAST = listed("another other others different second otro otra otros otras altre altra altres")


class Phrase(NamedTuple):
    first: int
    last: int
    head: int
    """These three are tokens."""
    sentence: int
    form: str
    """The head's, in lower case and singular, near enough."""
    noun: int
    words: frozenset[str]
    """Those that are not grammatical."""
    nouns: list[int]
    places: list[int]
    """The head, then the tokens inside, before and after; -1 where there is none."""
    traits: list[bool]


class Phrases:
    """Describes the phrases of one text."""

    def __init__(self, tokens: Tokens, lang: str | None, nouns: Nouns) -> None:
        self._tokens, self._lang, self._nouns = tokens, lang, nouns
        self._grammar = grammar = grammar_of(lang)
        self._closed = {*grammar.pronouns, *grammar.prepositions, *grammar.conjunctions, *grammar.determiners}
        self._closed |= _DEFINITE | _INDEFINITE | {"'s"}
        self._starts = [start for start, _ in tokens.ranges]
        self._ends = [end for _, end in tokens.ranges]

    def of(self, mention: Mention) -> Phrase:
        """A hidden mention is read at its verb."""
        start, end = mention.head if mention.hidden else (mention.start, mention.end)
        tokens = self._tokens
        first = min(bisect_right(self._ends, start), len(tokens) - 1)
        last = max(first, bisect_left(self._starts, end) - 1)
        written = tokens.forms[first : min(last + 1, first + 5 * INSIDE)]
        forms = [form.lower() for form in written]
        at = find_head([Word(form, 0, 0) for form in written], range(len(written)), self._lang)
        words = [form for form in forms if form[0].isalnum() and form not in self._closed]
        pronoun = len(forms) == 1 and forms[0] in self._grammar.pronouns
        number = self._nouns.number if self._lang == "en" and not mention.hidden else lambda word: -1
        inside = [first + n for n in range(len(forms)) if n == 0 or n > at - INSIDE + 1][:INSIDE]
        before = range(first - 1, first - 1 - AROUND, -1)
        after = range(last + 1, last + 1 + AROUND)
        opens = first + at == 0 or tokens.sentence[first + at - 1] != tokens.sentence[first + at]
        return Phrase(
            first,
            last,
            first + at,
            tokens.sentence[first],
            _stem(forms[at]),
            -1 if pronoun else number(forms[at]),
            frozenset(map(_stem, words)),
            [noun for word in words[:4] if (noun := number(word)) >= 0],
            [
                first + at,
                *inside,
                *[-1] * (INSIDE - len(inside)),
                *(n if 0 <= n < len(tokens) else -1 for n in (*before, *after)),
            ],
            [
                mention.hidden,
                pronoun,
                written[at][0].isupper() and not opens,
                forms[0] in _DEFINITE,
                forms[0] in _INDEFINITE,
                len(forms) > 1 and (forms[0] in self._grammar.pronouns or "'s" in forms),
                not _CONTRAST.isdisjoint(forms[: at + 2]),
                forms[at].endswith("s") and not forms[at].endswith("ss"),
                any(form.endswith("ed") for form in forms[:at]),
            ],
        )


def _stem(form: str) -> str:
    return form.removesuffix("s").removesuffix("e") if len(form) > 3 else form


def described(phrases: Sequence[Phrase], nouns: Nouns) -> dict[str, Array]:
    """The arrays with a row for each phrase. `places` are rows of the text's vectors."""
    numbers = [phrase.noun for phrase in phrases]
    return {
        "places": np.array([phrase.places for phrase in phrases], np.int64),
        "traits": np.array([phrase.traits for phrase in phrases], np.float32),
        "meanings": nouns.vectors[numbers],
        "classes": nouns.classes[numbers],
    }


def compared(pairs: Sequence[tuple[Phrase, Phrase]], nouns: Nouns) -> Array:
    """[pairs, COMPARISONS]: what the two have in common, in their words and in the table of nouns."""
    surface = [
        (
            a.form == b.form,
            a.form[:5] == b.form[:5],
            b.form in a.words,
            a.form in b.words,
            bool(a.words) and a.words == b.words,
            bool(b.words) and b.words < a.words,
            bool(a.words) and a.words < b.words,
            len(a.words & b.words) / (len(a.words | b.words) or 1),
            a.form == b.form and bool(a.words - b.words) and bool(b.words - a.words),
            _abbreviates(a, b) or _abbreviates(b, a),
            a.first <= b.last and b.first <= a.last,
            a.noun >= 0,
            b.noun >= 0,
        )
        for a, b in pairs
    ]
    first, second = [a.noun for a, _ in pairs], [b.noun for _, b in pairs]
    # A head may be guessed wrongly, or say little: "a pair of boots".
    others, more = (
        np.array([[*pair[side].nouns, -1, -1, -1, -1][:4] for pair in pairs]).reshape(-1, 4)
        for side in (0, 1)
    )
    loose = nouns.ties(others.ravel().tolist(), np.repeat(second, 4).tolist()).reshape(-1, 4, len(TIES))
    cosines = (nouns.vectors[first] * nouns.vectors[second]).sum(1, keepdims=True)
    nearest = (nouns.vectors[others] @ nouns.vectors[more].transpose(0, 2, 1)).max((1, 2))[:, None]
    ties = nouns.ties(first, second), nouns.ties(second, first), loose.any(1)
    return np.hstack([np.array(surface).reshape(-1, 13), *ties, 3 * cosines, 3 * nearest]).astype(np.float32)


def _abbreviates(short: Phrase, long: Phrase) -> bool:
    initials = sorted(word[0] for word in long.words)
    return len(short.words) == 1 and len(initials) > 1 and sorted(short.form) == initials


def pair_inputs(pairs: Sequence[tuple[Phrase, Phrase]], nouns: Nouns) -> dict[str, Array]:
    """All that the grading graph takes, with `places` for the vectors that are yet to be gathered."""
    rows = described([phrase for pair in pairs for phrase in pair], nouns)
    rows = {name: own.reshape(len(pairs), 2, -1) for name, own in rows.items()}
    return rows | {"comparisons": compared(pairs, nouns)}


def gathered(vectors: Array, places: Array) -> dict[str, Array]:
    """The vectors at these places, and which of the places exist."""
    return {"vectors": vectors[places], "present": (places >= 0).astype(np.float32)}
