from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphora.document import Document
from anaphora.procedure.paraphrase import enriched, insertions, prefixed, written_out

KALE = "{Chop|1>2} [kale|1].\n"


@pytest.mark.parametrize(
    ("marked", "prose"),
    [
        ("{Fry|2>3} for a minute.", "Fry the chopped kale for a minute to get fried chopped kale."),
        ("{Set|2~3} aside.", "Set the chopped kale aside."),
        ("{Add|2 3>4} [feta|3].", "Add feta to the chopped kale, to get chopped kale and feta."),
        ("{Top|2 3>4} with [feta|3]!", "Top the chopped kale with feta, to get chopped kale with feta!"),
        ("{Stir|2 3>4} in [feta|3]", "Stir in feta with the chopped kale, to get chopped kale and feta"),
        ("Bring to a {boil|2>3}.", "Bring the chopped kale to a boil to get boiled chopped kale."),
        ("{Bring|2~3} to a boil.", "Bring the chopped kale to a boil, to get boiled chopped kale."),
        ("{Bring|2~3} to a {boil|3>4}.", "Bring the chopped kale to a boil to get boiled chopped kale."),
        ("{Bring|2~3} [it|2] to a low {boil|3>4}.", "Bring it to a low boil to get boiled chopped kale."),
        (
            "{Lower|>} the heat to a {simmer|2>3}.",
            "Lower the heat to a simmer (the chopped kale) to get simmered chopped kale.",
        ),
        ("Let {cool|2>3}.", "Let the chopped kale cool to get cooled chopped kale."),
        ("Wait until {wilted|2>3}.", "Wait until the chopped kale is wilted to get wilted chopped kale."),
        ("{Cover|2>3} the pan.", "Cover the pan (with the chopped kale)."),
        ("{Make|2>3} [a pesto|3].", "Make a pesto from the chopped kale."),
        ("{Fry|2>3}, then {serve|3>4}.", "Fry the chopped kale, then serve the fried chopped kale."),
        ("{Cover|2>3} and {serve|3>4}.", "Cover the chopped kale and serve it."),
        (
            "{Fry|2>3} [it|2] and {melt|4>5} [lard|4].",
            "Fry it to get fried chopped kale, and melt lard to get melted lard.",
        ),
        (
            "{Fry|2>3}, {stirring|3>4} often.",
            "Fry the chopped kale, stirring it often to get fried chopped kale.",
        ),
        ("{Preheat|>} the grill.", "Preheat the grill."),
    ],
)
def test_what_is_hidden_is_written_in(marked_process, marked, prose):
    assert written_out(prefixed(marked_process(KALE + marked))) == f"Chop kale to get chopped kale.\n{prose}"


def test_a_phrase_for_several_inputs_is_spelled_out(marked_process):
    doc = prefixed(marked_process("[dill|3], [feta|4]\n" + KALE + "{Add|2 3 4>5} [the rest|6]."))
    *others, group = doc.entities
    doc = replace(doc, entities=(*others, replace(group, members=doc.events[1].inputs[1:])))
    assert "\nAdd the rest (dill and feta) to the chopped kale, to get " in written_out(doc)


def test_an_input_that_nothing_made_is_not_invented(marked_process):
    assert written_out(prefixed(marked_process("{Serve|1>2} hot."))) == "Serve hot."
    assert written_out(Document("Nothing happens.")) == "Nothing happens."


def test_the_papers_format_has_every_hidden_mention(marked_process):
    doc = prefixed(marked_process(KALE + "{Fry|2>3} well."))
    result = enriched(doc, "paper")
    assert (
        result.text == "To get chopped kale, Chop kale.\nTo get fried chopped kale, Fry well, chopped kale."
    )
    assert set(result.ranges) == {mention.id for mention in doc.mentions}


@st.composite
def marked_texts(draw):
    filler = st.sampled_from(
        [" ", " and ", ", ", ".\n", " with ", " in ", " until ", " to a ", "; ", " the "]
    )
    verbs = st.sampled_from(["add", "Boil", "chopped", "stir in", "pour", "continue", "é", "."])
    nouns = st.sampled_from(["it", "the dough", "2 g", "Salt", "pieces", "(", "the mixture", " ", "a, b"])
    text, free, fresh = "", [], iter(range(100))
    for _ in range(draw(st.integers(1, 5))):
        inputs = [
            free.pop() if free and draw(st.booleans()) else next(fresh)
            for _ in range(draw(st.integers(0, 4)))
        ]
        outputs = [next(fresh) for _ in range(draw(st.integers(bool(inputs), 2)))]
        text += f"{{{draw(verbs)}|{' '.join(map(str, inputs))}>{' '.join(map(str, outputs))}}}{draw(filler)}"
        for node in inputs + outputs:
            if draw(st.booleans()):
                text += f"[{draw(nouns)}|{node}{draw(st.sampled_from(['', '', 'c']))}]{draw(filler)}"
        free += outputs
    return text


@given(marked_texts(), st.sampled_from(["prose", "paper"]))
def test_insertions_keep_the_text_and_its_mentions(marked_process, marked, style):
    doc = prefixed(marked_process(marked))
    result, added = enriched(doc, style), insertions(doc, style)
    for mention in doc.mentions:
        if not mention.hidden:
            assert result.text[slice(*result.ranges[mention.id])] == doc.text_of(mention)
    text = result.text
    for insertion in reversed(added):
        start, end = result.ranges[insertion.mention]
        assert text[start:end] == insertion.name
        text = text[: start - len(insertion.before)] + text[end + len(insertion.after) :]
    assert text == doc.text
    assert style == "prose" or len(result.ranges) == len(doc.mentions)
