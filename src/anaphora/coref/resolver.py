"""The loaded model, and the path from a text to its chains."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import islice, tee
from os import PathLike

import numpy as np

from anaphora.coref.chains import without_singletons
from anaphora.coref.decoding import choose, decode
from anaphora.coref.head import Head
from anaphora.coref.hints import Hints
from anaphora.coref.schemes import SCHEMES, converted
from anaphora.document import Document, with_chains
from anaphora.errors import InputError, LanguageWarning
from anaphora.runtime.batches import batches
from anaphora.runtime.graph import Array, thread_count
from anaphora.runtime.heads import model_folder, open_encoder
from anaphora.runtime.screening import check_length, screened
from anaphora.runtime.subwords import Window
from anaphora.text import segment
from anaphora.text.language import code_of, detect, preload
from anaphora.text.tokens import Tokens, tokens_of

_PASSAGE_WINDOWS = 12
"""The head reads this many of the encoder's windows at a time, which bounds its memory."""
_BATCH_DOCUMENTS, _BATCH_CHARACTERS = 256, 100_000


class Resolver:
    """A coreference model, loaded once and safe to call from several threads.

    `model` is "default", "large", which fetches its encoder at first use and needs the extra of that
    name, or a folder that `anaphora train coref` or `anaphora fetch` wrote.
    `threads` defaults to the cores at hand. A text of more than `max_characters` is refused.
    """

    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        *,
        threads: int | None = None,
        device: str = "cpu",
        max_characters: int = 5_000_000,
    ) -> None:
        folder, threads = model_folder(model, "coref"), thread_count(threads)
        self._max_characters = max_characters
        self._head = Head(folder, 1, device)
        self._open = partial(open_encoder, folder, self._head.config, threads, device)
        self._encoder = self._open()

    def check(self, doc: Document) -> None:
        """Raise at once the `InputError` that resolving this document would."""
        check_length(doc, self._max_characters)

    def resolve(
        self,
        text: str | Document,
        *,
        lang: str | None = None,
        singletons: bool = False,
        scheme: str | None = None,
        gold_mentions: bool = False,
        hints: Hints | None = None,
    ) -> Document:
        """The text as a document with its mentions and entities.

        `lang` is detected unless it is given here or in the document. `singletons` keeps the entities
        that are mentioned once. `scheme` is "ontonotes" or "semeval", for those corpora's conventions.
        With `gold_mentions`, the document's own mentions are all kept, and only chained anew.
        `hints` are facts that the result must respect.
        """
        return next(
            self.pipe(
                [text],
                lang=lang,
                singletons=singletons,
                scheme=scheme,
                gold_mentions=gold_mentions,
                hints=hints,
            )
        )

    def pipe(
        self,
        texts: Iterable[str | Document],
        *,
        lang: str | None = None,
        singletons: bool = False,
        scheme: str | None = None,
        gold_mentions: bool = False,
        hints: Hints | None = None,
        on_error: Callable[[InputError], object] | None = None,
    ) -> Iterator[Document]:
        """As `resolve` for each text, lazily and in order. Reads ahead, to encode short texts together.

        An item that is too long or is no text raises. With `on_error` it is reported there, and gives
        an empty document in its place.
        """
        if isinstance(texts, str | Document):
            raise TypeError("pipe takes several texts; give one to resolve")
        if scheme is not None and scheme not in SCHEMES:
            raise InputError(f"no scheme {scheme!r}; use {' or '.join(SCHEMES)}")
        if hints is not None and not isinstance(hints, Hints):
            raise TypeError(f"hints is an anaphora.Hints, not {type(hints).__name__}")
        if gold_mentions and hints not in (None, Hints()):
            raise InputError("hints add mentions and gold mentions forbid that; give one or the other")
        groups = _batches(screened(texts, self._checked, lambda doc: doc, on_error))
        docs = (doc for own in groups for doc in self._resolve_batch(own, lang, scheme, gold_mentions, hints))
        return docs if singletons or gold_mentions else map(without_singletons, docs)

    def _checked(self, doc: Document) -> Document:
        self.check(doc)
        return doc

    def _prepared(self, doc: Document, lang: str | None) -> Document:
        return self._with_language(self._checked(doc), lang)

    def _with_language(self, doc: Document, lang: str | None) -> Document:
        known = self._head.config.languages
        given = code_of(lang or doc.lang or "")
        lang = given
        if given not in known:
            lang, foreign = detect(doc.text, known)
            if given or foreign:
                warnings.warn(
                    f"{doc.id or 'the text'}: the language {given or foreign!r} is not supported "
                    f"(only {', '.join(known)}); read as {lang!r}, so expect poor results",
                    LanguageWarning,
                    stacklevel=2,
                )
        return replace(doc, lang=lang)

    def _resolve_batch(
        self, batch: Sequence[Document], lang: str | None, scheme: str | None, gold: bool, hints: Hints | None
    ) -> Iterator[Document]:
        # Each text is prepared only when the encoder is about to need it, and so while that is busy.
        cut, ahead = tee(self._cut(self._with_language(doc, lang)) for doc in batch)
        vectors = self._encoder.stream(window for _, _, own in ahead for window in own)
        for given, (doc, tokens, own) in zip(batch, cut, strict=True):
            if not own:
                yield with_chains(doc, doc.mentions if gold else ())
                continue
            yield self._chained(
                doc, tokens, _passages(vectors, len(own)), not given.words, scheme, gold, hints
            )

    def _cut(self, given: Document) -> tuple[Document, Tokens, list[Window]]:
        doc = segment(given)
        tokens = tokens_of(doc)
        return doc, tokens, self._encoder.windows(tokens)

    def _chained(
        self,
        doc: Document,
        tokens: Tokens,
        passages: Iterable[Array],
        tag: bool,
        scheme: str | None,
        gold: bool,
        hints: Hints | None,
    ) -> Document:
        reading = self._head.read(doc, tokens, passages, gold_mentions=gold, hints=hints)
        choices = choose(doc, tokens, reading, self._head.config, hints)
        resolved = decode(doc, tokens, reading, self._head.config, choices, tag=tag)
        if scheme:
            verbs = {
                at for at, own in zip(tokens.ranges, reading.tags, strict=True) if own in ("VERB", "AUX")
            }
            resolved = converted(resolved, scheme, verbs, fixed=gold)
        return resolved


