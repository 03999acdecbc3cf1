"""The path from a text to its process graph: layout, the model, the listed ingredients, names."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple

from anaphora.document import Document
from anaphora.errors import EmptyGraphWarning, InputError
from anaphora.formats import recipe
from anaphora.formats.names import is_recipe
from anaphora.procedure.paraphrase import named_by, prefixed
from anaphora.procedure.trace.boiling import with_objects_gathered
from anaphora.procedure.trace.ingredients import with_ingredients
from anaphora.procedure.trace.keeping import with_earlier_layers
from anaphora.procedure.trace.language import foreign_language
from anaphora.procedure.trace.layout import Layout, layout_of
from anaphora.runtime.batches import batches
from anaphora.runtime.language_model import LanguageModel
from anaphora.runtime.screening import OverLimit, check_length, screened
from anaphora.text.language import code_of

if TYPE_CHECKING:
    from anaphora.procedure.trace.model import Head

_BATCH_DOCUMENTS, _BATCH_CHARACTERS = 64, 50_000
_OPENING = 50_000


class _Job(NamedTuple):
    given: Document
    layout: Layout | None
    """None if the document needs no model."""
    refused: bool = False


class Tracer:
    """A model of procedures, loaded once and safe to call from several threads.

    `model` is a folder that `anaphora train trace` wrote; the default is the one in the package. With a
    `language_model`, that names the results which the text leaves unnamed. A text of more than `max_steps`
    steps or listed ingredients, or of more than `max_characters`, is refused.
    """

    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        *,
        threads: int | None = None,
        device: str = "cpu",
        language_model: LanguageModel | None = None,
        max_steps: int = 1000,
        max_characters: int = 5_000_000,
    ) -> None:
        if not isinstance(language_model, LanguageModel | None):
            raise TypeError(
                f"language_model is an anaphora.LanguageModel, not {type(language_model).__name__}"
            )
        self._model, self._threads, self._device = model, threads, device
        self._language_model, self._max_steps, self._max_characters = (
            language_model,
            max_steps,
            max_characters,
        )
        if model is not None or device != "cpu":
            _ = self._head  # a wrong folder or device is an error now, and not at the first text

    @cached_property
    def _head(self) -> "Head":
        from anaphora.procedure.trace.model import Head
        from anaphora.runtime.graph import thread_count

        return Head(self._model, threads=thread_count(self._threads), device=self._device)

    def trace(self, text: str | Document, *, lang: str | None = None, retrace: bool = False) -> Document:
        """The text as a document with its process graph. With no procedure in it, it warns and has none.

        The text may be schema.org's Recipe JSON. Any language but English is refused; `lang="en"` skips
        that check. A document that has a graph keeps it, unless `retrace` is set.
        """
        return next(self.pipe([text], lang=lang, retrace=retrace))

    def pipe(
        self,
        texts: Iterable[str | Document],
        *,
        lang: str | None = None,
        retrace: bool = False,
        on_error: Callable[[InputError], object] | None = None,
    ) -> Iterator[Document]:
        """As `trace` for each text, lazily and in order. Reads ahead, to encode short texts together.

        An item that is refused raises. With `on_error` it is reported there, and gives an empty document
        in its place.
        """
        if isinstance(texts, str | Document):
            raise TypeError("pipe takes several texts; give one to trace")
        jobs = screened(
            texts,
            lambda doc: self._prepared(doc, lang, retrace),
            lambda doc: _Job(doc, None, refused=True),
            on_error,
        )
        return (doc for batch in _batches(jobs) for doc in self._traced(batch))

    def _prepared(self, doc: Document, lang: str | None, retrace: bool) -> _Job:
        name = doc.id or "the text"
        check_length(doc, self._max_characters)
        if any(mention.kind == "result" for mention in doc.mentions):
            if not retrace:
                return _Job(doc, None)
            doc = _bare(doc)
        if not (doc.sections or doc.words or doc.mentions) and is_recipe(doc.text[:4096]):
            doc = _unpacked(doc, name)
        # A text that is far over the limit is refused on its opening, without a wait for the rest.
        size = max(_OPENING, 50 * self._max_steps)
        while not (doc.sections or doc.words or doc.turns) and size < len(doc.text) // 2:
            protected = tuple((start, min(end, size)) for start, end in doc.protected if start < size)
            self._check(layout_of(Document(doc.text[:size], protected=protected)), name)
            size *= 4
        layout = layout_of(_bare(doc))
        self._check(layout, name)
        given = code_of(lang or doc.lang or "")
        if (found := given or foreign_language(layout.sample()) or "en") not in ("en", "eng", "english"):
            raise InputError(
                f"{name}: the language {'is' if given else 'seems to be'} {found!r}, and trace reads only "
                "English; translate it or, if it is English, say so (lang='en', --lang en)"
            )
        return _Job(doc, layout)

    def _check(self, layout: Layout, name: str) -> None:
        for kind, what in (("step", "steps"), ("ingredient", "listed ingredients")):
            if sum(section.kind == kind for section in layout.doc.sections) > self._max_steps:
                raise OverLimit(
                    f"{name}: the number of {what} is over the limit of {self._max_steps:,}; "
                    "split the procedure or raise the limit (max_steps, --max-steps)"
                )

    def _traced(self, batch: Sequence[_Job]) -> Iterator[Document]:
        docs = [replace(job.layout.segmented(), lang="en") if job.layout else None for job in batch]
        readable = [doc for doc in docs if doc and _has_steps(doc)]
        graphs = iter(self._head.traced(readable) if readable else ())
        for (given, layout, refused), doc in zip(batch, docs, strict=True):
            if doc is None or layout is None:
                yield given if refused else self._named(given, fresh=_is_plain(given))
                continue
            if _has_steps(doc):
                doc = with_ingredients(with_objects_gathered(next(graphs)), layout.text)
            if not doc.events:
                message = f"{doc.id or 'the text'}: no procedure was found in it, so the graph is empty"
                warnings.warn(message, EmptyGraphWarning, stacklevel=2)
                doc = _bare(doc)
            yield with_earlier_layers(self._named(doc, fresh=True), given)

    def _named(self, doc: Document, *, fresh: bool) -> Document:
        if self._language_model is not None:
            return named_by(doc, self._language_model)
        return prefixed(doc) if fresh else doc


def trace(text: str | Document, *, lang: str | None = None, retrace: bool = False) -> Document:
    """`Tracer.trace` with the shipped model, which is loaded when it is first needed and then kept."""
    return _shipped().trace(text, lang=lang, retrace=retrace)


@cache
def _shipped() -> Tracer:
    return Tracer()


def _bare(doc: Document) -> Document:
    if not (doc.entities or doc.events):
        return doc
    return replace(doc, mentions=(), entities=(), links=(), events=(), states=())


def _has_steps(doc: Document) -> bool:
    return bool(doc.words) and any(section.kind == "step" for section in doc.sections)


def _is_plain(doc: Document) -> bool:
    """Whether a graph's results are as a reader left them, and have not been named yet."""
    return any(entity.name.startswith("result of ") for entity in doc.entities)


def _unpacked(doc: Document, name: str) -> Document:
    found = list(recipe.scan(doc.text, name))
    if isinstance(found[0], InputError):
        raise found[0]
    if len(found) > 1:
        raise InputError(f"{name}: the JSON has {len(found)} recipes; read them with anaphora.read, and pipe")
    return replace(found[0], id=doc.id, lang=doc.lang, meta={**found[0].meta, **doc.meta})


def _batches(jobs: Iterator[_Job]) -> Iterator[list[_Job]]:
    return batches(jobs, lambda job: len(job.given.text), _BATCH_DOCUMENTS, _BATCH_CHARACTERS)
