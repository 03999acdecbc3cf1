"""From a request's body to its answer. This runs in a worker thread, parsing and encoding included."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

from starlette.exceptions import HTTPException

from anaphora.coref.chunk import Chunker
from anaphora.coref.hints import Hints
from anaphora.coref.resolver import Resolver
from anaphora.coref.rewrite import Rewriter
from anaphora.document import Document
from anaphora.errors import EmptyGraphWarning, EntityWarning, InputError, LanguageWarning
from anaphora.formats.json_writer import dump, encode
from anaphora.procedure.trace.tracer import Tracer
from anaphora.procedure.track.tracker import Tracker
from anaphora.runtime.screening import OverLimit
from anaphora.scalar.relater import Relater
from anaphora.web.bodies import Fields, Options, parse

Task = Callable[[Resolver, Document, dict[str, Any]], str]
"""Takes the options by the names of the library's keywords, and gives a JSON object."""

_ABOUT_A_TEXT = (LanguageWarning, EmptyGraphWarning, EntityWarning)
_heard: ContextVar[list[str]] = ContextVar("heard")


def resolve(resolver: Resolver, doc: Document, options: dict[str, Any]) -> str:
    return "".join(dump([resolver.resolve(doc, **options)], Counter())).rstrip("\n")


def rewrite(resolver: Resolver, doc: Document, options: dict[str, Any]) -> str:
    return encode(Rewriter(resolver).rewrite(doc, **options).to_dict(), doc, Counter())


def chunk(resolver: Resolver, doc: Document, options: dict[str, Any]) -> str:
    chunks = [passage.to_dict() for passage in Chunker(resolver).chunk(doc, **options)]
    meta = {"meta": dict(doc.meta)} if doc.meta else {}
    return encode({"id": doc.id, "chunks": chunks} | meta, doc, Counter())


def relate(resolver: Resolver, doc: Document, options: dict[str, Any]) -> str:
    return "".join(dump([_relater(resolver).relate(doc, **options)], Counter())).rstrip("\n")


@lru_cache(maxsize=1)
def _relater(resolver: Resolver) -> Relater:
    """Loaded at the first request, so that a service that never grades doesn't pay for it."""
    return Relater(resolver=resolver)


def tracing(tracer: Tracer) -> Task:
    def trace(resolver: Resolver, doc: Document, options: dict[str, Any]) -> str:
        try:
            return "".join(dump([tracer.trace(doc)], Counter())).rstrip("\n")
        except OverLimit as error:
            raise HTTPException(413, _without_id(str(error), doc)) from None

    return trace


def tracking(tracker: Tracker) -> Task:
    def track(resolver: Resolver, doc: Document, options: dict[str, Any]) -> str:
        try:
            return "".join(dump([tracker.track(doc, **options)], Counter())).rstrip("\n")
        except OverLimit as error:
            raise HTTPException(413, _without_id(str(error), doc)) from None

    return track


def answer(task: Task, kind: type[Fields], resolver: Resolver, body: bytes) -> bytes:
    """The task's JSON, with `warnings` if there are any."""
    doc, chosen = parse(body, kind)
    try:
        resolver.check(doc)
    except InputError as error:
        raise HTTPException(413, _without_id(str(error), doc)) from None
    options = dict(chosen)
    if isinstance(chosen, Options):
        options["hints"] = _hints(chosen.hints) if chosen.hints else None
    heard: list[str] = []
    listening = _heard.set(heard)
    try:
        line = task(resolver, doc, options)
    except InputError as error:
        raise InputError(_without_id(str(error), doc)) from None
    finally:
        _heard.reset(listening)
    if heard:
        said = [_without_id(message, doc) for message in dict.fromkeys(heard)]
        line = f'{line[:-1]}, "warnings": {encode(said, doc, Counter())}}}'
    return f"{line}\n".encode()


def _hints(fields: dict[str, Any]) -> Hints:
    known = ("entities", "must_link", "cannot_link")
    if unknown := [name for name in fields if name not in known]:
        raise InputError(f'"hints" has no field {unknown[0][:40]!r}; use {", ".join(known)}')
    return Hints(**fields)


def _without_id(message: str, doc: Document) -> str:
    """The library names the document, but a request has only the one."""
    return message.removeprefix(f"{doc.id}: ")


@contextmanager
def warnings_to_clients() -> Iterator[None]:
    """While this lasts, a warning about a text goes to the request that caused it.

    The state of `warnings` is the whole process's, so requests in threads can't each catch their own.
    """
    with warnings.catch_warnings():
        show = warnings.showwarning

        def route(message: Warning | str, category: type[Warning], *place: Any, **named: Any) -> None:
            if issubclass(category, _ABOUT_A_TEXT) and (heard := _heard.get(None)) is not None:
                heard.append(str(message))
            else:
                show(message, category, *place, **named)

        for category in _ABOUT_A_TEXT:
            warnings.simplefilter("always", category)
        warnings.showwarning = route
        yield
