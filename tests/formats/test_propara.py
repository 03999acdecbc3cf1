import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import anaphora
from anaphora.document.grid import changes_of

GRID = {
    "para_id": "9",
    "sentence_texts": ["Snow lands on the roof.", "It melts. Water drips off."],
    "participants": ["snow; flakes", "water"],
    "states": [["?", "roof", "-"], ["-", "-", "?"]],
}
ROWS = (
    "9\t1\tsnow; flakes\tMOVE\t?\troof\n9\t2\tsnow; flakes\tDESTROY\troof\t-\n"
    "9\t1\twater\tNONE\t-\t-\n9\t2\twater\tCREATE\t-\t?\n"
)


def read(text, format=None, name="file", **options):
    return list(anaphora.read(io.BytesIO(text.encode()), format, name=name, **options))


def written(docs, format):
    anaphora.write(docs, stream := io.StringIO(), format)
    return stream.getvalue()


def test_a_grid_has_one_sentence_for_each_step_and_a_state_for_the_start():
    [doc] = read(json.dumps(GRID), name="grids.jsonl")
    assert (doc.id, len(doc.sentences), [e.name for e in doc.entities]) == ("9", 2, GRID["participants"])
    assert [(s.step, s.action, s.exists, s.location) for s in doc.states if s.entity == 0] == [
        (0, "none", True, None),
        (1, "move", True, "roof"),
        (2, "destroy", False, None),
    ]
    assert json.loads(written([doc], "propara")) == GRID
    assert written([doc], "propara-tsv") == ROWS


@pytest.mark.parametrize(
    "saved",
    [
        ROWS,
        "\ufeff" + ROWS.replace("\n", "\r\n"),
        ROWS.replace("\n", "\t\n\n"),
        ROWS.replace("water", '"water"'),
    ],
)
def test_an_action_file_is_recognised_however_it_was_saved(saved):
    assert written(read(saved, name="answers.tsv"), "propara-tsv") == ROWS


def test_a_step_that_starts_elsewhere_than_the_last_ended_is_kept_through_json():
    [doc] = read("1\t1\tice\tunk\tlake\n1\t2\tice\tunk\tnull\n", name="other.tsv")
    [again] = read(written([doc], "json"), "json")
    assert changes_of(again) == {"ice": [("move", "?", "lake"), ("destroy", "?", "-")]}


@given(
    st.lists(
        st.lists(st.sampled_from(["-", "?", "a pond", "río"]), min_size=4, max_size=4), min_size=1, max_size=4
    )
)
def test_any_grid_survives_both_formats(states):
    grid = GRID | {
        "sentence_texts": ["A.", "B.", "C."],
        "participants": [*"wxyz"][: len(states)],
        "states": states,
    }
    [doc] = read(json.dumps(grid), "propara")
    assert read(written([doc], "propara-tsv"), "propara-tsv")[0].states == doc.states
    assert json.loads(written([doc], "propara")) == grid


@pytest.mark.parametrize(
    ("format", "text", "message"),
    [
        (
            "propara",
            json.dumps(GRID | {"states": [["?"], ["?"]]}),
            "line 1: 'snow; flakes' has 1 states for 2",
        ),
        ("propara", json.dumps(GRID | {"sentence_texts": "Snow."}), "sentence_texts is missing or"),
        ("propara", json.dumps(GRID | {"sentence_texts": ["Snow.", " "]}), "step 2 has no words"),
        ("propara", "{", "line 1: not JSON"),
        ("propara-tsv", ROWS.replace("CREATE", "MELT"), "line 4: the action is 'MELT'"),
        ("propara-tsv", ROWS.replace("DESTROY", "MOVE"), "line 2: MOVE from 'roof' to '-'"),
        ("propara-tsv", ROWS.replace("9\t1\twater\tNONE\t-\t-\n", ""), "'water' has no row for step 1"),
        ("propara-tsv", ROWS.replace("\t", ","), "line 1: 1 columns"),
        ("propara-events", "9\tone\tIt melts.\tsnow\tdestroy\t?\t-\n", "line 1: the step is 'one'"),
        ("propara-events", "\t1\tIt melts.\tsnow\tdestroy\t?\t-\n", "line 1: the PID is empty"),
    ],
)
def test_a_bad_file_names_the_place_and_the_cause(format, text, message):
    with pytest.raises(anaphora.InputError, match=message):
        read(text, format)


def test_each_block_of_events_is_one_labeller():
    header = "PID\tSID\tStep\tParticipant\tType\tFrom\tTo\n"
    rows = "9\t2\tIt melts.\tsnow\tdestroy\troof\t-\n\t\t\n"
    rows += "9\t?\t\tsnow\tmove\t?\t?\n9\t1\t\twater\tcreate\t-\t?\n"
    [doc] = read(header + rows, name="events.tsv")
    assert doc.source["labellers"] == [
        [[2, "snow", "destroy", "roof", "-"]],
        [[1, "water", "create", "-", "?"]],
    ]


def test_events_are_read_as_a_spreadsheet_saves_them():
    rows = ["pid,sid,step,participant,type,from,to", "9,2,It melts.,snow,destroy,tin\xa0roof,-"]
    text = "".join('"' + row.replace(",", '"\t"') + '"\r\n' for row in rows)
    [doc] = read(text, "propara-events")
    assert (doc.id, doc.source["labellers"]) == ("9", [[[2, "snow", "destroy", "tin roof", "-"]]])


def test_the_grids_and_the_leaderboards_answers_agree(corpus):
    folder = corpus("propara") / "dev"
    grids, answers = (
        {d.id: changes_of(d) for d in anaphora.read(folder / n)} for n in ("grids.jsonl", "answers.tsv")
    )
    assert len(grids) == 43
    assert grids == answers
