"""Pronouns that come before their name, with the shipped model."""

import pytest

import anaphora

BEFORE = "Hannah Price trained with Laura Kim. Laura Kim coached the team for years. "


def entity_of(doc, start):
    return next(m.entity for m in doc.mentions if m.head[0] == start)


@pytest.mark.parametrize(
    ("opening", "pronoun"),
    [("After the end of her first season", "her"), ("Although she had never raced abroad", "she")],
)
def test_an_opening_pronoun_is_the_subject_after_the_comma(opening, pronoun):
    doc = anaphora.resolve(f"{BEFORE}{opening}, Hannah Price moved to Leeds.", singletons=True)
    start = len(BEFORE) + opening.index(f" {pronoun} ") + 1
    assert entity_of(doc, start) == entity_of(doc, doc.text.rindex("Hannah")) == entity_of(doc, 0)


@pytest.mark.parametrize(
    "sentence",
    [
        "After meeting her, Hannah Price moved to Leeds.",
        "When Laura Kim lost her job, Hannah Price moved to Leeds.",
        "Her first season was over, Hannah Price said.",
        "After the end of her first season, Peter Novak moved to Leeds.",
        "After her resignation, Susan Clark took over.",
        "But she was dismissed in May, Hannah Price said.",
        "Now her team is winning, Hannah Price said.",
    ],
)
def test_objects_main_clauses_and_other_people_are_left_to_the_model(sentence, monkeypatch):
    with_rule = anaphora.resolve(BEFORE + sentence)
    monkeypatch.setattr("anaphora.coref.decoding.anticipated", lambda *_: {})
    assert anaphora.resolve(BEFORE + sentence) == with_rule


def test_a_pronoun_keeps_a_clear_antecedent():
    text = "Harold had a son named Edwin. Harold reigned long. After his death, Edwin became king."
    doc = anaphora.resolve(text, singletons=True)
    assert entity_of(doc, text.index("his ")) == entity_of(doc, 0)


def test_a_hint_overrules_it():
    text = f"{BEFORE}After the end of her first season, Hannah Price moved to Leeds."
    start = text.index("her ")
    hints = anaphora.Hints(must_link=[((start, start + 3), "Laura Kim")])
    doc = anaphora.resolve(text, hints=hints)
    assert entity_of(doc, start) == entity_of(doc, text.index("Laura")) != entity_of(doc, 0)
