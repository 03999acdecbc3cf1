"""A process graph in the languages of Graphviz and Mermaid. Users' words are only ever in labels."""

import re
from collections.abc import Iterable

from anaphora.document import Document
from anaphora.render.process.graph import EVENTS, NO_EVENTS, Node, graph_of, title_of
from anaphora.render.process.looks import LINE, LOOKS, label_lines, note_lines, order_hints

_BRACKETS = {"given": ("[", "]"), "made": ("(", ")"), "final": ("(", ")")}


def dot(doc: Document) -> str:
    """One `digraph`. Things are the nodes `tN` and events `eN`, by their ids."""
    graph = graph_of(doc)
    lines = [
        f'graph [label={_quoted([title_of(doc)])}, labelloc=t, fontname="Helvetica", ranksep=0.3]',
        'node [shape=box, fontname="Helvetica", fontsize=11, height=0.3]',
        f'edge [color="{LINE}", arrowsize=0.7]',
    ]
    if not graph.nodes:
        lines.append(f"empty [shape=plaintext, label={_quoted([NO_EVENTS])}]")
    for key, node in graph.nodes.items():
        look = LOOKS[node.shape]
        style = "filled" + ",rounded" * bool(look.radius) + ",dashed" * look.dashed
        font = "Helvetica-Oblique" if node.unwritten else "Helvetica-Bold" if node.shape == "change" else ""
        lines.append(
            f'{key} [label={_quoted(_lines(node))}, style="{style}", fillcolor="{look.fill}", '
            f'color="{look.stroke}", fontcolor="{look.ink}", penwidth={look.weight}'
            + (", shape=ellipse, margin=0.02" if node.shape in EVENTS else "")
            + (f', fontname="{font}"]' if font else "]")
        )
    lines += [f"{e.source} -> {e.target}{' [style=dashed]' * e.dropped}" for e in graph.edges]
    lines += [f"{a} -> {b} [style=invis]" for a, b in order_hints(graph)]
    return "digraph process {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


def mermaid(doc: Document) -> str:
    """One `flowchart`, with the same nodes as `dot`."""
    graph = graph_of(doc)
    lines = [] if graph.nodes else [f'empty["{NO_EVENTS}"]']
    for key, node in graph.nodes.items():
        opening, closing = _BRACKETS.get(node.shape, ("([", "])"))
        label = "<br/>".join(map(_coded, _lines(node)))
        lines.append(f'{key}{opening}"{label}"{closing}:::{node.shape}')
    lines += [f"{e.source} {'-.->' if e.dropped else '-->'} {e.target}" for e in graph.edges]
    lines += [f"{a} ~~~ {b}" for a, b in order_hints(graph)]
    for shape in dict.fromkeys(node.shape for node in graph.nodes.values()):
        look = LOOKS[shape]
        style = f"fill:{look.fill},stroke:{look.stroke},color:{look.ink},stroke-width:{look.weight}px"
        lines.append(f"classDef {shape} {style}{',stroke-dasharray:4 3' * look.dashed}")
    if unwritten := [key for key, node in graph.nodes.items() if node.unwritten]:
        lines += ["classDef unwritten font-style:italic", f"class {','.join(unwritten)} unwritten"]
    return "flowchart TD\n" + "".join(f"  {line}\n" for line in lines)


def _lines(node: Node) -> list[str]:
    return [*label_lines(node), *(f"({note})" for note in note_lines(node))]


def _quoted(lines: Iterable[str]) -> str:
    # Graphviz reads HTML's entities and its own backslash escapes in a quoted label too.
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return '"' + "\\n".join(escaped) + '"'


def _coded(line: str) -> str:
    """Mermaid reads HTML, Markdown, formulas, icons and directives in a label, but not its own codes."""
    special = r"[^\w ,.'’()/·°-]|_|^-|(?<=^\d)[.)](?= )|(?<=www)\.|[ﬂ]"
    return re.sub(special, lambda found: f"#{ord(found[0])};", line)
