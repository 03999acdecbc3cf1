"""`anaphora convert`."""

import sys
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from anaphora import formats
from anaphora.cli import files, options
from anaphora.cli.messages import Failures, progress
from anaphora.errors import InputError
from anaphora.formats.names import named, takes_folder

_TARGETS = ", ".join(formats.WRITABLE)


def convert(
    inputs: options.Inputs = None,
    from_: options.From = None,
    to: Annotated[
        str | None, typer.Option("--to", metavar="FORMAT", help=f"{_TARGETS}; else by -o's extension.")
    ] = None,
    output: options.Output = None,
    column: options.Column = None,
    id_column: options.IdColumn = None,
    max_characters: options.MaxCharacters = 5_000_000,
) -> None:
    """Write documents in another format, and count what it can't hold."""
    inputs = inputs or [files.STANDARD]
    target = target_format(to, output)
    files.check_output(output, folder=takes_folder(target, output))
    files.protect_inputs(output, inputs)
    failures = Failures()
    docs = files.read_inputs(
        inputs, from_, max_characters=max_characters, on_error=failures, column=column, id_column=id_column
    )
    # If nothing can be read, an existing output stays as it is.
    if (first := next(docs, None)) is not None:
        lost = formats.write(progress(chain([first], docs), "converting"), output or sys.stdout, target)
        files.report_losses(lost, target)
    failures.exit_if_any()


def target_format(to: str | None, output: Path | None) -> str:
    try:
        target = named(to, writing=True) if to is not None else output and formats.format_of(output)
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint="'--to'") from None
    if not target:
        raise typer.BadParameter(f"give one of {_TARGETS}", param_hint="'--to'")
    if target == "brat" and output is None:
        raise typer.BadParameter("brat is a pair of files; give -o a folder", param_hint="'--to'")
    return target
