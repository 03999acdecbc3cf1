"""RISeC (Jiang et al. 2020), in brat: a numbered step a line, with PropBank's roles.

A role that points at an earlier verb is a dropped input. Written names of earlier results are tied to
nothing, so the events have arguments and no graph.
"""

import re
from dataclasses import replace

from anaphora.document import Document
from anaphora.formats.standoff_events import Edge, Filler, Span, annotations, lines_as_steps, with_events

_NUMBER = re.compile(r"(?:[0-9]+\)[^\S\r\n]+(?=\S))?")


def parse(standoff: str, name: str, text: str, id: str) -> Document:
    text, spans, edges = annotations(standoff, name, text)
    events: dict[Span, list[Filler]] = {span: [] for span in spans if span.type == "AC"}
    for edge in edges:
        if edge.source in events and edge.type.startswith("Arg") and (filler := _filler(edge)):
            events[edge.source].append(filler)
    steps = [
        replace(line, start=number.end())
        for line in lines_as_steps(text)
        if (number := _NUMBER.match(text, line.start))
    ]
    doc = Document(text, id=id, lang="en", sections=tuple(steps), source={"format": "risec"})
    return with_events(doc, events, name)


def _filler(edge: Edge) -> Filler | None:
    role, span = edge.type, edge.target
    if span.type == "AC":
        return None if role.startswith("ArgM") else Filler("input", None)
    if role.endswith("PRD"):
        return Filler("result", span) if span.type in ("FOOD", "OTHER") else None
    if span.type == "FOOD":
        return Filler("input", span)
    if span.type == "TOOL":
        return Filler("tool" if role in ("ArgM_MEANS", "ArgM_MNR", "Arg2_PPT") else "place", span)
    if span.type == "TEMPERATURE":
        return Filler("temperature", span)
    return Filler("time", span) if span.type == "DUR" else None
