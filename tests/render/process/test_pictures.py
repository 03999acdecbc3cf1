import re
from dataclasses import replace
from html import unescape
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora.document import Argument, Document, State
from anaphora.render.process import dot, mermaid, notebook_html, page, svg, terminal_text
from anaphora.render.process.graph import NO_EVENTS, line
from anaphora.render.process.placing import graphviz

PEARS = """\
pears  4 steps · 5 events · 8 things

1  Preheat the grill to 200 C.
     Preheat  the grill · to 200 C · (light event)

2  Remove the cores from the pears, and put in a dish.
     Remove   the pears
            → the cores₁  (separation)
            → pears without cores₂
     put      Ø pears without cores₂ · in a dish
            → pears without cores₃  (change of location)

3  Add honey and thyme to the dish.
     Add      pears without cores₃ (container: the dish) + honey + thyme
            → pears, honey and thyme₄

4  Grill for 5 minutes, until the skins blister.
     Grill    pears, honey and thyme₄ (part: the skins) · for 5 minutes
            → grilled pears, honey and thyme₅

Left at the end: the cores₁; grilled pears, honey and thyme₅
Ø marks an input that the text leaves out.
"""


def parsed(picture):
    """The boxes as (key, words, rectangle), and the edges as pairs of keys."""
    groups = list(ElementTree.fromstring(picture).iterfind(".//{*}g"))
    boxes = [
        (g.get("data-k"), " ".join(t.text for t in g.iterfind("{*}text")), g.find("{*}rect").attrib)
        for g in groups
        if g.get("data-k")
    ]
    return boxes, {(key, g.get("data-to")) for g in groups for key in g.get("data-from", "").split()}


def edges_of(doc):
    inputs = {(f"t{entity}", f"e{event.id}") for event in doc.events for entity in event.inputs}
    return inputs | {(f"e{event.id}", f"t{entity}") for event in doc.events for entity in event.outputs}


def test_the_terminal_view(pears):
    assert terminal_text(pears) == PEARS
    narrow = terminal_text(pears, colour=True, width=40)
    plain = re.sub(r"\x1b\[[\d;]*m", "", narrow)
    assert narrow != plain and plain.split() == PEARS.split()
    assert max(map(len, plain.splitlines())) <= 40


@pytest.mark.parametrize("name", ["pears", "cycle"])
def test_every_picture_has_exactly_the_graphs_edges(request, name):
    doc = request.getfixturevalue(name)
    laid_out = graphviz().render(dot(doc), format="plain").decode()
    assert set(re.findall(r"(?m)^edge (\w+) (\w+) .* (?:solid|dashed) ", laid_out)) == edges_of(doc)
    assert set(re.findall(r"(\w+) -\.?-> (\w+)", mermaid(doc))) == edges_of(doc)
    assert parsed(svg(doc))[1] == edges_of(doc)


def test_boxes_carry_their_notes_and_do_not_overlap(pears):
    boxes, _ = parsed(svg(pears))
    assert {
        "1 · Preheat the grill · to 200 C",
        "pears without cores container: the dish",
        "pears, honey and thyme part: the skins",
    } <= {words for _, words, _ in boxes}
    sides = [[float(box[side]) for side in ("x", "y", "width", "height")] for *_, box in boxes]
    for (x, y, w, h), (u, v, p, q) in combinations(sides, 2):
        assert min(x + w, u + p) - max(x, u) < 0.5 or min(y + h, v + q) - max(y, v) < 0.5


def test_a_dropped_argument_is_dashed(pears):
    assert re.findall(r"(\w+ -> \w+) \[style=dashed", dot(pears)) == ["t2 -> e2"]
    assert re.findall(r"\w+ -\.-> \w+", mermaid(pears)) == ["t2 -.-> e2"]
    assert len(re.findall("<path [^>]*dasharray", svg(pears))) == 1


def test_a_thing_may_be_made_and_used_again(cycle):
    view = terminal_text(cycle)
    assert "Left at the end: ice₃\nIn no event: sun\n" in view
    assert view.count("water₁") == 3
    melted = replace(cycle, states=(State(entity=2, step=3, action="destroy", exists=False),))
    assert "Left at the end" not in terminal_text(melted)


