"""Pronouns that come before their name: "After her exams, Ada went home".

Mentions choose among earlier ones, so left alone such a pronoun takes whoever the last sentence was about.
"""

from collections.abc import Iterator, Mapping
from itertools import groupby

import numpy as np

from anaphora.coref.head import Reading
from anaphora.runtime.graph import Array
from anaphora.text.language import grammar_of
from anaphora.text.tokens import Tokens

_OPENS_A_MAIN_CLAUSE = frozenset(("DET", "NOUN", "NUM", "PRON", "PROPN", "PUNCT"))
_NEVER = -1e4


def anticipated(lang: str | None, tokens: Tokens, reading: Reading) -> dict[int, int]:
    """For each "he" or "she" in a sentence's opening phrase, the named subject after its comma.

    The name must itself score the pronoun as an antecedent, which is what makes their genders agree.
    """
    found, pronouns = reading.candidates, grammar_of(lang).pronouns
    gendered = {
        form
        for form, own in pronouns.items()
        if own.gender in ("masculine", "feminine") and own.number != "plural"
    }
    written, sentences = np.flatnonzero(~found.zero).tolist(), np.array(tokens.sentence)
    return {
        pronoun: name
        for sentence, numbers in groupby(written, lambda number: tokens.sentence[found.head[number]])
        if reading.tags[np.searchsorted(sentences, sentence)] not in _OPENS_A_MAIN_CLAUSE
        for pronoun, name in _before_subject(tokens, reading, list(numbers))
        if tokens.forms[found.head[pronoun]].lower() in gendered
        and (reading.scores[name][reading.antecedents[name] == pronoun] > 0).any()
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


def as_their_names(names: Mapping[int, int], antecedents: Array, scores: Array) -> tuple[Array, Array]:
    """The choices, with each of these pronouns choosing as its name does, among those before itself."""
    antecedents, scores = antecedents.copy(), scores.copy()
    for pronoun, name in names.items():
        earlier = antecedents[name] < pronoun
        antecedents[pronoun] = np.where(earlier, antecedents[name], 0)
        scores[pronoun] = np.where(earlier, scores[name], _NEVER)
    return antecedents, scores
