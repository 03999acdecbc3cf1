import json

import pytest
from typer.testing import CliRunner

from anaphora import InputError, Resolver
from anaphora.cli.app import app
from anaphora.training.loop import Optimisation


def train(toys, output, *options):
    files = [toys / "train.conll", "--dev", toys / "dev.conll", "--lang", "en", "-o", output, "--threads", 1]
    return CliRunner().invoke(app, ["train", "coref", *map(str, [*files, *options])], catch_exceptions=False)


def weights(folder):
    return json.loads((folder / "config.json").read_text())["files"]


@pytest.fixture(scope="module")
def trained(toys, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained") / "model"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("anaphora.training.loop._STEP_TOKENS", 60)
        train(toys, folder, "--encoder", toys / "xlm-roberta", "--epochs", 5, "--learning-rate", 0.003)
    return folder


def test_a_model_trained_on_a_hugging_face_encoder_learns_and_loads(trained):
    doc = Resolver(trained).resolve("Viktor called Petra. She followed him.", lang="en")
    assert [[doc.text_of(m) for m in chain] for chain in doc.chains()] == [
        ["Viktor", "him"],
        ["Petra", "She"],
    ]
    assert "pronoun" in json.loads((trained / "config.json").read_text())["calibration"]
    assert "CoNLL" in (trained / "README.md").read_text()


def test_an_interrupted_run_ends_with_the_weights_of_an_unbroken_one(toys, trained, tmp_path, monkeypatch):
    options = ("--init", trained, "--epochs", 2)
    train(toys, tmp_path / "unbroken", *options)
    assert weights(tmp_path / "unbroken") != weights(trained)

    step, taken = Optimisation.step, []

    def failing(self, examples):
        taken.append(self.done)
        if len(taken) == 4:
            raise MemoryError
        return step(self, examples)

    monkeypatch.setattr(Optimisation, "step", failing)
    monkeypatch.setattr("anaphora.training.fitting._CHECKPOINT_SECONDS", 0)
    with pytest.raises(MemoryError):
        train(toys, tmp_path / "broken", *options)
    assert not (tmp_path / "broken").exists()
    with pytest.raises(InputError, match="other data or options"):
        train(toys, tmp_path / "broken", *options, "--seed", 5)
    assert "Going on from step 3" in train(toys, tmp_path / "broken", *options).stderr
    assert taken[:5] == [0, 1, 2, 3, 3]
    assert weights(tmp_path / "broken") == weights(tmp_path / "unbroken")


def test_a_narrow_graph_goes_with_the_model_until_a_plan_asks_for_all_neurons(toys, trained, tmp_path):
    start = trained
    for name, plan, narrow in (("a", "narrow = 0.5", True), ("b", "", True), ("c", "narrow = 1", False)):
        (tmp_path / "plan.toml").write_text(plan)
        train(toys, tmp_path / name, "--init", start, "--epochs", 1, "--plan", tmp_path / "plan.toml")
        start = tmp_path / name
        assert ("narrow.onnx" in weights(start)) == narrow
        assert len(Resolver(start).resolve("Viktor called Petra. She followed him.", lang="en").entities) == 2


def test_fine_tuning_the_shipped_head_keeps_its_languages_and_takes_its_encoder_along(toys, tmp_path):
    train(toys, tmp_path / "tuned", "--init", "default", "--epochs", 1)
    assert (tmp_path / "tuned" / "encoder" / "encoder.onnx").exists()
    doc = Resolver(tmp_path / "tuned").resolve("La alcaldesa llegó tarde. Dijo que había tráfico.")
    assert doc.lang == "es"
    assert any(mention.kind == "zero" for mention in doc.mentions)


@pytest.mark.parametrize(
    ("plan", "cause"),
    [("epochs = ", "not TOML"), ("epoks = 3", "epoks"), ("init = 'default'\nencoder = 'x'", "not both")],
)
def test_a_bad_plan_is_named(toys, tmp_path, plan, cause):
    (tmp_path / "plan.toml").write_text(plan)
    with pytest.raises(InputError, match=cause):
        train(toys, tmp_path / "model", "--plan", tmp_path / "plan.toml")


def test_text_without_chains_is_refused(toys, tmp_path):
    (tmp_path / "plain.txt").write_text("Nothing is marked here.")
    with pytest.raises(InputError, match="no document has a chain"):
        train(toys, tmp_path / "model", tmp_path / "plain.txt")
