"""What every task does with a text before reading it: the limit on its length, and `on_error`."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from anaphora.document import Document
from anaphora.errors import InputError

T = TypeVar("T")


class OverLimit(InputError):
    """Known apart, so that the service can give it its own status."""


def check_length(doc: Document, most: int) -> None:
    if len(doc.text) > most:
        raise OverLimit(
            f"{doc.id or 'the text'}: {len(doc.text):,} characters is over the limit of {most:,}; "
            "split it or raise the limit (max_characters, --max-characters)"
        )


def screened(
    texts: Iterable[str | Document],
    prepare: Callable[[Document], T],
    refuse: Callable[[Document], T],
    on_error: Callable[[InputError], object] | None,
) -> Iterator[T]:
    """Each text prepared. With `on_error`, one that can't be is reported, and `refuse` gets an empty one."""
    for text in texts:
        try:
            job = prepare(text if isinstance(text, Document) else Document(text))
        except (InputError, TypeError) as error:
            if on_error is None:
                raise
            on_error(InputError(str(error)))
            job = refuse(
                Document("", id=text.id, meta=text.meta) if isinstance(text, Document) else Document("")
            )
        yield job
