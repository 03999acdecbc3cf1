"""The wet-lab protocols (Kulkarni et al. 2018), in brat: a title line, then a step a line.

A reagent is an input whether it is acted on, is the site or is used. Nothing ties a step to the results
of earlier ones, so the events have arguments and no graph.
"""

from collections import defaultdict
from dataclasses import replace

from anaphora.document import Document
from anaphora.document.layers import Role
from anaphora.formats.standoff_events import Filler, Span, annotations, lines_as_steps, with_events

_SETTINGS: dict[str, Role] = {"Time": "time", "Temperature": "temperature", "Amount": "amount"}


def parse(standoff: str, name: str, text: str, id: str) -> Document:
    text, spans, edges = annotations(standoff, name, text)
    related: dict[tuple[str, Span], list[Span]] = defaultdict(list)
    for edge in edges:
        related[edge.type, edge.source].append(edge.target)
        if edge.type == "Or":
            related[edge.type, edge.target].append(edge.source)
    events: dict[Span, list[Filler]] = {span: [] for span in spans if span.type == "Action"}
    for type, action, target in edges:
        if action not in events:
            continue
        for span in (target, *related["Or", target]):
            # A pronoun is of the type of what it stands for.
            referent = next(iter(related["Coreference-Link", span]), span) if span.type == "Mention" else span
            if role := _role(type, referent.type):
                events[action].append(Filler(role, span))
            if role in ("input", "result"):
                amounts = (own for own in related["Measure", span] if own.type == "Amount")
                events[action] += [Filler("amount", amount, span) for amount in amounts]
    lines = lines_as_steps(text)
    sections = [replace(line, kind="title") for line in lines[:1]] + lines[1:] if lines[1:] else lines
    doc = Document(text, id=id, lang="en", sections=tuple(sections), source={"format": "wet-lab"})
    return with_events(doc, events, name)


def _role(relation: str, type: str) -> Role | None:
    if relation == "Setting":
        return _SETTINGS.get(type)
    if relation not in ("Acts-on", "Site", "Using", "Creates"):
        return None
    if type in ("Reagent", "Mention"):
        return "result" if relation == "Creates" else "input"
    if type not in ("Location", "Device", "Seal") or relation == "Creates":
        return None
    return "place" if relation == "Site" or (relation, type) == ("Acts-on", "Location") else "tool"
