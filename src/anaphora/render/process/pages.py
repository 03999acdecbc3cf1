"""A process as HTML: its text beside its graph, each lighting the other. Nothing is fetched."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from itertools import pairwise
from typing import Any, NamedTuple

from anaphora.document import Document
from anaphora.render.layout import printable
from anaphora.render.page import _templates
from anaphora.render.process.drawing import drawn
from anaphora.render.process.graph import (
    NO_EVENTS,
    Graph,
    details_of,
    event_key,
    graph_of,
    line,
    steps_of,
    summary,
    thing_key,
    title_of,
    unused,
    wholes,
)
from anaphora.render.process.looks import LOOKS
from anaphora.render.wording import ZERO, counted

_NUMBERED = re.compile(r"(?im)^\W*(step\s*)?\d+\W*\Z")


class _Mark(NamedTuple):
    start: int
    end: int
    kind: str
    key: str
    about: str = ""


def page(docs: Iterable[Document]) -> str:
    """One self-contained page that shows all the documents."""
    views = [_view(doc) for doc in docs]
    title = views[0]["title"] if len(views) == 1 else counted(len(views), "procedure", "procedures")
    return _templates().get_template("process_page.html").render(title=title or "Process", views=views)


def notebook_html(doc: Document) -> str:
    """A fragment that takes its host's colours, and styles nothing outside itself."""
    return _templates().get_template("process_fragment.html").render(view=_view(doc))


def view_html(doc: Document) -> str:
    """The bare view, for a page that includes chains.css, process.css and process.js itself."""
    return _templates().get_template("process_document.html").render(view=_view(doc))


def _view(doc: Document) -> dict[str, Any]:
    graph = graph_of(doc)
    shapes = {node.shape for node in graph.nodes.values()}
    return {
        "title": title_of(doc),
        "summary": summary(doc, graph),
        "lang": line(doc.lang or ""),
        "markup": "".join(_markup(doc, graph)),
        "graph": drawn(graph, "", on_page=True) if doc.events else "",
        "remark": unused(doc, graph) if doc.events else NO_EVENTS,
        "legend": [(shape, look.meaning) for shape, look in LOOKS.items() if shape in shapes],
        "unwritten": any(node.unwritten for node in graph.nodes.values()),
        "dropped": any(edge.dropped for edge in graph.edges),
    }


def _marks(doc: Document, graph: Graph) -> Iterator[_Mark]:
    parts = wholes(doc)
    containers = {link.anaphor for link in doc.links if link.subtype == "metonymy"}
    for event in doc.events:
        key = event_key(event.id)
        if event.start < event.end:
            yield _Mark(event.start, event.end, "verb", key)
        yield from (_Mark(argument.start, argument.end, "detail", key) for argument in details_of(event))
        for argument in event.arguments:
            if argument.role == "amount" and argument.mention is not None and argument.start < argument.end:
                owner = thing_key(doc.mentions[argument.mention].entity)
                yield _Mark(argument.start, argument.end, "detail", owner if owner in graph.nodes else key)
    for mention in doc.mentions:
        key, about = thing_key(mention.entity), "Stands for what it holds" * (mention.id in containers)
        if key not in graph.nodes and mention.entity in parts:
            key, about = thing_key(parts[mention.entity]), "Stands for the whole that it is a part of"
        for member in map(thing_key, doc.entities[mention.entity].members):
            if key not in graph.nodes and member in graph.nodes:
                yield _Mark(mention.start, mention.end, "given", member)
        if key in graph.nodes and mention.kind != "result":
            kind = "zero" if mention.hidden else "given" if graph.nodes[key].shape == "given" else "made"
            yield _Mark(
                mention.start, mention.end, kind, key, "Dropped argument" if mention.hidden else about
            )


def _markup(doc: Document, graph: Graph) -> Iterator[str]:
    """The text, cut wherever a mark starts or ends. Marks may overlap, so elements are never nested."""
    text = printable(doc.text)
    starting: dict[int, list[_Mark]] = defaultdict(list)
    for mark in _marks(doc, graph):
        starting[mark.start].append(mark)
    numbers = {start: n for n, (start, _) in enumerate(steps_of(doc), 1) if doc.events}
    cuts = {0, len(text), *numbers, *starting, *(mark.end for marks in starting.values() for mark in marks)}
    inside: list[_Mark] = []
    for start, end in pairwise([*sorted(cuts), len(text)]):
        if zeros := [mark for mark in starting[start] if mark.start == mark.end]:
            yield _span(zeros, ZERO, focus=True)
        if start in numbers and not _NUMBERED.search(text, max(0, start - 16), start):
            yield "<br>" * bool(text[max(0, start - 16) : start].rpartition("\n")[2].strip(" \t-*•+>"))
            yield f'<span class="an-step" data-n="{numbers[start]}"></span>'
        inside = [mark for mark in (*inside, *starting[start]) if mark.end > start]
        words = escape(text[start:end].replace("\r", ""), quote=False)
        yield _span(inside, words, focus=any(mark.start == start for mark in inside)) if inside else words


def _span(marks: list[_Mark], words: str, *, focus: bool) -> str:
    """Of the marks over these words, the shortest decides how they look and what they point at."""
    size = min(mark.end - mark.start for mark in marks)
    first, *_ = own = [mark for mark in marks if mark.end - mark.start == size]
    keys = " ".join(dict.fromkeys(mark.key for mark in own))
    around = " ".join(dict.fromkeys(mark.key for mark in marks if mark.end - mark.start > size))
    extra = f' data-in="{around}"' * bool(around) + f' data-about="{first.about}"' * bool(first.about)
    extra += ' tabindex="0"' * (focus and first.kind != "detail")
    return f'<span class="an-w an-w-{first.kind}" data-k="{keys}"{extra}>{words}</span>'
