import random

import pytest
from typer.testing import CliRunner

import anaphora
from anaphora.cli.app import app

FOODS = ["leeks", "beans", "plums", "turnips"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, marked_process):
    """Two things are prepared apart, and the first is then named again."""
    folder, rng = tmp_path_factory.mktemp("trace"), random.Random(0)
    for name, count in (("train", 64), ("first", 6), ("dev", 4)):
        docs = []
        for number in range(count):
            (a, b), verb = rng.sample(FOODS, 2), rng.choice(["Wash", "Peel", "Chop"])
            marked = (
                f"{{{verb}|1>2}} [{a}|1].\n{{Boil|3>4}} [{b}|3].\n{{Add|2 4>5}} [the {a}|2].\n{{Stir|5>6}}."
            )
            if name == "first":
                marked = f"Slowly {{stew|1>2}} [some {a}|1] with care."
            docs.append(marked_process(marked, id=f"{name}{number}"))
        anaphora.write(docs, folder / f"{name}.json")
    return folder


def trained(*arguments):
    result = CliRunner().invoke(app, ["train", "trace", "--threads", "1", *map(str, arguments)])
    assert result.exit_code == 0, result.exception
    return result.stdout


def test_a_head_learns_a_toy_graph_and_can_be_tuned_further(folder):
    sources = "".join(f'[[{name}]]\npath = "{folder / name}.json"\n' for name in ("train", "first", "dev"))
    (folder / "plan.toml").write_text(f"first_epochs = 1\nepochs = 8\nlearning_rate = 0.003\n{sources}")
    assert "input edges 100.0" in trained("--plan", folder / "plan.toml", "-o", folder / "model")
    trained(folder / "dev.json", "--init", folder / "model", "--epochs", 1, "-o", folder / "tuned")
    tracer = anaphora.Tracer(folder / "tuned")
    doc = tracer.trace("Peel plums.\nBoil beans.\nAdd the plums.\nStir.", lang="en")
    peeling, boiling, adding, _ = doc.events
    assert set(adding.inputs) == {*peeling.outputs, *boiling.outputs}


def test_files_without_events_are_refused(tmp_path):
    (tmp_path / "plain.txt").write_text("Boil the beans.")
    result = CliRunner().invoke(
        app, ["train", "trace", str(tmp_path / "plain.txt"), "-o", str(tmp_path / "m")]
    )
    assert "no document has an event" in str(result.exception)
