"""Pronouns that come before their name: "After her exams, Ada went home".

Mentions choose among earlier ones, so left alone such a pronoun takes whoever the last sentence was about.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import groupby

import numpy as np

from anaphora.coref.head import Reading
from anaphora.runtime.graph import Array
from anaphora.text.grammar import Grammar
from anaphora.text.language import grammar_of
from anaphora.text.tokens import Tokens

_OPENS_A_MAIN_CLAUSE = frozenset(("DET", "NOUN", "NUM", "PRON", "PROPN"))
_OPENS_ANYTHING = frozenset(("ADV", "CCONJ", "PUNCT"))
_BONUS = 2.0
"""Small, so that a pronoun keeps a clear antecedent: "Henry reigned long. After his death, Edward…"."""


def anticipated(lang: str | None, tokens: Tokens, reading: Reading) -> dict[int, int]:
    """For each "he" or "she" in a sentence's opening phrase, the named subject after its comma."""
    found, grammar = reading.candidates, grammar_of(lang)
    written = np.flatnonzero(~found.zero).tolist()
    return {
        pronoun: name
        for _, numbers in groupby(written, lambda number: tokens.sentence[found.head[number]])
        for pronoun, name in _before_subject(tokens, reading, list(numbers))
        if grammar.personal_gender(tokens.forms[found.head[pronoun]].lower())
        and _is_subordinate(grammar, tokens, reading, pronoun)
        and _takes_up(reading, name, pronoun)
    }


def _before_subject(tokens: Tokens, reading: Reading, numbers: list[int]) -> Iterator[tuple[int, int]]:
    """An object is left out ("After meeting her, Ada left"), as is what follows another person's verb."""
    found = reading.candidates
    subjects = [number for number in numbers if found.trait(number, "function") == "nsubj"]
    name = next((n for n in subjects if tokens.forms[found.starts[n, 0] - 1] == ","), None)
    if name is None or found.trait(name, "kind") != "name" or found.trait(name, "type") != "person":
        return
    for number in numbers[: numbers.index(name)]:
        if found.trait(number, "kind") == "pronoun":
            if found.trait(number, "possessive") or number in subjects:
                yield number, name
        elif found.trait(number, "type") == "person" and number in subjects:
            return


def _is_subordinate(grammar: Grammar, tokens: Tokens, reading: Reading, pronoun: int) -> bool:
    """It is not in "But she left, Ada said", nor in "On Monday she left, Ada said"."""
    head = reading.candidates.head[pronoun]
    before = range(bisect_left(tokens.sentence, tokens.sentence[head]), head)
    tags = ["SCONJ" if tokens.forms[n].lower() in grammar.when else reading.tags[n] for n in before]
    if not reading.candidates.trait(pronoun, "possessive"):
        return "SCONJ" in tags
    return next((tag for tag in tags if tag not in _OPENS_ANYTHING), "PRON") not in _OPENS_A_MAIN_CLAUSE


def _takes_up(reading: Reading, name: int, pronoun: int) -> bool:
    """The name scores the pronoun as an antecedent, so their genders agree, and it has been named before.

    A newcomer more often follows the person meant: "Henry reigned long. After his death, Edward was king."
    """
    choices = zip(reading.antecedents[name].tolist(), reading.scores[name].tolist(), strict=True)
    accepted = {number: score for number, score in choices if score > 0}
    known = any(n < pronoun and reading.candidates.trait(n, "kind") == "name" for n in accepted)
    return known and pronoun in accepted


def towards_their_names(names: Mapping[int, int], reading: Reading, scores: Array) -> None:
    """Raise each of these pronouns' scores for the antecedents that its name accepts."""
    for pronoun, name in names.items():
        accepted = reading.antecedents[name][reading.scores[name] > 0]
        scores[pronoun] += _BONUS * np.isin(reading.antecedents[pronoun], accepted)
