import json
import shutil
from pathlib import Path

import pytest

from anaphora import read, trace, write
from anaphora.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
TEXT = "Chop the onions. Fry them in butter. Add the rice and stir."


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, where the saved graph `a.json` needs no model."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)
    monkeypatch.setattr("sys.setswitchinterval", lambda _: None)
    write(trace(TEXT), "a.json")

    def run(*args, status=0):
        with pytest.raises(SystemExit) as end:
            main(["trace", *args])
        said = capsys.readouterr()
        assert (end.value.code or 0) == status, said.err
        return said

    return run


def test_a_recipe_on_standard_input(anaphora):
    done = anaphora(
        "trace", "--to", "json", "--threads", "1", input=(EXAMPLES / "pancakes.json").read_bytes()
    )
    doc = json.loads(done.stdout)
    assert doc["text"].startswith("Buttermilk pancakes\n") and done.errors == []
    used = {doc["entities"][entity]["name"] for event in doc["events"] for entity in event["inputs"]}
    assert {"plain flour", "baking powder", "eggs", "butter"} <= used


@pytest.mark.parametrize(
    ("name", "sign"),
    [
        ("out", "→"),
        ("out.txt", "chopped onions"),
        ("out.svg", "<svg"),
        ("out.gv", "digraph"),
        ("out.mmd", "flowchart"),
        ("out.html", "<html"),
        ("out.csv", "::step01::"),
        ("out.jsonl", '"events"'),
    ],
)
def test_the_extension_chooses_the_output(run, name, sign):
    run("a.json", "-o", name)
    assert sign in Path(name).read_text("utf-8")


def test_several_pictures_need_a_folder(run):
    shutil.copy("a.json", "b.json")
    assert "give -o a folder" in run("a.json", "b.json", "-o", "two.svg", status=1).err
    assert not Path("two.svg").exists()
    run("a.json", "b.json", "--to", "svg", "-o", "pictures")
    assert len(list(Path("pictures").glob("*.svg"))) == 2


def test_questions(run):
    asked = ["a.json", "--what-became-of", "onion", "--before", "2", "--relation", "onions", "them"]
    assert "Before step 2:\n  step 1: chop → " in run(*asked).out
    fate, before, relation = json.loads(run(*asked, "--to", "json").out)["answers"]
    assert [event["verb"] for event in fate["events"]][:2] == ["Chop", "Fry"]
    assert relation["relation"] == "transformation" and relation["events"] == before["events"]
    said = run("a.json", "--what-is-in", "caviar", "--what-is-in", "them", status=1)
    assert "nothing is called 'caviar'" in said.err and "the onions" in said.out


def test_a_batch_goes_on_past_what_is_refused(run):
    texts = ["Pica la cebolla y fríela en el aceite.", "Stir. " * 4, "?", TEXT]
    Path("rows.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    said = run("rows.jsonl", "--max-steps", "3", "--threads", "1", "-o", "out.json", status=1)
    foreign, long, empty = said.err.splitlines()
    assert "'es'" in foreign and "--max-steps" in long and "warning: 3: no procedure" in empty
    assert [(doc.id, bool(doc.events)) for doc in read("out.json")] == [("3", False), ("4", True)]


@pytest.mark.parametrize(
    "args", [["--to", "pdf"], ["-o", "a.pdf"], ["--to", "svg", "--before", "1"], ["--llm-timeout", "5"]]
)
def test_bad_usage(run, args):
    assert run("a.json", *args, status=2).out == ""
