"""A process graph as SVG. Its colours are attributes, which any viewer reads and a page can override."""

import math
from collections.abc import Iterator
from html import escape

from anaphora.document import Document
from anaphora.render.process.graph import EVENTS, NO_EVENTS, Graph, graph_of, title_of
from anaphora.render.process.looks import FAINT, FONT, INK, LINE, LOOKS, label_lines, note_lines, width_of
from anaphora.render.process.placing import (
    LABEL_HEIGHT,
    LABEL_SIZE,
    NOTE_HEIGHT,
    NOTE_SIZE,
    PADDING,
    Box,
    Curve,
    bands,
)

_MARGIN, _BETWEEN_BANDS, _ARROW = 14, 36, 7.5


def svg(doc: Document) -> str:
    """A whole SVG file, with no script and nothing to fetch."""
    return drawn(graph_of(doc), title_of(doc), on_page=False)


def drawn(graph: Graph, title: str, *, on_page: bool) -> str:
    """On a page the nodes take the focus, and the page's own script describes them."""
    laid = list(bands(graph))
    width = max((band.width for band in laid), default=width_of(NO_EVENTS, LABEL_SIZE)) + 2 * _MARGIN
    top: float = _MARGIN
    body = [] if laid else [f'<text x="{width / 2:.1f}" y="28" fill="{FAINT}">{NO_EVENTS}</text>']
    for band in laid:
        body.append(f'<g transform="translate({(width - band.width) / 2:.1f} {top:.1f})">')
        body += [_curve(curve) for curve in band.curves]
        body += ["".join(_box(box, on_page)) for box in band.boxes]
        body.append("</g>")
        top += band.height + _BETWEEN_BANDS
    across, down = math.ceil(width), math.ceil(top - _BETWEEN_BANDS + _MARGIN) if laid else 48
    frame = f'width="{across}" height="{down}" viewBox="0 0 {across} {down}"'
    frame += f' font-family="{FONT}" font-size="{LABEL_SIZE}" text-anchor="middle"'
    if on_page:
        # It shrinks to fit only as far as it stays legible.
        opening = f'<svg {frame} style="min-width:{across * 0.75:.0f}px" role="group" aria-label="Graph">'
    else:
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>'
        opening += f"<title>{escape(title or 'Process graph')}</title>"
        opening += '<rect width="100%" height="100%" fill="#ffffff"/>'
    return "\n".join([opening, *body, "</svg>\n"])


def _box(box: Box, on_page: bool) -> Iterator[str]:
    node, look = box.node, LOOKS[box.node.shape]
    own = f' tabindex="0" data-name="{escape(node.label)}" data-about="{escape(node.about)}"'
    yield f'<g class="an-node an-{node.shape}" data-k="{node.key}"{own if on_page else ""}>'
    if not on_page:
        yield f"<title>{escape(node.about)}</title>"
    dashes = ' stroke-dasharray="4 3"' if look.dashed else ""
    yield (
        f'<rect x="{box.x:.1f}" y="{box.y:.1f}" width="{box.width:.1f}" height="{box.height:.1f}" '
        f'rx="{look.radius}" fill="{look.fill}" stroke="{look.stroke}" stroke-width="{look.weight}"{dashes}/>'
    )
    style = (
        ' font-weight="bold"' * (node.shape in (*EVENTS, "final")) + ' font-style="italic"' * node.unwritten
    )
    x, y = box.x + box.width / 2, box.y + PADDING - 3.5
    for line in label_lines(node):
        y += LABEL_HEIGHT
        yield f'<text x="{x:.1f}" y="{y:.1f}" fill="{look.ink}"{style}>{escape(line)}</text>'
    style = f'class="an-note" font-size="{NOTE_SIZE}" fill="{FAINT if look.ink == INK else look.ink}"'
    for line in note_lines(node):
        y += NOTE_HEIGHT
        yield f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(line)}</text>'
    yield "</g>"


def _curve(curve: Curve) -> str:
    first, *others = (f"{x:.1f},{y:.1f}" for x, y in curve.points)
    x, y = curve.points[-1]
    before = next((point for point in reversed(curve.points) if point != (x, y)), (x, y - 1))
    angle = math.degrees(math.atan2(y - before[1], x - before[0]))
    dashes = ' stroke-dasharray="3 2.5"' if curve.dropped else ""
    return (
        f'<g class="an-edge" data-from="{" ".join(curve.sources)}" data-to="{curve.target}">'
        f'<path d="M{first}C{" ".join(others)}" fill="none" stroke="{LINE}" stroke-width="1.3"{dashes}/>'
        f'<polygon points="0,-3.3 {_ARROW},0 0,3.3" fill="{LINE}" '
        f'transform="translate({x:.1f} {y:.1f}) rotate({angle:.0f})"/></g>'
    )
