"""The loaded models, and the path from a text to what exists where after each step."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice
from os import PathLike
from typing import Literal, NamedTuple

from anaphora.document import Document
from anaphora.document.grid import rows_of, step_ranges
from anaphora.errors import EntityWarning, InputError, ModelError
from anaphora.procedure.trace.language import foreign_language
from anaphora.procedure.track.features import namings
from anaphora.procedure.track.finding import chosen
from anaphora.procedure.track.frames import Parse
from anaphora.procedure.track.model import Head, question_of
from anaphora.procedure.track.names import names_of
from anaphora.procedure.track.parsing import Parser
from anaphora.procedure.track.result import with_states
from anaphora.procedure.track.steps import steps_only, with_steps
from anaphora.runtime.batches import batches
from anaphora.runtime.graph import Array, thread_count
from anaphora.runtime.screening import OverLimit, check_length, screened
from anaphora.text.language import code_of
from anaphora.text.tokens import Tokens, tokens_of

Method = Literal["neural", "symbolic"]
Entities = str | Iterable[str] | None

LONGEST_STEP = 500
_COMPANY = 3
_BATCH_DOCUMENTS, _BATCH_CHARACTERS = 64, 50_000


class Process(NamedTuple):
    """A document that has passed the checks, and its steps as the models read them."""

    doc: Document
    steps: Document
    numbers: list[int]
    tokens: Tokens
    names: list[str] | None


class Tracker:
    """A model of processes, loaded once and safe to call from several threads.

    `model` is a folder that `anaphora train track` wrote; the default is the one in the package. A text of
    more than `max_steps` steps or `max_characters` characters is refused.
    """

    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        *,
        threads: int | None = None,
        device: str = "cpu",
        max_steps: int = 1000,
        max_characters: int = 5_000_000,
    ) -> None:
        self._model, self._threads, self._device = model, thread_count(threads), device
        self._max_steps, self._max_characters = max_steps, max_characters
        if model is not None or device != "cpu":
            _ = self._models  # a wrong folder or device is an error now, and not at the first text

    @cached_property
    def _models(self) -> tuple[Head, Parser]:
        head = Head(self._model, threads=self._threads, device=self._device)
        parser = Parser(threads=self._threads, device=self._device)
        if head.config.encoder != parser.config.encoder:
            raise ModelError(f"{self._model}: trained on another encoder than this release's; train it again")
        return head, parser

    def track(
        self,
        text: str | Document,
        entities: Entities = None,
        *,
        method: Method = "neural",
        reasons: bool = False,
        lang: str | None = None,
    ) -> Document:
        """The text as a document with each entity's state at the start and after each step.

        `entities` are names, in a list or joined by commas, with `;` between a name's aliases. Without them
        a grid's own participants are tracked, and in any other text they are found. One that the text never
        names gets an `EntityWarning` and unknown states. `method="symbolic"` decides by rules over the
        parse. With `reasons`, each change says why. Only English is read; `lang="en"` skips that check.
        """
        return next(self.pipe([text], entities, method=method, reasons=reasons, lang=lang))

    def pipe(
        self,
        texts: Iterable[str | Document],
        entities: Entities = None,
        *,
        method: Method = "neural",
        reasons: bool = False,
        lang: str | None = None,
        on_error: Callable[[InputError], object] | None = None,
    ) -> Iterator[Document]:
        """As `track` for each text, lazily and in order. Reads ahead, to encode short texts together.

        An item that is refused raises. With `on_error` it is reported there, and gives an empty document
        in its place.
        """
        if isinstance(texts, str | Document):
            raise TypeError("pipe takes several texts; give one to track")
        if method not in ("neural", "symbolic"):
            raise InputError(f"no method {method!r}; use neural or symbolic")
        names = None if entities is None else names_of(entities)
        jobs: Iterator[Process | Document] = screened(
            texts,
            lambda doc: prepared(doc, names, lang, self._max_steps, self._max_characters),
            lambda doc: doc,
            on_error,
        )
        return (doc for batch in _batches(jobs) for doc in self._tracked(batch, method, reasons))

    def _tracked(
        self, batch: Sequence[Process | Document], method: Method, reasons: bool
    ) -> Iterator[Document]:
        texts = [job.tokens for job in batch if isinstance(job, Process) and job.tokens]
        vectors = iter(self._models[0].encoder.encode(texts) if texts else ())
        for job in batch:
            if isinstance(job, Document):
                yield job
            elif job.tokens:
                yield self._with_states(job, next(vectors), method, reasons)
            else:
                _warn(job.doc, "it has no steps, so nothing is tracked")
                yield replace(job.doc, states=())

    def _with_states(self, job: Process, vectors: Array, method: Method, reasons: bool) -> Document:
        head, parser = self._models
        parse = parser.parse(job.steps, job.tokens, vectors)
        names = job.names or self._found(job, parse, vectors)
        if not names:
            _warn(job.doc, "no participant was found; name some (entities, --entities)")
            return replace(job.doc, states=())
        question = question_of(job.doc.text, parse, vectors, [*names, *self._company(job, parse, vectors)])
        for name, naming in zip(names, question.namings, strict=False):
            if not naming.named:
                _warn(
                    job.doc,
                    f"{name!r} is never named in a step, so its states are unknown; use the text's word",
                )
        rows = (question.decisions if method == "symbolic" else head.states(question))[: len(names)]
        if not job.names:
            # What was only guessed to take part, and then does nothing, would clutter the table.
            rows = [row for row in rows if any(state.action != "none" for state in row)] or rows
        if not reasons:
            rows = [[replace(state, reason=None) if state.reason else state for state in row] for row in rows]
        return with_states(job.doc, job.numbers, question, rows)

    def _found(self, job: Process, parse: Parse, vectors: Array) -> list[str]:
        head = self._models[0]
        names = []
        for first, last, _ in chosen(head.participants(parse, vectors), head.config.biases.participant):
            name = parse.words(first, last)
            opens = first == 0 or parse.tokens.sentence[first - 1] != parse.tokens.sentence[first]
            plain = opens and parse.tags[first] != "PROPN" and name[1:].islower()
            names.append(name.lower() if plain else name)
        return names

    def _company(self, job: Process, parse: Parse, vectors: Array) -> list[str]:
        """Participants to track unseen beside a few named ones: what is made tells what is used up."""
        if job.names is None or len(job.names) >= _COMPANY:
            return []
        taken = {n for own in namings(parse, job.names) for run in (*own.named, *own.loosely) for n in run}
        ranked = self._models[0].participants(parse, vectors)
        others = (
            span
            for score, span in ranked
            if score > 0 and not taken.issuperset(range(span.first, span.last + 1))
        )
        return [parse.words(span.first, span.last) for span in islice(others, _COMPANY - len(job.names))]


def prepared(
    doc: Document, names: list[str] | None, lang: str | None, max_steps: int, max_characters: int
) -> Process:
    name = doc.id or "the text"
    check_length(doc, max_characters)
    if doc.entities and not doc.text:
        raise InputError(f"{name}: this has participants but no text; give the text, or ProPara's grids")
    doc, count = with_steps(doc, max_steps)
    if count > max_steps:
        raise OverLimit(
            f"{name}: {count:,} steps is over the limit of {max_steps:,}; "
            "split the process or raise the limit (max_steps, --max-steps)"
        )
    given = code_of(lang or doc.lang or "")
    sample = " ".join(doc.text[start:end] for start, end in step_ranges(doc)[:50])
    if (found := given or foreign_language(sample) or "en") not in ("en", "eng", "english"):
        raise InputError(
            f"{name}: the language {'is' if given else 'seems to be'} {found!r}, and track reads only "
            "English; translate it or, if it is English, say so (lang='en', --lang en)"
        )
    steps, numbers = steps_only(doc)
    for number, step in enumerate(steps.sentences, 1):
        if (words := step.last - step.first + 1) > LONGEST_STEP:
            raise OverLimit(
                f"{name}: step {number} has {words:,} words, over the limit of {LONGEST_STEP}; "
                "end its sentences with full stops"
            )
    if names is None and (doc.states or not doc.mentions):
        names = [doc.entities[n].name for n in rows_of(doc) or range(len(doc.entities))] or None
    return Process(replace(doc, lang="en"), steps, numbers, tokens_of(steps), names)


def track(
    text: str | Document,
    entities: Entities = None,
    *,
    method: Method = "neural",
    reasons: bool = False,
    lang: str | None = None,
) -> Document:
    """`Tracker.track` with the shipped model, which is loaded when it is first needed and then kept."""
    return _shipped().track(text, entities, method=method, reasons=reasons, lang=lang)


@cache
def _shipped() -> Tracker:
    return Tracker()


def _warn(doc: Document, problem: str) -> None:
    warnings.warn(f"{doc.id or 'the text'}: {problem}", EntityWarning, stacklevel=2)


def _batches(jobs: Iterator[Process | Document]) -> Iterator[list[Process | Document]]:
    return batches(
        jobs,
        lambda job: len(job.doc.text) if isinstance(job, Process) else 0,
        _BATCH_DOCUMENTS,
        _BATCH_CHARACTERS,
    )
