import json
from pathlib import Path

import pytest

from anaphora import Document, write
from anaphora.document.process import Action, Phrase, with_process
from anaphora.text import segment


@pytest.fixture
def sides(anaphora):
    """A key in CUTL's folder, and a response that has missed the second event."""
    doc = segment(Document("Peel yams. Mash.", id="yams"))
    actions = [
        Action(start=0, end=4, inputs=(0,), outputs=(1,)),
        Action(start=11, end=15, inputs=(1,), outputs=(2,)),
    ]
    yams = [Phrase(start=5, end=9, node=0, action=0)]
    write(with_process(doc, actions, yams), "key", "cutl")
    write(with_process(doc, actions[:1], yams), "response.json")
    return "key", "response.json"


def test_trace_is_scored_as_a_table_and_as_json(anaphora, sides):
    lines = anaphora("score", "--task", "trace", *sides).stdout.decode().splitlines()
    assert lines[2].split() == ["Input", "edges", "100.00", "50.00", "66.67", "2", "1"]
    assert lines[3].split() == ["Joins", "–", "–", "–", "0", "0"]
    anaphora("score", "--task", "trace", *sides, "-o", "report.json")
    assert json.loads(Path("report.json").read_text())["scores"]["events"]["recall"] == 50


def test_a_setting_of_coreference_is_bad_usage(anaphora, sides):
    done = anaphora("score", "--task", "trace", *sides, "--match", "head", status=2)
    assert "--match is only for coref" in " ".join(done.errors)


def test_cutl_goes_through_a_pipe_and_never_over_its_input(anaphora, sides):
    rows = anaphora("convert", "key", "--to", "cutl").stdout
    assert len(json.loads(anaphora("convert", "--to", "json", input=rows).stdout)["events"]) == 2
    assert (
        "would replace an input"
        in anaphora("convert", "key", "--to", "cutl", "-o", "key", status=1).errors[0]
    )
