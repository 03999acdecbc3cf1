import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora.document import Argument, Document
from anaphora.document.process import Action, Phrase, process_of, with_process
from anaphora.text import segment


def at(doc, words):
    start = doc.text.index(words)
    return {"start": start, "end": start + len(words)}


def test_a_dropped_object_is_a_zero_of_the_last_result():
    doc = segment(Document("Chop the garlic. Fry.", lang="en"))
    actions = [
        Action(**at(doc, "Chop"), inputs=(7,), outputs=(8,)),
        Action(**at(doc, "Fry"), inputs=(8,), outputs=(9,)),
    ]
    doc = with_process(doc, actions, [Phrase(**at(doc, "the garlic"), node=7, action=0)])
    assert [(m.start, m.end, m.head, m.kind, m.entity) for m in doc.mentions] == [
        (5, 15, (9, 15), "nominal", 0),
        (4, 4, (0, 4), "result", 1),
        (20, 20, (17, 20), "zero", 1),
        (20, 20, (17, 20), "result", 2),
    ]
    assert [(link.antecedent, link.anaphor, link.relation) for link in doc.links] == [
        (0, 2, "transformation"),
        (2, 3, "transformation"),
    ]
    assert [(event.step, event.inputs, event.outputs) for event in doc.events] == [
        (1, (0,), (1,)),
        (2, (1,), (2,)),
    ]
    assert {entity.thing for entity in doc.entities} == {0}


def test_relations_follow_from_the_structure():
    text = "Warm the oven. Pour milk. Add 2 eggs to the jug until the yolks set. Strain it."
    doc = segment(Document(text, lang="en"))
    actions = [
        Action(**at(doc, "Warm"), details=(Argument(role="place", **at(doc, "the oven")),)),
        Action(**at(doc, "Pour"), inputs=(0,), outputs=(1,), kind="change of location"),
        Action(**at(doc, "Add"), inputs=(1, 2), outputs=(3,), kind="change of location"),
        Action(**at(doc, "Strain"), inputs=(3,), outputs=(4, 5)),
    ]
    phrases = [
        Phrase(**at(doc, "milk"), node=0, action=1),
        Phrase(**at(doc, "eggs"), node=2, action=2, amount=tuple(at(doc, "2").values())),
        Phrase(**at(doc, "the jug"), node=1, action=2, relation="metonymy"),
        Phrase(**at(doc, "the yolks"), node=3, action=2, relation="meronymy"),
        Phrase(start=len(text) - 3, end=len(text) - 1, node=3, action=3),
    ]
    doc = with_process(doc, actions, phrases)
    assert [event.relation for event in doc.events] == [
        None,
        "change of location",
        "aggregation",
        "separation",
    ]
    assert doc.events[0].kind == "light"
    named = {(link.subtype, link.relation, doc.text_of(doc.mentions[link.anaphor])) for link in doc.links}
    assert {("metonymy", "description", "the jug"), ("meronymy", "bridging", "the yolks")} < named
    assert ("aggregation", "transformation", "it") in named
    assert [argument.role for argument in doc.events[2].arguments] == ["amount", "input", "input", "result"]
    assert with_process(doc, *process_of(doc)) == doc


@pytest.mark.parametrize(
    ("flows", "cause"),
    [
        ([((0,), (1,)), ((0,), (2,))], "consumed twice"),
        ([((1,), (2,)), ((2,), (1,))], "before it is made"),
        ([((0,), ())], "needs a result"),
    ],
)
def test_an_impossible_graph_is_refused(flows, cause):
    actions = [Action(start=0, end=4, inputs=inputs, outputs=outputs) for inputs, outputs in flows]
    with pytest.raises(ValueError, match=cause):
        with_process(Document("Stir"), actions, [])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.randoms(use_true_random=False))
def test_any_graph_can_be_taken_apart_and_made_again(rng):
    doc = Document.from_tokens([["word"] * 60])
    spans = iter({"start": word.start, "end": word.end} for word in doc.words)
    actions, phrases, free, nodes = [], [], [], iter(range(100))
    for number in range(rng.randint(0, 6)):
        inputs = [free.pop(rng.randrange(len(free))) for _ in range(rng.randint(0, min(2, len(free))))]
        inputs += [next(nodes) for _ in range(rng.randint(0, 2))]
        outputs = [next(nodes) for _ in range(rng.randint(1, 2) * bool(inputs))]
        actions.append(Action(**next(spans), inputs=tuple(inputs), outputs=tuple(outputs)))
        for node in rng.sample(inputs + outputs, len(inputs + outputs) // 2):
            relation = rng.choice(["identity", "meronymy", "metonymy"] if node in outputs else ["identity"])
            phrases.append(Phrase(**next(spans), node=node, action=number, relation=relation))
        free += outputs
    doc = with_process(doc, actions, phrases)
    assert with_process(doc, *process_of(doc)) == doc
    assert all(doc.chains())


def test_a_name_leaves_out_the_marks_of_emphasis():
    doc = Document("Pour **iced** tea_2")
    actions = [Action(**at(doc, "Pour"), inputs=(0,), outputs=(1,))]
    doc = with_process(doc, actions, [Phrase(**at(doc, "iced** tea_2"), node=0, action=0)])
    assert doc.entities[0].name == "iced tea_2"