def test_roles_without_a_graph_are_notes_and_a_step_without_events_is_kept(marked_process):
    doc = marked_process("{Spin|1>2} [the cells|1].\nWell done.")
    event = replace(doc.events[0], inputs=(), outputs=(), relation=None)
    assert event.arguments == (Argument(role="input", start=5, end=14, mention=0),)
    view = terminal_text(replace(doc, events=(event,)))
    assert view.endswith("1  Spin the cells.\n     Spin  the cells\n\n2  Well done.\n")


@pytest.mark.parametrize("view", [dot, mermaid, svg, terminal_text, notebook_html, lambda doc: page([doc])])
def test_a_document_without_events_says_so(view):
    assert NO_EVENTS in view(Document("It rained."))


@pytest.mark.parametrize("shape", ["chain", "funnel"])
def test_a_process_too_long_for_graphviz_is_drawn_whole(marked_process, shape):
    steps = [f"{{Stir|{n}>{n + 1}}}" for n in range(2100)]
    if shape == "funnel":
        steps = [f"{{Stir|{n}>{n + 500}}}" for n in range(500)]
        steps.append(f"{{Pool|{' '.join(map(str, range(500, 1000)))}>1000}}")
    doc = marked_process("\n".join(steps))
    assert parsed(svg(doc))[1] == edges_of(doc)


AWKWARD = ['"', "\\", "\\N", "<b>", "</svg>", "&amp;", "#35;", "`", "%%{", "$$", "*", "]", "\n", "\x1b", "\0"]


@settings(max_examples=40)
@given(st.lists(st.sampled_from([*AWKWARD, "\ud800", "\uffff", "é", "寿", " "]), max_size=4).map("".join))
def test_users_words_stay_words(marked_process, words):
    name = f"a{words}z"
    doc = marked_process("{Chop|1>2} [kale|1]. " + "." * len(name))
    entities = (replace(doc.entities[0], name=name), doc.entities[1])
    doc = replace(doc, id=name, text=doc.text[: -len(name)] + name, entities=entities)

    assert [said for key, said, _ in parsed(svg(doc))[0] if key == "t0"] == [line(name)]
    by_graphviz = ElementTree.fromstring(graphviz().render(dot(doc))).find(".//{*}g[{*}title='t0']")
    assert " ".join(text.text for text in by_graphviz.iterfind("{*}text")) == line(name)
    [label] = re.findall(r'(?m)^  t0\["((?:[\w ]|#\d+;)*)"\]:::given$', mermaid(doc))
    assert unescape(label.replace("#", "&#")) == line(name)
    assert all(row.isprintable() for row in terminal_text(doc).split("\n"))
    plain = replace(marked_process("{Chop|1>2} [kale|1]. ..."), id="a")
    tags = [re.findall(r"</?\w+", page([each])) for each in (doc, plain)]
    assert [tag for tag in tags[0] if "span" not in tag] == [tag for tag in tags[1] if "span" not in tag]
    page([doc]).encode()


def test_a_page_keeps_the_text_and_fetches_nothing(pears, cycle):
    html = page([pears, cycle])
    texts = re.findall(r'(?s)<div class="an-text"[^>]*>(.*?)</div>', html)
    assert [unescape(re.sub("<[^>]*>|Ø", "", text)) for text in texts] == [pears.text, cycle.text]
    assert not re.search(r"https?:|src=|url\(", html)


def test_a_phrase_for_several_things_points_at_each(marked_process):
    doc = marked_process("[dill|1], [feta|2]\n{Mix|1 2>3} [everything|4].")
    doc = replace(doc, entities=(*doc.entities[:3], replace(doc.entities[3], members=(0, 1))))
    assert 'data-k="t0 t1" tabindex="0">everything<' in page([doc])
    assert "In no event" not in terminal_text(doc)


def test_a_notebook_shows_a_document_with_events_as_its_graph(pears):
    assert pears._repr_html_() == notebook_html(pears)
    assert "<svg" not in Document("It rained.")._repr_html_()
