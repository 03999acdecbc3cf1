"""Reading ahead in a stream of texts, so that short ones are encoded together."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def batches(items: Iterable[T], length: Callable[[T], int], most: int, characters: int) -> Iterator[list[T]]:
    """Each ends at `most` items or at `characters`. If reading one fails, those before it still come out."""
    batch: list[T] = []
    size = 0
    try:
        for item in items:
            batch.append(item)
            size += length(item)
            if size >= characters or len(batch) == most:
                yield batch
                batch, size = [], 0
    except Exception:
        yield batch
        raise
    yield batch
