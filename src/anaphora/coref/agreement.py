"""What grammar and the speakers settle, which a head that scores one pair at a time often misses."""

import unicodedata
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import takewhile

import numpy as np

from anaphora.coref.config import TRAITS
from anaphora.coref.features import quotations
from anaphora.coref.head import Reading
from anaphora.coref.names import HONORIFICS, OFFICES
from anaphora.document import Document
from anaphora.runtime.graph import Array
from anaphora.text.language import grammar_of
from anaphora.text.tokens import Tokens

_DUAL_REACH = 2
"""How many sentences back "both" looks for two things."""
_DUAL_BONUS = 6.0
_IN_A_PHRASE = frozenset(("DET", "PRON", "NOUN", "PROPN", "NUM"))
"""Before one of these, "both" is part of a longer phrase: "both her parents"."""
_PERSONAL_NAME = {"kind": "name", "type": "person"}
_IN_A_NAME = frozenset(("PROPN", "X", "ADP", "DET", "PUNCT"))
"""As in Jean-Paul Sartre and Ana de la Torre. A comma ends a name all the same."""
_TITLES = HONORIFICS | OFFICES


@dataclass(frozen=True)
class Agreement:
    marks: dict[int, dict[Hashable, Hashable]]
    """What a candidate's form says of its entity. No entity has two values for one key."""
    follows: dict[int, int]
    """For a speaker's "I", that speaker's last one."""
    names: dict[int, frozenset[str]] = field(default_factory=dict)
    """The keys of each person's name. It joins an entity that has names only if they share a key."""
    aliases: set[int] = field(default_factory=set)
    """Names in an apposition or a predicate, which join any entity: that is how a text gives another name."""


def agreement(doc: Document, tokens: Tokens, reading: Reading) -> Agreement:
    """No entity is both he and she, or both Ada and Tom; a speaker's I is no other's, nor their own you."""
    found, pronouns, quoted = reading.candidates, grammar_of(doc.lang).pronouns, quotations(tokens)
    result = Agreement({}, {}, _personal_names(tokens, reading))
    result.aliases.update(number for number in result.names if found.trait(number, "role"))
    latest: dict[str, int] = {}
    written = (found.traits[:, 0] == TRAITS["kind"].index("pronoun")) & ~found.zero
    for number in np.flatnonzero(written).tolist():
        head = found.head[number]
        pronoun = pronouns.get(tokens.forms[head].lower())
        speaker = doc.sentences[tokens.sentence[head]].speaker
        # In a quotation "I" is someone else, unless it is another speaker's that was never closed.
        if quoted[head] and doc.sentences[tokens.sentence[quoted[head] - 1]].speaker == speaker:
            speaker = None
        if pronoun is None or pronoun.number == "plural":
            continue
        if pronoun.gender in ("masculine", "feminine"):
            result.marks[number] = {"gender": pronoun.gender}
        elif speaker and pronoun.person == 2:
            result.marks[number] = {("is", speaker): False}
        elif speaker and pronoun.person == 1:
            result.marks[number] = {("is", speaker): True, "speaker": speaker}
            if speaker in latest:
                result.follows[number] = latest[speaker]
            latest[speaker] = number
    return result


def _personal_names(tokens: Tokens, reading: Reading) -> dict[int, frozenset[str]]:
    """A name's keys are its initials and the first three letters of each word, so Chris is Christopher."""
    found = reading.candidates
    wanted = ~found.zero
    for trait, value in _PERSONAL_NAME.items():
        wanted &= found.traits[:, list(TRAITS).index(trait)] == TRAITS[trait].index(value)
    names = {}
    for number in np.flatnonzero(wanted).tolist():
        span = range(found.head[number], found.ends[number, 0] + 1)
        inside = takewhile(lambda n: reading.tags[n] in _IN_A_NAME and tokens.forms[n] != ",", span)
        forms = (tokens.forms[n].lower().rstrip(".") for n in inside if reading.tags[n] == "PROPN")
        words = [_unaccented(form) for form in forms if form and form not in _TITLES]
        if words:
            initials = ["".join(word[:1] for word in words)] if len(words) > 1 else []
            names[number] = frozenset(word[:3] for word in words + initials)
    return names


def _unaccented(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def with_duals(lang: str | None, tokens: Tokens, reading: Reading) -> Array:
    """The scores, raised for a coordination just before "both" or "the two".

    These may have one noun after them, and nothing that describes others ("the two men who left").
    People are not taken up by a word for things, nor things by one for people.
    """
    grammar, found = grammar_of(lang), reading.candidates
    heads = found.head.tolist()
    pairs = ~found.zero & np.array(
        [tokens.forms[head].lower() in grammar.conjunctions for head in heads], bool
    )
    people = found.traits[:, list(TRAITS).index("type")] == TRAITS["type"].index("person")
    sentence = np.array(tokens.sentence)[found.head]
    scores = reading.scores.copy()
    for number in np.flatnonzero((found.ends[:, 0] - found.starts[:, 0] <= 2) & ~found.zero).tolist():
        words = [form.lower() for form in tokens.forms[found.starts[number, 0] : found.ends[number, 0] + 1]]
        following = found.ends[number, 0] + 1
        bare = " ".join(words) in grammar.duals and _IN_A_PHRASE.isdisjoint(
            reading.tags[following : following + 1]
        )
        if bare or (" ".join(words[:-1]) in grammar.duals and reading.tags[heads[number]] == "NOUN"):
            theirs = reading.antecedents[number]
            fits = pairs[theirs] & (bare | (people[theirs] == people[number]))
            scores[number] += _DUAL_BONUS * (fits & (sentence[number] - sentence[theirs] <= _DUAL_REACH))
    return scores
