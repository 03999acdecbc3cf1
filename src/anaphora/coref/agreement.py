"""What grammar and the speakers settle, which a head that scores one pair at a time often misses."""

from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np

from anaphora.coref.features import quotations
from anaphora.coref.head import Reading
from anaphora.coref.people import keys_of, leanings, personal_names
from anaphora.document import Document
from anaphora.runtime.graph import Array
from anaphora.text.language import grammar_of
from anaphora.text.tokens import Tokens

_DUAL_REACH = 2
"""How many sentences back "both" looks for two things."""
_DUAL_BONUS = 6.0
_IN_A_PHRASE = frozenset(("DET", "PRON", "NOUN", "PROPN", "NUM"))
"""Before one of these, "both" is part of a longer phrase: "both her parents"."""


@dataclass(frozen=True)
class Agreement:
    marks: dict[int, dict[Hashable, Hashable]]
    """What a candidate's form says of its entity. No entity has two values for one key."""
    follows: dict[int, int]
    """For a speaker's "I", that speaker's last one."""
    names: dict[int, frozenset[str]] = field(default_factory=dict)
    """The keys of each person's name. It joins an entity that has names only if they share a key."""
    aliases: set[int] = field(default_factory=set)
    """Appositions and predicates, which no name or leaning keeps out: by them a text says who is meant."""
    leanings: dict[int, dict[Hashable, Hashable]] = field(default_factory=dict)
    """As `marks`, but only likely: a link against one loses some of its score, and a mark overrules it."""


def agreement(doc: Document, tokens: Tokens, reading: Reading) -> Agreement:
    """No entity is both he and she, or both Ada and Tom; a speaker's I is no other's, nor their own you."""
    found, grammar, quoted = reading.candidates, grammar_of(doc.lang), quotations(tokens)
    names = personal_names(tokens, reading)
    result = Agreement(
        marks={},
        follows={},
        names={number: keys_of(words) for number, words in names.items()},
        aliases=set(np.flatnonzero(~found.having("role", None)).tolist()),
        leanings=leanings(tokens, reading, names),
    )
    latest: dict[str, int] = {}
    written = found.having("kind", "pronoun") & ~found.zero
    for number in np.flatnonzero(written).tolist():
        head = found.head[number]
        form = tokens.forms[head].lower()
        pronoun = grammar.pronouns.get(form)
        speaker = doc.sentences[tokens.sentence[head]].speaker
        # In a quotation "I" is someone else, unless it is another speaker's that was never closed.
        if quoted[head] and doc.sentences[tokens.sentence[quoted[head] - 1]].speaker == speaker:
            speaker = None
        if pronoun is None or pronoun.number == "plural":
            continue
        if gender := grammar.personal_gender(form):
            result.marks[number] = {"gender": gender}
        elif speaker and pronoun.person == 2:
            result.marks[number] = {("is", speaker): False}
        elif speaker and pronoun.person == 1:
            result.marks[number] = {("is", speaker): True, "speaker": speaker}
            if speaker in latest:
                result.follows[number] = latest[speaker]
            latest[speaker] = number
    return result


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
    people = found.having("type", "person")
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
