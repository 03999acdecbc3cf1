"""From a file, a folder or a stream to documents."""

import codecs
import io
import zlib
from collections.abc import Callable, Iterator
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import IO, NamedTuple

from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats import project
from anaphora.formats.lines import Outcome, id_from, too_long
from anaphora.formats.names import (
    CUTL_RECIPES,
    CUTL_ROWS,
    JSON_FORMATS,
    STANDOFF,
    TABLES,
    named,
    recognise,
    suffix_of,
    suffixes,
)
from anaphora.formats.streams import decode, text_of_file, unzipped
from anaphora.formats.tables import Columns


class _Request(NamedTuple):
    format: str | None
    limit: int
    columns: Columns


def read(
    source: str | PathLike[str] | IO[bytes],
    format: str | None = None,
    *,
    name: str | None = None,
    column: str | None = None,
    id_column: str | None = None,
    max_characters: int = 5_000_000,
    on_error: Callable[[InputError], object] | None = None,
) -> Iterator[Document]:
    """The documents of a file, a folder or a binary stream, lazily and in order.

    The folder of an annotation project gives its finished documents, unless `format` is given.

    Without `format`, the extension and the first lines decide. `name` is what messages and ids call a
    stream. In a table or in plain JSON rows, `column` has the text and `id_column` the id, in place of
    `text` and `id`. A document of more than `max_characters` is refused. Whatever can't be read raises
    `InputError`, unless `on_error` is given: then that gets the error, and reading goes on with the next
    row, document or file.
    """
    request = _Request(None if format is None else named(format), max_characters, Columns(column, id_column))
    if isinstance(source, str | PathLike):
        outcomes = _path(Path(source), request)
    else:
        own = getattr(source, "name", None)
        name = name or (own.strip("<>") if isinstance(own, str) else "stream")
        outcomes = _guarded(_stream(source, name, id_from(name), request), name)
    return _documents(outcomes, on_error)


def _documents(
    outcomes: Iterator[Outcome], on_error: Callable[[InputError], object] | None
) -> Iterator[Document]:
    for outcome in outcomes:
        if isinstance(outcome, Document):
            yield outcome
        elif on_error is None:
            raise outcome
        else:
            on_error(outcome)


def _guarded(outcomes: Iterator[Outcome], name: str) -> Iterator[Outcome]:
    """One input's outcomes, the last of which is whatever stopped it."""
    try:
        yield from outcomes
    except InputError as error:
        yield error
    except FileNotFoundError as error:
        yield InputError(f"{error.filename}: no such file or folder; check the path")
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None)
        yield InputError(
            f"{name}: can't be read ({cause}); check the path and its permissions"
            if cause
            else f"{name}: the gzip data is damaged or cut short; copy or compress it again"
        )


def _path(path: Path, request: _Request) -> Iterator[Outcome]:
    def outcomes() -> Iterator[Outcome]:
        if not path.is_dir():
            yield from _file(path, id_from(path.name), request)
            return
        if request.format is None and project.is_project(path):
            yield from project.scan(path)
            return
        own = request._replace(format="cutl") if request.format is None and is_cutl(path) else request
        for file in _files(path, own.format, own.columns.text):
            id = file.relative_to(path).with_name(id_from(file.name)).as_posix()
            yield from _guarded(_file(file, id, own), str(file))

    return _guarded(outcomes(), str(path))


def is_cutl(folder: Path) -> bool:
    """Whether the folder is laid out as the CUTL corpus is."""
    return (folder / CUTL_RECIPES).is_file() and (folder / CUTL_ROWS).is_dir()


def files_of(path: Path, format: str | None, column: str | None) -> list[Path]:
    """Every file that reading this path would open."""
    if format is None and project.is_project(path):
        return [path / project.FILE]
    if format in (None, "cutl") and is_cutl(path):
        return [*_files(path, "cutl", None), path / CUTL_RECIPES]
    files = _files(path, format, column) if path.is_dir() else [path]
    standoff = [file for file in files if format in STANDOFF or suffix_of(file) == ".ann"]
    return files + [beside(file, end) for file in standoff for end in (".ann", ".txt")]


def beside_project(folder: Path) -> list[Path]:
    """The files that reading a project's folder would open if it held no project."""
    return [file for file in _files(folder, None, None) if suffix_of(file) in suffixes(None)]


