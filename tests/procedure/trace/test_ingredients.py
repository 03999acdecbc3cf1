import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora.document.process import process_of, with_process


@pytest.fixture(scope="module")
def traced(scripted):
    def trace(items, steps, script):
        lines = (line if line.endswith(":") else f"- {line}" for line in items.split("; "))
        doc = scripted(script).trace("Ingredients\n" + "\n".join(lines) + f"\n\nMethod\n{steps}", lang="en")
        consumed = [entity for event in doc.events for entity in event.inputs]
        assert len(consumed) == len(set(consumed))
        with_process(doc, *process_of(doc))
        return doc

    return trace


def listed(doc):
    """For each event, its inputs that open with a mention in the list."""
    steps, chains = doc.text.index("Method"), doc.chains()
    firsts = [[chains[entity][0] for entity in event.inputs] for event in doc.events]
    return [[doc.text_of(own) for own in mentions if own.start < steps] for mentions in firsts]


@pytest.mark.parametrize(
    ("items", "words", "name"),
    [
        ("2 tomatoes; 1 leek", "the tomato", "tomatoes"),
        ("50 g grated cheddar cheese; 1 leek", "the cheese", "grated cheddar cheese"),
        ("50 g cheddar cheese; 1 leek", "cheddar", "cheddar cheese"),
        ("50 g Parmesan; 1 leek", "the cheese", "Parmesan"),
        ("1 cup chicken stock; 4 chicken thighs", "the chicken", "chicken thighs"),
        ("1 cup white sugar; 1 cup brown sugar", "the brown sugar", "brown sugar"),
        ("1 cup brown sugar; 1 cup sugar", "sugar", "sugar"),
        ("2 garlic cloves, crushed", "the chopped garlic", "garlic cloves"),
        ("2 tbsp butter or margarine", "the butter", "butter or margarine"),
        ("3 eggs", "the egg yolks", "eggs"),
        ("2 jalapeños", "the jalapeno", "jalapeños"),
        ("1 tbsp olive oil", "sesame oil", None),
        ("200 g pasta", "the pasta water", None),
    ],
)
def test_a_use_is_tied_to_its_line(traced, items, words, name):
    doc = traced(items, f"Warm {words}.", f"warm: {words}")
    assert listed(doc) == [[name] if name else []]


def test_the_line_gives_the_amount(traced):
    doc = traced("200 g flour", "Sift the flour.", "sift: the flour")
    [amount] = [own for own in doc.events[0].arguments if own.role == "amount"]
    assert doc.text[amount.start : amount.end] == "200 g"
    assert doc.text_of(doc.mentions[amount.mention]) == "flour"


def test_an_item_that_is_listed_twice_is_used_in_order(traced):
    doc = traced("1 cup sugar; 2 tbsp sugar", "Melt the sugar. Add sugar.", "melt: the sugar; add: ^0, sugar")
    first, second = (doc.chains()[event.inputs[-1]][0] for event in doc.events)
    assert first.start < second.start < doc.text.index("Method")


def test_an_item_that_is_used_in_two_parts_is_their_group(traced):
    steps = "Melt half the butter. Add the remaining butter."
    doc = traced("100 g butter", steps, "melt: half the butter; add: ^0, the remaining butter")
    [group] = [entity for entity in doc.entities if entity.members]
    assert group.name == "butter" and group.members == tuple(event.inputs[-1] for event in doc.events)


def test_a_use_that_the_model_missed_is_found(traced):
    doc = traced("1 leek; black pepper", "Fry the leek with black pepper.", "fry: the leek")
    assert listed(doc) == [["leek", "black pepper"]]


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("the remaining ingredients", "oats milk salt"),
        ("all the other ingredients", "oats milk salt"),
        ("the rest of the ingredients", "oats milk salt"),
        ("everything else", "oats milk salt"),
        ("all ingredients", "oats milk salt"),
        ("the above ingredients", "oats milk salt"),
        ("the first three ingredients", "oats milk"),
        ("the next 2 ingredients", "oats milk"),
        ("the last two ingredients", "salt"),
        ("the remaining ingredients except the milk and salt", "oats"),
    ],
)
@pytest.mark.parametrize("found", [True, False])
def test_a_collective_is_resolved_against_the_list(traced, words, names, found):
    steps = f"Melt the butter. Add {words}, and stir. Top with honey."
    script = f"melt: the butter; add: ^0{f', {words}' * found}; stir: ^1; top: ^2, honey"
    doc = traced("20 g butter; 1 cup oats; 2 cups milk; salt; honey", steps, script)
    assert listed(doc) == [["butter"], names.split(), [], ["honey"]]
    assert len(doc.events[1].inputs) == 1 + len(names.split())


