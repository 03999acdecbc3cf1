import io
import json

import pytest

from anaphora import InputError, read
from anaphora.training.trace.silver import with_silver_graph

SENTENCES = [
    "Rinse B-EVENT _ _ Habitat=sink.1.1.1 _, the O _ _ _ _, red B-EXPLICITINGREDIENT 1 _ _ red_lentils.1.1.3,"
    " lentils I-EXPLICITINGREDIENT _ _ _ _",
    "Melt B-EVENT _ _ _ _, ghee B-EXPLICITINGREDIENT 1 _ _ ghee.2.1.2,"
    " in O _ _ _ _, pots B-HABITAT 1 _ _ pots.2.1.4",
    "Add B-EVENT _ _ Habitat=pots.2.1.4|Result=dal.3.1.1 _,"
    " lentils B-EXPLICITINGREDIENT 1 _ _ red_lentils.1.1.3",
    "Simmer B-EVENT _ _ Drop=dal.3.1.1 _, until O _ _ _ _, thickened B-EVENT _ _ _ _",
]


def columns():
    lines = [
        "# newdoc id = dal",
        "# sent_id = dal::ingredients::sent01",
        "# text = ghee",
        "1\tghee" + "\t_" * 8,
    ]
    for step, sentence in enumerate(SENTENCES, 1):
        rows = [token.split() for token in sentence.split(",")]
        lines += ["", f"# sent_id = dal::step0{step}::sent01", "# text = " + " ".join(row[0] for row in rows)]
        lines += ["\t".join([str(n), row[0], "_", "_", *row[1:], "_"]) for n, row in enumerate(rows, 1)]
    return "\n".join(lines) + "\n"


def parsed(text):
    return list(read(io.BytesIO(text.encode()), "r2vq"))


def arguments(doc):
    return [
        [(a.role, doc.text[a.start : a.end], doc.entities[doc.mentions[a.mention].entity].name) for a in own]
        for own in (event.arguments for event in doc.events)
    ]


def test_events_have_their_written_and_hidden_participants_in_chains():
    (doc,) = parsed(columns())
    assert (doc.id, doc.meta["ingredients"], [e.step for e in doc.events]) == (
        "dal",
        ["ghee"],
        [1, 2, 3, 4, 4],
    )
    assert arguments(doc)[0] == [("input", "red lentils", "red lentils"), ("place", "", "sink")]
    assert arguments(doc)[2] == [
        ("input", "lentils", "red lentils"),
        ("place", "", "pots"),
        ("result", "", "dal"),
    ]
    assert parsed("\ufeff" + columns().replace("\n", "\r\n")) == [doc]


def test_json_rows_without_entity_tags_are_read_too():
    sentence = {
        "id": "tea::step01::sent01",
        "text": None,
        "tokens": ["Steep", "mint", "in", "a", "mug"],
        "entity": ["B-EVENT", "_", "_", "_", "_"],
        "part_verb": ["_", "steep", "_", "_", "steep"],
        "hidden_plain": ["shadow : hot water # tool : spoon", "_", "_", "_", "_"],
    }
    (doc,) = parsed(json.dumps({"id": "tea", "sentences": [sentence]}))
    assert arguments(doc) == [
        [
            ("input", "mint", "mint"),
            ("place", "mug", "mug"),
            ("input", "", "hot water"),
            ("tool", "", "spoon"),
        ]
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Just prose.", "line 1: this is no R2VQ token"),
        ('{"id": 1}', "sentences"),
        ("{oops", "no JSON object"),
    ],
)
def test_other_files_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parsed(text)


def test_rules_make_a_graph_of_the_chains():
    doc = with_silver_graph(*parsed(columns()))
    rinsing, melting, adding, simmering = doc.events
    assert set(adding.inputs) == {*rinsing.outputs, *melting.outputs}
    assert simmering.inputs == adding.outputs


def test_the_corpus_reads_the_same_from_both_its_forms(corpus):
    rows, table = (list(read(corpus("r2vq") / name, "r2vq")) for name in ("test.jsonl", "test_crl_srl.csv"))
    assert len(rows) == 95
    assert list(map(arguments, rows)) == list(map(arguments, table))
