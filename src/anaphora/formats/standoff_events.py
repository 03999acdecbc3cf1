"""Events and their arguments from brat files, for corpora that mark roles and no process graph."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from anaphora.document import Argument, Document, Event, Section, Turn
from anaphora.document.layers import Role
from anaphora.errors import InputError
from anaphora.formats import brat
from anaphora.formats.lines import malformed, quoted
from anaphora.formats.words import cut, from_ranges
from anaphora.text import segment

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")


class Span(NamedTuple):
    start: int
    end: int
    type: str


class Edge(NamedTuple):
    type: str
    source: Span
    target: Span


class Filler(NamedTuple):
    """A phrase in a role. `span` is None for an input that the text drops."""

    role: Role
    span: Span | None
    measured: Span | None = None


def annotations(standoff: str, name: str, text: str) -> tuple[str, list[Span], list[Edge]]:
    """The text, its spans and their relations. An event's arguments are edges from its trigger."""
    text, lines, found = brat.spans_in(standoff, name, text)
    # Of a span with gaps, such as "bring ... to a boil", the first piece is kept.
    spans = {key: Span(*ranges[0], type) for key, (_, type, ranges, _) in found.items()}
    rows = [(number, line.split()) for number, line in lines if re.match(r"[ER][0-9]+\s", line)]
    triggers = {row[0]: row[1].rpartition(":")[2] for _, row in rows if row[0][0] == "E" and row[1:]}
    edges = []
    for number, (key, *parts) in rows:
        pairs = [part.rpartition(":")[::2] for part in (parts if key[0] == "E" else parts[1:])]
        if not pairs or (key[0] == "R" and len(pairs) != 2):
            raise malformed(name, number, f"{quoted(key)} starts no whole brat annotation; correct the line")
        if missing := [end for _, end in pairs if triggers.get(end, end) not in spans]:
            raise malformed(name, number, f"there is no span {quoted(missing[0])}; correct the relation")
        source, *targets = (spans[triggers.get(end, end)] for _, end in pairs)
        types = [role.rstrip("0123456789") for role, _ in pairs[1:]] if key[0] == "E" else parts[:1]
        edges += [Edge(type, source, target) for type, target in zip(types, targets, strict=True)]
    return text, sorted(set(spans.values())), edges


def lines_as_steps(text: str) -> list[Section]:
    return [Section("step", *line.span()) for line in _LINE.finditer(text)]


def with_events(doc: Document, events: Mapping[Span, Iterable[Filler]], name: str) -> Document:
    """The document, whose sections are set, with words, these events, and their inputs and results."""
    fillers = {trigger: list(dict.fromkeys(own)) for trigger, own in sorted(events.items())}
    things = {f.span[:2] for own in fillers.values() for f in own if f.span and f.role in ("input", "result")}
    # No sentence runs from one section into the next, whether or not it ends in a full stop.
    apart = segment(replace(doc, turns=tuple(Turn(s.start, s.end) for s in doc.sections)))
    doc = cut(replace(apart, turns=()), sorted(things))
    try:
        doc = from_ranges(doc, [(n, [span], {}) for n, span in enumerate(sorted(things))])
    except ValueError as error:
        raise InputError(f"{name}: {error}") from None
    mentions = {(mention.start, mention.end): mention.id for mention in doc.mentions}
    steps = [section.start for section in doc.sections if section.kind == "step"]

    def argument(trigger: Span, filler: Filler) -> Argument:
        start, end = filler.span[:2] if filler.span else (trigger.end, trigger.end)
        thing = filler.span if filler.role in ("input", "result") else filler.measured
        return Argument(
            role=filler.role, start=start, end=end, mention=mentions.get(thing[:2]) if thing else None
        )

    made = (
        Event(
            id=number,
            start=trigger.start,
            end=trigger.end,
            step=max(1, bisect_right(steps, trigger.start)),
            arguments=tuple(sorted({argument(trigger, f) for f in own}, key=_order)),
        )
        for number, (trigger, own) in enumerate(fillers.items())
    )
    return replace(doc, events=tuple(made))


def _order(argument: Argument) -> tuple[int, int, str, int]:
    return argument.start, argument.end, argument.role, argument.mention or 0
