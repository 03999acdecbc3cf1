"""From documents to a file or a stream."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import IO

from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats.lines import id_from
from anaphora.formats.names import (
    CUTL_RECIPES,
    CUTL_ROWS,
    WRITABLE,
    format_of,
    named,
    suffix_of,
    takes_folder,
)
from anaphora.formats.streams import staged, text_of_file, text_writer

_WRITERS = {
    "cutl": "cutl_writer",
    "propara-tsv": "propara_tsv",
    "json": "json_writer",
    "conllu": "conllu_writer",
}
_SURROGATE = re.compile("[\ud800-\udfff]")
_UNFIT_FOR_A_NAME = re.compile(r'[\x00-\x1f\\:*?"<>|\ud800-\udfff]|^\.')


def write(
    docs: Document | Iterable[Document], target: str | PathLike[str] | IO[str], format: str | None = None
) -> dict[str, int]:
    """Write documents to a path or a text stream, and count what the format can't hold.

    Without `format` a path's extension decides, and a stream gets JSON. A file appears whole or not at
    all, gzipped if its name ends in `.gz`. brat takes a folder, or one document's `.ann` path. CUTL
    takes a file, or a folder, which it lays out as the corpus is.
    """
    docs = [docs] if isinstance(docs, Document) else docs
    format = None if format is None else named(format, writing=True)
    lost: Counter[str] = Counter()
    if isinstance(target, str | PathLike):
        try:
            _to_path(docs, Path(target), format or format_of(target), lost)
        except OSError as error:
            if not error.filename:
                raise
            raise InputError(f"{target}: can't be written ({error.strerror}); give another path") from error
    elif format == "brat":
        raise InputError("brat is a pair of files for each document; give a folder to write to (-o)")
    else:
        _to_stream(docs, target, format or "json", lost)
    return {what: count for what, count in sorted(lost.items()) if count}


def _to_path(docs: Iterable[Document], path: Path, format: str | None, lost: Counter[str]) -> None:
    if format is None:
        raise InputError(f"{path}: the extension names no format to write; give one of {', '.join(WRITABLE)}")
    if format == "brat":
        _to_pairs(docs, path, lost)
        return
    if format == "cutl" and takes_folder(format, path):
        _to_recipes(docs, path, lost)
        return
    with staged(path) as scratch, text_writer(scratch, zipped=path.suffix.lower() == ".gz") as stream:
        _to_stream(docs, stream, format, lost)


def _to_stream(docs: Iterable[Document], stream: IO[str], format: str, lost: Counter[str]) -> None:
    def flushed() -> Iterator[Document]:
        for doc in docs:
            yield doc
            stream.flush()

    for piece in import_module(f"anaphora.formats.{_WRITERS.get(format, format)}").dump(flushed(), lost):
        stream.write(_encodable(piece, lost))


def _encodable(text: str, lost: Counter[str]) -> str:
    if text.isascii():
        return text
    text, count = _SURROGATE.subn("\ufffd", text)
    lost["lone surrogates"] += count
    return text


def _to_pairs(docs: Iterable[Document], target: Path, lost: Counter[str]) -> None:
    from anaphora.formats import brat

    single = suffix_of(target) == ".ann"
    ending = ".gz" if single and target.suffix.lower() == ".gz" else ""
    taken: set[str] = set()
    with ExitStack() as stack:
        for doc in docs:
            parts = [_UNFIT_FOR_A_NAME.sub("_", part)[:60] or "_" for part in doc.id.split("/")]
            stem = target.with_name(id_from(target.name)) if single else target.joinpath(*parts)
            if str(stem).casefold() in taken:
                remedy = "write to a folder" if single else "give each its own id"
                raise InputError(f"{stem}.ann: two documents would go to this file; {remedy}")
            taken.add(str(stem).casefold())
            stem.parent.mkdir(parents=True, exist_ok=True)
            for suffix, content in ((".txt", doc.text), (".ann", brat.standoff(doc, lost))):
                path = Path(f"{stem}{suffix}{ending}")
                # The caller didn't name the text file, and it may be the original.
                if suffix == ".txt" and path.exists():
                    if text_of_file(path) != _encodable(content, lost):
                        raise InputError(f"{path}: this holds another text; remove it or write elsewhere")
                    continue
                with text_writer(stack.enter_context(staged(path)), zipped=bool(ending)) as stream:
                    stream.write(_encodable(content, lost))


def _to_recipes(docs: Iterable[Document], folder: Path, lost: Counter[str]) -> None:
    from anaphora.formats import cutl, cutl_recipe, cutl_writer

    tokens = folder / CUTL_RECIPES
    # The recipes that are there already still need their tokens.
    recipes = cutl.recipes_in(text_of_file(tokens), str(tokens)) if tokens.exists() else {}
    taken: set[str] = set()
    with ExitStack() as stack:

        def put(path: Path, content: str) -> None:
            path.parent.mkdir(parents=True, exist_ok=True)
            with text_writer(stack.enter_context(staged(path)), zipped=False) as stream:
                stream.write(_encodable(content, lost))

        for doc in docs:
            name = cutl_recipe.key_name(doc.id)
            path = folder / CUTL_ROWS / f"{name}.gold.csv"
            if name.casefold() in taken:
                raise InputError(f"{path}: two documents would go to this file; give each its own id")
            taken.add(name.casefold())
            recipes[name], rows = cutl_writer.recipe_and_rows(doc, lost)
            put(path, f"# {name}\n{rows}")
        put(tokens, "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in recipes.values()))
