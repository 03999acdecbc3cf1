"""Noun phrases from parts of speech, and those of them that fill a role."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from anaphora.procedure.track.frames import Phrase, Role
from anaphora.text.english import GRAMMAR

NOUNS = ("NOUN", "PROPN")
_MODIFIERS = (*NOUNS, "ADJ", "NUM")


def noun_phrases(
    forms: Sequence[str], tags: Sequence[str], sentences: Sequence[int]
) -> list[tuple[int, int]]:
    """The first and last token of each, in order. `forms` are in lower case."""
    return list(_backwards(forms, tags, sentences))[::-1]


def _backwards(
    forms: Sequence[str], tags: Sequence[str], sentences: Sequence[int]
) -> Iterator[tuple[int, int]]:
    last = len(forms) - 1
    while last >= 0:
        first = last
        if tags[last] in NOUNS:
            while first and sentences[first - 1] == sentences[last] and _modifies(forms, tags, first - 1):
                first -= 1
                if tags[first] in ("DET", "PRON"):
                    break
        if tags[last] in (*NOUNS, "PRON"):
            yield first, last
        last = first - 1


def _modifies(forms: Sequence[str], tags: Sequence[str], token: int) -> bool:
    form, tag = forms[token], tags[token]
    if tag == "PRON":
        return form in GRAMMAR.pronouns and GRAMMAR.pronouns[form].possessive is not False
    if tag == "VERB":
        before = tags[token - 1] if token else "PUNCT"
        # "The melted snow" and "of running water", but not "by melting snow" or "has melted snow".
        participle = form.endswith(("ed", "en")) and before in ("ADP", "PUNCT")
        return participle or (before in ("DET", "ADJ") and form.endswith(("ed", "en", "ing")))
    if tag in NOUNS:
        return tags[token + 1] != "ADJ" or forms[token - 1] == "-"
    return tag in (*_MODIFIERS, "DET") or (
        form in ("'s", "-") and token > 0 and tags[token - 1] in _MODIFIERS
    )


def mended(
    predicate: int, roles: Sequence[Role], phrases: Sequence[Phrase], tags: Sequence[str]
) -> list[Role]:
    """Two slips of the labeller's: a preposition cut off from its phrase, and an object left out."""
    whole: list[Role] = []
    for role in roles:
        before = whole[-1] if whole else None
        if (
            before
            and before.first == before.last == role.first - 1 > predicate
            and tags[before.first] == "ADP"
        ):
            whole[-1] = replace(before, last=role.last)
        else:
            whole.append(role)
    number = bisect_left(phrases, predicate + 1, key=lambda own: own.first)
    if number < len(phrases) and all(role.last < predicate for role in roles):
        between = tags[predicate + 1 : phrases[number].first]
        if set(between) <= {"ADP"} and phrases[number].last - predicate < 8:
            whole.append(Role("ARG2" if between else "ARG1", predicate + 1, phrases[number].last))
    return whole


def heads_of(
    role: Role, phrases: Sequence[Phrase], forms: Sequence[str], tags: Sequence[str]
) -> tuple[int, ...]:
    """The role's first phrase and those in a list with it. A role that is a clause has none."""
    heads: list[int] = []
    reached, owned = role.first, False
    for number in range(bisect_left(phrases, role.first, key=lambda own: own.last), len(phrases)):
        phrase = phrases[number]
        if phrase.first > role.last or {"VERB", "AUX", "SCONJ"}.intersection(tags[reached : phrase.first]):
            break
        between = set(forms[reached : phrase.first])
        if not heads or (between and between <= {",", "and", "or", "/", "(", ")"} and not owned):
            heads.append(number)
        else:
            # What follows "the remains of plants" is more likely listed with the plants.
            owned = owned or "of" in between
        reached = phrase.last + 1
    return tuple(heads)
