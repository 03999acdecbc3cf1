"""Labelled sentences as the encoder's vectors, with the labels carried over to our own tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from anaphora.document import Document
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.graph import Array
from anaphora.text import join_tokens
from anaphora.text.tokens import tokens_of
from anaphora.training.cache import cached_vectors
from anaphora.training.roles.corpora import Labelled, Span

_PARAGRAPH = 6
"""Sentences that are encoded together, as those of a process are."""


@dataclass(frozen=True, slots=True)
class Example:
    vectors: Array
    frames: dict[int, list[Span]]
    complete: bool


def examples_of(sentences: Sequence[Labelled], encoder: Encoder, cache: Path) -> Iterator[Example]:
    groups = [sentences[first : first + _PARAGRAPH] for first in range(0, len(sentences), _PARAGRAPH)]
    docs = [_document(group) for group in groups]
    texts = [tokens_of(doc) for doc in docs]
    for group, doc, tokens, vectors in zip(
        groups, docs, texts, cached_vectors(encoder, texts, cache), strict=True
    ):
        for number, members in groupby(range(len(tokens)), key=tokens.sentence.__getitem__):
            own = list(members)
            first: dict[int, int] = {}
            last: dict[int, int] = {}
            for place, token in enumerate(own):
                word = tokens.words[token][0] - doc.sentences[number].first
                first.setdefault(word, place)
                last[word] = place
            frames = {
                first[verb]: [(label, first[a], last[b]) for label, a, b in spans if a in first and b in last]
                for verb, spans in group[number].frames.items()
                if verb in first
            }
            yield Example(vectors[own[0] : own[-1] + 1], frames, group[number].complete)


def _document(group: Sequence[Labelled]) -> Document:
    forms = [sentence.forms for sentence in group]
    return Document.from_tokens(forms, text=" ".join(join_tokens(own)[0] for own in forms), lang="en")
