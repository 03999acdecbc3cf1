import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora import Document, InputError, read, write
from anaphora.document import Argument, Section
from anaphora.document.process import Action, Phrase, process_of, with_process
from anaphora.text import segment

STEPS = [
    "Preheat the oven . Grease a tin . Do not crowd the tin .",
    "Halve the ripe quinces , then remove the pips .",
    "Warm pear cider in a pot . Put the halves in the pot and stew until the skins split .",
    "Transfer to jars .",
]
VERBS = {"Preheat", "Grease", "crowd", "Halve", "remove", "Warm", "Put", "stew", "split", "Transfer"}
# step.sentence.token and a suffix
ROWS = """
2.1.0:CUTRES RESULT 2.1.0
2.1.2:CRL 1 2.1.0
2.1.6:CUTRES1 RESULT 2.1.6
2.1.6:CUTRES1 CUI 2.1.8:CRL
2.1.6:CUTRES2 RESULT 2.1.6
2.1.0:CUTRES 1 2.1.6
3.1.0:CUTRES RESULT 3.1.0
3.1.1:CRL 1 3.1.0
3.2.0:CUTRES RESULT 3.2.0
2.1.6:CUTRES2 1 3.2.0
2.1.6:CUTRES2 CUI 3.2.2:CRL
3.1.0:CUTRES 2 3.2.0
3.1.0:CUTRES METONYM 3.2.5:CRL
3.2.7:CUTRES RESULT 3.2.7
3.2.7:CUTRES PARTOF 3.2.10:CRL
3.2.0:CUTRES 1 3.2.7
4.1.0:CUTRES RESULT 4.1.0
3.2.7:CUTRES 1 4.1.0
"""


def key(short):
    place, _, suffix = short.partition(":")
    step, sentence, token = map(int, place.split("."))
    return f"q::step{step:02}::sent{sentence:02}::{token:03}" + (f"::{suffix}" if suffix else "")


@pytest.fixture
def recipe(tmp_path):
    """Saves the rows beside the recipe's tokens, and reads them."""
    sentences = [
        {
            "id": f"q::step{step:02}::sent{number:02}",
            "text": f"{sentence.strip()}.".replace(" ,", ","),
            "tokens": (tokens := [*sentence.split(), "."]),
            "entity": ["B-EVENT" if token in VERBS else "_" for token in tokens],
        }
        for step, text in enumerate(STEPS, 1)
        for number, sentence in enumerate(text.split(".")[:-1], 1)
    ]
    row = {"id": "q", "title": "Quinces", "ingredients": ["4 quinces"], "sentences": sentences}
    (tmp_path / "recipes.jsonl").write_text(json.dumps(row))

    def load(rows=ROWS, saved=lambda text: text):
        lines = [f"{key(a)},{b},{key(c)}" for a, b, c in map(str.split, rows.strip().splitlines())]
        (tmp_path / "q.gold.csv").write_text(saved("\n".join(["# 240101-120000", *lines, ""])), newline="")
        [doc] = read(tmp_path / "q.gold.csv")
        return doc

    return load


def graph(doc):
    """All that the document says of its process, in words, so that layouts may differ."""
    actions, phrases = process_of(doc)
    return (
        [(doc.text[a.start : a.end], a.kind, a.inputs, a.outputs) for a in actions],
        [(doc.text[p.start : p.end], p.node, p.relation) for p in phrases],
    )


def test_the_text_is_the_steps_as_typed(recipe):
    doc = recipe()
    assert [doc.text[s.start : s.end] for s in doc.sections] == doc.text.split("\n")
    assert doc.text.split("\n")[1] == "Halve the ripe quinces, then remove the pips."
    assert doc.meta == {"title": "Quinces", "ingredients": ["4 quinces"]}


def test_events_have_their_class_and_only_work_on_equipment_is_light(recipe):
    doc = recipe()
    assert [(doc.text[e.start : e.end], e.step, e.relation or e.kind) for e in doc.events] == [
        ("Preheat", 1, "light"),
        ("Grease", 1, "light"),
        ("Halve", 2, "transformation"),
        ("remove", 2, "separation"),
        ("Warm", 3, "transformation"),
        ("Put", 3, "aggregation"),
        ("stew", 3, "transformation"),
        ("Transfer", 4, "change of location"),
    ]


def test_mentions_start_at_the_marked_token_and_end_with_their_phrase(recipe):
    assert [(text, relation) for text, _, relation in graph(recipe())[1]] == [
        ("ripe quinces", "identity"),
        ("pips", "identity"),
        ("pear cider", "identity"),
        ("halves", "identity"),
        ("pot", "metonymy"),
        ("skins", "meronymy"),
    ]


@pytest.mark.parametrize(
    "regular, irregular",
    [
        ("PARTOF", "PART"),
        ("3.1.1:CRL 1 3.1.0", "3.1.1:CRL 1 3.1.0:CRL"),
        ("2.1.0:CUTRES 1 2.1.6", "2.1.6:CUTRES2 CUI 2.1.0:CUTRES"),
        (
            "2.1.6:CUTRES2 1 3.2.0\n2.1.6:CUTRES2 CUI 3.2.2:CRL\n3.1.0:CUTRES 2 3.2.0",
            "3.2.2:CRL 1 3.2.0\n3.2.2:CRL PARTOF 2.1.6:CUTRES2\n3.1.0:CUTRES 2 3.2.0",
        ),
    ],
)
def test_irregular_rows_give_the_graph_that_they_mean(recipe, regular, irregular):
    assert regular in ROWS
    ours, theirs = recipe(), recipe(ROWS.replace(regular, irregular))
    assert graph(ours) == graph(theirs)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", '","').replace("\nq", '\n"q').replace("\n", '"\n'),
        lambda text: text.replace("\n", ",,\n,,\n"),
    ],
)
def test_rows_as_a_spreadsheet_saves_them(recipe, saved):
    assert recipe(saved=saved) == recipe()


