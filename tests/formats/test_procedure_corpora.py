import json

import pytest

from anaphora import InputError, read
from anaphora.document.process import process_of


def roles(doc):
    return [
        (doc.text[e.start : e.end], [(a.role, doc.text[a.start : a.end]) for a in e.arguments])
        for e in doc.events
    ]


def links(doc):
    said = [doc.text_of(mention) or "Ø" for mention in doc.mentions]
    return [(said[link.antecedent], said[link.anaphor], link.subtype or link.relation) for link in doc.links]


def brat(folder, format, text, spans, lines):
    marked = (
        f"T{n}\t{type} {text.index(said)} {text.index(said) + len(said)}\t{said}"
        for n, (type, said) in enumerate(spans, 1)
    )
    (folder / "a.txt").write_text(text)
    (folder / "a.ann").write_text("\n".join([*marked, *lines]))
    [doc] = read(folder, format)
    return doc


def flows(tokens):
    """A token is `word`, `word/TAG` or `word/TAG/head:label,...`; a head is named by its word."""
    parts = [token.split("/") for token in tokens.split()]
    numbers = {part[0]: n for n, part in enumerate(parts, 1)}
    rows = []
    for n, (word, *rest) in enumerate(parts, 1):
        edges = [(numbers[e.split(":")[0]], e.split(":")[1]) for e in rest[1].split(",")] if rest[1:] else []
        (head, label), more = (edges or [(0, "root")])[0], edges[1:] or "_"
        rows.append(f"{n}\t{word}\t_\tX\t{rest[0] if rest else 'O'}\t_\t{head}\t{label}\t{more}\t_")
    return "\n".join(rows) + "\n"


PROTOCOL = """Washing spores
Drip 2 ml glycerol or brine onto spores in a vial
Shake it for 3 min at 9 C to get slurry"""
SPANS = [
    *[("Action", "Drip"), ("Amount", "2 ml"), ("Reagent", "glycerol"), ("Reagent", "brine")],
    *[("Reagent", "spores in"), ("Location", "vial"), ("Action", "Shake"), ("Mention", "it")],
    *[("Time", "3 min"), ("Temperature", "9 C"), ("Reagent", "slurry")],
]
EVENTS = [
    "E1\tAction:T1 Acts-on:T3 Site:T5 Site2:T6",
    "E2\tAction:T7 Acts-on:T8 Creates:T11",
    "R1\tMeasure Arg1:T3 Arg2:T2",
    "R2\tOr Arg1:T3 Arg2:T4",
    "R3\tCoreference-Link Arg1:T8 Arg2:T6",
    "R4\tSetting Arg1:E2 Arg2:T9",
    "R5\tSetting Arg1:E2 Arg2:T10",
]


def test_wet_lab_reagents_are_inputs_and_amounts_are_tied_to_them(tmp_path):
    doc = brat(tmp_path, "wet-lab", PROTOCOL, SPANS, EVENTS)
    drip = [("amount", "2 ml"), ("input", "glycerol"), ("input", "brine"), ("input", "spores in")]
    assert roles(doc) == [
        ("Drip", [*drip, ("place", "vial")]),
        ("Shake", [("place", "it"), ("time", "3 min"), ("temperature", "9 C"), ("result", "slurry")]),
    ]
    assert doc.text_of(doc.mentions[doc.events[0].arguments[0].mention]) == "glycerol"
    assert [section.kind for section in doc.sections] == ["title", "step", "step"]
    assert ([event.step for event in doc.events], len(doc.sentences)) == ([1, 2], 3)


def test_a_role_that_points_at_nothing_is_named(tmp_path):
    with pytest.raises(InputError, match="line 12: there is no span 'T40'"):
        brat(tmp_path, "wet-lab", PROTOCOL, SPANS, ["E1\tAction:T1 Acts-on:T40"])


def test_risec_has_dropped_inputs_and_steps_without_their_numbers(tmp_path):
    (tmp_path / "stray.ann").write_text("")
    spans = [("AC", "Grate"), ("FOOD", "a swede"), ("TOOL", "a rasp"), ("AC", "Steam"), ("DUR", "an hour")]
    edges = ["Arg1_PPT Arg1:T1 Arg2:T2", "ArgM_MEANS Arg1:T1 Arg2:T3"]
    edges += ["Arg1_PPT_X Arg1:T4 Arg2:T1", "ArgM_TMP Arg1:T4 Arg2:T5"]
    text = "1) Grate a swede with a rasp.\n2) Steam for an hour.\n"
    doc = brat(tmp_path, "risec", text, spans, [f"R{n}\t{edge}\t" for n, edge in enumerate(edges)])
    assert roles(doc) == [
        ("Grate", [("input", "a swede"), ("tool", "a rasp")]),
        ("Steam", [("input", ""), ("time", "an hour")]),
    ]
    assert [text[s.start : s.end] for s in doc.sections] == [
        "Grate a swede with a rasp.",
        "Steam for an hour.",
    ]