def test_an_unused_item_is_not_a_result(traced):
    steps = "Boil the leek. Add the parsley. Stir the sauce."
    doc = traced(
        "1 leek; parsley; soy sauce", steps, "boil: the leek; add: ^0 the parsley; stir: ^1 the sauce"
    )
    assert listed(doc) == [["leek"], ["parsley"], []] and len(doc.events[1].inputs) == 2


def test_the_phrase_is_a_mention_of_the_group(traced):
    doc = traced("oats; milk", "Boil all the ingredients.", "boil: all the ingredients")
    [mention] = [own for own in doc.mentions if doc.text_of(own) == "all the ingredients"]
    assert doc.entities[mention.entity].members == doc.events[0].inputs
    assert doc.entities[mention.entity].member_names == ("oats", "milk")


def test_sub_headings_say_which_are_dry(traced):
    items = "Dry ingredients:; flour; salt; Wet:; milk; 2 eggs"
    steps = "Sift the dry ingredients. Whisk the liquid ingredients. Add the dry ingredients."
    script = "sift: the dry ingredients; whisk: the liquid ingredients; add: ^1, the dry ingredients"
    doc = traced(items, steps, script)
    assert listed(doc) == [["flour", "salt"], ["milk", "eggs"], []]
    assert set(doc.events[2].inputs) == {*doc.events[0].outputs, *doc.events[1].outputs}


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("the dry ingredients", ["flour", "salt"]),
        ("the vegetables", ["leeks", "red pepper"]),
        ("the seasonings", ["salt", "black pepper"]),
        ("the herbs", ["dried herbs"]),
        ("the sauce ingredients", []),
    ],
)
def test_without_a_heading_a_kind_takes_its_usual_members(traced, words, names):
    items = "flour; milk; salt; black pepper; 2 leeks; 1 red pepper; dried herbs"
    doc = traced(items, f"Mix {words}.", f"mix: {words}")
    assert listed(doc) == [names] and len(doc.events[0].inputs) == max(1, len(names))


def test_what_is_taken_out_later_went_in_with_the_rest(traced):
    steps = "Boil all ingredients. Remove the bay leaf."
    doc = traced("1 bay leaf; water", steps, "boil: all ingredients; remove: ^0, the bay leaf")
    assert listed(doc) == [["bay leaf", "water"], []]


def test_all_takes_a_prepared_item_as_it_now_is(traced):
    doc = traced(
        "1 leek; water", "Chop the leek. Boil all ingredients.", "chop: the leek; boil: all ingredients"
    )
    assert doc.events[0].outputs[0] in doc.events[1].inputs and listed(doc)[1] == ["water"]


USES = [
    "salt",
    "the leek",
    "all ingredients",
    "everything",
    "the next two ingredients",
    "the other ingredients",
]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from([*USES, "everything but salt"]), st.booleans(), st.booleans()), min_size=1
    )
)
def test_nothing_is_consumed_twice(traced, uses):
    script, last = [], None
    for number, (words, chained, found) in enumerate(uses):
        inputs = [f"^{last}"] * (chained and last is not None) + [words] * found
        script.append(f"mix: {', '.join(inputs)}")
        last = number if inputs else last
    doc = traced("salt; 1 leek; salt; water", " ".join(f"Mix {own[0]}." for own in uses), "; ".join(script))
    assert sum(mention.end < doc.text.index("Method") for mention in doc.mentions) == 4
