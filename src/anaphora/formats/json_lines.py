"""The formats that are one JSON object a line, and telling them apart by their keys."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from itertools import chain
from typing import Any

from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats import recipe
from anaphora.formats.lines import Outcome, id_from, malformed, quoted, too_long
from anaphora.formats.tables import Columns, from_cells

_READERS = {"json": "json_reader", "jsonl": "rows"}
_UNDECODED = re.compile("[\udc80-\udcff]")
_BLANK = re.compile(r"[\s\ufeff]*")


def _finite(literal: str) -> float | None:
    """Python and pandas write NaN for a missing value, which is no JSON: it must not reach our output."""
    return number if math.isfinite(number := float(literal)) else None


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite, strict=False)


def scan(
    lines: Iterable[str], name: str, format: str | None, limit: int, columns: Columns
) -> Iterator[Outcome]:
    """Each row's document or error. A row that has no id gets its position, from 1."""
    recipes, unrelated = 0, []
    for position, (line, row) in enumerate(_rows(lines, name), 1):
        if isinstance(row, InputError):
            yield row
        elif not isinstance(row, dict):
            yield malformed(name, line, 'this is not a JSON object; write {"id": "a", "text": "..."}')
        elif format is None and not any(columns) and recipe.is_linked_data(row):
            # Sites publish a recipe among other things, which are no errors if there is one.
            unrelated.append(line)
            for node in recipe.recipes_in(row):
                recipes += 1
                yield _recipe(node, id_from(name, recipes), name, line)
        elif _size(row) > limit:
            yield too_long(f"{name}, line {line}", limit)
        else:
            found = format or _format_of(row)
            reader = import_module(f"anaphora.formats.{_READERS.get(found, found)}")
            try:
                doc = _chosen(row, columns, position) if any(columns) else reader.from_row(row, str(position))
            except ValueError as error:
                yield malformed(name, line, str(error))
            else:
                yield doc
    if not recipes:
        yield from (malformed(name, line, recipe.NONE_FOUND) for line in unrelated)


def _recipe(node: Mapping[str, Any], id: str, name: str, line: int) -> Outcome:
    try:
        return recipe.document(node, id)
    except ValueError as error:
        return malformed(name, line, str(error))


def _chosen(row: dict[str, Any], columns: Columns, position: int) -> Document:
    text, id = columns.text or "text", columns.id or ("id" if "id" in row else None)
    for key in (text, id):
        if key is not None and key not in row:
            raise ValueError(f"the row has no {quoted(key)} among {quoted(', '.join(row))}; add it")
    return from_cells(row, text, id, position)


def _size(row: dict[str, Any]) -> int:
    return len(row["text"]) if isinstance(row.get("text"), str) else 0


def _format_of(row: dict[str, Any]) -> str:
    if "version" in row and ("mentions" in row or "entities" in row):
        return "json"
    has_chains = any(isinstance(row.get(key), list) for key in ("clusters", "predicted_clusters"))
    if "sentences" in row and (has_chains or "text" not in row):
        return "jsonlines"
    return "fastcoref" if has_chains else "jsonl"


def _rows(lines: Iterable[str], name: str) -> Iterator[tuple[int, object]]:
    lines = iter(lines)
    started = False
    for number, line in enumerate(lines, 1):
        if _BLANK.fullmatch(line):
            continue
        rows = _values(line, number, name)
        if not started and isinstance(rows[0][1], InputError):
            # This opens a pretty-printed value, unless it is just a bad row among whole ones.
            rest = list(lines)
            rows = _values("".join(chain([line], rest)), number, name)
            if isinstance(rows[0][1], InputError) and line.strip() != "[" and _has_rows(rest):
                rows = [row for n, text in enumerate([line, *rest], number) for row in _values(text, n, name)]
        started = True
        yield from rows


def _has_rows(lines: Iterable[str]) -> bool:
    return any(line.startswith("{") and line.rstrip().endswith("}") for line in lines)


def _values(text: str, line: int, name: str) -> list[tuple[int, object]]:
    """The values in a piece of text with their line numbers, up to the first error. A list is its items."""
    if not text.isascii() and (bad := _UNDECODED.search(text)):
        line += text.count("\n", 0, bad.start())
        return [(line, malformed(name, line, "this is not UTF-8, as JSON must be; save the file as UTF-8"))]
    values: list[tuple[int, object]] = []
    text = text.rstrip()
    first, start, end = line, 0, 0
    while (blank := _BLANK.match(text, end)) and blank.end() < len(text):
        line += text.count("\n", start, blank.end())
        start = blank.end()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            reason = error.msg.removesuffix(" at").removesuffix(" starting")
            cause = f"not JSON at column {error.colno} ({reason})"
            return [*values, (line, malformed(name, first + error.lineno - 1, f"{cause}; correct it"))]
        except (RecursionError, ValueError):
            problem = "the JSON is nested too deeply or has too long a number; simplify it"
            return [*values, (line, malformed(name, line, problem))]
        is_array = isinstance(value, list) and value and all(isinstance(item, dict) for item in value)
        values.extend((line, item) for item in (value if is_array else [value]))
    return values