def test_flows_become_a_process_graph(loads):
    [doc] = loads(
        flows(
            "Melt/B-Ac/wok:t-eq some/B-Q/lard:o lard/B-F/Melt:t . "
            "Tip/B-Ac/heat:t-part-of diced/B-Ac/Tip:t okra/B-F/diced:t in the wok/B-T/Tip:d . "
            "Lower/B-Ac/fry:t the heat/B-T/Lower:t and fry/B-Ac/seeds:f-part-of,stew:f-eq "
            "two/B-D/fry:o minutes/I-D . Discard/B-Ac seeds/B-F/Discard:t . Salt/B-Ac stew/B-F/Salt:t ."
        ),
        "flow-graph",
    )
    assert doc.text.startswith("Melt some lard. Tip diced okra")
    assert [(doc.text[e.start : e.end], e.relation) for e in doc.events] == [
        ("Melt", "transformation"),
        ("Tip", "aggregation"),
        ("Lower", None),
        ("fry", "separation"),
        ("Discard", doc.events[4].kind),
        ("Salt", "transformation"),
    ]
    assert doc.events[3].inputs == doc.events[1].outputs
    assert doc.events[3].outputs == doc.events[4].inputs + doc.events[5].inputs
    assert [(doc.text[p.start : p.end], p.relation) for p in process_of(doc)[1]] == [
        ("lard", "identity"),
        ("okra", "identity"),
        ("wok", "metonymy"),
        ("seeds", "meronymy"),
        ("stew", "identity"),
    ]
    assert roles(doc)[0] == ("Melt", [("amount", "some"), ("input", "lard")])
    assert ("time", "two minutes") in roles(doc)[3][1]


def test_flows_in_a_circle_still_give_a_graph(loads):
    [doc] = loads(flows("Boil/B-Ac/cool:t eggs/B-F/Boil:t and cool/B-Ac/Boil:t,eggs:f-eq"), "flow-graph")
    assert [(e.inputs, e.outputs) for e in doc.events] == [((0,), (1,)), ((1,), (2,))]


def test_a_treebank_is_no_flow_graph(samples):
    with pytest.raises(InputError, match="no row of a flow graph"):
        list(read(samples / "ferry.conllu", "flow-graph"))


def test_reciperef_links_are_graded(loads):
    row = {
        "doc_key": "7",
        "sentences": [["wash", "kale", "."], ["chop", "it", ";", "mix", "it", "and", "oil", "to", "pesto"]],
        "Coreference": [[[[4, 4]], [[1, 1]]], [[[4, 4]], []]],
        "Transformed": [[[[7, 7]], [[4, 4]]]],
        "Ingredient_with-state-change_associated": [[[[11, 11]], [[7, 7]]], [[[11, 11]], [[9, 9]]]],
    }
    [doc] = loads(json.dumps(row), "reciperef")
    assert doc.text == "wash kale. chop it; mix it and oil to pesto"
    assert links(doc) == [
        ("kale", "it", "identity"),
        ("it", "it", "transformation"),
        ("it", "pesto", "aggregation"),
        ("oil", "pesto", "aggregation"),
    ]
    assert [mention.entity for mention in doc.mentions] == [0, 0, 1, 2, 3]
    with pytest.raises(InputError, match=r"line 1: .* not two spans of the 12 tokens"):
        loads(json.dumps(row | {"Transformed": [[[[70, 70]], [[4, 4]]]]}), "reciperef")


def test_chop_and_change_links_are_graded(loads):
    captions = [
        ("crush figs and dates", "crush", "[DOBJ]: figs (E1), dates (E2)"),
        ("chill", "chill", "[DOBJ, food]: NULL (E3||E1||NI)"),
        ("roll the paste in a tray", "roll", "[DOBJ]: the paste (E4||S0||BR1)\n[POBJ, in]: a tray (E5)"),
        ("trim the rim off the paste", "trim", "[DOBJ]: the rim (E6||E4||BR3), the paste (E7||E4||ID1)"),
        ("eat it", "eat", "[DOBJ]: it (E8||E7||QNI), crumbs (E9||E7||BR2)"),
    ]
    blocks = [f"ANNOT: {a}\nSTEP_ID: {n}\nPRED: {b}\n{c}" for n, (a, b, c) in enumerate(captions)]
    [doc] = loads("WEBVTT\n\n" + "\n\n".join(blocks), "chop-and-change", name="v.en.vtt")
    assert (doc.id, len(doc.sections)) == ("v", 5)
    assert links(doc) == [
        ("figs", "Ø", "transformation"),
        ("figs", "the paste", "aggregation"),
        ("dates", "the paste", "aggregation"),
        ("the paste", "the rim", "meronymy"),
        ("the paste", "the paste", "identity"),
    ]
    with pytest.raises(InputError, match="no line starts with ANNOT"):
        loads("WEBVTT\n\nHello", "chop-and-change")


@pytest.mark.parametrize(
    "name, part, format, count",
    [
        ("recipe-flow-graph", "dev.conllu", "flow-graph", 30),
        ("reciperef", "dev.jsonl", "reciperef", 56),
        ("risec", "data/dev", "risec", 56),
        ("wet-lab-protocols", "dev/protocol_1.ann", "wet-lab", 1),
    ],
)
def test_the_corpora_are_read(corpus, name, part, format, count):
    assert sum(bool(doc.events or doc.links) for doc in read(corpus(name) / part, format)) == count
