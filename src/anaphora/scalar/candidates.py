"""The pairs worth grading between entities: where a new entity may hang on an earlier one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from anaphora.document import Document, Mention
from anaphora.runtime.graph import Array
from anaphora.scalar.features import Phrase, compared, described
from anaphora.scalar.nouns import Nouns

ANTECEDENTS = 20
"""How many of the entities mentioned last are tried."""
POSITIONS = 14
_LOOK_ALIKE_SENTENCES = 3


class Search(NamedTuple):
    anaphor: int
    antecedents: list[int]
    """Mentions of different entities, the nearest first."""
    sizes: list[int]
    """How often each of those entities has been mentioned."""
    nested: bool
    """Whether the anaphor is part of a longer mention."""


def searches(doc: Document, phrases: Sequence[Phrase]) -> Iterator[Search]:
    """One for each nominal that opens its entity. An entity is offered by its last mention with a noun."""
    recent: dict[int, Mention] = {}
    seen: Counter[int] = Counter()
    covered = 0
    for mention in _written(doc):
        # A phrase that names what it belongs to ("the roof of the barn") needs no bridge to it.
        earlier = [m for m in reversed(recent.values()) if m.end <= mention.start]
        if mention.entity not in seen and mention.kind == "nominal" and earlier and phrases[mention.id].words:
            sizes = [seen[m.entity] for m in earlier]
            yield Search(mention.id, [m.id for m in earlier], sizes, mention.end <= covered)
        seen[mention.entity] += 1
        covered = max(covered, mention.end)
        last = recent.pop(mention.entity, None)
        if mention.kind != "pronoun" or last:
            recent[mention.entity] = last if last and mention.kind == "pronoun" else mention
        if len(recent) > ANTECEDENTS:
            del recent[next(iter(recent))]


def look_alikes(doc: Document, phrases: Sequence[Phrase]) -> Iterator[tuple[int, int]]:
    """Each phrase that opens an entity, with the last one nearby that has the same head."""
    latest: dict[str, Mention] = {}
    seen: set[int] = set()
    for mention in _written(doc):
        phrase = phrases[mention.id]
        if mention.kind != "pronoun":
            other = latest.get(phrase.form)
            near = other and phrase.sentence - phrases[other.id].sentence <= _LOOK_ALIKE_SENTENCES
            if other and near and mention.entity not in seen and other.end <= mention.start:
                yield other.id, mention.id
            latest[phrase.form] = mention
        seen.add(mention.entity)


def _written(doc: Document) -> list[Mention]:
    return sorted((m for m in doc.mentions if not m.hidden), key=lambda m: (m.start, -m.end))


def search_inputs(
    some: Sequence[Search], phrases: Sequence[Phrase], vectors: Array, nouns: Nouns
) -> dict[str, Array]:
    """What the search graph takes. It gives a score for each antecedent of each search, in this order."""
    pairs = [(number, search.anaphor) for search in some for number in search.antecedents]
    used, local = np.unique(pairs, return_inverse=True)
    rows = described([phrases[number] for number in used], nouns)
    comparisons = compared([(phrases[a], phrases[b]) for a, b in pairs], nouns)
    return rows | {
        "vectors": vectors[rows["places"][:, :2]],
        "pairs": local.reshape(-1, 2).astype(np.int64),
        "comparisons": np.hstack([comparisons, np.vstack([_positions(own, phrases) for own in some])]),
    }


def _positions(search: Search, phrases: Sequence[Phrase]) -> Array:
    """[antecedents, POSITIONS]. Nearness and salience help to find a pair, but not to grade it."""
    own = phrases[search.anaphor]
    shape = (search.nested, own.head - own.first, own.last - own.head, own.last > own.head, len(own.words))
    rows = []
    for rank, (number, size) in enumerate(zip(search.antecedents, search.sizes, strict=True)):
        other = phrases[number]
        sentences, tokens = own.sentence - other.sentence, max(0, own.first - other.last)
        near = (rank, sentences, tokens, sentences == 0, sentences == 1, tokens <= 2)
        rows.append((*near, *shape, size, other.last - other.first, len(search.antecedents)))
    return np.log1p(np.array(rows, np.float32))
