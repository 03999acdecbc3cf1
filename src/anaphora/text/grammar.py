"""The few facts of grammar that we keep for each language. Words are plain and in lower case."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple


class Pronoun(NamedTuple):
    """What a pronoun's form settles; None where it depends on the context."""

    person: Literal[1, 2, 3] | None
    number: Literal["singular", "plural"] | None = None
    gender: Literal["masculine", "feminine", "neuter"] | None = None
    possessive: bool | None = False


@dataclass(frozen=True)
class Grammar:
    pronouns: Mapping[str, Pronoun]
    determiners: frozenset[str]
    prepositions: frozenset[str]
    conjunctions: frozenset[str]
    relatives: frozenset[str]
    when: frozenset[str]
    """Conjunctions of time, which treebanks tag as adverbs."""
    duals: frozenset[str]
    """The openings of a phrase that takes up two things."""
    subjectless: re.Pattern[str] | None
    """Matches a verb that has no subject to drop, between its neighbours: "before verb after"."""
    head_first: bool
    """Whether a noun's modifiers mostly follow it."""

    def personal_gender(self, form: str) -> str | None:
        """The gender of a pronoun such as "he" or "her", which stands for one; None for any other word."""
        own = self.pronouns.get(form)
        return own.gender if own and own.number != "plural" and own.gender != "neuter" else None


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


def paradigm(rows: Mapping[str, Pronoun]) -> dict[str, Pronoun]:
    """Spread each row over the forms that it lists."""
    return {form: pronoun for forms, pronoun in rows.items() for form in forms.split()}
