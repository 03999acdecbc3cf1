"""The path that resolve, rewrite and chunk share: from the inputs to one line of JSON for each, in order."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import typer

from anaphora.cli import files
from anaphora.cli.bar import with_bar
from anaphora.cli.journal import Journal, digest, journal_for
from anaphora.cli.messages import Failures, say
from anaphora.cli.work import Job, Outcome, Worker
from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats.reading import files_of

# Cut before any work is shared out, so that neither processes nor a resume can change what the model sees.
_DOCUMENTS, _CHARACTERS = 64, 50_000
_DOING = {"resolve": "resolving", "rewrite": "rewriting", "chunk": "chunking", "trace": "tracing"}
_DOING |= {"relate": "grading", "track": "tracking"}
_OPTIONS = {"entities": "entity", "style": "brackets"}


@dataclass(frozen=True)
class Corpus:
    inputs: list[str]
    format: str | None
    column: str | None
    id_column: str | None

    def read(self, max_characters: int, on_error: Callable[[InputError], object]) -> Iterator[Document]:
        return files.read_inputs(
            self.inputs,
            self.format,
            column=self.column,
            id_column=self.id_column,
            max_characters=max_characters,
            on_error=on_error,
        )

    def can_be_reread(self) -> bool:
        paths = [Path(source) for source in self.inputs]
        piped = any(path.exists() and not (path.is_file() or path.is_dir()) for path in paths)
        return files.STANDARD not in self.inputs and "/dev/stdin" not in self.inputs and not piped


@dataclass(frozen=True)
class Means:
    """How the work is done, which never changes its results."""

    threads: int | None
    processes: int | None
    ray: str | None
    resume: bool


def run(
    job: Job,
    corpus: Corpus,
    means: Means,
    output: Path | None,
    send: Callable[[Iterator[str]], None],
    check: Callable[[Document], None] | None = None,
) -> None:
    """Give `send` the results. A document that fails, or that `check` refuses, is reported and left out."""
    files.protect_inputs(output, corpus.inputs)
    resumable = output is not None and _is_ordinary(output) and corpus.can_be_reread()
    if means.resume and not resumable:
        raise typer.BadParameter("it needs -o FILE, and files or folders as input", param_hint="'--resume'")
    if means.ray is not None:
        from anaphora.integrations import ray_data

        ray_data.check(means.ray)
    failures = Failures()
    docs = _passing(corpus.read(job.max_characters, failures), check, failures)
    # Input that can't be read is refused without a wait for the model, and no output is touched.
    if (first := next(docs, None)) is None:
        raise typer.Exit(1)
    with ExitStack() as stack:
        journal = None
        if output is not None and resumable:
            journal = stack.enter_context(journal_for(output, _identity(job, corpus), resume=means.resume))
        kept = journal.batches if journal else 0
        batches = islice(_batches(chain([first], docs)), kept, None)
        done: Iterable[list[Outcome]] = stack.enter_context(closing(_worked(batches, job, means)))
        if journal:
            done = chain(journal, _recorded(done, journal))
        reread = (lambda: corpus.read(job.max_characters, id)) if corpus.can_be_reread() else None
        done = _reported(
            stack.enter_context(closing(with_bar(done, _DOING[job.task], reread, kept))), failures
        )
        if journal:
            # The output is made only when all is done, so that a kill leaves no part of it.
            for _ in done:
                pass
            done = journal
        results = (outcome.result for batch in done for outcome in batch if outcome.result is not None)
        if (line := next(results, None)) is not None:
            send(chain([line], results))
    failures.exit_if_any()


def _is_ordinary(output: Path) -> bool:
    special = output.exists() and not (output.is_file() or output.is_dir())
    return output.parent.is_dir() and not special and not str(output).startswith("/dev/std")


def _passing(
    docs: Iterable[Document], check: Callable[[Document], None] | None, failures: Failures
) -> Iterator[Document]:
    for doc in docs:
        try:
            if check:
                check(doc)
        except InputError as error:
            failures(error)
        else:
            yield doc


def _batches(docs: Iterable[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for doc in docs:
        batch.append(doc)
        size += len(doc.text)
        if size >= _CHARACTERS or len(batch) == _DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _worked(
    batches: Iterable[list[Document]], job: Job, means: Means
) -> Generator[list[Outcome], None, None]:
    if means.ray is not None:
        from anaphora.cli.cluster import on_cluster

        yield from on_cluster(batches, job, means.ray, means.processes, means.threads)
    elif means.processes and means.processes > 1:
        from anaphora.cli.processes import in_processes

        yield from in_processes(batches, job, means.processes, means.threads)
    else:
        yield from map(Worker(job, means.threads), batches)


def _recorded(batches: Iterable[list[Outcome]], journal: Journal) -> Iterator[list[Outcome]]:
    for batch in batches:
        journal.add(batch)
        yield batch


def _reported(batches: Iterable[list[Outcome]], failures: Failures) -> Iterator[list[Outcome]]:
    for batch in batches:
        for outcome in batch:
            for warning in outcome.warnings:
                say(f"warning: {warning}")
            if outcome.error is not None:
                failures(InputError(outcome.error))
        yield batch


def _identity(job: Job, corpus: Corpus) -> dict[str, str]:
    from importlib.metadata import version

    from anaphora.runtime.heads import model_folder

    model = model_folder(job.model, job.task if job.task in ("trace", "track") else "coref")
    folders = [model, model_folder(job.relate_model, "relate")] if job.task == "relate" else [model]
    parts = [path for folder in folders for kind in ("*.onnx", "*.json") for path in folder.glob(kind)]
    options = {
        **job.keywords,
        "hints": job.hints,
        "device": job.device,
        "max_characters": job.max_characters,
        "from": corpus.format,
        "column": corpus.column,
        "id_column": corpus.id_column,
    }
    identity = {
        "the command": job.task,
        "anaphora's version": digest([version("anaphora"), _DOCUMENTS, _CHARACTERS]),
        # Its configuration has the encoder's hash.
        "the model": digest(None, sorted(parts)),
        **{
            f"--{(name if job.task == 'track' else _OPTIONS.get(name, name)).replace('_', '-')}": digest(
                value
            )
            for name, value in options.items()
        },
        "the list of inputs": digest([str(Path(source)) for source in corpus.inputs]),
    }
    for path in map(Path, corpus.inputs):
        own = []
        with suppress(InputError, OSError):
            own = files_of(path, corpus.format, corpus.column)
        identity[f"the input {path}"] = digest([str(file) for file in own], own)
    return identity
