"""`anaphora baseline`: the two systems that the Scalar Anaphora paper tries, to set beside `relate`."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

import typer

from anaphora import formats
from anaphora.cli import files, options, views
from anaphora.cli import language_model_options as llm_options
from anaphora.cli.messages import Failures, progress, say
from anaphora.cli.train_options import require_extra
from anaphora.document import Document
from anaphora.errors import InputError, ModelError

baseline = typer.Typer(
    help="Grade given pairs with T5 or a prompted language model.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
Marked = Annotated[
    bool, typer.Option("--marked", help="Grade the two phrases in square brackets; else each link.")
]


@baseline.command()
def t5(
    model: Annotated[Path, typer.Option(metavar="FOLDER", help="What `train relate-t5` wrote.")],
    inputs: options.Inputs = None,
    marked: Marked = False,
    from_: options.From = None,
    to: options.To = None,
    output: options.Output = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
    max_characters: options.MaxCharacters = 5_000_000,
) -> None:
    """Grade pairs with a fine-tuned T5."""
    target, failures = _target(to, output, inputs or [files.STANDARD]), Failures()
    require_extra()
    from anaphora.runtime.graph import thread_count
    from anaphora.training.t5 import graded

    docs = _pairs(inputs, from_, marked, max_characters, failures)
    _send(graded(docs, model, threads=thread_count(threads), device=device), target, output)
    failures.exit_if_any()


@baseline.command()
def prompt(
    inputs: options.Inputs = None,
    llm: llm_options.Name = None,
    llm_url: llm_options.Url = None,
    llm_timeout: llm_options.Timeout = None,
    instructions: Annotated[
        Literal["flat", "hierarchical"], typer.Option(help="Five definitions, or steps to go through.")
    ] = "hierarchical",
    shots: Annotated[
        Literal["zero", "random", "in-domain", "chain-of-thought"] | None,
        typer.Option(help="The examples; else chain-of-thought with --examples, and random without."),
    ] = None,
    examples: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Documents with graded links, to draw examples from.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="Seeds the draw of examples.")] = 0,
    marked: Marked = False,
    from_: options.From = None,
    to: options.To = None,
    output: options.Output = None,
    max_characters: options.MaxCharacters = 5_000_000,
) -> None:
    """Grade pairs by asking a language model, once for each."""
    model = llm_options.language_model(llm, llm_url, llm_timeout)
    if model is None:
        raise typer.BadParameter("name the language model to ask", param_hint="'--llm'")
    shots = shots or ("chain-of-thought" if examples else "random")
    if (shots in ("in-domain", "chain-of-thought")) != bool(examples):
        need = "takes none" if examples else "draws from documents with graded links; give some"
        raise typer.BadParameter(f"--shots {shots} {need}", param_hint="'--examples'")
    sources = [*(inputs or [files.STANDARD]), *([str(examples)] if examples else [])]
    target, failures = _target(to, output, sources), Failures()
    from anaphora.scalar.baselines.prompted import graded
    from anaphora.scalar.baselines.prompts import examples_for

    shown = examples_for(shots, formats.read(examples) if examples else (), seed)

    def answered() -> Iterator[Document]:
        asked = given = 0
        for doc in _pairs(inputs, from_, marked, max_characters, failures):
            try:
                done = graded(doc, model, instructions, shown, reasoned=shots == "chain-of-thought")
            except ModelError as error:
                # Answers cost time or money, so those so far are still written.
                failures(ModelError(f"{error} (stopped at the document {doc.id!r})"))
                break
            asked, given = asked + len(doc.links), given + len(done.links)
            yield done
        if given < asked:
            say(f"warning: {asked - given:,} of {asked:,} answers named no grade; their links are left out")

    _send(answered(), target, output)
    failures.exit_if_any()


def _target(to: str | None, output: Path | None, inputs: list[str]) -> str:
    target = views.target_of(to, output)
    files.check_output(output, folder=target == "brat")
    files.protect_inputs(output, inputs)
    return target


def _pairs(
    inputs: list[str] | None, format: str | None, marked: bool, max_characters: int, failures: Failures
) -> Iterator[Document]:
    from anaphora.scalar.marked import with_marked_pair

    sources = inputs or [files.STANDARD]
    for doc in files.read_inputs(sources, format, max_characters=max_characters, on_error=failures):
        try:
            if marked:
                doc = with_marked_pair(doc)
            elif not doc.mentions:
                raise InputError(
                    f"{doc.id}: no pairs to grade; give --marked, or the JSON that `anaphora relate` writes"
                )
        except InputError as error:
            failures(error)
        else:
            yield doc


def _send(docs: Iterable[Document], target: str, output: Path | None) -> None:
    docs = progress(docs, "grading")
    # If nothing can be graded, an existing output stays as it is.
    if (first := next(docs, None)) is not None:
        views.show(chain([first], docs), target, output, "grades")
