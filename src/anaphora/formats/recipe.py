"""schema.org's Recipe and HowTo, as sites publish them: JSON-LD, bare or in a page's script tags.

The name, the ingredients and the steps are joined into the text, one a line, and `sections` has the range
of each. The document's other plain fields, such as its yield, go to `meta`.
"""

import html
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from anaphora.document import Document, Section
from anaphora.errors import InputError
from anaphora.formats.lines import Outcome, id_from, malformed

_Line = tuple[Literal["title", "ingredient", "step"] | None, str]

_SCRIPT = re.compile(r"<script[^<>]{0,300}application/ld\+json[^<>]{0,300}>", re.IGNORECASE)
_BETWEEN = re.compile(r"(?:[\s;\ufeff]|/[/*]\s*<!\[CDATA\[(?:\s*\*/)?|<!--)*")
_BREAK = re.compile(r"</?(?:br|p|li|div|ol|ul|h[1-6])\b[^<>]{0,500}>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*(?:\s[^<>]{0,2000})?/?>")
_MARK = re.compile(r"(?:[-•*▢]\s+|(?:step\s*)?\d{1,3}[.)](?!\d)\s*|step\s*\d{1,3}\b:?\s*)", re.IGNORECASE)
_STEPS, _THINGS = ("recipeInstructions", "step", "steps"), ("recipeIngredient", "ingredients", "supply")
_KEPT = ("description", "recipeYield", "prepTime", "cookTime", "totalTime", "url")
_DECODER = json.JSONDecoder(strict=False, parse_float=str, parse_constant=str)
NONE_FOUND = "this has no schema.org Recipe; give JSON with recipeInstructions, or the recipe's text"


def scan(text: str, name: str) -> Iterator[Outcome]:
    count = 0
    for value in _values(text, name):
        if isinstance(value, InputError):
            yield value
            count += 1
            continue
        for node in recipes_in(value):
            count += 1
            try:
                yield document(node, id_from(name, count))
            except ValueError as error:
                yield InputError(f"{name}: {error}")
    if not count:
        yield InputError(f"{name}: {NONE_FOUND}")


def _values(text: str, name: str) -> Iterator[object]:
    page = text.lstrip().startswith("<")
    for at in [script.end() for script in _SCRIPT.finditer(text)] if page else [0]:
        while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text):
            try:
                value, at = _DECODER.raw_decode(text, gap.end())
            except json.JSONDecodeError as error:
                cause = f"not JSON at column {error.colno} ({error.msg.removesuffix(' at')})"
                yield malformed(name, error.lineno, f"{cause}; correct it")
                return
            except (RecursionError, ValueError):
                yield InputError(
                    f"{name}: the JSON is nested too deeply or has too long a number; simplify it"
                )
                return
            yield value
            if page:
                break


def is_linked_data(row: Mapping[str, Any]) -> bool:
    """Whether a JSON object is schema.org's, and none of our plain rows."""
    ours = any(row.get(key) is not None for key in ("text", "tokens", "turns", "sentences"))
    return not ours and any(key in row for key in ("@context", "@graph", "@type", _STEPS[0], _THINGS[0]))


def recipes_in(value: object) -> Iterator[Mapping[str, Any]]:
    """The recipes at any depth: in a list, under `@graph`, as a page's `mainEntity`."""
    pending = [value]
    while pending:
        node = pending.pop()
        if isinstance(node, dict) and (_types(node) & {"Recipe", "HowTo"} or _STEPS[0] in node):
            yield node
        elif isinstance(node, dict | list):
            pending += reversed(node.values() if isinstance(node, dict) else node)


