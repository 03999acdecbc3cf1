"""Where a text names a participant, whatever the letter case and the number.

A participant's name may list aliases, as in "rain; raindrops".
"""

from collections.abc import Sequence

from anaphora.text.nouns import ARTICLES, keys_of, noun_key
from anaphora.text.words import find_words, plain

__all__ = ["aliases_of", "keys_of", "loose_mentions_of", "mentions_of", "noun_key", "participant_mentions"]

_JOINERS = frozenset({"and", "or", ",", "/", "&"})
_AFTER_HEAD = frozenset({"of", "in", "on", "from", "with", "for", "to", "that", "which", "at", "("})


def aliases_of(name: str) -> list[str]:
    return [alias for part in name.split(";") if (alias := " ".join(part.split()))]


def mentions_of(name: str, forms: Sequence[str]) -> list[range]:
    """The runs of `forms`, a text's words, that name the participant in full, in order and apart.

    Articles and hyphens inside a name are free: "pieces of rock" is found in "pieces of the rocks".
    """
    return _runs([keys_of(alias) for alias in aliases_of(name)], forms)


def loose_mentions_of(name: str, forms: Sequence[str]) -> list[range]:
    """Where else only the name's head noun stands, or one of its conjuncts: "rock" for "new rock"."""
    wanted = []
    for alias in aliases_of(name):
        conjuncts: list[list[str]] = [[]]
        for start, end in find_words(alias):
            word = plain(alias[start:end]).casefold()
            if word in _AFTER_HEAD and conjuncts[-1]:
                break
            if word in _JOINERS:
                conjuncts.append([])
            elif word not in ARTICLES and any(map(str.isalnum, word)):
                conjuncts[-1].append(noun_key(word))
        wanted += [tuple(keys[at:]) for keys in conjuncts for at in range(len(keys))]
    taken = {number for run in mentions_of(name, forms) for number in run}
    return [run for run in _runs(wanted, forms) if taken.isdisjoint(run)]


def participant_mentions(names: Sequence[str], forms: Sequence[str]) -> list[list[range]]:
    """Each participant's mentions: its full name, else its head noun, but never within another's name.

    So "water" is not found in "water vapor" if both are participants, unless it stands nowhere else.
    """
    found = [mentions_of(name, forms) or loose_mentions_of(name, forms) for name in names]
    widest = [0] * len(forms)
    for run in (run for runs in found for run in runs):
        for number in run:
            widest[number] = max(widest[number], len(run))
    return [[run for run in runs if min(widest[n] for n in run) <= len(run)] or runs for runs in found]


def _runs(wanted: Sequence[tuple[str, ...]], forms: Sequence[str]) -> list[range]:
    keys = [noun_key(form) for form in forms]
    longest_first = sorted({own for own in wanted if own}, key=lambda own: (-len(own), own))
    openings = {own[0] for own in longest_first}
    runs: list[range] = []
    for first, key in enumerate(keys):
        if key in openings and not (runs and first < runs[-1].stop):
            ends = (_end(own, keys, first) for own in longest_first)
            if end := next(filter(None, ends), 0):
                runs.append(range(first, end))
    return runs


def _end(wanted: tuple[str, ...], keys: Sequence[str], first: int) -> int:
    """Where the phrase ends if it starts at `first`, else 0."""
    at = first
    for key in wanted:
        if first < at < len(keys) and keys[at] != key and (keys[at] in ARTICLES or keys[at] == "-"):
            at += 1
        if at == len(keys) or keys[at] != key:
            return 0
        at += 1
    return at
