"""From each token's tag probabilities to triggers and phrases."""

from collections.abc import Iterator

import numpy as np

from anaphora.procedure.trace.features import Item, Tag
from anaphora.runtime.graph import Array
from anaphora.text.tokens import Tokens

ARTICLES = frozenset(("the", "a", "an", "your", "some", "these", "this"))
"""Corpora differ on these, so the head leaves them out of a phrase and they are added afterwards."""
_LONGEST = 7


def found_items(tokens: Tokens, tags: Array) -> list[tuple[Item, float]]:
    """Each item with its probability. `tags` is [tokens, TAGS]."""
    opening, inside = tags[:, 1::2], tags[:, 2::2]
    kinds = np.column_stack([opening + inside, tags[:, 0]])
    best = kinds.argmax(axis=1).tolist()
    items: list[tuple[Item, float]] = []
    for first, last in _runs(tokens, best, opening > inside):
        tag = Tag(best[first])
        probability = float(kinds[first : last + 1, tag].max())
        if any(form[0].isalnum() and form.lower() not in ARTICLES for form in tokens.forms[first : last + 1]):
            items.append((Item(first, last, tag), probability))
    return items


def _runs(tokens: Tokens, best: list[int], opens: Array) -> Iterator[tuple[int, int]]:
    first = 0
    for end in range(1, len(best) + 1):
        tag = best[first]
        if (
            end == len(best)
            or best[end] != tag
            or tokens.sentence[end] != tokens.sentence[first]
            or (tag < len(Tag) and end - first >= _LONGEST)
            or (tag < len(Tag) and opens[end, tag] and not _is_one_word(tokens, end))
        ):
            if tag < len(Tag):
                yield first, end - 1
            first = end


def _is_one_word(tokens: Tokens, number: int) -> bool:
    return not tokens.spaced[number] and "-" in (tokens.forms[number], tokens.forms[number - 1])


def range_of(tokens: Tokens, item: Item) -> tuple[int, int]:
    """An item's characters. A thing takes in its article."""
    first = item.first
    if item.tag in (Tag.FOOD, Tag.PLACE, Tag.TOOL) and first:
        same = tokens.sentence[first - 1] == tokens.sentence[first]
        first -= same and tokens.forms[first - 1].lower() in ARTICLES
    return tokens.ranges[first][0], tokens.ranges[item.last][1]
