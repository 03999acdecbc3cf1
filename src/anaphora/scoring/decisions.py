"""The decision level (Rajaby Faghihi et al. 2023): each gold change, by how much its own sentence tells."""

from collections import Counter
from collections.abc import Mapping, Sequence

from anaphora.document import Document
from anaphora.document.grid import ABSENT, UNKNOWN, changes_of, step_ranges
from anaphora.scoring.processes import Changes, normal_location
from anaphora.text.english import GRAMMAR
from anaphora.text.grammar import listed
from anaphora.text.nouns import keys_of
from anaphora.text.verbs import is_verb, lemma
from anaphora.text.words import find_words

CATEGORIES = ("local", "global location", "global entity", "global both", "ambiguous")
_AUXILIARIES = listed("be have do can may will get")
_BEFORE_NOUNS = (GRAMMAR.determiners | GRAMMAR.prepositions | listed("its their your some more")) - {
    "to",
    "that",
}


def tally(key: Document, response: Changes) -> Counter[tuple[str, str]]:
    """For each category: its "decisions", those "located", and the right "action", "location", "both"."""
    steps = [key.text[start:end] for start, end in step_ranges(key)]
    gold = changes_of(key)
    cells = {cell for own in gold.values() for change in own for cell in change[1:]}
    things = {word for phrase in (*gold, *cells) for word in keys_of(phrase)}
    counts: Counter[tuple[str, str]] = Counter()
    for name, own in gold.items():
        for step, (action, _, place), (answer, _, given) in zip(steps, own, response[name], strict=False):
            if action == "none":
                continue
            named = any(_names(step, alias) for alias in name.split(";"))
            # A change with no location to find goes by the entity alone.
            placed = place in (ABSENT, UNKNOWN) or _names(step, place)
            category = CATEGORIES[2 * (not named) + (not placed)]
            facts = {"decisions": True, "action": answer == action}
            if place != ABSENT:
                found = normal_location(given) == normal_location(place)
                facts |= {"located": True, "location": found, "both": found and answer == action}
            for one in [category, *["ambiguous"] * (named and placed and _verbs(step, things) > 1)]:
                counts.update({(one, fact): int(holds) for fact, holds in facts.items()})
    return counts


def table(counts: Mapping[tuple[str, str], int]) -> dict[str, dict[str, float | None]]:
    rows: dict[str, dict[str, float | None]] = {}
    for name in CATEGORIES:
        total, located = (counts.get((name, fact), 0) for fact in ("decisions", "located"))
        rows[name] = {"decisions": total, "with a location": located}
        for fact, over in (("action", total), ("location", located), ("both", located)):
            rows[name][fact] = 100 * counts[name, fact] / over if over else None
    return rows


def _names(step: str, phrase: str) -> bool:
    return f" {' '.join(keys_of(phrase))} " in f" {' '.join(keys_of(step))} "


def _verbs(step: str, things: set[str]) -> int:
    """Counted by the lexicon and the word before, so that a key's categories depend on no model."""
    words: Sequence[str] = [step[start:end].lower() for start, end in find_words(step)]
    return sum(
        is_verb(word)
        and lemma(word) not in _AUXILIARIES
        and word not in GRAMMAR.prepositions
        and before not in _BEFORE_NOUNS
        and things.isdisjoint(keys_of(word))
        for before, word in zip(["", *words], words, strict=False)
    )
