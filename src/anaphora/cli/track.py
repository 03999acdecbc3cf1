"""`anaphora track`."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

import typer

from anaphora.cli import batch, files, options, trace_output, views
from anaphora.cli.work import Job
from anaphora.errors import InputError
from anaphora.formats.names import suffix_of
from anaphora.procedure.track.names import names_of

TARGETS = ("text", "csv", "html", "json", "propara", "propara-tsv", "svg", "dot", "mermaid")
_SUFFIXES = {
    **{"": "text", ".txt": "text", ".csv": "csv", ".tsv": "propara-tsv", ".html": "html", ".htm": "html"},
    **{".json": "json", ".jsonl": "json", ".ndjson": "json"},
    **{".svg": "svg", ".dot": "dot", ".gv": "dot", ".mmd": "mermaid", ".mermaid": "mermaid"},
}
_ALIASES = {"txt": "text", "table": "text", "jsonl": "json", "tsv": "propara-tsv"}
_WIDEST = 160


def track(
    inputs: options.Inputs = None,
    entities: Annotated[
        list[str] | None,
        typer.Option(
            "--entities",
            metavar="NAMES",
            help='What to track: "water,sugar;glucose", with ; between aliases. Else they are found.',
        ),
    ] = None,
    method: Annotated[
        Literal["neural", "symbolic"],
        typer.Option("--method", help="The trained network, or PROPOLIS's rules over the semantic parse."),
    ] = "neural",
    reasons: Annotated[
        bool,
        typer.Option("--reasons", help="Show the frame and rule, or the probability, behind each change."),
    ] = False,
    from_: options.From = None,
    to: Annotated[
        str | None,
        typer.Option("--to", metavar="FORMAT", help=f"{', '.join(TARGETS)}; else by -o's extension."),
    ] = None,
    output: options.Output = None,
    lang: Annotated[
        str | None, typer.Option("--lang", metavar="CODE", help="en skips the check that it is English.")
    ] = None,
    column: options.Column = None,
    id_column: options.IdColumn = None,
    processes: options.Processes = None,
    resume: options.Resume = False,
    ray: options.Ray = None,
    model: options.Model = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
    max_steps: options.MaxSteps = 1000,
    max_characters: options.MaxCharacters = 5_000_000,
) -> None:
    """Tell what exists where after each step of a process, and what is created, moved and destroyed."""
    target = _target_of(to, output)
    try:
        names = None if entities is None else names_of(",".join(entities))
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint="'--entities'") from None
    files.check_output(output, folder=trace_output.fills_folder(target, output))
    keywords = {"entities": names, "method": method, "reasons": reasons, "lang": lang, "max_steps": max_steps}
    batch.run(
        Job("track", keywords, None, model, device, max_characters),
        batch.Corpus(inputs or [files.STANDARD], from_, column, id_column),
        batch.Means(threads, processes, ray, resume),
        output,
        lambda lines: _send(lines, target, output),
    )


def _target_of(to: str | None, output: Path | None) -> str:
    remedy = f"give --to one of {', '.join(TARGETS)}"
    if to is None:
        if (target := _SUFFIXES.get(suffix_of(output or ""))) is None:
            raise typer.BadParameter(f"its extension names no format; {remedy}", param_hint="'-o'")
    elif (target := _ALIASES.get(to.lower(), to.lower())) not in TARGETS:
        raise typer.BadParameter(f"can't write {to!r}; {remedy}", param_hint="'--to'")
    return target


def _send(lines: Iterable[str], target: str, output: Path | None) -> None:
    if target not in ("text", "csv", "html"):
        trace_output.send(lines, target, output)
        return
    from anaphora.render import states

    docs = trace_output.documents(lines)
    with files.text_output(output) as stream:
        if target == "text":
            width = min(shutil.get_terminal_size().columns, _WIDEST) if stream.isatty() else None
            for number, doc in enumerate(docs):
                shown = states.terminal_text(doc, colour=views.takes_colour(stream), width=width)
                print("\n\n" * bool(number) + shown, end="", file=stream, flush=True)
        else:
            stream.writelines(states.csv_lines(docs) if target == "csv" else [states.page(docs)])
