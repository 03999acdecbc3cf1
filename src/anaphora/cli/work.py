"""What is done to a batch of documents, in whichever process or on whichever machine."""

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from anaphora.document import Document
from anaphora.errors import EmptyGraphWarning, EntityWarning, InputError, LanguageWarning, ModelError
from anaphora.formats import json_writer
from anaphora.text.language import preload

if TYPE_CHECKING:
    from anaphora.coref import Resolver
    from anaphora.procedure.trace.tracer import Tracer
    from anaphora.procedure.track.tracker import Tracker
    from anaphora.scalar.relater import Relater


@dataclass(frozen=True)
class Job:
    """All that decides a document's result, as plain data."""

    task: Literal["resolve", "rewrite", "chunk", "relate", "trace", "track"]
    keywords: Mapping[str, Any]
    """For the task's `pipe`. None leaves the default."""
    hints: Mapping[str, Any] | None
    model: str | None
    device: str
    max_characters: int
    relate_model: str | None = None
    """`relate` takes two models, and `model` is then the one for coreference."""


class Outcome(NamedTuple):
    """What became of a document: one line of JSON or else an error, and any warnings."""

    result: str | None
    error: str | None
    warnings: Sequence[str]
    characters: int


class Worker:
    """Does a job for batch after batch. It loads the model once, and only if a document needs it."""

    def __init__(self, job: Job, threads: int | None) -> None:
        self._job, self._threads = job, threads

    def __call__(self, docs: Sequence[Document]) -> list[Outcome]:
        if self._job.task in ("trace", "track"):
            return self._outcomes(docs, None)
        needed = self._job.task in ("resolve", "relate") or not all(doc.mentions for doc in docs)
        if needed and not self._job.keywords.get("lang") and not all(doc.lang for doc in docs):
            preload()
        return self._outcomes(docs, self._resolver if needed else None)

    @cached_property
    def _resolver(self) -> "Resolver":
        from anaphora.coref import Resolver

        job = self._job
        return Resolver(
            job.model, threads=self._threads, device=job.device, max_characters=job.max_characters
        )

    @cached_property
    def _tracer(self) -> "Tracer":
        from anaphora.procedure.trace.tracer import Tracer
        from anaphora.runtime.language_model import LanguageModel

        job, own = self._job, self._job.keywords
        naming = None
        if "llm" in own:
            naming = LanguageModel(own["llm"], url=own["llm_url"], timeout=own["llm_timeout"])
        return Tracer(
            job.model,
            threads=self._threads,
            device=job.device,
            language_model=naming,
            max_steps=own["max_steps"],
            max_characters=job.max_characters,
        )

    @cached_property
    def _tracker(self) -> "Tracker":
        from anaphora.procedure.track.tracker import Tracker

        job = self._job
        limits = {"max_steps": job.keywords["max_steps"], "max_characters": job.max_characters}
        return Tracker(job.model, threads=self._threads, device=job.device, **limits)

    @cached_property
    def _relater(self) -> "Relater":
        from anaphora.scalar.relater import Relater

        job = self._job
        return Relater(job.relate_model, resolver=self._resolver, threads=self._threads, device=job.device)

    @cached_property
    def _keywords(self) -> dict[str, Any]:
        from anaphora.coref.hints import Hints

        keywords = {name: value for name, value in self._job.keywords.items() if value is not None}
        return keywords | ({"hints": Hints(**self._job.hints)} if self._job.hints else {})

    def _outcomes(self, docs: Sequence[Document], resolver: "Resolver | None") -> list[Outcome]:
        outcomes = []
        try:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", LanguageWarning)
                warnings.simplefilter("always", EmptyGraphWarning)
                warnings.simplefilter("always", EntityWarning)
                for doc, result in zip(docs, self._results(docs, resolver), strict=True):
                    line, notes = _line(result, doc)
                    notes[:0] = [str(warning.message) for warning in caught]
                    caught.clear()
                    outcomes.append(Outcome(line, None, notes, len(doc.text)))
        except ModelError:
            raise
        except Exception as error:
            if len(docs) > 1:
                return [outcome for doc in docs for outcome in self._outcomes([doc], resolver)]
            return [Outcome(None, _described(error, docs[0]), [], len(docs[0].text))]
        return outcomes

    def _results(self, docs: Sequence[Document], resolver: "Resolver | None") -> Iterable[object]:
        if self._job.task == "trace":
            own = self._job.keywords
            return self._tracer.pipe(docs, lang=own["lang"], retrace=own["retrace"])
        if self._job.task == "track":
            return self._tracker.pipe(docs, **{k: v for k, v in self._keywords.items() if k != "max_steps"})
        if self._job.task == "relate":
            return self._relater.pipe(docs, **self._keywords)
        if self._job.task == "rewrite":
            from anaphora.coref.rewrite import Rewriter

            return (result.to_dict() for result in Rewriter(resolver).pipe(docs, **self._keywords))
        if self._job.task == "chunk":
            return _passages(docs, resolver, **self._keywords)
        return self._resolver.pipe(docs, **self._keywords)


def _passages(
    docs: Sequence[Document], resolver: "Resolver | None", boundaries: Any = None, **keywords: Any
) -> Iterable[dict[str, Any]]:
    from anaphora.coref.chunk import Chunker

    def ranges(doc: Document) -> Any:
        if isinstance(boundaries, dict) and doc.id not in boundaries:
            raise InputError(f"{doc.id}: --boundaries has no ranges for this id; add them")
        return boundaries[doc.id] if isinstance(boundaries, dict) else boundaries

    chunker = Chunker(resolver)
    results = (
        chunker.pipe(docs, **keywords)
        if boundaries is None
        else (chunker.chunk(doc, boundaries=ranges(doc), **keywords) for doc in docs)
    )
    for doc, chunks in zip(docs, results, strict=True):
        meta = {"meta": dict(doc.meta)} if doc.meta else {}
        yield {"id": doc.id, "chunks": [chunk.to_dict() for chunk in chunks]} | meta


def _line(result: object, doc: Document) -> tuple[str, list[str]]:
    lost: Counter[str] = Counter()
    if isinstance(result, Document):
        line = "".join(json_writer.dump([result], lost)).removesuffix("\n")
    else:
        line = json_writer.encode(result, doc, lost)
    return line, [f"{doc.id}: JSON can't hold {what} ({count:,})" for what, count in lost.items() if count]


def _described(error: Exception, doc: Document) -> str:
    if isinstance(error, InputError):
        return str(error) if f"{doc.id}:" in str(error) else f"{doc.id}: {error}"
    return f"{doc.id}: failed with {type(error).__name__} ({error}); please report it, with the text"
