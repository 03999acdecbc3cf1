from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora.document import Document, Section
from anaphora.formats import markdown
from anaphora.procedure.trace.items import items_of
from anaphora.procedure.trace.layout import layout_of
from anaphora.text import segment

STEPS = ["Chop the onion.", "Fry it in oil.", "Serve."]


def laid_out(text):
    doc = layout_of(text if isinstance(text, Document) else Document(text)).doc
    found = {"title": [], "ingredient": [], "step": []}
    for section in doc.sections:
        found[section.kind].append(" ".join(doc.text[section.start : section.end].split()))
    return found


def sentences(text):
    doc = layout_of(Document(text)).segmented()
    return [doc.text[doc.words[own.first].start : doc.words[own.last].end] for own in doc.sentences]


@pytest.mark.parametrize("joint", ["\n", "\r\n", "\n\n", " "])
@pytest.mark.parametrize("mark", ["", "{}. ", "{}) ", "({}) ", "Step {}: ", "STEP {}. ", "{}."])
def test_numbers_lie_outside_the_steps(mark, joint):
    text = joint.join(mark.format(number) + step for number, step in enumerate(STEPS, 1))
    assert laid_out(text) == {"title": [], "ingredient": [], "step": STEPS}


@pytest.mark.parametrize(
    "mark",
    [
        "- ",
        "* ",
        "• ",
        "•\t",
        "- [ ] ",
        "▢ ",
        "{} ",
        "{} - ",
        "{}\n",
        "Step {}\n",
        "### Step {}\n\n",
        "1.{} ",
    ],
)
def test_so_do_other_marks(mark):
    assert laid_out("\n".join(mark.format(n) + step for n, step in enumerate(STEPS, 1)))["step"] == STEPS


@pytest.mark.parametrize(
    "text",
    [
        "Fried onion\n\nIngredients\n- 1 onion\n- Oil\n\nMethod\n"
        "1. Chop the onion.\n2. Fry it in oil.\n3. Serve.",
        "Fried onion\nPrep Time:\n5 mins\nIngredients\n1x 2x\n▢ 1\nonion\n▢ Oil\nSteps\n"
        + "\n\n".join(STEPS),
        "Fried onion\n1 onion\nOil\nChop the onion. Fry it in oil. Serve.",
        "Fried onion\nServes 2\nPrep time: 5 min\n\n1 onion\nOil\n\nChop the onion.\nFry it in oil.\nServe.",
        "# Fried onion\nWe ate this daily.\n## You will need\n* 1 onion\n* Oil\n## Directions\n"
        "- Chop the onion.\n- Fry it in oil.\n- Serve.\n## Notes\n- Use a red one.",
        "**Fried onion**\n\n**Ingredients:** 1 onion, Oil\n\n"
        "**Steps:** 1. Chop the onion. 2. Fry it in oil. 3. Serve.",
        "Fried onion\nINGREDIENTS\nFor the base:\n▢ 1 onion\nTo fry\n▢ Oil\nEquipment\nA pan\nINSTRUCTIONS\n"
        "Chop the\nonion. Fry it\nin oil. Serve.\n\nTip: keep it warm.",
        "Fried onion\n===\nMaterials:\n1. 1 onion\n2. Oil\nProcedure:\n1. Preparing\n1.1 Chop the onion.\n"
        "NOTE: Mind the knife.\n1.2 Fry it in oil.\n1.3 Serve.",
    ],
)
def test_one_recipe_in_many_layouts(text):
    assert laid_out(text) == {"title": ["Fried onion"], "ingredient": ["1 onion", "Oil"], "step": STEPS}


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("chop the onion\nfry it with salt and\nstir", ["chop the onion", "fry it with salt and stir"]),
        ("Chop the onion\nIn a pan, fry it", ["Chop the onion", "In a pan, fry it"]),
        ("Heat the oven to\n200. Bake.", ["Heat the oven to 200.", "Bake."]),
        ("1. Set the dial to 2. Wait.\n2. Stop.", ["Set the dial to 2. Wait.", "Stop."]),
        ("1. Add to the tube:\n  - 5 µl buffer\n2. Spin.", ["Add to the tube: - 5 µl buffer", "Spin."]),
        ("1. **Make the base:** Mix the *flour*.", ["Mix the *flour*."]),
        ("1. Mix.\n\n   Rest it.\n   - Cover it.\n\n2. Bake.", ["Mix. Rest it. - Cover it.", "Bake."]),
        ("Onions: chop finely.", ["Onions: chop finely."]),
        ("Mix. Note: go slowly. Bake.", ["Mix.", "Bake."]),
        (
            "Cells were spun down.\nThe pellet was washed.",
            ["Cells were spun down.", "The pellet was washed."],
        ),
    ],
)
def test_steps(text, steps):
    assert laid_out(text) == {"title": [], "ingredient": [], "step": steps}


