"""The loaded model, and the path from a text to its graded links."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from os import PathLike

import numpy as np

from anaphora.coref.hints import Hints
from anaphora.coref.resolver import Resolver, Stages
from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.folder import read_config
from anaphora.runtime.graph import Array, thread_count
from anaphora.runtime.heads import model_folder, open_encoder
from anaphora.scalar.config import THRESHOLD, RelateConfig
from anaphora.scalar.grading import Grading
from anaphora.scalar.head import Head
from anaphora.scalar.marked import with_marked_pair
from anaphora.scalar.results import with_links, with_marked_link, with_others
from anaphora.text import segment
from anaphora.text.tokens import Tokens, tokens_of


class Relater:
    """A model that grades links, loaded once and safe to call from several threads.

    `model` is a folder that `anaphora train relate` wrote; the default is the one in the package.
    `resolver` finds the chains and sets the limit on a text's length; the default has the shipped model.
    """

    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        *,
        resolver: Resolver | None = None,
        threads: int | None = None,
        device: str = "cpu",
    ) -> None:
        folder = model_folder(model, "relate")
        config = read_config(folder, RelateConfig)
        self._head = Head(folder, device)
        self._stages = Stages(resolver or Resolver(threads=threads, device=device))
        self._encoder = self._stages.encoder
        if self._encoder.hash != config.encoder:
            self._encoder = open_encoder(folder, config, thread_count(threads), device)

    def relate(
        self,
        text: str | Document,
        *,
        marked: bool = False,
        gold_pairs: bool = False,
        lang: str | None = None,
        threshold: float = THRESHOLD,
        singletons: bool = False,
        hints: Hints | None = None,
    ) -> Document:
        """The text as a document whose links each have a grade, its `probabilities` and its `scale`.

        With `marked`, just the two phrases in square brackets are graded, and with `gold_pairs` just the
        pairs that the document's links join. Otherwise the text is resolved, unless it comes with chains.
        A link between two entities needs the confidence `threshold`. `singletons` keeps the entities that
        are mentioned once and have no link.
        """
        docs = self.pipe(
            [text],
            marked=marked,
            gold_pairs=gold_pairs,
            lang=lang,
            threshold=threshold,
            singletons=singletons,
            hints=hints,
        )
        return next(docs)

    def pipe(
        self,
        texts: Iterable[str | Document],
        *,
        marked: bool = False,
        gold_pairs: bool = False,
        lang: str | None = None,
        threshold: float = THRESHOLD,
        singletons: bool = False,
        hints: Hints | None = None,
    ) -> Iterator[Document]:
        """As `relate` for each text, lazily and in order. Reads ahead, to encode short texts together."""
        if isinstance(texts, str | Document):
            raise TypeError("pipe takes several texts; give one to relate")
        if hints is not None and not isinstance(hints, Hints):
            raise TypeError(f"hints is an anaphora.Hints, not {type(hints).__name__}")
        if not 0 <= threshold <= 1:
            raise InputError(f"threshold is {threshold}; give a number from 0 to 1")
        if marked + gold_pairs + (hints not in (None, Hints())) > 1:
            raise InputError("marked text, gold pairs and hints each say what to link; give only one of them")
        docs = (text if isinstance(text, Document) else Document(text) for text in texts)
        docs = (with_marked_pair(doc) if marked else _paired(doc) if gold_pairs else doc for doc in docs)

        def related(given: Document, doc: Document, tokens: Tokens, windows: list[Array]) -> Document:
            if not windows:
                return doc
            if marked or gold_pairs or (doc.events and doc.links):
                grading = Grading(self._head, doc, tokens, np.concatenate(windows))
                links = grading.given() if marked or gold_pairs else grading.traced()
                return with_marked_link(doc, links[0]) if marked else replace(doc, links=tuple(links))
            own = windows
            if self._encoder is not self._stages.encoder:
                own = next(_windows(self._stages.encoder, [tokens]))
            # Hints steer chains, and those that are given stay as they are.
            steer = None if doc.mentions else hints
            found = self._stages.chained(doc, tokens, own, tag=not given.words, hints=steer)
            whole = with_others(doc, found) if doc.mentions else found
            grading = Grading(self._head, whole, tokens, np.concatenate(windows))
            links = [*grading.within_entities(), *grading.between_entities(threshold)]
            return with_links(doc, whole, links, singletons)

        def results() -> Iterator[Document]:
            for batch in self._stages.batches(docs, lang):
                segmented = [segment(doc) for doc in batch]
                tokens = [tokens_of(doc) for doc in segmented]
                yield from map(related, batch, segmented, tokens, _windows(self._encoder, tokens))

        return results()


def relate(
    text: str | Document,
    *,
    marked: bool = False,
    gold_pairs: bool = False,
    lang: str | None = None,
    threshold: float = THRESHOLD,
    singletons: bool = False,
    hints: Hints | None = None,
) -> Document:
    """`Relater.relate` with the shipped models, which are loaded at the first call and then kept."""
    return _shipped().relate(
        text,
        marked=marked,
        gold_pairs=gold_pairs,
        lang=lang,
        threshold=threshold,
        singletons=singletons,
        hints=hints,
    )


@cache
def _shipped() -> Relater:
    return Relater()


def _windows(encoder: Encoder, texts: Sequence[Tokens]) -> Iterator[list[Array]]:
    """For each text, the vectors of each of its windows."""
    cut = [encoder.windows(tokens) for tokens in texts]
    vectors = encoder.stream([window for own in cut for window in own])
    return (list(islice(vectors, len(own))) for own in cut)


def _paired(doc: Document) -> Document:
    if not doc.mentions and not doc.words:
        raise InputError(
            f"{doc.id or 'the text'}: this is raw text, with no pairs to grade; leave out --gold-pairs"
        )
    return doc
