"""Where `anaphora trace` sends its graphs: to a view, a picture or a file format."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

import typer

from anaphora import formats
from anaphora.cli import views
from anaphora.cli.files import text_output
from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats.names import suffix_of

TARGETS = ("json", "text", "svg", "dot", "mermaid", "html", "cutl")

_PICTURES = {"svg": ".svg", "dot": ".dot", "mermaid": ".mmd"}
_SUFFIXES = {
    **{suffix: target for target, suffix in _PICTURES.items()},
    **{"": "view", ".txt": "text", ".md": "text", ".html": "html", ".htm": "html", ".csv": "cutl"},
    **{".gv": "dot", ".mermaid": "mermaid"},
}
_WIDEST = 110


def target_of(to: str | None, output: Path | None) -> str:
    """One of `TARGETS`, another writable format, or "view" for the terminal's. Anything else is bad usage."""
    remedy = f"give --to one of {', '.join(TARGETS)}"
    if to is None:
        target = "view" if output is None else _SUFFIXES.get(suffix_of(output)) or formats.format_of(output)
        if target is None:
            raise typer.BadParameter(f"its extension names no format; {remedy}", param_hint="'-o'")
        return target
    target = {"txt": "text", "jsonl": "json"}.get(to.lower(), to.lower())
    if target not in (*TARGETS, *formats.WRITABLE):
        raise typer.BadParameter(f"can't write {to!r}; {remedy}", param_hint="'--to'")
    return target if target in TARGETS else views.target_of(target, output)


def fills_folder(target: str, output: Path | None) -> bool:
    """Pictures go to a folder, one file each, if -o is one or is a new name with no extension."""
    if target not in _PICTURES or output is None:
        return False
    return output.is_dir() or not (output.suffix or output.exists())


def documents(lines: Iterable[str]) -> Iterator[Document]:
    from anaphora.formats.json_reader import from_row

    return (from_row(json.loads(line), "") for line in lines)


def send(lines: Iterable[str], target: str, output: Path | None) -> None:
    if target in formats.WRITABLE:
        views.send(lines, target, output)
        return
    from anaphora.render import process

    docs = documents(lines)
    if output is not None and fills_folder(target, output):
        _to_folder(docs, target, output)
        return
    with text_output(output) as stream:
        if target == "html":
            stream.write(process.page(docs))
            return
        width = min(shutil.get_terminal_size().columns, _WIDEST) if stream.isatty() else None
        if target in ("svg", "mermaid"):
            docs = _single(docs, target)
        for number, doc in enumerate(docs):
            if target == "view":
                shown = process.terminal_text(doc, colour=views.takes_colour(stream), width=width)
            else:
                shown = _drawn(doc, target, escaped=stream.isatty())
            print("\n" * bool(number) + shown.rstrip("\r\n"), file=stream, flush=True)


def _drawn(doc: Document, target: str, *, escaped: bool = False) -> str:
    from anaphora.procedure.paraphrase import written_out
    from anaphora.render import process
    from anaphora.render.layout import printable

    if target == "text":
        text = re.sub("[\ud800-\udfff]", "\ufffd", written_out(doc))
        return "\n".join(map(printable, text.splitlines())) if escaped else text
    return {"svg": process.svg, "dot": process.dot, "mermaid": process.mermaid}[target](doc)


def _single(docs: Iterator[Document], target: str) -> Iterator[Document]:
    first = next(docs)
    if next(docs, None) is not None:
        raise InputError(f"{target} holds one graph, and there are several; give -o a folder, or --to html")
    return iter([first])


def _to_folder(docs: Iterable[Document], target: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    taken: dict[str, int] = {}
    for doc in docs:
        stem = name = re.sub(r"[^\w.-]|^\.", "_", doc.id)[:60] or "_"
        while name.casefold() in taken:
            taken[stem.casefold()] += 1
            name = f"{stem}-{taken[stem.casefold()]}"
        taken[name.casefold()] = 1
        with text_output(folder / f"{name}{_PICTURES[target]}") as stream:
            stream.write(_drawn(doc, target))