@pytest.mark.parametrize(
    "row, message",
    [
        ("2.1.40:CRL 2 2.1.0", "line 20: the recipe has no token"),
        ("2.1.2:CRL NEAR 2.1.0", "line 20: 'NEAR' is no relation"),
        ("1.1.0:CUTRES 2 2.1.0", "line 20: no event has this result"),
        ("2.1.0:CUTRES 2 4.1.0", "recipe q: an input of event .* is consumed twice"),
        ("4.1.0:CUTRES 2 2.1.0", "recipe q: .* consumed before it is made"),
    ],
)
def test_a_bad_row_is_named(recipe, row, message):
    with pytest.raises(InputError, match=message):
        recipe(ROWS + row)


@pytest.mark.parametrize("how", [{"delimiter": ";"}, {"delimiter": "\t"}, {"quoting": csv.QUOTE_ALL}])
def test_a_file_with_its_tokens_survives_a_spreadsheet(recipe, dumps, loads, how):
    doc, saved = recipe(), io.StringIO()
    csv.writer(saved, **how).writerows(csv.reader(dumps([doc], "cutl").splitlines()))
    assert [graph(back) for back in loads(saved.getvalue())] == [graph(doc)]


def test_rows_without_their_tokens_are_refused(loads):
    with pytest.raises(InputError, match="hold no text"):
        loads(f"{key('1.1.0:CUTRES')},RESULT,{key('1.1.0')}\n")


def test_a_folder_keeps_the_recipes_that_are_in_it(recipe, tmp_path):
    doc = recipe()
    for id in ("a, b/c", "d"):
        assert write(replace(doc, id=id), tmp_path / "out", "cutl") == {}
    assert sorted(p.name for p in (tmp_path / "out").rglob("*.*")) == [
        "a__b_c.gold.csv",
        "d.gold.csv",
        "recipes.jsonl",
    ]
    assert [(back.id, graph(back)) for back in read(tmp_path / "out")] == [
        ("a, b/c", graph(doc)),
        ("d", graph(doc)),
    ]
    with pytest.raises(InputError, match="two documents would go"):
        write([doc, doc], tmp_path / "out", "cutl")


def test_what_lies_outside_the_steps_is_counted_and_the_graph_is_kept(tmp_path):
    text = "Tea\n- sage\n1. Steep sage in a jug."
    sections = (Section("title", 0, 3), Section("ingredient", 6, 10), Section("step", 14, len(text)))
    jug = Argument(role="place", start=28, end=33)
    doc = with_process(
        segment(Document(text, id="t", sections=sections)),
        [Action(start=14, end=19, inputs=(0, 1), outputs=(2,), details=(jug,))],
        [Phrase(start=6, end=10, node=0), Phrase(start=20, end=24, node=0, action=0)],
    )
    assert write(doc, tmp_path / "t.csv", "cutl") == {
        "mentions outside the steps' graph": 1,
        "places, tools, amounts, times and temperatures": 1,
    }
    [back] = read(tmp_path / "t.csv")
    assert (back.text, back.meta) == ("Steep sage in a jug.", {"title": "Tea", "ingredients": ["sage"]})
    assert graph(back) == ([("Steep", "transformation", (0, 1), (2,))], [("sage", 0, "identity")])


@pytest.mark.parametrize("text", ["", "Nothing happens here."])
def test_an_empty_graph_reads_back(text, dumps, loads):
    [doc] = loads(dumps([Document(text, id="e")], "cutl"))
    assert (doc.id, doc.text, doc.events) == ("e", text, ())


@st.composite
def processes(draw):
    """Sentences of five words: a verb, and four that may name something."""
    count = draw(st.integers(1, 6))
    actions, phrases, free, nodes = [], [], [], iter(range(100))
    for number in range(count):
        at = 16 * number
        old = draw(st.lists(st.sampled_from(free), unique=True, max_size=2)) if free else []
        inputs = (*old, *(next(nodes) for _ in range(draw(st.integers(0, 2)))))
        outputs = tuple(next(nodes) for _ in range(draw(st.integers(1, 3)) if inputs else 0))
        free = [node for node in free if node not in old] + list(outputs)
        kind = draw(st.sampled_from(["transformation", "change of location"]))
        actions.append(Action(start=at, end=at + 2, inputs=inputs, outputs=outputs, kind=kind))
        spans = st.lists(st.sampled_from([(3, 5), (3, 8), (6, 8), (9, 10), (12, 14)]), unique=True)
        for start, end in draw(spans) if inputs else ():
            node = draw(st.sampled_from(inputs + outputs))
            relations = ["identity", "meronymy", *["metonymy"] * (node in old)]
            relation, action = draw(st.sampled_from(relations)), draw(st.sampled_from([number, None]))
            phrases.append(
                Phrase(start=at + start, end=at + end, node=node, relation=relation, action=action)
            )
    return with_process(segment(Document(" ".join(["Aa bb cc dd ee."] * count))), actions, phrases)


@settings(max_examples=60)
@given(processes())
def test_any_graph_reads_back(dumps, loads, doc):
    first, second = loads(dumps([doc, doc], "cutl"))
    assert graph(first) == graph(second) == graph(doc)


def test_the_corpus_reads_back_from_a_folder(corpus, tmp_path):
    docs = list(read(corpus("cutl")))
    assert (len(docs), sum(bool(event.inputs) for doc in docs for event in doc.events)) == (85, 1024)
    assert write(docs, tmp_path / "out", "cutl") == {}
    for doc, back in zip(docs, read(tmp_path / "out"), strict=True):
        assert back == doc
