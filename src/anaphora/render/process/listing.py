"""A process for a terminal or a pipe: each step, and under it each event's inputs and results."""

from collections import defaultdict
from collections.abc import Iterator

from anaphora.document import Document, Event
from anaphora.render.process.graph import (
    NO_EVENTS,
    Edge,
    Graph,
    Node,
    event_key,
    graph_of,
    line,
    steps_of,
    summary,
    thing_key,
    title_of,
    unused,
)
from anaphora.render.terminal import _SUBSCRIPTS, Run, drawn
from anaphora.render.wording import ZERO

_PLAIN, _BOLD, _DIM, _BLUE, _ORANGE = "", "1", "2", "38;5;33", "1;38;5;166"
_WIDEST_VERB = 12

Row = tuple[list[Run], int]
"""A line, and how far what doesn't fit on it is indented."""


def terminal_text(doc: Document, *, colour: bool = False, width: int | None = None) -> str:
    """The view, ending in a line break. Lines are wrapped between words only if `width` is given."""
    rows = _rows(doc, graph_of(doc))
    return "".join(drawn(runs, indent, colour=colour, width=width) + "\n" for runs, indent in rows)


def _rows(doc: Document, graph: Graph) -> Iterator[Row]:
    title = [(title_of(doc), _BOLD), ("  ", _PLAIN)] if title_of(doc) else []
    if not doc.events:
        yield [*title, (NO_EVENTS, _PLAIN)], 0
        return
    yield [*title, (summary(doc, graph), _DIM)], 0
    # Two results can have one name, so each has a number too.
    results = (key for key, node in graph.nodes.items() if node.shape in ("made", "final"))
    numbers = {key: str(number).translate(_SUBSCRIPTS) for number, key in enumerate(results, 1)}
    inputs: dict[str, list[Edge]] = defaultdict(list)
    for edge in graph.edges:
        inputs[edge.target].append(edge)
    steps = steps_of(doc)
    events: dict[int, list[Event]] = {step: [] for step in range(1, len(steps) + 1)}
    for event in doc.events:
        events.setdefault(event.step, []).append(event)
    margin = len(str(max(events))) + 2
    verbs = min(_WIDEST_VERB, max(len(graph.nodes[event_key(event.id)].label) for event in doc.events))
    for step, own in sorted(events.items()):
        words = line(doc.text[slice(*steps[step - 1])], 2000) if 0 < step <= len(steps) else ""
        yield [], 0
        yield [(f"{step:>{margin - 2}}", _BOLD), (f"  {words}".rstrip(), _PLAIN if own else _DIM)], margin
        for event in own:
            yield from _event(graph, event, inputs[event_key(event.id)], numbers, margin + 2, verbs)
    finals = [_thing(node, numbers) for node in graph.nodes.values() if node.shape == "final"]
    idle = unused(doc, graph)
    key = f"{ZERO} marks an input that the text leaves out." * any(edge.dropped for edge in graph.edges)
    if finals or idle or key:
        yield [], 0
    if finals:
        yield [("Left at the end: ", _BOLD), *_joined(finals, "; ")], 2
    yield from (([(note, _DIM)], 2) for note in (idle, key) if note)


def _event(
    graph: Graph, event: Event, inputs: list[Edge], numbers: dict[str, str], margin: int, verbs: int
) -> Iterator[Row]:
    node, indent = graph.nodes[event_key(event.id)], margin + verbs + 2
    things = [
        [(f"{ZERO} ", _DIM)] * e.dropped + _thing(graph.nodes[e.source], numbers, notes=True) for e in inputs
    ]
    details = [[(note, _DIM)] for note in (*node.notes, *["(light event)"] * (node.shape == "light"))]
    rest = _joined([*([_joined(things, " + ")] if things else []), *details], " · ")
    gap = " " * (max(0, verbs - len(node.label)) + 2) if rest else ""
    yield [(" " * margin, _PLAIN), (node.label, _BOLD), (gap, _PLAIN), *rest], indent
    for place, entity in enumerate(event.outputs):
        thing = graph.nodes[thing_key(entity)]
        runs = [(f"{'→':>{indent - 1}} ", _DIM), *_thing(thing, numbers, notes=thing.shape == "final")]
        if event.relation in ("change of location", "separation") and not place:
            runs.append((f"  ({event.relation})", _DIM))
        yield runs, indent


def _thing(node: Node, numbers: dict[str, str], *, notes: bool = False) -> list[Run]:
    name = (node.label + numbers.get(node.key, ""), {"made": _BLUE, "final": _ORANGE}.get(node.shape, _PLAIN))
    return [name, (f" ({', '.join(node.notes)})", _DIM)] if notes and node.notes else [name]


def _joined(items: list[list[Run]], joint: str) -> list[Run]:
    return [run for item in items for run in [(joint, _DIM), *item]][1:]
