"""A BERT-like encoder as an int8 ONNX graph, from `ids` [batch, length] to `hidden`.

ONNX Runtime's own dynamic quantisation takes one scale from the whole batch, so a text's vectors would
depend on its neighbours. Here each subword's activations have a scale of their own. XLM-R also has a few
channels many times larger than the rest, which would use up the eight bits: each channel is first
centred and scaled by what it does on sample text, and the weights make up for it (as in SmoothQuant).
"""

import shutil
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from anaphora.runtime.graph import Array
from anaphora.runtime.recipe import Design

EMBEDDINGS = "embeddings.bin"
"""The subwords' vectors go in a file of their own, which keeps each shipped file under 50 MB."""
_CONTRIB = ("MatMulIntegerToFloat", "MultiHeadAttention", "SkipLayerNormalization")


class _Builder:
    def __init__(self, weights: Mapping[str, Array], statistics: Mapping[str, Array], epsilon: float) -> None:
        self.weights, self.epsilon = weights, epsilon
        self.statistics = statistics
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: list[TensorProto] = []

    def constant(self, value: Array) -> str:
        self.tensors.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self.tensors)}"))
        return self.tensors[-1].name

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self.constant(given) for given in inputs]
        output = f"value{len(self.nodes)}"
        domain = "com.microsoft" if kind in _CONTRIB else ""
        self.nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def lookup(self, table: Array, indices: str) -> str:
        mean = table.mean(axis=0)
        scale = np.array([[max(np.abs(row - mean).max(), 1e-8) / 127] for row in table], np.float32)
        integers = np.empty(table.shape, np.int8)
        for number, row in enumerate(table):  # a whole vocabulary at once would take gigabytes
            integers[number] = np.round((row - mean) / scale[number])
        rows = self.op("Gather", integers, indices)
        scaled = self.op(
            "Mul", self.op("Cast", rows, to=TensorProto.FLOAT), self.op("Gather", scale, indices)
        )
        return self.op("Add", scaled, mean)

    def linear(self, x: str, *layers: str, smooth: bool = True) -> list[str]:
        """Apply layers that share the input `x`, which is quantised once."""
        weights = [self.weights[f"{layer}.weight"].T for layer in layers]  # [inputs, outputs]
        mean, reach = self.statistics[layers[0]].astype(np.float32)
        if smooth:
            spread = np.sqrt(np.maximum(reach, 1e-4) / (np.abs(np.hstack(weights)).max(axis=1) + 1e-8))
            x = self.op("Mul", self.op("Sub", x, mean), 1 / spread)
        else:
            mean, spread = np.zeros_like(mean), np.ones_like(mean)
        largest = self.op("ReduceMax", self.op("Abs", x), np.array([-1]))
        largest = self.op("Add", largest, np.float32(1e-8))
        step, zero = np.float32(1 / 127), np.uint8(128)
        quantised = self.op("QuantizeLinear", self.op("Mul", x, self.op("Reciprocal", largest)), step, zero)
        outputs = []
        for layer, weight in zip(layers, weights, strict=True):
            integers, scale = _weights(weight * spread[:, None])
            product = self.op("MatMulIntegerToFloat", quantised, integers, step, scale, zero)
            bias = self.weights[f"{layer}.bias"] + mean @ weight
            outputs.append(self.op("Add", self.op("Mul", product, largest), bias))
        return outputs

    def norm(self, layer: str, *summed: str) -> str:
        kind = "LayerNormalization" if len(summed) == 1 else "SkipLayerNormalization"
        weights = (self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"])
        return self.op(kind, *summed, *weights, epsilon=self.epsilon)


def _weights(weight: Array) -> tuple[Array, Array]:
    """Int8 weights and each column's scale.

    Processors without VNNI add two neighbouring products in 16 bits, and saturate. With neighbours
    that sum to at most 128 they never do, so every processor computes the same integers.
    """
    pairs = np.abs(weight[0::2] + weight[1::2]).max(axis=0)
    scale = (np.maximum(np.maximum(pairs, np.abs(weight).max(axis=0)), 1e-8) / 127).astype(np.float32)
    return np.round(weight / scale).astype(np.int8), scale


def quantised_graph(
    weights: Mapping[str, Array], design: Design, window: int, statistics: Mapping[str, Array]
) -> onnx.ModelProto:
    """The graph of a BERT, RoBERTa or XLM-R model, from its weights under their Hugging Face names.

    `statistics` has, for each linear layer, the mean and the reach of each channel that goes into it.
    """
    build = _Builder(weights, statistics, design.epsilon)
    x = build.lookup(weights["embeddings.word_embeddings.weight"], "ids")
    onnx.external_data_helper.set_external_data(build.tensors[0], EMBEDDINGS)
    positions = weights["embeddings.position_embeddings.weight"][design.first_position :][:window]
    positions = positions + weights["embeddings.token_type_embeddings.weight"][0]
    length = build.op("Shape", "ids", start=1)
    x = build.op("Add", x, build.op("Slice", positions, np.array([0]), length, np.array([0])))
    states, projections = [build.norm("embeddings.LayerNorm", x)], []
    attend = partial(build.op, "MultiHeadAttention", num_heads=design.heads)
    for number in range(design.layers):
        x, layer = states[-1], f"encoder.layer.{number}."
        projections.append(
            build.linear(x, *(f"{layer}attention.self.{n}" for n in ("query", "key", "value")))
        )
        (attended,) = build.linear(attend(*projections[-1]), f"{layer}attention.output.dense")
        x = build.norm(f"{layer}attention.output.LayerNorm", attended, x)
        wide = build.op("Gelu", *build.linear(x, f"{layer}intermediate.dense"))
        (narrow,) = build.linear(wide, f"{layer}output.dense", smooth=False)
        states.append(build.norm(f"{layer}output.LayerNorm", narrow, x))
    _output(build, design, states, projections)
    build.nodes[-1].output[0] = "hidden"
    graph = helper.make_graph(
        build.nodes,
        "encoder",
        [helper.make_tensor_value_info("ids", TensorProto.INT64, ["batch", "length"])],
        [
            helper.make_tensor_value_info(
                "hidden", TensorProto.FLOAT, ["batch", "length", design.output_width]
            )
        ],
        build.tensors,
    )
    opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=9)


def _output(build: _Builder, design: Design, states: Sequence[str], projections: Sequence[list[str]]) -> None:
    """The mean of the mixed layers, then the chosen attention heads' queries, then their keys."""
    if design.mix or design.attention:
        parts = [build.op("Mean", *(states[layer] for layer in design.mix or [-1]))]
        for side in (0, 1):
            for layer, head in design.attention:
                ends = np.array([head - 1, head])[:, None] * design.head_width
                parts.append(build.op("Slice", projections[layer - 1][side], *ends, np.array([2])))
        build.op("Concat", *parts, axis=2)


def save_graph(graph: onnx.ModelProto, path: Path) -> None:
    onnx.save(graph, path)
    for embeddings in path.parent.glob(EMBEDDINGS):
        shutil.copymode(path, embeddings)  # onnx writes it readable by its owner alone
