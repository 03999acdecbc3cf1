import warnings
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anaphora
from anaphora.document.grid import rows_of, step_ranges
from anaphora.procedure.track.config import TAGS, Biases
from anaphora.procedure.track.decoding import Reading
from anaphora.procedure.track.features import SPAN_MARKS, Inputs, Naming, Passage, passages
from anaphora.procedure.track.frames import Parse
from anaphora.procedure.track.model import Question, states_from
from anaphora.procedure.track.spans import Span
from anaphora.procedure.track.steps import with_steps
from anaphora.text import segment
from anaphora.text.tokens import tokens_of

SYRUP = (Path(__file__).parents[3] / "examples/maple-syrup.txt").read_text()
MELTING = "Snow falls onto the roof. The snow turns into water. The water flows into the gutter."


def check_consistent(row):
    assert [state.step for state in row] == list(range(len(row)))
    assert row[0].action == "none"
    for before, after in pairwise(row):
        wanted = {"create": (False, True), "destroy": (True, False), "move": (True, True)}
        assert (before.exists, after.exists) == wanted.get(after.action, (before.exists,) * 2)
        assert after.exists or after.location is None
        if after.action in ("none", "move"):
            assert (before.location == after.location) == (after.action == "none")


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(1, 7), st.integers(0, 2))
def test_no_scores_make_a_row_contradict_itself(seed, steps, places):
    doc, rng = segment(anaphora.Document("Ice lake.\n\n" * steps)), np.random.default_rng(seed)
    spans = [Span(0, 0, ("ice",)), Span(1, 1, ("lake",))][:places]
    inputs = Inputs(
        Passage(range(steps), range(steps)),
        slice(0, 3 * steps),
        [0, 1],
        spans,
        {"span_marks": np.zeros((2, places + 1, SPAN_MARKS))},
    )
    shapes = [(2, steps + 1, len(TAGS)), (len(TAGS) + 1, len(TAGS)), *[(2, steps + 1, places + 1)] * 2]
    reading = Reading(inputs, *(rng.normal(0, 20, shape).astype(np.float32) for shape in shapes))
    rules = [[anaphora.document.State(entity=0, step=0, action="none", exists=True)] * (steps + 1)] * 2
    naming = Naming([range(1)], [], [])
    question = Question(
        doc.text, Parse(tokens_of(doc), (), (), ()), np.empty(0), ["a", "b"], [naming] * 2, rules
    )
    for row in states_from(question, [reading], Biases(conversion=1)):
        check_consistent(row)


@given(st.lists(st.integers(1, 500), min_size=1, max_size=60))
def test_passages_decide_each_step_once_and_stay_small(lengths):
    bounds = [0, *np.cumsum(lengths).tolist()]
    cut = list(passages(bounds))
    assert [step for own in cut for step in own.decided] == list(range(len(lengths)))
    assert all(
        {*own.decided} <= {*own.read} and bounds[own.read.stop] - bounds[own.read.start] <= 900 for own in cut
    )


@pytest.mark.parametrize(
    "text",
    [
        "Snow falls. It melts.",
        "Snow falls\nIt melts\n",
        "1. Snow falls.\r\n2. It melts.\r\n",
        "How a thaw goes\n\n- Snow falls.\n- It melts.",
        "Snow\nfalls. It melts.",
    ],
)
def test_steps_are_the_sentences_however_they_are_laid_out(text):
    doc, count = with_steps(anaphora.Document(text), 10)
    steps = [" ".join(text[start:end].rstrip(".").split()) for start, end in step_ranges(doc)]
    assert (count, steps) == (2, ["Snow falls", "It melts"])


@pytest.mark.parametrize("method", ["neural", "symbolic"])
def test_a_conversion_is_an_event_between_entities_with_mentions(method):
    doc = anaphora.track(MELTING, entities=["SNOWS", "meltwater;water"], method=method, reasons=True)
    assert [entity.name for entity in doc.entities] == ["SNOWS", "meltwater;water"]
    assert [[doc.text_of(m) for m in chain] for chain in doc.chains()] == [
        ["Snow", "snow"],
        ["water", "water"],
    ]
    [event] = doc.events
    assert (doc.text[event.start : event.end], event.step, event.inputs, event.outputs) == (
        "turns",
        2,
        (0,),
        (1,),
    )
    last = rows_of(doc)[1][-1]
    assert last.action == "move"
    assert "gutter" in last.location
    assert last.reason


def test_an_entity_that_is_never_named_is_unknown():
    with pytest.warns(anaphora.EntityWarning, match="'lava' is never named"):
        doc = anaphora.track(MELTING, "snow, lava")
    assert {(state.exists, state.action, state.location) for state in rows_of(doc)[1]} == {
        (None, "none", None)
    }
    assert not any(state.reason for state in doc.states)


def test_participants_are_found_and_a_long_text_is_read_in_passages():
    doc = anaphora.track(SYRUP * 5)
    assert {"sap", "syrup"} <= {entity.name for entity in doc.entities}
    for row in rows_of(doc).values():
        assert len(row) == 36
        check_consistent(row)
        assert all(state.location in doc.text for state in row if state.location)


def test_a_resolved_document_keeps_its_chains():
    resolved = anaphora.resolve(MELTING, lang="en", singletons=True)
    doc = anaphora.track(resolved, ["water"])
    assert doc.mentions[: len(resolved.mentions)] == resolved.mentions
    assert len(doc.entities) == len(resolved.entities)
    assert [doc.entities[entity].name for entity in rows_of(doc)] == ["water"]
    assert anaphora.track(doc) == doc


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (
            "La nieve cae sobre el tejado y se convierte en agua.",
            {},
            "seems to be 'es', and track reads only",
        ),
        ("Snow falls. " * 1001, {}, "1,001 steps is over the limit of 1,000"),
        ("the snow falls and " * 200, {}, "step 1 has 800 words"),
        (MELTING, {"entities": " ,;"}, "no entity is named"),
        (MELTING, {"method": "magic"}, "no method 'magic'"),
    ],
    ids=range(5),
)
def test_refusals_need_no_model(text, options, message):
    tracker = anaphora.Tracker()
    with pytest.raises(anaphora.InputError, match=message):
        tracker.track(text, **options)
    assert "_models" not in vars(tracker)


def test_pipe_keeps_order_past_refused_and_empty_texts():
    errors = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        docs = list(anaphora.Tracker(max_steps=3).pipe([SYRUP, "...", MELTING], on_error=errors.append))
    assert [bool(doc.states) for doc in docs] == [False, False, True]
    assert (len(errors), len(caught)) == (1, 1)
    assert docs[2] == anaphora.track(MELTING)
