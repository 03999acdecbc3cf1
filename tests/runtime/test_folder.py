import json
import shutil
from pathlib import Path

import onnxruntime
import pytest

from anaphora import InputError, ModelError, Resolver, Tracer
from anaphora.coref.config import CorefConfig
from anaphora.runtime.encoder_config import EncoderConfig
from anaphora.runtime.folder import SHIPPED, new_folder, read_config

FROZEN = Path(__file__).parent / "samples" / "model-v1"


@pytest.fixture
def model(tmp_path):
    return Path(shutil.copytree(FROZEN, tmp_path / "model"))


def edit_config(folder, **fields):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


def test_a_version_1_folder_gives_the_answers_that_it_always_gave():
    doc = Resolver(FROZEN).resolve("Ines met Omar. He thanked her.", lang="en")
    assert [[doc.text_of(m) for m in chain] for chain in doc.chains()] == [["Ines", "her"], ["Omar", "He"]]


def test_so_does_one_whose_encoder_is_fetched(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.utils._cache_assets.HF_ASSETS_CACHE", tmp_path)
    monkeypatch.chdir(FROZEN.parent)  # its source is the folder toy-encoder
    doc = Resolver("model-v1-fetched").resolve("Ines met Omar. He thanked her.", lang="en")
    assert [[doc.text_of(m) for m in chain] for chain in doc.chains()] == [["Ines", "her"], ["Omar", "He"]]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (shutil.rmtree, "no such model folder"),
        (lambda f: (f / "config.json").unlink(), "is this a model folder"),
        (lambda f: (f / "config.json").write_text("{"), "config.json: damaged"),
        (lambda f: (f / "config.json").write_text("[]"), "config.json: damaged"),
        (lambda f: (f / "links.onnx").unlink(), "links.onnx: missing"),
        (lambda f: (f / "mentions.onnx").write_bytes(b"x"), "mentions.onnx: damaged"),
        (lambda f: (f / "encoder" / "embeddings.bin").write_bytes(b""), "embeddings.bin: damaged"),
        (lambda f: shutil.rmtree(f / "encoder"), "another encoder"),
        (lambda f: edit_config(f, version=99), "upgrade anaphora"),
        (lambda f: edit_config(f, task="encoder"), "a model for 'encoder'"),
        (lambda f: edit_config(f, languages=[]), "languages"),
    ],
)
def test_a_damaged_folder_is_one_line_that_names_it(model, damage, cause):
    damage(model)
    with pytest.raises(ModelError, match=cause) as raised:
        Resolver(model)
    assert str(model) in str(raised.value)
    assert "\n" not in str(raised.value)


@pytest.mark.skipif("CUDAExecutionProvider" in onnxruntime.get_available_providers(), reason="has CUDA")
def test_cuda_without_it_is_an_error_and_no_silent_cpu():
    with pytest.raises(ModelError, match="onnxruntime-gpu"):
        Resolver(FROZEN, device="cuda")


def test_saving_never_replaces_a_folder_of_other_things(model):
    (model / "notes.txt").write_text("mine")
    for folder in (model, model.parent):
        with pytest.raises(InputError, match="give a"), new_folder(folder):
            pass
    assert (model / "notes.txt").read_text() == "mine"


def test_a_failed_save_leaves_the_old_model(model):
    with pytest.raises(ZeroDivisionError), new_folder(model) as new:
        (new / "config.json").write_text(str(1 / 0))
    assert [path.name for path in model.parent.iterdir()] == ["model"]
    assert (model / "config.json").read_bytes() == (FROZEN / "config.json").read_bytes()


def test_the_shipped_models_keep_to_their_budget():
    sizes = [path.stat().st_size for path in SHIPPED.rglob("*") if path.is_file()]
    assert max(sizes) < 50e6
    assert sum(sizes) < 95e6
    for name in ("coref", "large"):
        assert sum(path.stat().st_size for path in (SHIPPED / name).rglob("*.*")) < 6e6


def test_the_large_model_is_whole_and_names_its_encoder():
    encoder = read_config(SHIPPED / "large/encoder", EncoderConfig)
    assert read_config(SHIPPED / "large", CorefConfig).encoder == encoder.hash
    assert encoder.source == "FacebookAI/xlm-roberta-base"


def test_a_task_without_a_large_model_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ModelError, match="only coreference has this model"):
        Tracer("large")
