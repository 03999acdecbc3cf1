import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anaphora
from anaphora import Document, InputError
from anaphora.document.process import process_of
from anaphora.text import segment
from anaphora.web.annotate import process
from anaphora.web.annotate.sheet import Sheet, Text

RECIPE = "Chop the leek. Melt butter. Fry the leek in it until the edges brown. Serve."


def replay(tab, doc):
    """Mark the document's graph from nothing, with the actions that the page has."""
    actions, phrases = process_of(doc)
    made = {}
    for number, action in enumerate(actions):
        event = f"{action.start}-{action.end}"
        tab("add_event", start=action.start, end=action.end)
        if tab.marks["events"][event]["kind"] != action.kind:
            tab("classify", event=event, kind=action.kind)
        if len(action.outputs) > 1:
            tab("separate", event=event, results=len(action.outputs))
        slots = {node: f"in{n}" for n, node in enumerate(action.inputs, 1)}
        for node in slots.keys() & made.keys():
            tab("place", candidate=made[node], event=event, slot=slots[node])
        slots |= {node: f"out{n}" for n, node in enumerate(action.outputs, 1)}
        made |= {node: f"{event}/{n}" for n, node in enumerate(action.outputs, 1)}
        for phrase in (phrase for phrase in phrases if phrase.action == number):
            tab("add_phrase", start=phrase.start, end=phrase.end, event=event, slot=slots[phrase.node])
            if phrase.relation != "identity":
                tab("tie", phrase=f"{phrase.start}-{phrase.end}", relation=phrase.relation)
    tab("finish")


def graph_of(doc):
    return doc.id, doc.text, doc.mentions, doc.entities, doc.links, doc.events


def test_every_gold_cutl_recipe_can_be_annotated_from_nothing_and_exported(project, corpus):
    gold = list(anaphora.read(corpus("cutl"), "cutl"))
    assert len(gold) == 85
    client = project("process")
    client.add(*gold)
    with client.kept_alive():
        for number, doc in enumerate(gold, 1):
            tab = client.open(number)
            assert not any(tab.marks.values())
            replay(tab, doc)
    as_json, as_cutl = (anaphora.read(io.BytesIO(client.exported(own)), own) for own in ("json", "cutl"))
    for theirs, ours, from_rows in zip(gold, as_json, as_cutl, strict=True):
        assert graph_of(ours) == graph_of(theirs), theirs.id
        assert graph_of(replace(from_rows, entities=theirs.entities)) == graph_of(theirs), theirs.id


@pytest.fixture
def tab(project):
    """The leek is chopped, and fried in melted butter."""
    tab = project("process", RECIPE).open()
    for verb in ("Chop", "Melt", "Fry"):
        tab("add_event", **tab.span(verb))
    tab("add_phrase", **tab.span("the leek"), event=tab.key("Chop"), slot="in1")
    tab("add_phrase", **tab.span("butter"), event=tab.key("Melt"), slot="in1")
    for slot, verb in (("in1", "Chop"), ("in2", "Melt")):
        tab("place", candidate=tab.key(verb) + "/1", event=tab.key("Fry"), slot=slot)
    return tab


def relations(tab):
    return [node["relation"] for node in tab.state["derived"]["graph"]]


def test_relations_follow_from_the_structure(tab):
    fry = tab.key("Fry")
    assert relations(tab) == ["transformation", "transformation", "aggregation"]
    tab("place", candidate=tab.key("Melt") + "/1", event=fry, slot="later")
    tab("classify", event=fry, kind="change of location")
    assert relations(tab)[2] == "change of location"
    tab("separate", event=fry, results=3)
    assert relations(tab)[2] == "separation"
    tab("classify", event=fry, kind="light")
    assert relations(tab)[2] is None
    assert tab.marks["results"] == {}


def test_shared_slots_and_parts_become_links_and_come_back_as_suggestions(tab, project):
    tab("add_phrase", **tab.span("the leek", 1), event=tab.key("Fry"), slot="in1")
    tab("add_phrase", **tab.span("the edges"), event=tab.key("Fry"), slot="in1")
    tab("tie", phrase=tab.key("the edges"), relation="meronymy")
    tab("imply", event=tab.key("Fry"), slot="in3", on=True)
    tab("finish")
    doc = next(anaphora.read(tab.client.folder))
    assert [doc.entities[n].name for n in doc.events[2].inputs] == ["the leek", "result of melt", "something"]
    assert doc.events[2].inputs[0] == doc.events[0].outputs[0]
    assert [doc.text_of(doc.mentions[k.anaphor]) for k in doc.links if k.subtype == "meronymy"] == [
        "the edges"
    ]
    other = project("process", blind=False)
    other.add(doc)
    other.open()("finish")
    assert graph_of(next(anaphora.read(other.folder))) == graph_of(doc)


