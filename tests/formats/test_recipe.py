import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora import InputError, read
from anaphora.formats import recipe

STEPS = ["Boil the rice & beans.", "Serve at 60 °C."]
RECIPE = {
    "@context": "https://schema.org",
    "@type": "Recipe",
    "name": "Rice &amp; beans",
    "recipeIngredient": ["&frac12; cup rice", "1 can <b>beans</b>"],
    "recipeInstructions": STEPS,
}
SITE = {"@context": "https://schema.org", "@type": "WebSite", "name": "A site " * 1000}
EXPECTED = {"title": ["Rice & beans"], "ingredient": ["½ cup rice", "1 can beans"], "step": STEPS}


def parts(doc):
    return {kind: [doc.text[s.start : s.end] for s in doc.sections if s.kind == kind] for kind in EXPECTED}


def read_as(name, text, format=None):
    return list(read(io.BytesIO(text.encode()), format, name=name))


def step(text):
    return {"@type": "HowToStep", "name": "A step", "text": text}


@pytest.mark.parametrize(
    "instructions",
    [
        [step(own) for own in STEPS],
        [[step(own) for own in STEPS]],
        [{"@type": "HowToSection", "name": "Rice", "itemListElement": [step(own)]} for own in STEPS],
        {"@type": "ItemList", "itemListElement": [{"@type": "ListItem", "item": step(own)} for own in STEPS]},
        [
            {"@type": "HowToStep", "itemListElement": [{"text": own}, {"@type": "HowToTip", "text": "No."}]}
            for own in STEPS
        ],
        "\r\n".join(STEPS),
        " ".join(STEPS),
        f"1. {STEPS[0]} 2. {STEPS[1]}",
        "<ol><li>Boil the <em>rice</em> &amp;amp; beans.</li><li>Serve at 60&nbsp;&#176;C.</li></ol>",
        [f"Step {number}: {own}" for number, own in enumerate(STEPS, 1)],
    ],
)
def test_steps_as_sites_write_them(instructions):
    [doc] = read_as("a.json", json.dumps(RECIPE | {"recipeInstructions": instructions}))
    assert parts(doc) == EXPECTED and doc.id == "a"


@pytest.mark.parametrize("name", ["a.json", "a.jsonld", "stdin"])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "value",
    [
        RECIPE,
        [SITE, RECIPE],
        {"@context": "http://schema.org/", "@graph": [SITE, RECIPE | {"@type": ["Recipe", "NewsArticle"]}]},
        SITE | {"mainEntity": RECIPE},
    ],
)
def test_it_is_known_by_its_content(name, value, indent):
    [doc] = read_as(name, json.dumps(value, indent=indent))
    assert parts(doc) == EXPECTED


def test_script_tags_are_searched():
    scripts = "".join(
        f'<script type="application/ld+json">{json.dumps(own)}</script>' for own in (SITE, RECIPE)
    )
    assert parts(read_as("stdin", scripts)[0]) == EXPECTED
    assert parts(read_as("a.html", f"<html><head>{scripts}</head></html>", "recipe")[0]) == EXPECTED


@pytest.mark.parametrize("name", ["a.json", "stdin"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(SITE), "no schema.org Recipe"),
        (json.dumps(RECIPE | {"recipeInstructions": []}), "no recipeInstructions"),
        (json.dumps(RECIPE)[:-9], "line 1: not JSON"),
    ],
    ids=["other", "stepless", "cut"],
)
def test_errors_name_the_cause(name, text, cause):
    with pytest.raises(InputError, match=cause):
        read_as(name, text)


def test_a_row_with_text_is_still_a_row():
    [doc] = read_as("a.jsonl", json.dumps({"text": "Hello.", "@type": "Recipe"}))
    assert (doc.text, doc.sections) == ("Hello.", ())


KEYS = st.sampled_from(["@type", "name", "text", "item", "itemListElement", "recipeIngredient", "@value"])
VALUES = st.recursive(
    st.none()
    | st.integers()
    | st.text(max_size=8)
    | st.sampled_from(["HowToStep", "HowToSection", "1. A. 2. B"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(VALUES, VALUES)
def test_any_json_gives_sections_that_are_whole_lines_or_an_error(things, steps):
    text = json.dumps({"name": things, "recipeIngredient": things, "recipeInstructions": steps})
    [outcome] = recipe.scan(text, "a")
    if not isinstance(outcome, InputError):
        assert all(own.start < own.end and outcome.text[own.end] == "\n" for own in outcome.sections)