def _files(folder: Path, format: str | None, column: str | None) -> list[Path]:
    files = sorted(
        file
        for file in folder.rglob("*")
        if not any(part.startswith(".") for part in file.relative_to(folder).parts) and not file.is_dir()
    )
    if not files:
        raise InputError(f"{folder}: the folder has no files; check the path")
    if format is not None:
        wanted = suffixes(format)
    elif column is not None:
        wanted = {suffix for name in (*TABLES, "jsonl") for suffix in suffixes(name)}
    else:
        # A table among texts is more likely their index than one of them.
        wanted = suffixes(None) - suffixes("csv") - suffixes("parquet")
    for choice in (wanted, suffixes(format)):
        if fitting := [file for file in files if suffix_of(file) in choice]:
            files = fitting
            break
    if format == "risec":
        # Its training folder has a stray copy of a dev file's annotations, without the text.
        files = [file for file in files if beside(file, ".txt").exists()] or files
    texts_of_brat = {beside(file, ".txt") for file in files if suffix_of(file) == ".ann"}
    return [file for file in files if file not in texts_of_brat]


def beside(path: Path, suffix: str) -> Path:
    """The other file of a brat pair."""
    plain = path.with_name(id_from(path.name) + suffix)
    zipped = plain.with_name(plain.name + ".gz")
    return zipped if zipped.exists() and not plain.exists() else plain


def _file(path: Path, id: str, request: _Request) -> Iterator[Outcome]:
    if request.format in STANDOFF or (request.format is None and suffix_of(path) == ".ann"):
        standoff, written = (
            path if suffix_of(path) == end else beside(path, end) for end in (".ann", ".txt")
        )
        annotations = text_of_file(standoff)
        with written.open("rb") as stream:
            text = _text(unzipped(stream)[1], str(written), request.limit)
        reader = import_module(f"anaphora.formats.{(request.format or 'brat').replace('-', '_')}")
        yield reader.parse(annotations, str(standoff), text, id)
    else:
        with path.open("rb") as stream:
            yield from _stream(stream, str(path), id, request)


def _stream(stream: IO[bytes], name: str, id: str, request: _Request) -> Iterator[Outcome]:
    outcome = None
    for outcome in _outcomes(stream, name, id, request):
        if isinstance(outcome, Document) and len(outcome.text) > request.limit:
            yield too_long(f"{name}, document {outcome.id}", request.limit)
        else:
            yield outcome
    if outcome is None:
        raise InputError(f"{name}: the input is empty or has no documents; check the path and the format")


def _outcomes(stream: IO[bytes], name: str, id: str, request: _Request) -> Iterator[Outcome]:
    format, limit, columns = request
    if (format or recognise(name, "")) == "parquet":
        from anaphora.formats import parquet

        return parquet.scan(stream, name, columns, limit)
    opening, content = unzipped(stream)
    encoding = "utf-16" if opening[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
    first_lines = opening.decode(encoding, "ignore")
    found = format or recognise(name, first_lines)
    if format is None and columns.text is not None and found in ("text", "gap"):
        found = "jsonl" if first_lines.lstrip().startswith("{") else "tsv" if found == "gap" else "csv"
    # Past a table's first line, such a byte spoils only its row.
    if "\0" in (first_lines.partition("\n")[0] if found in TABLES else first_lines):
        raise InputError(
            f"{name}: this is a binary file, or text in an unknown encoding; save it as UTF-8 text"
        )
    if found == "text":
        return iter([Document(_text(content, name, limit), id=id)])
    if found == "markdown":
        from anaphora.formats import markdown

        return iter([markdown.document(_text(content, name, limit), id)])
    if found in TABLES:
        from anaphora.formats import delimited

        return delimited.scan(content, encoding == "utf-16", name, found, columns, limit)
    if found in (*JSON_FORMATS, "reciperef"):
        from anaphora.formats import json_lines

        lines = io.TextIOWrapper(content, encoding, "surrogateescape")
        return json_lines.scan(lines, name, format, limit, columns)
    if found in STANDOFF:
        raise InputError(f"{name}: {found} is a pair of files, so it can't come from a stream; give the path")
    scan: Callable[[str, str], Iterator[Outcome]] = import_module(
        f"anaphora.formats.{found.replace('-', '_')}"
    ).scan
    return scan(_filled(decode(content.read(), name), name), name)


def _text(content: IO[bytes], name: str, limit: int) -> str:
    # No character takes more than four bytes, and neither does a byte-order mark.
    most = 4 * (limit + 1)
    data = bytearray()
    while len(data) <= most and (block := content.read(1 << 20)):
        data += block
    if len(data) > most or len(text := decode(bytes(data), name)) > limit:
        raise too_long(name, limit)
    return _filled(text, name)


def _filled(text: str, name: str) -> str:
    if not text or text.isspace():
        raise InputError(f"{name}: the input is empty; give some text")
    return text