def test_items_that_open_like_verbs_stay_items():
    items = ["2 eggs", "Brown sugar", "Cream cheese, softened", "Salt and pepper", "Oil for frying"]
    found = laid_out("\n".join([*items, "Cream butter and sugar", "Fry"]))
    assert (found["ingredient"], found["step"]) == (items, ["Cream butter and sugar", "Fry"])


def test_sentences_are_cut_at_steps_and_not_at_abbreviations():
    text = "1. Add 1 tbsp. of oil and 1 tsp. Dijon mustard\n"
    text += "2. Spin E. coli for 5 min. at 4 °C. then rest 5 min. Serve"
    assert sentences(text)[0] == "Add 1 tbsp. of oil and 1 tsp. Dijon mustard"
    assert sentences(text)[1].startswith("Spin E. coli for 5 min. at 4 °C.")
    assert sentences(text)[-1] == "Serve"


@pytest.mark.parametrize("read", [Document, lambda text: markdown.document(text, "a")])
def test_markup_is_in_no_word(read):
    doc = layout_of(read("1. **Toss** with [green pesto](https://example.org/a_b) and _nuts_.")).segmented()
    assert [word.form for word in doc.words] == ["Toss", "with", "green", "pesto", "and", "nuts", "."]


def test_given_sections_and_words_are_kept():
    sections = (Section("step", 0, 11),)
    assert layout_of(Document("Chop. Fry. Serve.", sections=sections)).doc.sections == sections
    given = segment(Document("Soup\n\n1. Chop the leek\n2. Fry it"))
    doc = layout_of(given).segmented()
    starts = {doc.words[sentence.first].start for sentence in doc.sentences}
    assert doc.words == given.words and {section.start for section in doc.sections} <= starts


@pytest.mark.parametrize(
    ("line", "items"),
    [
        ("1 1/2 cups (190 g) plain flour, sifted", [("plain flour", "1 1/2 cups (190 g)")]),
        ("2-3 tbsp. of olive oil", [("olive oil", "2-3 tbsp.")]),
        ("1 (14 oz) can tomatoes", [("tomatoes", "1 (14 oz) can")]),
        ("200g/7oz dark chocolate", [("dark chocolate", "200g/7oz")]),
        ("½ lemon", [("lemon", "½")]),
        ("3 cloves", [("cloves", "3")]),
        ("a pinch of salt", [("salt", "a pinch")]),
        ("Salt and pepper to taste", [("Salt", None), ("pepper", None)]),
        ("Sugar: 2 tbsp", [("Sugar", "2 tbsp")]),
        ("500 µl 70% ethanol", [("70% ethanol", "500 µl")]),
        ("0.5 M EDTA, pH 8.0", [("0.5 M EDTA", None)]),
    ],
)
def test_an_item_has_a_name_and_an_amount(line, items):
    found = items_of(Document(line, sections=(Section("ingredient", 0, len(line)),)), line)
    assert [(line[slice(*own.name)], own.amount and line[slice(*own.amount)]) for own in found] == items


PIECES = [
    "1.",
    "2)",
    "Step 2",
    "- ",
    "\n",
    "\n\n",
    " ",
    "Ingredients",
    "Method",
    ":",
    "Add",
    "salt",
    ".",
    "**",
    "#",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "|", ",", "[a](b)", "2 eggs", "---"]) | st.text(max_size=3)))
def test_sections_are_in_order_and_words_are_the_texts(pieces):
    layout = layout_of(Document("".join(pieces)))
    doc = layout.segmented()
    assert all(own.start < own.end for own in doc.sections)
    assert all(a.end <= b.start for a, b in pairwise(doc.sections))
    assert all(word.form == doc.text[word.start : word.end] for word in doc.words)
    assert all(item.name[0] < item.name[1] for item in items_of(doc, layout.text))
