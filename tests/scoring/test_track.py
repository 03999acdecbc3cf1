import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import anaphora

STEPS = [
    "Snow falls on the roof.",
    "The snow warms and melts into water.",
    "It runs to the gutter.",
    "Night comes.",
]
KEY = {"snow": ["sky", "roof", "-", "-", "-"], "water": ["-", "-", "roof", "gutter", "gutter"]}


def grid(rows, steps=STEPS):
    row = {"para_id": "1", "sentence_texts": steps, "participants": [*rows], "states": [*rows.values()]}
    return next(anaphora.read(io.BytesIO(json.dumps(row).encode()), "propara"))


def scored(response, key=KEY):
    return anaphora.score(grid(key), grid(response), task="track")


@pytest.mark.parametrize(
    ("part", "key", "figures"),
    [("test", "answers.tsv", (80.3, 67.1, 73.1)), ("dev", "grids.jsonl", (77.3, 71.1, 74.1))],
)
def test_meet_gets_its_published_figures(corpus, part, key, figures):
    response = corpus("scorer-cases") / f"propara/meet.{part}.tsv"
    whole, *questions = anaphora.score(corpus("propara") / part / key, response, task="track").scores.values()
    assert (whole.precision, whole.recall, whole.f1) == pytest.approx(figures, abs=0.05)
    if part == "test":
        assert [own.f1 for own in questions] == pytest.approx([84.0, 85.9, 63.8, 54.7], abs=0.05)


def test_prolocal_gets_its_published_figures(corpus):
    response = corpus("scorer-cases") / "propara/prolocal.sentence-level.test.tsv"
    report = anaphora.score(corpus("propara") / "sentence-level-events.tsv", response, task="track")
    assert [*report.figures.values()] == pytest.approx([62.65, 30.50, 10.35, 34.50, 33.96], abs=0.005)
    asked, scores = zip(*(row.values() for row in report.tables["question"].values()), strict=True)
    assert asked == (1245, 1245, 1245, 677, 709, 3414, 529, 546, 549, 691)
    assert scores == pytest.approx(
        [64.74, 56.47, 66.75, 41.51, 23.27, 26.73, 8.88, 8.61, 7.10, 16.79], abs=0.005
    )
    assert (report.documents, report.scores) == (54, {})


@given(
    st.lists(
        st.lists(st.sampled_from(["-", "?", "roof", "sky"]), min_size=5, max_size=5), min_size=2, max_size=2
    )
)
def test_any_grid_is_perfect_against_itself_and_bounded_against_another(rows):
    own = dict(zip(KEY, rows, strict=True))
    assert {score.f1 for score in scored(own, own).scores.values()} == {100}
    assert all(0 <= score.f1 <= 100 for score in scored(own).scores.values())


def test_a_wrong_location_costs_a_third_and_articles_and_plurals_nothing():
    report = scored(KEY | {"water": ["-", "-", "The roofs", "drain", "drain"]})
    assert report.scores["conversions"].f1 == 100
    assert report.scores["moves"].f1 == pytest.approx(100 * (1 + 2 / 3) / 2, abs=0.05)


def test_decisions_are_sorted_by_what_their_sentence_names():
    table = scored(KEY | {"water": ["-", "-", "?", "?", "?"]}).tables["decision"]
    assert [row["decisions"] for row in table.values()] == [2, 1, 1, 0, 1]
    assert [table["global location"][fact] for fact in ("action", "location", "both")] == [100, 0, 0]
    assert (table["global entity"]["action"], table["global both"]["action"]) == (0, None)


def test_a_missing_participant_is_a_warning_and_costs_recall():
    report = scored({"Water": KEY["water"]})
    assert report.warnings == ("1: the response lacks the participant 'snow'",)
    assert (report.scores["inputs"].recall, report.scores["outputs"].recall) == (0, 100)


def test_other_steps_or_no_states_are_refused():
    with pytest.raises(anaphora.InputError, match="the key has 4 steps and the response 1"):
        anaphora.score(grid(KEY), grid({"snow": ["?", "?"]}, STEPS[:1]), task="track")
    with pytest.raises(anaphora.InputError, match="the response has no states"):
        anaphora.score(grid(KEY), anaphora.Document("Snow.", id="1"), task="track")
