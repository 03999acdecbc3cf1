import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora.document import Document, Section
from anaphora.procedure.trace.decoding import Reading, decode
from anaphora.procedure.trace.features import FACTS, TAGS, Item, Tag, pairs_of, stem, step_tokens
from anaphora.procedure.trace.model import read
from anaphora.text import segment


def decoded(text, *choices):
    """Each choice is a word, its tag, and then the reading's other fields, with words in place of items."""
    doc = segment(Document(text, lang="en"))
    tokens = step_tokens(doc)
    words = [choice[0] for choice in choices]
    readings = []
    for word, tag, fields in choices:
        token = tokens.forms.index(word)
        antecedents = {words.index(other): p for other, p in fields.get("means", {word: 1.0}).items()}
        event = words.index(fields["of"]) if "of" in fields else None
        flags = fields.get("special", 0.0), fields.get("light", 0.0)
        readings.append(Reading(Item(token, token, tag), 0.9, event, "result" in fields, antecedents, *flags))
    return decode(doc, tokens, readings)


def sources(doc):
    makers = {node: doc.text[event.start : event.end] for event in doc.events for node in event.outputs}
    return [{makers.get(node, doc.entities[node].name) for node in event.inputs} for event in doc.events]


def test_a_name_means_what_has_become_of_it():
    doc = decoded(
        "Peel the leeks. Slice. Boil water. Add the Leeks.",
        ("Peel", Tag.EVENT, {}),
        ("leeks", Tag.FOOD, {"of": "Peel"}),
        ("Slice", Tag.EVENT, {"means": {"Peel": 1.0}}),
        ("Boil", Tag.EVENT, {"means": {"Boil": 0.99, "Slice": 0.01}}),
        ("water", Tag.FOOD, {"of": "Boil"}),
        ("Add", Tag.EVENT, {"means": {"Boil": 0.8, "Add": 0.2}}),
        ("Leeks", Tag.FOOD, {"of": "Add", "means": {"leeks": 0.3, "Peel": 0.3, "Leeks": 0.4}}),
    )
    assert sources(doc) == [{"the leeks"}, {"Peel"}, {"water"}, {"Boil", "Slice"}]


def test_both_results_of_a_separation_can_be_used_and_a_pan_can_stand_for_one():
    doc = decoded(
        "Preheat the oven. Fry bacon. Remove the Bacon. Add kale to the pan. Crumble the BACON.",
        ("Preheat", Tag.EVENT, {"light": 0.9}),
        ("oven", Tag.PLACE, {"of": "Preheat"}),
        ("Fry", Tag.EVENT, {}),
        ("bacon", Tag.FOOD, {"of": "Fry"}),
        ("Remove", Tag.EVENT, {"means": {"Fry": 1.0}, "special": 0.9}),
        ("Bacon", Tag.FOOD, {"of": "Remove", "result": True}),
        ("Add", Tag.EVENT, {"means": {"Fry": 1.0}}),
        ("kale", Tag.FOOD, {"of": "Add"}),
        ("pan", Tag.PLACE, {"of": "Add", "special": 0.9}),
        ("Crumble", Tag.EVENT, {}),
        ("BACON", Tag.FOOD, {"of": "Crumble", "means": {"bacon": 1.0}}),
    )
    light, _, removal, adding, crumbling = doc.events
    assert (light.kind, removal.relation) == ("light", "separation")
    assert (crumbling.inputs[0], adding.inputs[0]) == removal.outputs
    assert [doc.text_of(doc.mentions[k.anaphor]) for k in doc.links if k.subtype == "metonymy"] == ["the pan"]


def test_an_amount_measures_the_phrase_after_it():
    doc = decoded(
        "Mix rice and 2 eggs.",
        ("Mix", Tag.EVENT, {}),
        ("rice", Tag.FOOD, {"of": "Mix"}),
        ("2", Tag.AMOUNT, {"of": "Mix"}),
        ("eggs", Tag.FOOD, {"of": "Mix"}),
    )
    (amount,) = (argument for argument in doc.events[0].arguments if argument.role == "amount")
    assert doc.text_of(doc.mentions[amount.mention]) == "eggs"


@settings(max_examples=100)
@given(st.integers(0, 2**32 - 1))
def test_whatever_the_head_says_the_graph_is_acyclic_and_consumes_nothing_twice(seed):
    rng = np.random.default_rng(seed)
    words = rng.choice(["stir", "the", "rice", "pan", "it", "2", ".", ",", "fried", "-"], rng.integers(1, 90))
    doc = segment(Document(" ".join(words), lang="en"))
    tokens = step_tokens(doc)
    likelier = np.zeros(TAGS)
    likelier[[2 * Tag.FOOD + 1, 2 * Tag.EVENT + 1]] = 4

    def tagger(inputs):
        return {"tags": rng.normal(likelier, 3, (len(tokens), TAGS)), "context": None}

    def linker(inputs):
        assert inputs["facts"].shape[1] == FACTS
        return {
            "scores": rng.normal(0, 3, (len(inputs["chooser"]), 2)),
            "flags": rng.normal(-1, 2, (len(inputs["items"]), 2)),
        }

    doc = decode(doc, tokens, read(tokens, rng.normal(size=(len(tokens), 4)), tagger, linker))
    consumed = [node for event in doc.events for node in event.inputs]
    makers = {node: event.id for event in doc.events for node in event.outputs}
    assert len(consumed) == len(set(consumed))
    assert all(makers.get(node, -1) < event.id for event in doc.events for node in event.inputs)
    assert all(bool(event.inputs) == bool(event.outputs) for event in doc.events)


