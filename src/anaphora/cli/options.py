"""The arguments and options that commands share, as annotations: `inputs: options.Inputs = None`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from anaphora.errors import InputError
from anaphora.formats.names import READABLE, named


def _readable(format: str | None) -> str | None:
    try:
        return None if format is None else named(format)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None


def probability(value: float | None) -> float | None:
    if value is not None and not 0 <= value <= 1:
        raise typer.BadParameter("give a number from 0 to 1")
    return value


def _file_or_standard(path: Path | None) -> Path | None:
    return None if path == Path("-") else path


Inputs = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PATH", show_default=False, help="Files or folders; - or nothing for standard input."
    ),
]
From = Annotated[
    str | None,
    typer.Option(
        "--from", metavar="FORMAT", callback=_readable, help=f"{', '.join(READABLE)}; else by extension."
    ),
]
To = Annotated[
    str | None, typer.Option("--to", metavar="FORMAT", help="The output's format, else by -o's extension.")
]
TextOrJson = Annotated[
    str | None, typer.Option("--to", metavar="FORMAT", help="text or json; else by -o's extension.")
]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="PATH",
        callback=_file_or_standard,
        help="Write here, not to standard output.",
    ),
]
Lang = Annotated[
    str | None, typer.Option("--lang", metavar="CODE", help="en, es or ca; else it is detected.")
]
Model = Annotated[
    str | None,
    typer.Option("--model", metavar="NAME_OR_FOLDER", help="A model's folder; for coreference also 'large'."),
]
Threads = Annotated[
    int | None, typer.Option("--threads", metavar="N", min=1, help="CPU threads, else one for each core.")
]
Device = Annotated[Literal["cpu", "cuda"], typer.Option("--device", help="Where the model runs.")]
MaxCharacters = Annotated[
    int, typer.Option("--max-characters", metavar="N", min=1, help="Refuse a longer document.")
]
MaxSteps = Annotated[
    int, typer.Option("--max-steps", metavar="N", min=1, help="Refuse a procedure that has more.")
]
Column = Annotated[
    str | None,
    typer.Option("--column", metavar="NAME", help="The column or JSON field with the text; else text."),
]
IdColumn = Annotated[
    str | None,
    typer.Option("--id-column", metavar="NAME", help="The one with the id; else id, or the row's number."),
]
Hints = Annotated[
    Path | None,
    typer.Option("--hints", metavar="FILE", help="JSON with known entities, must_link and cannot_link."),
]
Threshold = Annotated[
    float | None,
    typer.Option(
        "--threshold", metavar="P", callback=probability, help="The least confidence for putting in a name."
    ),
]
Processes = Annotated[
    int | None,
    typer.Option("--processes", metavar="N", min=1, help="Work in N processes, or with --ray in N actors."),
]
Resume = Annotated[
    bool, typer.Option("--resume", help="Go on where an unfinished run with the same -o stopped.")
]
Ray = Annotated[
    str | None, typer.Option("--ray", metavar="ADDRESS", help="Work on this Ray cluster: HOST:PORT or auto.")
]
