"""Where a command's input comes from and where its output goes."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from anaphora import formats
from anaphora.cli.messages import say
from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats.names import CUTL_RECIPES, CUTL_ROWS, suffix_of
from anaphora.formats.reading import beside
from anaphora.formats.streams import staged, text_writer

STANDARD = "-"


def read_inputs(
    inputs: Iterable[str],
    format: str | None,
    *,
    max_characters: int,
    on_error: Callable[[InputError], object],
    column: str | None = None,
    id_column: str | None = None,
) -> Iterator[Document]:
    """The documents of files, folders and standard input, lazily and in order."""
    read = partial(
        formats.read, column=column, id_column=id_column, max_characters=max_characters, on_error=on_error
    )
    for source in inputs:
        if source != STANDARD:
            yield from read(source, format)
            continue
        if sys.stdin.isatty():
            say(f"waiting for input; type a text, then Ctrl-{'Z' if os.name == 'nt' else 'D'} on a new line")
        yield from read(_standard_input(), format, name="stdin")


def _standard_input() -> IO[bytes]:
    # A terminal signals the end once and then waits again, so it is read in one go.
    return io.BytesIO(sys.stdin.buffer.read()) if sys.stdin.isatty() else sys.stdin.buffer


def check_output(output: Path | None, *, folder: bool = False) -> None:
    """Refuse, before any work is done, a place where no file (or no `folder`) can be made."""
    if output is None or folder:
        return
    if output.is_dir():
        raise InputError(f"{output}: this is a folder; give -o the name of a file")
    if not output.parent.is_dir():
        raise InputError(f"{output}: there is no folder {output.parent}; make it, or give -o another path")


def protect_inputs(output: Path | None, inputs: Iterable[str | Path]) -> None:
    """Refuse an output that would replace one of the inputs, under whatever name."""
    if output is None or not (output.is_file() or output.is_dir()):
        return
    for source in inputs:
        if _is_standard_input(output) if source == STANDARD else _replaces(output, Path(source)):
            raise InputError(f"{output}: the output would replace an input; give -o another path")


def _is_standard_input(output: Path) -> bool:
    with suppress(OSError):
        return os.path.samestat(os.fstat(sys.stdin.fileno()), output.stat())
    return False


def _replaces(output: Path, source: Path) -> bool:
    files = list(source.rglob("*")) if source.is_dir() else [source]
    standoff = [file for file in files if suffix_of(file) == ".ann"]
    if output.is_dir():
        # Only brat and CUTL are written to a folder, and they replace annotations, never texts.
        graphs = [file for file in files if file.name == CUTL_RECIPES or file.parent.name == CUTL_ROWS]
        replaced = any(output.resolve() in file.resolve().parents[:2] for file in graphs)
        return replaced or any(file.resolve().is_relative_to(output.resolve()) for file in standoff)
    files += [beside(file, ".txt") for file in standoff]
    return any(file.exists() and file.samefile(output) for file in files)


@contextmanager
def text_output(path: Path | None) -> Iterator[IO[str]]:
    """Standard output, or a UTF-8 file that appears only if the block ends well."""
    if path is None:
        yield sys.stdout
        return
    try:
        with staged(path) as scratch, text_writer(scratch, zipped=path.suffix.lower() == ".gz") as stream:
            yield stream
    except OSError as error:
        if not error.filename:
            raise
        raise InputError(f"{path}: can't be written ({error.strerror}); give another path") from error


def report_losses(lost: Mapping[str, int], format: str) -> None:
    """Say what a writer counted as left out."""
    if lost:
        counts = ", ".join(f"{what} ({count:,})" for what, count in lost.items())
        say(f"warning: {format} can't hold {counts}; --to json keeps everything")
