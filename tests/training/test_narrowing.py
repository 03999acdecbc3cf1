import numpy as np
import onnx
import pytest
from onnx import numpy_helper

from anaphora import Document, InputError
from anaphora.runtime.encoder import Encoder
from anaphora.text import segment
from anaphora.text.tokens import tokens_of
from anaphora.training.encoder import build_encoder
from anaphora.training.narrowing import _paired, write_narrow

TOKENS = tokens_of(
    segment(Document("Ines met Omar. He thanked her. Viktor followed Petra, and she called him."))
)


def narrowed(folder, share, path):
    whole = Encoder(folder)
    windows = [whole.config.opening + window.ids + whole.config.closing for window in whole.windows(TOKENS)]
    write_narrow(folder, windows, share, path)
    return Encoder(folder, narrow=path)


def test_a_narrow_graph_has_fewer_neurons_no_weights_and_nearly_the_same_vectors(toys, tmp_path):
    build_encoder(str(toys / "xlm-roberta"), [TOKENS], tmp_path / "encoder")
    whole, narrow = (
        Encoder(tmp_path / "encoder"),
        narrowed(tmp_path / "encoder", 0.5, tmp_path / "narrow.onnx"),
    )
    assert 0 < np.abs(narrow.encode([TOKENS])[0] - whole.encode([TOKENS])[0]).max() < 0.1
    assert narrow.hash == whole.hash
    assert narrow.identity != whole.identity
    tensors = onnx.load(tmp_path / "narrow.onnx", load_external_data=False).graph.initializer
    assert max(len(tensor.raw_data) for tensor in tensors) <= 1024
    chosen = [numpy_helper.to_array(t) for t in tensors if t.data_type == onnx.TensorProto.INT32]
    assert [len(set(neurons)) for neurons in chosen] == [32, 32]


def test_fixed_scales_leave_a_text_s_vectors_independent_of_its_neighbours(toys, tmp_path):
    build_encoder(str(toys / "xlm-roberta"), [TOKENS], tmp_path / "encoder")
    narrow = narrowed(tmp_path / "encoder", 0.5, tmp_path / "narrow.onnx")
    kinds = [node.op_type for node in onnx.load(narrow.narrow, load_external_data=False).graph.node]
    assert (kinds.count("QuantizeLinear"), kinds.count("ReduceMax")) == (8, 2)
    one, other = (tokens_of(segment(Document(text))) for text in ("Ines met Omar.", "Omar met Ines."))
    assert np.array_equal(narrow.encode([one, other])[0], narrow.encode([one])[0])


def test_kept_neurons_are_the_best_and_no_pair_of_them_can_saturate():
    integers = np.random.default_rng(0).normal(0, 35, (200, 100)).clip(-127, 127).astype(np.int8)
    kept = _paired(list(range(200)), integers, 64)
    assert len(set(kept)) == 64
    assert set(range(32)) <= set(kept)
    assert np.abs(integers[kept[0::2]].astype(int) + integers[kept[1::2]]).max() * 255 < 2**15


def test_an_encoder_in_floating_point_is_refused(toys, tmp_path):
    build_encoder(str(toys / "distilbert"), [TOKENS], tmp_path / "encoder")
    with pytest.raises(InputError, match="only an int8 encoder"):
        narrowed(tmp_path / "encoder", 0.5, tmp_path / "narrow.onnx")
