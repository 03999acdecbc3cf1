"""What the words for a person say of who it is."""

import unicodedata
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise, takewhile

import numpy as np

from anaphora.coref.head import Reading
from anaphora.coref.names import HONORIFICS, OFFICES
from anaphora.text.genders import FIRST_NAMES, NOUNS
from anaphora.text.tokens import Tokens

_IN_A_NAME = frozenset(("PROPN", "X", "ADP", "DET", "PUNCT"))
"""As in Jean-Paul Sartre and Ana de la Torre. A comma ends a name all the same."""
_TITLES = HONORIFICS | OFFICES | NOUNS.keys()
_KEY = 3
"""Words of a name are compared by this many letters, so Chris is Christopher."""


def personal_names(tokens: Tokens, reading: Reading) -> dict[int, list[str]]:
    """The words of each candidate that is a person's name: in lower case, without accents or titles."""
    found = reading.candidates
    names = {}
    for number in _people(reading, "name"):
        span = range(found.head[number], found.ends[number, 0] + 1)
        inside = takewhile(lambda n: reading.tags[n] in _IN_A_NAME and tokens.forms[n] != ",", span)
        forms = (_bare(tokens.forms[n]) for n in inside if reading.tags[n] == "PROPN")
        if words := [_unaccented(form) for form in forms if form and form not in _TITLES]:
            names[number] = words
    return names


def keys_of(words: Sequence[str]) -> frozenset[str]:
    """Two names of one person share a key: the beginning of a word, or the initials."""
    initials = ["".join(word[:1] for word in words)] if len(words) > 1 else []
    return frozenset(word[:_KEY] for word in (*words, *initials))


def leanings(
    tokens: Tokens, reading: Reading, names: Mapping[int, Sequence[str]]
) -> dict[int, dict[Hashable, Hashable]]:
    """The likely gender of each person, and for a full name, which bearer of the surname it is."""
    found = reading.candidates
    result: dict[int, dict[Hashable, Hashable]] = {}
    surnames: set[str] = set()
    for number, (first, *rest) in names.items():
        # After "Helen Thomas" or "Senator Warren", neither "Thomas" nor "Warren" is a man's name.
        surnames.update(rest or ([first] if _is_titled(tokens, reading, found.head[number]) else []))
        if first in FIRST_NAMES and (rest or first not in surnames):
            result[number] = {"gender": FIRST_NAMES[first]}
            if len(rest) == 1:
                result[number]["first name of", rest[0]] = first[:_KEY]
    people = _people(reading, "name", "nominal")
    for number in people:
        head = found.head[number]
        places: Sequence[int] = [head]
        if number in names:  # a title stands before a name: "King" alone may be a surname
            near = range(max(found.starts[number, 0], head - 2), min(head + 1, found.ends[number, 0]))
            places = [n for n in near if reading.tags[n + 1] == "PROPN"]
        if nouns := [form for n in places if (form := _bare(tokens.forms[n])) in NOUNS]:
            result[number] = {"gender": NOUNS[nouns[0]]}  # over a first name's, as in "Mrs. John Lind"
    # AnCora's "su portavoz, Luis Ortega" is chained by its noun, and the name inside it stays a singleton.
    for outer, inner in pairwise(people):
        inside = found.ends[outer, 0] >= found.head[inner] and found.trait(inner, "role") == "apposition"
        if inside and inner in result:
            result.setdefault(outer, result[inner])
    return result


def _is_titled(tokens: Tokens, reading: Reading, head: int) -> bool:
    """A title may be the name's head or stand before it."""
    after_noun = head > 0 and reading.tags[head - 1] in ("NOUN", "PROPN")
    return after_noun or _bare(tokens.forms[head]) in _TITLES


def _people(reading: Reading, *kinds: str) -> list[int]:
    found = reading.candidates
    numbers = np.flatnonzero(found.having("type", "person") & ~found.zero).tolist()
    return [number for number in numbers if found.trait(number, "kind") in kinds]


def _bare(form: str) -> str:
    return form.lower().rstrip(".")


def _unaccented(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
