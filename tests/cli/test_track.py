import csv
import json
from pathlib import Path

import pytest

from anaphora.cli.app import app

MELTING = "Snow falls onto the roof. The snow turns into water. The water flows into the gutter."


@pytest.fixture
def track(tmp_path, monkeypatch, capsys):
    """In this process, which saves each case the start of Python."""
    monkeypatch.chdir(tmp_path)
    Path("thaw.txt").write_text(MELTING)

    def run(*args):
        assert not app(["track", *args], standalone_mode=False)
        return capsys.readouterr()

    return run


def test_the_table_the_reasons_and_the_warning(track):
    shown = track(
        "thaw.txt", "--entities", "Snow, water", "--entities", "lava", "--method", "symbolic", "--reasons"
    )
    assert "step 2: Snow → water" in shown.out
    assert "turn" in shown.out.partition("Created")[2]
    assert "thaw: 'lava' is never named" in shown.err


def test_the_extension_chooses_the_format(track):
    for suffix in ("csv", "html", "svg", "tsv"):
        track("thaw.txt", "--entities", "snow,water", "-o", f"out.{suffix}")
    assert len(list(csv.DictReader(Path("out.csv").read_text().splitlines()))) == 8
    assert "<table>" in Path("out.html").read_text()
    assert "turns</text>" in Path("out.svg").read_text()
    assert "thaw\t2\twater\tCREATE\t-\t" in Path("out.tsv").read_text()


def test_a_grid_brings_its_own_participants(track):
    Path("grid.jsonl").write_text(track("thaw.txt", "--entities", "roof,snow", "--to", "propara").out)
    assert [e["name"] for e in json.loads(track("grid.jsonl", "--to", "json").out)["entities"]] == [
        "roof",
        "snow",
    ]


def test_a_refused_text_costs_only_itself(anaphora):
    rows = [{"id": "a", "text": "Neva.", "lang": "ca"}, {"id": "b", "text": MELTING}]
    done = anaphora(
        "track", "--from", "jsonl", "--to", "json", input="\n".join(map(json.dumps, rows)).encode(), status=1
    )
    assert json.loads(done.stdout)["states"]
    assert "a: the language is 'ca', and track reads only English" in done.errors[0]


@pytest.mark.parametrize("options", [("--entities", ","), ("--to", "conllu"), ("-o", "out.xlsx")])
def test_bad_usage(anaphora, options):
    assert options[0] in anaphora("track", *options, status=2).errors[-1]
