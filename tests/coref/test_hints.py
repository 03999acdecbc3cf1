import pytest

from anaphora import Hints, InputError, resolve


def entities(text, hints=None):
    doc = resolve(text, lang="en", singletons=True, hints=hints)
    return {doc.text_of(m): doc.entities[m.entity] for m in doc.mentions}


def test_aliases_are_one_entity_under_the_known_name_and_pronouns_follow():
    text = "Big Blue raised its prices. Analysts say that IBM can afford to."
    found = entities(text, Hints(entities={"International Business Machines": ["IBM", "Big Blue"]}))
    assert found["Big Blue"] == found["IBM"] == found["its"]
    assert found["IBM"].name == "International Business Machines"


def test_known_entities_never_merge_and_an_alias_does_not_claim_a_longer_name():
    text = "Anna Lind signed the deal. Lind was pleased. Later Peter Lind resigned."
    assert entities(text)["Lind"] == entities(text)["Anna Lind"]
    found = entities(text, Hints(entities={"Anna Lind": [], "Lind Corporation": ["Lind"]}))
    assert [found[phrase].name for phrase in ("Anna Lind", "Lind", "Peter Lind")] == [
        "Anna Lind",
        "Lind Corporation",
        "Peter Lind",
    ]


def test_must_link_and_cannot_link_overrule_the_model():
    text = "Maria called Laura. She was late."
    she = (text.index("She"), text.index("She") + 3)
    for name, other in (("Maria", "Laura"), ("Laura", "Maria")):
        found = entities(text, Hints(must_link=[(name, she)]))
        assert found["She"] == found[name] != found[other]
        found = entities(text, Hints(cannot_link=[(name, list(she))]))
        assert found["She"] == found[other] != found[name]


def test_a_string_that_does_not_occur_changes_nothing():
    text = "Maria said she will come."
    assert entities(text, Hints(entities={"Will Adler": ["Will"]})) == entities(text)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"entities": ["Maria"]}, "maps names to aliases"),
        ({"entities": {"Maria": "Mia"}}, "list of aliases"),
        ({"entities": {"Maria": ["M"], "Laura": ["M"]}}, "names both"),
        ({"must_link": ["Maria", "Laura"]}, "list of pairs"),
        ({"must_link": [("Maria", (4, 2))]}, "start < end"),
        ({"must_link": [("Maria", (400, 402))]}, "not words of one sentence"),
        ({"must_link": [("Maria", "Laura")], "cannot_link": [("Laura", "Maria")]}, "both link and part"),
        ({"entities": {"Maria": [], "Laura": []}, "must_link": [("Maria", "Laura")]}, "one entity"),
    ],
)
def test_malformed_or_contradictory_hints_are_named(fields, cause):
    with pytest.raises(InputError, match=cause):
        entities("Maria called Laura.", Hints(**fields))


def test_a_hinted_string_counts_inside_another_with_a_different_head():
    hints = Hints(must_link=[("Ada's mother", "Eve"), ("Ada", "Bob")])
    found = entities("Ada's mother came. Bob sat down. Eve left.", hints)
    assert found["Ada's mother"] == found["Eve"] != found["Bob"] == found["Ada's"]
