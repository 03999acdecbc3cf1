"""What every picture of a process shows, as nodes and edges whose words are safe to print.

Only things and events are nodes. Amounts, parts, containers, places, tools, times and temperatures are
notes on them, which keeps the shape of the graph that of the process.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from anaphora.document import Argument, Document, Event
from anaphora.render.wording import counted, one_line

Shape = Literal["given", "made", "final", "change", "move", "light"]
EVENTS = ("change", "move", "light")
NO_EVENTS = "No events were found, so there is no process to show."

_MOST_NOTES = 6
_PREPOSITION = re.compile(
    r"\b(in|into|on|onto|over|under|to|from|with|using|at|for|until)( the| an?)? $", re.IGNORECASE
)
_NONCHARACTERS = dict.fromkeys((0xFFFE, 0xFFFF), "\ufffd")


@dataclass(frozen=True, slots=True, kw_only=True)
class Node:
    key: str
    shape: Shape
    label: str
    step: int | None = None
    """An event's own, or that of the event that makes a thing."""
    notes: tuple[str, ...] = ()
    unwritten: bool = False
    """Whether it is a result that the text never mentions."""
    about: str = ""
    """What it is, in a line."""


@dataclass(frozen=True, slots=True)
class Edge:
    source: str
    target: str
    dropped: bool = False


@dataclass(frozen=True, slots=True)
class Graph:
    nodes: dict[str, Node]
    """In the order of the process."""
    edges: list[Edge]


def thing_key(entity: int) -> str:
    return f"t{entity}"


def event_key(event: int) -> str:
    return f"e{event}"


def line(text: str, limit: int = 90) -> str:
    """One short line that XML can hold too."""
    return one_line(text, limit).translate(_NONCHARACTERS)


def graph_of(doc: Document) -> Graph:
    things = _things(doc)
    nodes: dict[str, Node] = {}
    edges: list[Edge] = []
    for event in doc.events:
        key = event_key(event.id)
        dropped = {doc.mentions[m].entity for m in _inputs(event) if doc.mentions[m].hidden}
        for node in (
            *(things[n] for n in event.inputs),
            _event(doc, event),
            *(things[n] for n in event.outputs),
        ):
            nodes.setdefault(node.key, node)
        edges += [Edge(thing_key(n), key, n in dropped) for n in dict.fromkeys(event.inputs)]
        edges += [Edge(key, thing_key(n)) for n in dict.fromkeys(event.outputs)]
    return Graph(nodes, edges)


def wholes(doc: Document) -> dict[int, int]:
    """For each entity that is a part, the entity that it is a part of."""
    ends = ((link.anaphor, link.antecedent) for link in doc.links if link.subtype == "meronymy")
    return {doc.mentions[part].entity: doc.mentions[whole].entity for part, whole in ends}


def details_of(event: Event) -> list[Argument]:
    """The written arguments that are no nodes: all of them, where a corpus has roles and no graph."""
    joined = event.inputs or event.outputs
    written = (argument for argument in event.arguments if argument.start < argument.end)
    return [a for a in written if a.mention is None or not (joined or a.role == "amount")]


def steps_of(doc: Document) -> list[tuple[int, int]]:
    steps = [(section.start, section.end) for section in doc.sections if section.kind == "step"]
    return steps or [(doc.words[s.first].start, doc.words[s.last].end) for s in doc.sentences]


def title_of(doc: Document) -> str:
    written = next((doc.text[s.start : s.end] for s in doc.sections if s.kind == "title"), None)
    known = doc.meta.get("title")
    return line(written or (known if isinstance(known, str) else "") or doc.id, 200)


def summary(doc: Document, graph: Graph) -> str:
    facts = [counted(len(steps), "step", "steps")] if (steps := steps_of(doc)) else []
    facts.append(counted(len(doc.events), "event", "events"))
    if things := len(graph.nodes) - len(doc.events):
        facts.append(counted(things, "thing", "things"))
    return " · ".join(facts)


def unused(doc: Document, graph: Graph) -> str:
    """A line on the things that no event touches, such as a listed ingredient that is never used."""
    parts = wholes(doc)
    idle = [
        e for e in doc.entities if thing_key(e.id) not in graph.nodes and not (e.id in parts or e.members)
    ]
    names = _few((line(entity.name, 40) for entity in idle), 12)
    return f"In no event: {', '.join(names)}" if names and graph.edges else ""


