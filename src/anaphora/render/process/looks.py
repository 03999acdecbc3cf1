"""How each kind of node looks. Shape, line and weight tell them apart; colour only repeats that."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from anaphora.render.process.graph import EVENTS, Graph, Node, Shape

INK, FAINT, LINE = "#1d2127", "#5a616b", "#79818c"
FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"

_WIDEST = 30


@dataclass(frozen=True, slots=True)
class Look:
    meaning: str
    fill: str
    stroke: str
    ink: str = INK
    radius: int = 7
    weight: float = 1
    dashed: bool = False


LOOKS: dict[Shape, Look] = {
    "given": Look("there from the start", "#ffffff", LINE, radius=0),
    "made": Look("result", "#e9f1fc", "#5b93dc"),
    "final": Look("left at the end", "#fdf0dc", "#c2600a", weight=2.5),
    "change": Look("event", "#2c3440", "#2c3440", ink="#ffffff", radius=13),
    "move": Look("change of location", "#ffffff", "#2c3440", radius=13, weight=1.5),
    "light": Look("light event", "#ffffff", LINE, ink=FAINT, radius=13, dashed=True),
}


def label_lines(node: Node) -> list[str]:
    if node.shape in EVENTS:
        return [f"{node.step} · {node.label}"]
    # Lines of even length make a narrower box than full ones with a word left over.
    count = len(textwrap.wrap(node.label, _WIDEST))
    wraps = (textwrap.wrap(node.label, width) for width in range(max(20, len(node.label) // count), _WIDEST))
    whole = (lines for lines in wraps if len(lines) == count and " ".join(lines) == node.label)
    return next(whole, None) or textwrap.wrap(node.label, _WIDEST)


def note_lines(node: Node) -> list[str]:
    """As many notes on each line as it has room for."""
    lines: list[str] = []
    for note in node.notes:
        if lines and len(lines[-1] + note) <= _WIDEST:
            lines[-1] += f" · {note}"
        else:
            lines.append(note)
    return lines


def width_of(text: str, size: float) -> float:
    """A little more than the text takes in Helvetica. No font is at hand to measure."""
    return size * sum(map(_advance, text))


def _advance(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if character in "mwMW%…" or unicodedata.east_asian_width(character) in "WF":
        return 1
    return 0.33 if character in " ijlftr.,:;'’!()/·-" else 0.74 if character.isupper() else 0.59


def order_hints(graph: Graph) -> Iterator[tuple[str, str]]:
    """Unseen edges that keep an event with no inputs and no outputs in its place among the others."""
    joined = {key for edge in graph.edges for key in (edge.source, edge.target)}
    events: Iterable[str] = (key for key, node in graph.nodes.items() if node.shape in EVENTS)
    return ((a, b) for a, b in pairwise(events) if a not in joined or b not in joined)
