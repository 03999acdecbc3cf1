"""Documents with graded links, as arrays to learn from."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from anaphora.document import Document, Mention
from anaphora.runtime.graph import Array
from anaphora.scalar.candidates import search_inputs, searches
from anaphora.scalar.config import GRADES
from anaphora.scalar.features import Phrase, Phrases, gathered, pair_inputs
from anaphora.scalar.nouns import Nouns
from anaphora.text.tokens import Tokens

UNLINKED = 0.35
"""The share of anaphors without an antecedent that is kept, as they are most of all."""
_BETWEEN_ENTITIES = ("bridging", "transformation")


@dataclass(frozen=True)
class Text:
    doc: Document
    tokens: Tokens
    vectors: Array


class Pairs:
    """Every link of some texts."""

    def __init__(self, texts: Sequence[Text], nouns: Nouns) -> None:
        pairs: list[tuple[Phrase, Phrase]] = []
        offsets, done = [], 0
        for text in texts:
            of, mentions = Phrases(text.tokens, text.doc.lang, nouns).of, text.doc.mentions
            pairs += [(of(mentions[link.antecedent]), of(mentions[link.anaphor])) for link in text.doc.links]
            offsets += [done] * len(text.doc.links)
            done += len(text.vectors)
        self.links = [(text.doc, link) for text in texts for link in text.doc.links]
        self.grades = np.array([GRADES.index(link.relation) for _, link in self.links])
        self.vectors = np.concatenate([text.vectors for text in texts])
        self._rows = pair_inputs(pairs, nouns)
        places = self._rows.pop("places")
        self._places = np.where(places < 0, -1, places + np.array(offsets)[:, None, None])

    def __len__(self) -> int:
        return len(self.links)

    def inputs(self, numbers: Array) -> dict[str, Array]:
        rows = {name: own[numbers] for name, own in self._rows.items()}
        return gathered(self.vectors, self._places[numbers]) | rows


@dataclass(frozen=True)
class Searches:
    """Some anaphors of one text, each with its possible antecedents."""

    inputs: dict[str, Array]
    sizes: list[int]
    """How many of the pairs each anaphor has."""
    right: Array
    """For each pair, whether it is linked."""

    def __len__(self) -> int:
        return len(self.sizes)


def searches_in(text: Text, found: Document, nouns: Nouns) -> Iterator[Searches]:
    """What to learn from the mentions that were `found` in a text, given the text's own links.

    If the text's labels are not complete, a phrase that it marks and leaves unlinked teaches nothing.
    """
    gold, rng = text.doc, random.Random(text.doc.id)
    phrases = list(map(Phrases(text.tokens, gold.lang, nouns).of, found.mentions))
    counterpart = _counterparts(gold, found)
    sources: defaultdict[int, set[int]] = defaultdict(set)
    apart = {link.anaphor for link in gold.links if link.relation == "non-identity"}
    for link in gold.links:
        if link.relation in _BETWEEN_ENTITIES:
            sources[link.anaphor].add(gold.mentions[link.antecedent].entity)
    kept = []
    for search in searches(found, phrases):
        own = counterpart[search.anaphor]
        wanted = sources.get(own.id, set()) if own else set()
        right = [(other := counterpart[n]) is not None and other.entity in wanted for n in search.antecedents]
        known = own is None or is_complete(gold) or (own.id in apart and gold.meta.get("labels") == "model")
        if any(right) or (known and not wanted and rng.random() < UNLINKED):
            kept.append((search, right))
    for first in range(0, len(kept), 16):
        part = kept[first : first + 16]
        rows = search_inputs([search for search, _ in part], phrases, text.vectors, nouns)
        del rows["places"]
        yield Searches(rows, [len(right) for _, right in part], np.concatenate([right for _, right in part]))


def is_complete(doc: Document) -> bool:
    """Whether every mention and every bridge is marked, as in a corpus with singletons."""
    return bool(doc.meta.get("complete", len(doc.entities) > 2 * len(doc.links)))


def _counterparts(gold: Document, found: Document) -> Sequence[Mention | None]:
    """For each mention found, the shortest of the labelled ones that has its head and is headed in it."""
    if found is gold:
        return gold.mentions
    written = sorted((m for m in gold.mentions if not m.hidden), key=lambda m: m.end - m.start)
    return [
        next((g for g in written if g.start <= m.head[0] < g.end and m.start < g.head[1] <= m.end), None)
        for m in found.mentions
    ]