def _few(notes: Iterable[str], most: int = _MOST_NOTES) -> tuple[str, ...]:
    kept = tuple(filter(None, dict.fromkeys(notes)))
    return kept if len(kept) <= most else (*kept[: most - 1], f"and {len(kept) - most + 1:,} more")


def _inputs(event: Event) -> list[int]:
    return [a.mention for a in event.arguments if a.role == "input" and a.mention is not None]


def _things(doc: Document) -> list[Node]:
    made = {entity: event for event in reversed(doc.events) for entity in event.outputs}
    used = {entity: event.id for event in doc.events for entity in event.inputs}
    last_made = {entity: event.id for event in doc.events for entity in event.outputs}
    # What `track` finds destroyed is not left at the end, though no event took it in.
    exists = {state.entity: state.exists for state in sorted(doc.states, key=lambda state: state.step)}
    # Nor was all that no event makes there from the start: a creation that uses nothing up is no event.
    born = {state.entity: state.step for state in reversed(doc.states) if state.action == "create"}
    first = {state.entity for state in doc.states if state.exists and not state.step}
    written = {mention.entity for mention in doc.mentions if not mention.hidden}
    unwritten = {mention.entity for mention in doc.mentions if mention.kind == "result"} - written
    notes: dict[int, list[str]] = defaultdict(list)
    for noted, note in _notes(doc):
        notes[noted].append(note)
    things = []
    for entity in doc.entities:
        node = Node(
            key=thing_key(entity.id),
            shape="given",
            label=line(entity.name) or "something",
            notes=_few(notes[entity.id]),
            unwritten=entity.id in unwritten,
            about="There from the start",
        )
        if maker := made.get(entity.id):
            about = f"Result of “{line(doc.text[maker.start : maker.end], 30)}” in step {maker.step}"
            about += " · the text never mentions it" * node.unwritten
            if entity.id in first and entity.id in born:
                about = f"There from the start, and made again in step {maker.step}"
            gone = used.get(entity.id, -1) > last_made[entity.id] or exists.get(entity.id) is False
            shape: Shape = "made" if gone else "final"
            node = replace(node, shape=shape, step=maker.step, about=about)
        elif entity.id not in first and (step := born.get(entity.id)):
            about = f"Created in step {step}"
            node = replace(node, shape="made", step=step, about=about, notes=(*node.notes, about.lower()))
        things.append(node)
    return things


def _notes(doc: Document) -> Iterator[tuple[int, str]]:
    for event in doc.events:
        for argument in event.arguments:
            if argument.role == "amount" and argument.mention is not None:
                entity, amount = (
                    doc.mentions[argument.mention].entity,
                    doc.text[argument.start : argument.end],
                )
                if amount not in doc.entities[entity].name:
                    yield entity, line(amount, 40)
    for link in doc.links:
        mention = doc.mentions[link.anaphor]
        if label := {"meronymy": "part", "metonymy": "container"}.get(link.subtype or ""):
            entity = doc.mentions[link.antecedent].entity if label == "part" else mention.entity
            if (words := doc.text_of(mention)) != doc.entities[entity].name:
                yield entity, f"{label}: {line(words, 40)}"


def _event(doc: Document, event: Event) -> Node:
    details = details_of(event)
    shape: Shape = "change"
    if event.kind == "light" or not (event.inputs or event.outputs or event.kind or event.arguments):
        shape = "light"
    elif event.relation == "change of location" or (
        event.relation is None and event.kind == "change of location"
    ):
        shape = "move"
    facts = [
        f"Step {event.step}",
        "light event" if shape == "light" else line(event.relation or event.kind or "", 30),
        f"confidence {event.confidence:.2f}" if event.confidence < 1 else "",
    ]
    roles = _few(f"{a.role}: {line(doc.text[a.start : a.end], 40)}" for a in details)
    return Node(
        key=event_key(event.id),
        shape=shape,
        label=line(doc.text[event.start : event.end], 30) or "…",
        step=event.step,
        notes=_few(_detail(doc, event, argument) for argument in details),
        about="\n".join([" · ".join(filter(None, facts)), *roles]),
    )


def _detail(doc: Document, event: Event, argument: Argument) -> str:
    """With the preposition before it, which tells its role as a label would, and more briefly."""
    found = _PREPOSITION.search(doc.text, max(0, argument.start - 12), argument.start)
    before = f"{found[1].lower()} " if found and not event.start <= found.start() < event.end else ""
    return before + line(doc.text[argument.start : argument.end], 40)
