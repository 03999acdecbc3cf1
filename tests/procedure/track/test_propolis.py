from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora import Document
from anaphora.document.grid import action_between, cell_of
from anaphora.procedure.track.frames import Role
from anaphora.procedure.track.parsing import Parser, assembled
from anaphora.procedure.track.propolis import decide
from anaphora.text import segment
from anaphora.text.tokens import tokens_of


@pytest.fixture(scope="module")
def tracked():
    parser = Parser()

    def run(text, names):
        return decide(parser.parse(segment(Document(text))), names.split(","))

    return run


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        pytest.param(
            "Milk flows from the tank into a vat. The milk becomes curd. The curd is put in moulds.",
            {"milk": "tank vat - -", "curd": "- - vat moulds"},
            id="a product is where its source was",
        ),
        pytest.param(
            "The liver produces bile. The bile goes to the gut.",
            {"bile": "- liver gut"},
            id="a product is in its maker if that is a container",
        ),
        pytest.param("A spider makes silk.", {"silk": "- ?", "spider": "? ?"}, id="but in no other maker"),
        pytest.param(
            "The tar goes into a drum. The heater produces tar.",
            {"tar": "? drum drum"},
            id="what exists is not created",
        ),
        pytest.param(
            "The butter melts. The butter is poured into a jar.",
            {"butter": "? ? jar"},
            id="what moves later was not destroyed",
        ),
        pytest.param(
            "The clay goes into a bin. The clay dries in a shed.",
            {"clay": "? bin shed"},
            id="a new location is a hidden move",
        ),
        pytest.param(
            "The brine turns into crystals. The crystals turn into brine.",
            {"brine": "? - ?", "crystals": "- ? -"},
            id="a cycle",
        ),
        pytest.param(
            "Put the ice in a pan. The ice melts. The water is poured into a glass.",
            {"ice": "? pan - -", "water": "- - pan glass"},
            id="an unnamed result",
        ),
        pytest.param("The slag is not sent to the river.", {"slag": "? ?"}, id="a denial"),
    ],
)
def test_grids(tracked, text, grid):
    rows = tracked(text, ",".join(grid))
    assert [" ".join(map(cell_of, row)) for row in rows] == list(grid.values())


def test_a_decision_has_its_reason(tracked):
    rows = tracked("The malt goes into a kettle. The malt turns into wort.", "malt,wort,hops")
    assert rows[1][2].reason == (
        "change: turn(affected: The malt, result: into wort): the result of a change is created; "
        "a product is where its source was"
    )
    assert [state.exists for state in rows[2]] == [None] * 3


NOUNS = ["tin", "ore", "slag", "pit", "it"]
VERBS = ["moves", "becomes", "forms", "kills", "melts", "produces", "releases", "enters", "sits", "presses"]
CLAUSES = st.tuples(*map(st.sampled_from, (NOUNS, VERBS, NOUNS, ["into", "in", "from", "as"], NOUNS)))


@settings(max_examples=200)
@given(st.lists(st.lists(CLAUSES, min_size=1, max_size=2), min_size=1, max_size=7))
def test_decisions_never_contradict_each_other(steps):
    tokens = tokens_of(Document.from_tokens([[word for clause in step for word in clause] for step in steps]))
    starts = range(0, len(tokens), 5)
    tags = [
        "PRON" if form == "it" else ("NOUN", "VERB", "NOUN", "ADP", "NOUN")[n % 5]
        for n, form in enumerate(tokens.forms)
    ]
    roles = {
        n + 1: [Role("ARG0", n, n), Role("ARG1", n + 2, n + 2), Role("ARG2", n + 3, n + 4)] for n in starts
    }
    for row in decide(assembled(tokens, tags, {}, roles), NOUNS[:3]):
        assert [state.step for state in row] == list(range(len(steps) + 1))
        for before, after in pairwise(row):
            assert after.action == action_between(cell_of(before), cell_of(after))
            assert (after.action != "none") == bool(after.reason)
            assert after.exists or after.location is None