def test_the_pairs_grow_in_proportion_to_the_text():
    def count(steps):
        tokens = step_tokens(Document.from_tokens([["Add", "salt"]] * steps))
        items = [Item(n, n, Tag.FOOD if n % 2 else Tag.EVENT) for n in range(2 * steps)]
        return len(pairs_of(tokens, np.ones((2 * steps, 2)), items).chooser)

    assert count(900) - count(600) == count(600) - count(300)


def test_only_the_steps_are_read():
    sections = (Section("title", 0, 4), Section("step", 6, 16))
    doc = segment(Document("Soup\n\nBoil kale.\n\nServes two.", lang="en", sections=sections))
    assert step_tokens(doc).forms == ["Boil", "kale", "."]


def test_a_noun_and_its_plural_have_one_stem():
    for one, many in [("tomato", "Tomatoes"), ("berry", "berries"), ("leaf", "leaves"), ("olive", "olives")]:
        assert stem(one) == stem(many) != stem("oil")
    assert stem("the") == stem(",") == 0


def test_a_vessel_stands_for_what_was_last_in_it():
    doc = decoded(
        "Warm milk in a jug. Melt honey. Pour into the Jug.",
        ("Warm", Tag.EVENT, {}),
        ("milk", Tag.FOOD, {"of": "Warm"}),
        ("jug", Tag.PLACE, {"of": "Warm"}),
        ("Melt", Tag.EVENT, {}),
        ("honey", Tag.FOOD, {"of": "Melt"}),
        ("Pour", Tag.EVENT, {"means": {"Melt": 1.0}}),
        ("Jug", Tag.PLACE, {"of": "Pour", "special": 0.9}),
    )
    assert sources(doc)[-1] == {"Warm", "Melt"}


def test_two_new_names_after_a_separation_mean_its_two_results():
    doc = decoded(
        "Separate milk. Press curds. Chill whey.",
        ("Separate", Tag.EVENT, {"special": 0.9}),
        ("milk", Tag.FOOD, {"of": "Separate"}),
        ("Press", Tag.EVENT, {}),
        ("curds", Tag.FOOD, {"of": "Press", "means": {"Separate": 1.0}}),
        ("Chill", Tag.EVENT, {}),
        ("whey", Tag.FOOD, {"of": "Chill", "means": {"Separate": 1.0}}),
    )
    assert sources(doc)[1:] == [{"Separate"}, {"Separate"}]


def test_what_is_taken_from_a_food_are_results_beside_the_rest():
    doc = decoded(
        "Trim stalks and leaves from beets. Roast Beets.",
        ("Trim", Tag.EVENT, {}),
        *((word, Tag.FOOD, {"of": "Trim"}) for word in ("stalks", "leaves", "beets")),
        ("Roast", Tag.EVENT, {}),
        ("Beets", Tag.FOOD, {"of": "Roast", "means": {"beets": 1.0}}),
    )
    trimming, roasting = doc.events
    assert [doc.entities[node].name for node in trimming.outputs] == ["stalks", "leaves", "Beets"]
    assert (sources(doc)[0], roasting.inputs) == ({"beets"}, trimming.outputs[-1:])


def test_a_result_that_nothing_else_uses_goes_into_the_event_that_nearly_took_it():
    def graph(chance):
        return decoded(
            "Warm lard. Poach kale.",
            ("Warm", Tag.EVENT, {}),
            ("lard", Tag.FOOD, {"of": "Warm"}),
            ("Poach", Tag.EVENT, {"means": {"Warm": chance, "Poach": 1 - chance}}),
            ("kale", Tag.FOOD, {"of": "Poach"}),
        )

    assert [sources(graph(chance))[1] for chance in (0.3, 0.01)] == [{"Warm", "kale"}, {"kale"}]


def test_food_is_fried_in_what_was_just_heated_and_a_vessel_overrules_a_guess():
    doc = decoded(
        "Melt ghee in a wok. Sear okra. Soak rice. Add peas to the Wok.",
        ("Melt", Tag.EVENT, {}),
        ("ghee", Tag.FOOD, {"of": "Melt"}),
        ("wok", Tag.PLACE, {"of": "Melt"}),
        ("Sear", Tag.EVENT, {}),
        ("okra", Tag.FOOD, {"of": "Sear"}),
        ("Soak", Tag.EVENT, {}),
        ("rice", Tag.FOOD, {"of": "Soak"}),
        ("Add", Tag.EVENT, {"means": {"Soak": 0.7, "Add": 0.3}}),
        ("peas", Tag.FOOD, {"of": "Add"}),
        ("Wok", Tag.PLACE, {"of": "Add", "special": 0.9}),
    )
    assert sources(doc) == [{"ghee"}, {"Melt", "okra"}, {"rice"}, {"Sear", "peas"}]
