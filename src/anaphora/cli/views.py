"""Choosing between a view for a person and a file format, and sending documents there."""

import json
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Literal

import typer

from anaphora import formats
from anaphora.cli.files import report_losses, text_output
from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats.names import named, suffix_of, suffixes

TARGETS = ("text", "html", *formats.WRITABLE)
View = Literal["chains", "grades"]

_VIEWS = {"": "text", ".txt": "text", ".html": "html", ".htm": "html"}
_WIDEST = 110


def target_of(to: str | None, output: Path | None) -> str:
    """Which of `TARGETS` the options ask for. Anything else is bad usage."""
    remedy = f"give --to one of {', '.join(TARGETS)}"
    if to is None:
        target = "text" if output is None else formats.format_of(output) or _VIEWS.get(suffix_of(output))
        if target is None:
            raise typer.BadParameter(f"its extension names no format; {remedy}", param_hint="'-o'")
        return target
    try:
        target = to.lower() if to.lower() in TARGETS else named(to, writing=True)
    except InputError:
        raise typer.BadParameter(f"can't write {to!r}; {remedy}", param_hint="'--to'") from None
    if target == "brat" and output is None:
        raise typer.BadParameter("brat is a pair of files; give -o a folder", param_hint="'--to'")
    return target


def wants_json(to: str | None, output: Path | None) -> bool:
    """For a command that writes text or JSON. Anything else is bad usage."""
    if to is not None:
        if to.lower() not in ("text", "txt", "json", "jsonl"):
            raise typer.BadParameter(f"can't write {to!r}; give text or json", param_hint="'--to'")
        return to.lower().startswith("json")
    suffix = "" if output is None else suffix_of(output)
    if suffix not in suffixes("json") | suffixes("text") | suffixes("markdown"):
        raise typer.BadParameter(
            f"can't write {suffix}; use .txt, .md or .jsonl, or give --to", param_hint="'-o'"
        )
    return suffix in suffixes("json")


def send_json(lines: Iterable[str], output: Path | None) -> None:
    with text_output(output) as stream:
        for line in lines:
            print(line, file=stream, flush=True)


def send(lines: Iterable[str], target: str, output: Path | None, view: View = "chains") -> None:
    """Write documents, each a line of our JSON, to `output`, or to standard output as they come."""
    if target == "json":
        send_json(lines, output)
        return
    from anaphora.formats.json_reader import from_row

    show((from_row(json.loads(line), "") for line in lines), target, output, view)


def show(docs: Iterable[Document], target: str, output: Path | None, view: View = "chains") -> None:
    """The same for documents. `view` is what a person is shown of them."""
    if target in formats.WRITABLE:
        report_losses(formats.write(docs, output or sys.stdout, target), target)
        return
    if view == "grades":
        from anaphora.render.grades import page, terminal_text
    else:
        from anaphora.render import html_page as page
        from anaphora.render import terminal_text

    with text_output(output) as stream:
        if target == "html":
            stream.write(page(docs))
            return
        width = min(shutil.get_terminal_size().columns, _WIDEST) if stream.isatty() else None
        for number, doc in enumerate(docs):
            text = terminal_text(doc, colour=takes_colour(stream), width=width)
            print(f"\n\n{text}" if number else text, end="", file=stream, flush=True)


def takes_colour(stream: IO[str]) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR") and stream is sys.stdout:
        return True
    return stream.isatty() and os.environ.get("TERM") != "dumb"
