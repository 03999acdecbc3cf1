"""The phrases that may be a location or a participant."""

from collections.abc import Iterator
from typing import NamedTuple

from anaphora.procedure.track.frames import Parse
from anaphora.procedure.track.participants import noun_key

_NOUNS = ("NOUN", "PROPN")
_MODIFIERS = ("NOUN", "PROPN", "ADJ", "VERB")
_CONTENT = (*_MODIFIERS, "ADV", "X")
_ARTICLES = ("a", "an", "the", "its", "their", "your", "his", "her")
_JOINERS = ("of", "or", "and")
_LONGEST = 5


class Span(NamedTuple):
    first: int
    last: int
    key: tuple[str, ...]
    """Shared by spans that differ only in articles, number and letter case."""


def spans_of(parse: Parse, *, free: bool = False) -> list[Span]:
    """Nouns with their modifiers, as NCET chooses among; if `free`, any short span, as for CGLI."""
    forms = [form.lower() for form in parse.tokens.forms]
    pairs = _free(parse) if free else _phrases(parse, forms)
    return [Span(first, last, key_of(forms[first : last + 1])) for first, last in sorted(set(pairs))]


def key_of(forms: list[str]) -> tuple[str, ...]:
    return tuple(noun_key(form) for form in forms if form not in (*_ARTICLES, "-"))


def _free(parse: Parse) -> Iterator[tuple[int, int]]:
    tags, sentence = parse.tags, parse.tokens.sentence
    for last, tag in enumerate(tags):
        for first in range(max(0, last - (_LONGEST - 1 if tag in _NOUNS else 0)), last + 1):
            if tag in _CONTENT and tags[first] in _CONTENT and sentence[first] == sentence[last]:
                yield first, last


def _phrases(parse: Parse, forms: list[str]) -> Iterator[tuple[int, int]]:
    tags, sentence = parse.tags, parse.tokens.sentence
    heads = {phrase.last for phrase in parse.phrases if tags[phrase.last] not in ("PRON", "DET", "NUM")}
    for last, tag in enumerate(tags):
        if tag not in (*_NOUNS, "ADV") and last not in heads:
            continue
        yield last, last
        if tag == "ADV":
            continue
        first = last
        for at in range(last - 1, max(-1, last - _LONGEST), -1):
            if sentence[at] != sentence[last]:
                break
            participle = tags[at] == "VERB" and forms[at].endswith(("ed", "en", "ing"))
            if at == first - 1 and (participle or tags[at] in ("NOUN", "PROPN", "ADJ")):
                first = at
                yield at, last
            elif at == first - 1 and forms[at] == "-":
                first = at
            elif forms[at] in _JOINERS and at and tags[at - 1] in _NOUNS and sentence[at - 1] == sentence[at]:
                yield at - 1, last
                break
            elif forms[at] not in _ARTICLES:
                break
