"""Models whose encoder is fetched by name. A stand-in for the hub serves a toy model's files."""

import shutil

import huggingface_hub
import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer
from typer.testing import CliRunner

from anaphora import Document, InputError, ModelError, Resolver
from anaphora.cli.app import app
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.encoder_config import EncoderConfig
from anaphora.runtime.folder import read_config, write_config
from anaphora.text import segment
from anaphora.text.tokens import tokens_of
from anaphora.training.encoder import build_recipe
from anaphora.training.plan import Fetched

TEXT = "Viktor called Petra. She followed him."
CHAINS = [["Viktor", "him"], ["Petra", "She"]]
TOKENS = tokens_of(segment(Document(TEXT)))


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def train(toys, output, *options):
    corpora = (toys / "train.conll", "--dev", toys / "dev.conll", "--lang", "en")
    run("train", "coref", *corpora, "-o", output, "--threads", 1, *options)


def chains(model):
    doc = Resolver(model).resolve(TEXT, lang="en")
    return [[doc.text_of(mention) for mention in chain] for chain in doc.chains()]


@pytest.fixture(scope="module")
def model(toys, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fetched")
    (folder / "plan.toml").write_text("[fetched]\nmix = [1, 2]\nattention = [[2, 1]]\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("huggingface_hub.utils._cache_assets.HF_ASSETS_CACHE", folder / "assets")
        patch.setattr("anaphora.training.loop._STEP_TOKENS", 60)
        options = ("--encoder", toys / "xlm-roberta", "--epochs", 5, "--learning-rate", 0.003)
        train(toys, folder / "model", "--plan", folder / "plan.toml", *options)
    config = read_config(folder / "model/encoder", EncoderConfig)
    write_config(folder / "model/encoder", config.model_copy(update={"source": "toys/encoder"}))
    return folder / "model"


@pytest.fixture(autouse=True)
def hub(toys, tmp_path, monkeypatch):
    """The files that the hub has, which a test may take away. Each test has a cache of its own."""
    files = {path.name: str(path) for path in (toys / "xlm-roberta").iterdir()}
    monkeypatch.setattr("huggingface_hub.utils._cache_assets.HF_ASSETS_CACHE", tmp_path / "assets")
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda source, name: files[name])
    return files


def test_the_graph_gives_the_mean_of_the_layers_and_a_head_s_queries_and_keys(toys, tmp_path):
    source = toys / "xlm-roberta"
    build_recipe(str(source), [TOKENS], tmp_path / "encoder", Fetched(mix=[1, 2], attention=[(2, 2)]))
    ids = AutoTokenizer.from_pretrained(source)(TEXT, return_tensors="pt").input_ids
    reference = AutoModel.from_pretrained(source).eval()
    with torch.no_grad():
        _, first, second = reference(ids, output_hidden_states=True).hidden_states
        attention = reference.encoder.layer[1].attention.self
        parts = [(first + second) / 2, attention.query(first)[..., 16:], attention.key(first)[..., 16:]]
    wanted = torch.cat(parts, 2)[0, 1:-1].numpy()
    assert np.abs(Encoder(tmp_path / "encoder").encode([TOKENS])[0] - wanted).max() < 0.05


def test_first_use_says_what_it_downloads_and_later_ones_need_no_hub(model, hub, caplog):
    assert not list(model.rglob("encoder.onnx"))
    assert chains(model) == CHAINS
    assert "Downloading toys/encoder" in caplog.text
    caplog.clear()
    hub.clear()
    assert chains(model) == CHAINS
    assert not caplog.text


def test_offline_the_error_names_the_way_that_works(toys, model, hub):
    hub.clear()
    with pytest.raises(ModelError, match="anaphora fetch --source FOLDER"):
        Resolver(model)
    run("fetch", model, "--source", toys / "xlm-roberta")
    assert chains(model) == CHAINS


def test_the_setting_that_stops_a_download_is_named(model, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(ModelError, match="HF_HUB_OFFLINE is set"):
        Resolver(model)
    (tmp_path / "file").touch()
    monkeypatch.setattr("huggingface_hub.utils._cache_assets.HF_ASSETS_CACHE", tmp_path / "file")
    with pytest.raises(ModelError, match="set HF_HOME"):
        Resolver(model)


def test_a_written_copy_needs_no_hub_no_cache_and_no_extra(model, hub, tmp_path, monkeypatch):
    run("fetch", model, "-o", tmp_path / "copy")
    hub.clear()
    shutil.rmtree(tmp_path / "assets")
    monkeypatch.setattr("anaphora.runtime.fetching.find_spec", lambda name: None)
    assert chains(tmp_path / "copy") == CHAINS
    with pytest.raises(ModelError, match=r"\[large\]"):
        Resolver(model)


def test_other_weights_than_those_of_the_training_are_refused(toys, model, tmp_path):
    with pytest.raises(ModelError, match="not the file of toys/encoder"):
        run("fetch", model, "--source", toys / "distilbert")
    with pytest.raises(ModelError, match="missing"):
        run("fetch", model, "--source", tmp_path)


def test_a_damaged_cache_is_named(model, tmp_path):
    Resolver(model)
    next(tmp_path.glob("assets/**/embeddings.bin")).write_bytes(b"")
    with pytest.raises(ModelError, match="delete this folder"):
        Resolver(model)


def test_it_can_be_tuned(toys, model, tmp_path):
    train(toys, tmp_path / "tuned", "--init", model, "--epochs", 1)
    assert (tmp_path / "tuned/links.onnx").read_bytes() != (model / "links.onnx").read_bytes()
    assert chains(tmp_path / "tuned") == CHAINS


def test_what_cannot_be_fetched_is_named(toys, tmp_path):
    with pytest.raises(InputError, match="nothing to fetch"):
        run("fetch", "default")
    with pytest.raises(InputError, match="2 layers of 2 heads"):
        build_recipe(str(toys / "xlm-roberta"), [TOKENS], tmp_path / "a", Fetched(attention=[(1, 3)]))
    with pytest.raises(InputError, match="can be fetched"):
        build_recipe(str(toys / "distilbert"), [TOKENS], tmp_path / "b", Fetched())