class Stages:
    """A resolver's work in steps, for a task that reads the same vectors and must not encode twice."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self.encoder = resolver._open(whole=True) if resolver._encoder.narrow else resolver._encoder

    def batches(self, docs: Iterable[Document], lang: str | None) -> Iterator[list[Document]]:
        """The documents, checked and each with a language."""
        return _batches(self._resolver._prepared(doc, lang) for doc in docs)

    def chained(
        self,
        doc: Document,
        tokens: Tokens,
        windows: Sequence[Array],
        *,
        tag: bool,
        hints: Hints | None = None,
    ) -> Document:
        """A segmented document resolved, singletons included, from the vectors of each of its windows."""
        passages = _passages(iter(windows), len(windows))
        return self._resolver._chained(doc, tokens, passages, tag, None, False, hints)


def resolve(
    text: str | Document,
    *,
    lang: str | None = None,
    singletons: bool = False,
    scheme: str | None = None,
    gold_mentions: bool = False,
    hints: Hints | None = None,
) -> Document:
    """`Resolver.resolve` with the shipped model, which is loaded at the first call and then kept."""
    if lang is None and isinstance(text, str):
        preload()
    return _shipped().resolve(
        text, lang=lang, singletons=singletons, scheme=scheme, gold_mentions=gold_mentions, hints=hints
    )


@cache
def _shipped() -> Resolver:
    return Resolver()


def _passages(vectors: Iterator[Array], windows: int) -> Iterator[Array]:
    for done in range(0, windows, _PASSAGE_WINDOWS):
        yield np.concatenate(list(islice(vectors, min(_PASSAGE_WINDOWS, windows - done))))


def _batches(docs: Iterator[Document]) -> Iterator[list[Document]]:
    return batches(docs, lambda doc: len(doc.text), _BATCH_DOCUMENTS, _BATCH_CHARACTERS)
