"""What a document starts from: its words, and unless the project is blind, marks to correct."""

import threading
from collections.abc import Callable
from dataclasses import replace

import anaphora
from anaphora.document import Document, with_chains
from anaphora.errors import AnaphoraError
from anaphora.text import segment
from anaphora.text.language import code_of, detect
from anaphora.web.annotate.store import Settings


class Suggester:
    """It loads a model when a document first needs it, and runs it on one document at a time."""

    def __init__(self, threads: int | None = None) -> None:
        self._threads = threads
        self._lock = threading.Lock()
        self._loaded: dict[tuple[str | None, str | None], Callable[[Document], Document]] = {}

    def prepared(self, doc: Document, settings: Settings) -> Document:
        """Annotations that the document came with take the place of the model's."""
        lang = settings.lang or code_of(doc.lang or "")
        if not lang:
            lang = detect(doc.text).lang if settings.task == "chains" else "en"
        doc = replace(doc, lang=lang)
        given = {
            "chains": bool(doc.mentions) and not doc.events,
            "process": bool(doc.events),
            "pairs": bool(doc.links) and not doc.events,
        }[settings.task or "chains"]
        # A blind project still needs its pairs. Their grades are dropped with the marks.
        if given and (settings.task == "pairs" or not settings.blind):
            return segment(doc)
        bare = with_chains(doc, ())
        if not settings.blind:
            # Pairs are looked for in the chains that a document brings.
            return self._suggested(doc if settings.task == "pairs" and not doc.events else bare, settings)
        if settings.task == "process":
            from anaphora.procedure.trace.layout import layout_of

            return layout_of(bare).segmented()
        return segment(bare)

    def _suggested(self, doc: Document, settings: Settings) -> Document:
        try:
            with self._lock:
                return segment(self.model(settings)(doc))
        except AnaphoraError as error:
            raise type(error)(f"{error}; or have a manager turn suggestions off in Settings") from error

    def model(self, settings: Settings) -> Callable[[Document], Document]:
        """Raises `ModelError` if the project's model is missing or is for another task."""
        key = settings.task, settings.model
        if key not in self._loaded:
            self._loaded = {key: self._load(settings)}
        return self._loaded[key]

    def _load(self, settings: Settings) -> Callable[[Document], Document]:
        if settings.task == "process":
            return anaphora.Tracer(settings.model, threads=self._threads).trace
        if settings.task == "pairs":
            return anaphora.Relater(settings.model, threads=self._threads).relate
        resolver = anaphora.Resolver(settings.model, threads=self._threads)
        # Training takes every phrase that isn't marked for no mention, so singletons are marked too.
        return lambda doc: resolver.resolve(doc, singletons=True)
