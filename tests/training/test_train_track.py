import json

import pytest

import anaphora

pytest.importorskip("torch")

from anaphora.cli.train_options import running
from anaphora.document.grid import changes_of
from anaphora.procedure.track.config import Design
from anaphora.training.track.train import Plan, train

THINGS = [("snow", "water", "roof"), ("dough", "bread", "oven"), ("wood", "ash", "stove")]


@pytest.fixture(scope="module")
def grids(tmp_path_factory):
    path = tmp_path_factory.mktemp("grids") / "grids.jsonl"
    rows = [
        {
            "para_id": source,
            "sentence_texts": [f"The {source} goes to the {place}.", f"The {source} becomes {product}."],
            "participants": [source, product],
            "states": [["?", place, "-"], ["-", "-", place]],
        }
        for source, product, place in THINGS
    ]
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def trained(grids, folder, plan):
    with running(folder, None, grids.parent / "cache", 1, "cpu") as run:
        train([grids], [grids], None, plan, run)
    return anaphora.Tracker(folder, threads=1)


@pytest.mark.parametrize(
    "design",
    [Design(graph="none", propolis=False), Design(backbone="cgli", graph="roles", edge_labels=False)],
    ids=["ncet", "cgli"],
)
def test_the_exported_network_has_learnt_its_grids_and_reads_other_sizes(grids, tmp_path, design):
    tracker = trained(grids, tmp_path / "model", Plan(design, epochs=25))
    key = list(anaphora.read(grids))
    assert [changes_of(doc) for doc in tracker.pipe(key)] == [changes_of(doc) for doc in key]
    assert (
        len(tracker.track("Rain falls on the hill. " * 16, ["rain", "hill", "falls"], lang="en").states) == 51
    )
    assert "| Document F1 | 100.0 |" in (tmp_path / "model/README.md").read_text()


def test_the_shipped_model_can_be_tuned(grids, tmp_path):
    from anaphora.procedure.track.model import Head

    tracker = trained(grids, tmp_path / "model", Plan(Head().config.design, epochs=1, init="default"))
    assert (
        anaphora.score(grids, list(tracker.pipe(anaphora.read(grids))), task="track").scores["outputs"].f1
        == 100
    )


def test_a_corpus_without_states_is_refused(tmp_path):
    (path := tmp_path / "plain.txt").write_text("Snow melts.")
    with pytest.raises(anaphora.InputError, match="no document has both a text and states"):
        trained(path, tmp_path / "model", Plan(Design(), epochs=1))
