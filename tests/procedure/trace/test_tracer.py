import json
from dataclasses import replace

import pytest

from anaphora import Document, EmptyGraphWarning, InputError, ModelError, Tracer
from anaphora.document import Link, mention_over, with_chains
from anaphora.document.process import Phrase, process_of, with_process
from anaphora.procedure.trace.language import foreign_language
from anaphora.text import segment

TEXT, SCRIPT = "Chop the garlic. Fry.", "chop: the garlic; fry: ^0"


def test_results_are_named(scripted):
    doc = scripted(SCRIPT).trace(Document(TEXT, id="a", meta={"n": 1}))
    assert [entity.name for entity in doc.entities] == [
        "the garlic",
        "chopped garlic",
        "fried chopped garlic",
    ]
    assert (doc.id, doc.lang, doc.meta, doc.text) == ("a", "en", {"n": 1}, TEXT)


def test_all_that_is_brought_to_a_boil_goes_into_it(scripted, marked_process):
    tracer = scripted("")
    found = marked_process("{Bring|1~2} [peas|1] and water to a {boil|2>3}.")
    actions, phrases = process_of(found)
    water = Phrase(start=15, end=20, node=actions[0].outputs[0], action=1)
    tracer._head.traced = lambda docs: [with_process(docs[0], actions, [*phrases, water])]
    doc = tracer.trace(found.text)
    assert [doc.entities[entity].name for entity in doc.events[0].inputs] == ["peas", "water"]
    assert doc.entities[doc.events[1].outputs[0]].name == "boiled peas and water"


def test_recipe_json_can_be_pasted(scripted):
    pasted = json.dumps(
        {"@type": "Recipe", "recipeIngredient": ["1 clove garlic"], "recipeInstructions": TEXT}
    )
    doc = scripted(SCRIPT).trace(pasted)
    assert [event.step for event in doc.events] == [1, 2] and doc.entities[0].name == "garlic"
    with pytest.raises(InputError, match="not JSON"):
        scripted(SCRIPT).trace(pasted[:-5])


@pytest.mark.parametrize("text", ["", " \n", "?!", "2 eggs\n1 cup milk", "The sea was calm."])
def test_an_empty_graph_says_so(scripted, text):
    with pytest.warns(EmptyGraphWarning, match="no procedure"):
        doc = scripted("").trace(text)
    assert (doc.text, doc.events, doc.entities) == (text, (), ())


@pytest.mark.parametrize(
    "text",
    ["Add salt.", "Fry pancetta, add gnocchi.", "Sauté chorizo", "Cats chase mice.", "Vortex 5 s.", "Hello"],
)
def test_short_english_is_english(text):
    assert foreign_language(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "Pica la cebolla.",
        "Talleu les patates i fregiu-les amb oli.",
        "Hachez les oignons et faites-les revenir.",
        "Die Zwiebeln schneiden und in Butter braten.",
        "Taglia la cipolla e mettila in padella.",
        "Нарежьте лук и обжарьте его.",
        "把洋葱切碎，然后放入锅中翻炒。",
    ],
)
def test_another_language_is_refused(text):
    with pytest.raises(InputError, match="reads only English"):
        Tracer().trace(text)


def test_a_stated_language_is_believed(scripted):
    assert scripted("pica: la cebolla").trace("Pica la cebolla.", lang="en-GB").events
    with pytest.raises(InputError, match="the language is 'es'"):
        scripted(SCRIPT).trace(Document(TEXT, lang="es"))


def test_limits_can_be_raised(scripted):
    text = TEXT + " Stir." * 999
    with pytest.raises(InputError, match="steps is over the limit of 1,000"):
        scripted(SCRIPT).trace(text)
    with pytest.raises(InputError, match="steps is over the limit"):
        scripted(SCRIPT).trace(text * 800)
    assert scripted(SCRIPT, max_steps=1001).trace(text).events
    with pytest.raises(InputError, match="21 characters is over the limit of 20"):
        scripted(SCRIPT, max_characters=20).trace(TEXT)


def test_pipe_keeps_the_order_past_a_bad_item(scripted):
    errors = []
    docs = list(
        scripted(SCRIPT).pipe([TEXT, None, Document(TEXT, id="b", lang="fr"), TEXT], on_error=errors.append)
    )
    assert [len(doc.events) for doc in docs] == [2, 0, 0, 2] and docs[2].id == "b" and len(errors) == 2
    strict = scripted(SCRIPT).pipe([TEXT, Document(TEXT, lang="fr")])
    assert next(strict).events
    with pytest.raises(InputError):
        next(strict)


def test_a_graph_is_kept_unless_it_is_to_be_traced_again(scripted):
    doc = scripted(SCRIPT).trace(TEXT)
    doc = replace(doc, entities=(*doc.entities[:2], replace(doc.entities[2], name="garlic chips")))
    other = scripted("chop: the garlic")
    assert other.trace(doc) == doc
    assert other.trace(doc, retrace=True) == other.trace(TEXT)


def test_mentions_chains_and_links_that_were_there_are_kept(scripted):
    doc = segment(Document("Ada, chop the garlic. Then you fry it."))
    chains = [(0, 0), (4, 1), (7, 0), (9, 1)]
    mentions = [replace(mention_over(doc.words, [n], n, entity=own), id=n) for n, own in chains]
    given = with_chains(doc, mentions, links=[Link(antecedent=0, anaphor=7, relation="identity")])
    doc = scripted("chop: the garlic; fry: ^0 it").trace(given)
    entity = {doc.text_of(mention): mention.entity for mention in doc.mentions}
    assert entity["Ada"] == entity["you"] and entity["garlic"] == entity["the garlic"] != entity["it"]
    assert doc.entities[entity["garlic"]].thing == doc.entities[entity["it"]].thing
    assert doc.text_of(doc.mentions[doc.links[-1].anaphor]) == "you"


def test_a_missing_model_is_an_error(tmp_path):
    with pytest.raises(ModelError):
        Tracer(tmp_path / "none")