def document(node: Mapping[str, Any], id: str) -> Document:
    """Raises `ValueError` for a recipe that has no steps."""
    steps, things = (next((node[key] for key in keys if node.get(key)), None) for keys in (_STEPS, _THINGS))
    body = list(_steps(steps))
    if not any(kind for kind, _ in body):
        raise ValueError("the recipe has no recipeInstructions; add its steps")
    lines: list[_Line] = [("title", line) for line in _lines(node.get("name"))[:1]]
    if items := [line for thing in _flat(things) for line in _lines(_item(thing))]:
        lines += [(None, ""), (None, "Ingredients")] if lines else [(None, "Ingredients")]
        lines += [(None if line.endswith(":") else "ingredient", line) for line in items]
    lines += [(None, ""), (None, "Steps")] * bool(lines) + body
    text, sections, at, number = [], [], 0, 0
    for kind, line in lines:
        number += kind == "step"
        mark = {"step": f"{number}. ", "ingredient": "- "}.get(kind or "", "")
        if kind:
            sections.append(Section(kind, at + len(mark), at + len(mark) + len(line)))
        text.append(f"{mark}{line}\n")
        at += len(text[-1])
    # Sites state their own language, whatever a recipe's is, so that is left to be detected.
    meta = {key: node[key] for key in _KEPT if isinstance(node.get(key), str | int)}
    return Document("".join(text), id=id, sections=tuple(sections), meta=meta)


def _types(node: Mapping[str, Any]) -> set[str]:
    return {re.split("[/:]", own)[-1] for own in _flat(node.get("@type")) if isinstance(own, str)}


def _flat(value: object) -> Iterator[Any]:
    pending = [value]
    while pending:
        if isinstance(own := pending.pop(), list):
            pending += reversed(own)
        elif own is not None:
            yield own


def _item(thing: object) -> object:
    if not isinstance(thing, dict):
        return thing
    parts = (thing.get(key) for key in ("requiredQuantity", "value", "unitText", "name", "text", "@value"))
    return " ".join(str(part) for part in parts if isinstance(part, str | int))


def _steps(value: object) -> Iterator[_Line]:
    """A string may hold all the steps, a line or a sentence each; a HowToStep is one, however it is set."""
    whole = isinstance(value, str)
    pending = list(_flat(value))[::-1]
    while pending:
        node = pending.pop()
        if not isinstance(node, dict):
            lines = _lines(node)
            for line in _numbered(lines[0]) if whole and len(lines) == 1 else lines:
                yield (None if line.endswith(":") and len(line.split()) <= 4 else "step"), line
        elif "HowToTip" in _types(node):
            continue
        elif (inner := node.get("itemListElement") or node.get("item")) and not _is_step(node):
            if "HowToSection" in _types(node):
                yield from ((None, f"{line.rstrip(':')}:") for line in _lines(node.get("name"))[:1])
            pending += list(_flat(inner))[::-1]
        elif said := " ".join(_lines(_text_of(node))):
            yield "step", said


def _is_step(node: Mapping[str, Any]) -> bool:
    return "HowToStep" in _types(node)


def _text_of(step: Mapping[str, Any]) -> object:
    inner = (own for own in _flat(step.get("itemListElement")) if isinstance(own, dict))
    directions = [own.get("text") for own in inner if "HowToTip" not in _types(own)]
    others = (step.get(key) for key in ("description", "name", "@value"))
    return step.get("text") or directions or next(filter(None, others), None)


def _numbered(line: str) -> list[str]:
    """The steps of a paragraph: by their numbers if they have them, else its sentences."""
    steps: list[str] = []
    start = 0
    for found in re.finditer(r"(?<=[.!?])\s*(?:[Ss]tep )?(\d{1,3})[.):]\s+", line):
        if int(found[1]) == len(steps) + 2 and not line[found.start() - 2 : found.end()].startswith("."):
            steps.append(line[start : found.start()])
            start = found.end()
    return (
        [*steps, line[start:]]
        if steps
        else re.split(r"(?<=[\w)]{2}[.!?])(?<!sp\.|oz\.|lb\.),?\s*(?=[A-Z][a-z])", line)
    )


def _lines(value: object) -> list[str]:
    """The lines of a field as a browser would show them. Sites escape their text once, or twice."""
    strings = (own.get("@value") if isinstance(own, dict) else own for own in _flat(value))
    text = "\n".join(own for own in strings if isinstance(own, str))
    text = _TAG.sub("", _BREAK.sub("\n", _unescaped(_unescaped(text))))
    lines = (" ".join(line.split()) for line in text.splitlines())
    unmarked = (line[mark.end() :] if (mark := _MARK.match(line)) else line for line in lines)
    return [line for line in unmarked if line]


def _unescaped(text: str) -> str:
    # One at a time, since `html.unescape` raises on a very long number and reads "&notes" as "¬es".
    return re.sub(r"&#?\w{1,31};", lambda found: html.unescape(found[0]), text)
