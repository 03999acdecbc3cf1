import pytest

from anaphora import Document, InputError, ProcessGraph
from anaphora.document import Section
from anaphora.document.process import Action, Phrase, with_process
from anaphora.text import segment

TEXT = """Custard
1. Preheat the oven.
2. Split the eggs into yolks and whites.
3. Warm the milk and pour it into a bowl.
4. Add the yolks to the bowl.
5. Bake the mixture, and sugar the top.
"""


@pytest.fixture(scope="module")
def doc():
    def at(words, after=""):
        start = TEXT.index(after + words) + len(after)
        return {"start": start, "end": start + len(words)}

    actions = [
        Action(**at("Preheat"), kind="light"),
        Action(**at("Split"), inputs=(0,), outputs=(1, 2)),
        Action(**at("Warm"), inputs=(3,), outputs=(4,)),
        Action(**at("pour"), inputs=(4,), outputs=(5,), kind="change of location"),
        Action(**at("Add"), inputs=(1, 5), outputs=(6,)),
        Action(**at("Bake"), inputs=(6,), outputs=(7,)),
        Action(**at("sugar"), inputs=(7,), outputs=(8,)),
    ]
    phrases = [
        Phrase(**at("the eggs"), node=0, action=1),
        Phrase(**at("yolks"), node=1, action=1),
        Phrase(**at("whites"), node=2, action=1),
        Phrase(**at("the milk"), node=3, action=2),
        Phrase(**at("it", "pour "), node=4, action=3),
        Phrase(**at("the yolks"), node=1, action=4),
        Phrase(**at("the bowl"), node=5, action=4, relation="metonymy"),
        Phrase(**at("the mixture"), node=6, action=5),
        Phrase(**at("the top"), node=7, action=6, relation="meronymy"),
    ]
    lines = TEXT.splitlines()
    steps = [Section("step", **at(line[3:])) for line in lines[1:]]
    return with_process(segment(Document(TEXT, sections=(Section("title", 0, 7), *steps))), actions, phrases)


def verbs(doc, events):
    return " ".join(doc.text[event.start : event.end].lower() for event in events)


@pytest.mark.parametrize(
    ("first", "second", "name", "between"),
    [
        ("yolks", "yolks", "identity", ""),
        ("milk", "it", "transformation", "warm"),
        ("it", "the bowl", "change of location", "pour"),
        ("the egg", "whites", "separation", "split"),
        ("the mixture", "MILK", "aggregation", "warm pour add"),
        ("eggs", "top", "aggregation", "split add bake"),
        ("whites", "mixture", None, ""),
        ("eggs", "milk", None, ""),
    ],
)
def test_two_mentions_have_a_relation_and_events_between_them(doc, first, second, name, between):
    relation = ProcessGraph(doc).relation(first, second)
    assert (relation.name, verbs(doc, relation.events)) == (name, between)


def test_a_container_and_a_part(doc):
    graph = ProcessGraph(doc)
    assert graph.relation(doc.events[3].outputs[0], "the bowl").name == "metonymy"
    assert graph.relation("the top", f"e{doc.events[5].outputs[0]}").name == "meronymy"


@pytest.mark.parametrize(
    ("thing", "names"),
    [
        ("the mixture", "eggs milk"),
        ("custard", "eggs milk"),
        ("bowl", "milk"),
        ("milk@3", "milk"),
        ("top", "eggs milk"),
    ],
)
def test_what_is_in_this(doc, thing, names):
    ingredients = ProcessGraph(doc).contents(thing).ingredients
    assert [entity.name for entity in ingredients] == [f"the {name}" for name in names.split()]


def test_what_became_of_that(doc):
    fate = ProcessGraph(doc).fate("eggs")
    assert verbs(doc, fate.events) == "split add bake sugar"
    assert [entity.id for entity in fate.results] == [doc.events[1].outputs[1], *doc.events[-1].outputs]
    assert ProcessGraph(doc).fate("whites").events == ()


@pytest.mark.parametrize(
    ("step", "before"),
    [(3, ""), ("step 4", "split warm pour"), (5, "preheat split warm pour add"), ("pouring", "warm")],
)
def test_what_must_be_done_before(doc, step, before):
    assert verbs(doc, ProcessGraph(doc).prerequisites(step)) == before


@pytest.mark.parametrize(
    ("question", "about", "cause"),
    [
        ("contents", "caviar", "nothing is called 'caviar'; try one of: the eggs"),
        ("contents", "", "nothing is called"),
        ("fate", "m99", "no mention 99"),
        ("fate", 99, "no entity 99"),
        ("prerequisites", 6, "from 1 to 5"),
        ("prerequisites", "fry", "no event is 'fry'"),
    ],
)
def test_what_names_nothing_is_an_error(doc, question, about, cause):
    with pytest.raises(InputError, match=cause):
        getattr(ProcessGraph(doc), question)(about)


def test_an_item_is_followed_through_both_its_parts(scripted):
    text = "100 g butter\n1 leek\n\nMelt half the butter. Fry the leek in the rest of the butter."
    doc = scripted("melt: half the butter; fry: the leek, the rest of the butter").trace(text)
    graph = ProcessGraph(doc)
    assert verbs(doc, graph.fate("butter").events) == "melt fry"
    assert graph.relation("butter", "half the butter").name == "meronymy"
