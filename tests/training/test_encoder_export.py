import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from anaphora import Document, InputError, ModelError
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.quantise import _weights
from anaphora.text import segment
from anaphora.text.tokens import tokens_of
from anaphora.training.encoder import build_encoder

TEXT = "Ines met Omar. He thanked her."
TOKENS = tokens_of(segment(Document(TEXT)))


@pytest.mark.parametrize(("kind", "size"), [("xlm-roberta", None), ("xlm-roberta", 40), ("distilbert", None)])
def test_the_graph_gives_the_vectors_of_the_model(toys, tmp_path, kind, size):
    build_encoder(str(toys / kind), [TOKENS], tmp_path / "encoder", layers=1, size=size)
    encoder = Encoder(tmp_path / "encoder")
    ids = AutoTokenizer.from_pretrained(toys / kind)(TEXT, return_tensors="pt").input_ids
    with torch.no_grad():
        wanted = (
            AutoModel.from_pretrained(toys / kind).eval()(ids, output_hidden_states=True).hidden_states[1]
        )
    assert np.abs(encoder.encode([TOKENS])[0] - wanted[0, 1:-1].numpy()).max() < 0.05
    if size:
        assert (tmp_path / "encoder" / "embeddings.bin").stat().st_size == size * 32
        unseen = encoder.windows(tokens_of(segment(Document("unheard"))))[0]
        assert len(unseen.ids) > 1
        assert encoder.config.unknown not in unseen.ids


def test_no_pair_of_weights_can_saturate_sixteen_bits():
    integers, _ = _weights(np.random.default_rng(0).normal(size=(64, 500)).astype(np.float32))
    assert np.abs(integers[0::2].astype(int) + integers[1::2]).max() * 255 < 2**15


def test_what_cannot_be_exported_is_named(toys, tmp_path):
    with pytest.raises(InputError, match="has 2 layers"):
        build_encoder(str(toys / "xlm-roberta"), [TOKENS], tmp_path / "a", layers=3)
    with pytest.raises(ModelError, match="not a Hugging Face encoder"):
        build_encoder(str(tmp_path), [TOKENS], tmp_path / "b")