def test_mending_an_event_keeps_its_table_and_removing_it_frees_its_rows(tab):
    tab("resize", layer="events", key=tab.key("Melt"), **tab.span("Melt butter"))
    assert relations(tab) == ["transformation", "transformation", "aggregation"]
    tab("remove", layer="events", key=tab.key("Melt butter"))
    assert relations(tab) == ["transformation", "transformation"]
    assert tab.marks["phrases"][tab.key("butter")]["event"] is None


def test_events_can_be_put_in_the_order_in_which_they_happen(tab):
    tab("move", event=tab.key("Melt"), later=False)
    assert [node["key"] for node in tab.state["derived"]["graph"]] == list(
        map(tab.key, ("Melt", "Chop", "Fry"))
    )
    assert "takes the other's result" in tab("move", 422, event=tab.key("Fry"), later=False)


def test_what_would_be_no_process_is_refused(tab):
    chopped, fry = tab.key("Chop") + "/1", tab.key("Fry")
    assert "two results can't be the same" in tab("place", 422, candidate=chopped, event=fry, slot="in2")
    assert "later event" in tab("place", 422, candidate=fry + "/1", event=tab.key("Chop"), slot="in2")
    assert "separation first" in tab("add_phrase", 422, **tab.span("it"), event=fry, slot="out2")
    assert tab.key("it") not in tab.client.open().marks["phrases"]
    tab("add_event", **tab.span("Serve"))
    assert [doubt["text"] for doubt in tab.state["derived"]["doubts"]] == [
        "“Serve” has no input and isn't light."
    ]


def test_a_listed_ingredient_names_an_input_without_being_the_verbs_argument(project):
    tab = project("process", "Ingredients\n- 2 leeks\n- salt\n\nMethod\n1. Chop the leeks.").open()
    tab("add_event", **tab.span("Chop"))
    for words in ("leeks", "the leeks"):
        tab("add_phrase", **tab.span(words), event=tab.key("Chop"), slot="in1")
    tab("finish")
    doc = next(anaphora.read(tab.client.folder))
    assert [doc.text_of(mention) for mention in doc.chains()[0]] == ["leeks", "the leeks"]
    assert [doc.text[own.start : own.end] for own in doc.events[0].arguments] == ["the leeks"]


TEXT = Text(replace(segment(Document("Cut it. Mix it. Fry it. Top it.")), lang="en"))
EVENTS, PHRASES = (
    st.sampled_from([f"{n + a}-{n + b}" for n in range(0, 32, 8)]) for a, b in ((0, 3), (4, 6))
)
SLOTS = st.sampled_from(["later", "discard", "in1", "in2", "out1", "out2"])
RESULTS = st.builds("{}/{}".format, EVENTS, st.integers(1, 2))


def step(action, **fields):
    return st.tuples(st.just(action), st.fixed_dictionaries(fields))


STEPS = st.lists(
    st.one_of(
        step("place", candidate=PHRASES, event=EVENTS, slot=SLOTS),
        step("place", candidate=RESULTS, event=EVENTS, slot=st.sampled_from(["in1", "in2"])),
        step("tie", phrase=PHRASES, relation=st.sampled_from(["meronymy", "metonymy"])),
        step("separate", event=EVENTS, results=st.integers(1, 2)),
        step("classify", event=EVENTS, kind=st.sampled_from(["light", "change of location"])),
        step("imply", event=EVENTS, slot=st.just("in2"), on=st.booleans()),
        step("move", event=EVENTS, later=st.booleans()),
        step("remove", layer=st.just("events"), key=EVENTS),
    ),
    min_size=8,
    max_size=20,
)


def marked(steps):
    actions = {action.__name__: action for action in process.ACTIONS}
    sheet = Sheet(TEXT, {"events": {}, "phrases": {}, "results": {}})
    for start in range(0, 32, 8):
        actions["add_event"](sheet, start=start, end=start + 3)
        actions["add_phrase"](sheet, start=start + 4, end=start + 6)
    for name, fields in steps:
        trial = Sheet(TEXT, sheet.marks)
        try:
            actions[name](trial, **fields)
        except InputError:
            continue
        sheet = trial
    return sheet.marks


@settings(max_examples=60)
@given(STEPS)
def test_any_actions_leave_a_graph_that_survives_export_and_import(steps):
    doc = process.document_of(TEXT, marked(steps))
    assert graph_of(process.document_of(TEXT, process.marks_of(doc))) == graph_of(doc)


@settings(max_examples=30)
@given(STEPS)
def test_the_graph_that_is_redrawn_in_part_is_the_one_drawn_afresh(steps):
    for count in (*range(len(steps) + 1), len(steps) // 2):
        marks = marked(steps[:count])
        assert process.derived(TEXT, marks) == process.derived(Text(TEXT.doc), marks)
