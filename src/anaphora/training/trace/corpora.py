"""A plan's corpora as documents with their vectors."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property

from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats import read
from anaphora.procedure.trace.features import Tag, step_tokens
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.graph import Array
from anaphora.text import segment
from anaphora.text.tokens import Tokens
from anaphora.training.cache import cached_vectors
from anaphora.training.fitting import Run
from anaphora.training.layouts import raw
from anaphora.training.trace.examples import ROLE_TAGS, Example, example_of
from anaphora.training.trace.plan import Source
from anaphora.training.trace.silver import with_silver_graph

_PROSE_TOKENS = 120
_SHINGLE, _SAME = 4, 0.4
_RARE = 0.1
"""A role that a corpus has for fewer of its events than this is taken to be marked only now and then."""


@dataclass(frozen=True)
class Text:
    doc: Document
    tokens: Tokens
    vectors: Array


@dataclass(frozen=True)
class Loaded:
    source: Source
    texts: list[Text]

    @cached_property
    def examples(self) -> list[Example]:
        if self.source.prose:
            return [piece for text in self.texts for piece in _prose(text)]
        events = [event for text in self.texts for event in text.doc.events]
        roles: list[str] = [a.role for event in events for a in event.arguments if a.start < a.end]
        marked = {tag for role, tag in ROLE_TAGS.items() if roles.count(role) > _RARE * len(events)}
        marked |= {Tag.EVENT, Tag.FOOD}
        return [example_of(t.doc, t.tokens, t.vectors, marked, self.source.foreign) for t in self.texts]


def load(source: Source, encoder: Encoder, run: Run, unlike: Sequence[Document] = ()) -> Loaded:
    """Without the documents that are near-duplicates of any in `unlike`."""
    docs = [
        _prepared(replace(doc, lang="en"), source)
        for doc in read(source.path, source.format)
        if not any(fnmatchcase(doc.id, pattern) for pattern in source.exclude)
    ]
    if not source.prose and not any(doc.events for doc in docs):
        raise InputError(f"{source.path}: no document has an event; give annotated procedures, or --from")
    known = [_shingles(doc) for doc in unlike]
    pairs = [(doc, step_tokens(doc)) for doc in docs if not _is_among(_shingles(doc), known)]
    pairs = [(doc, tokens) for doc, tokens in pairs if tokens]
    encoded = cached_vectors(encoder, [tokens for _, tokens in pairs], run.cache)
    shown = run.progress.track(encoded, len(pairs), description=f"Encoding {source.path.name}")
    return Loaded(source, [Text(*pair, vectors) for pair, vectors in zip(pairs, shown, strict=True)])


def _prepared(doc: Document, source: Source) -> Document:
    if source.prose:
        return segment(raw(doc))
    return with_silver_graph(doc) if source.format == "r2vq" else segment(doc)


def _shingles(doc: Document) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", doc.text.lower())
    return set(zip(*(words[n:] for n in range(_SHINGLE)), strict=False))


def _is_among(own: set[tuple[str, ...]], known: Iterable[set[tuple[str, ...]]]) -> bool:
    return any(len(own & other) > _SAME * min(len(own), len(other)) for other in known)


def _prose(text: Text) -> Iterator[Example]:
    """In pieces of a recipe's length, which spreads a long document over many steps of training."""
    whole = example_of(text.doc, text.tokens, text.vectors, {Tag.EVENT})
    for first in range(0, len(whole), _PROSE_TOKENS):
        own = slice(first, first + _PROSE_TOKENS)
        features = {name: array[own] for name, array in whole.features.items()}
        yield replace(whole, vectors=whole.vectors[own], features=features, tags=whole.tags[own])
