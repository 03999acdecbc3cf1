"""How far two labellers agree. Each one's labels are a mapping from an item to its label."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import TypeVar

Item = TypeVar("Item", bound=Hashable)


def pairwise_f1(
    a: Mapping[Item, Hashable], b: Mapping[Item, Hashable], label: Hashable | None = None
) -> float | None:
    """F1 from 0 to 100 with either labeller as the key, over one label or all; None if neither used any.

    An item that only one of them labelled counts against it. Where both labelled the same items, the
    figure over all labels is the share that they agree on.
    """
    first, second = ({pair for pair in side.items() if label in (None, pair[1])} for side in (a, b))
    return 200 * len(first & second) / (len(first) + len(second)) if first or second else None


def cohens_kappa(a: Mapping[Item, Hashable], b: Mapping[Item, Hashable]) -> float | None:
    """Agreement beyond chance, from -1 to 1, over the items that both labelled.

    None where it is undefined: they share no item, or both gave all of them one and the same label.
    """
    shared = a.keys() & b.keys()
    first, second = (Counter(side[item] for item in shared) for side in (a, b))
    # Both are scaled by the square of the number of items, which keeps them whole.
    observed = len(shared) * sum(a[item] == b[item] for item in shared)
    chance = sum(count * second[label] for label, count in first.items())
    whole = len(shared) ** 2
    return (observed - chance) / (whole - chance) if whole != chance else None
