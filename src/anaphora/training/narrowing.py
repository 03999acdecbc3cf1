"""A faster reading of an int8 encoder: the same weights, less the feed-forward neurons that matter least.

The narrow graph holds no large weights. It points into the encoder's own files, and picks its neurons
from them as it is loaded. What a dropped neuron adds on average goes into the next bias. Beside that loss
the rounding of fixed scales is slight, so it has those too.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
from onnx import GraphProto, NodeProto, TensorProto, helper, numpy_helper

from anaphora.errors import InputError
from anaphora.runtime.encoder_config import GRAPH
from anaphora.runtime.graph import Array, Graph
from anaphora.training.static_scales import fix_scale, smoothed_inputs

_STEP = 32
"""A layer keeps a multiple of this many neurons, which suits the integer products."""
_SMALL = 1024
"""A constant of up to this many bytes stays in the narrow graph."""


class _Layer(NamedTuple):
    """The nodes of one feed-forward layer, as `runtime.quantise` makes them."""

    up: NodeProto
    up_bias: NodeProto
    gelu: NodeProto
    down: NodeProto
    down_bias: NodeProto
    residual: NodeProto
    norm: NodeProto


class _Moments(NamedTuple):
    mean: Array
    spread: Array


def write_narrow(folder: Path, windows: Sequence[list[int]], share: float, path: Path) -> None:
    """Keep about `share` of the neurons of the encoder in `folder`, chosen on these windows of subwords."""
    if not (folder / GRAPH).exists():
        raise InputError("a fetched encoder can't be narrowed; leave out narrow")
    model = onnx.load(folder / GRAPH, load_external_data=False)
    graph = model.graph
    _unfuse_norms(graph)
    layers = list(_layers(graph))
    if not layers:
        raise InputError(f"{folder}: only an int8 encoder can be narrowed; leave out narrow")
    constants = {t.name: numpy_helper.to_array(t) for t in graph.initializer if not t.external_data}
    _refer(graph, folder / GRAPH)
    watch = partial(_watch, model, windows, folder, path)
    seen = _moments(watch([node.output[0] for own in layers for node in (own.gelu, own.residual, own.norm)]))
    effects = [_effects(own, constants, seen) for own in layers]
    least = np.quantile(np.concatenate(effects), 1 - share)
    for own, effect in zip(layers, effects, strict=True):
        count = max(1, round((effect >= least).sum() / _STEP)) * _STEP
        kept = _paired(np.argsort(-effect).tolist(), constants[own.down.input[1]], count)
        dropped = np.setdiff1d(np.arange(len(effect)), kept)
        lost = seen[own.gelu.output[0]].mean[dropped] @ _outgoing(own, constants)[dropped]
        bias = (constants[own.down_bias.input[1]] + lost).astype(np.float32)
        own.down_bias.input[1] = _constant(graph, bias)
        chosen = _constant(graph, np.array(kept, np.int32))
        for node, place, axis in ((own.up, 1, 1), (own.up, 3, 0), (own.up_bias, 1, 0), (own.down, 1, 0)):
            whole, node.input[place] = node.input[place], f"{node.input[place]}:kept"
            graph.node.insert(0, helper.make_node("Gather", [whole, chosen], [node.input[place]], axis=axis))
    inputs = list(smoothed_inputs(graph))
    sizes = list(watch([own.largest for own in inputs]))
    for smoothed in inputs:
        fix_scale(graph, smoothed, max(window[smoothed.largest].max() for window in sizes))
    used = {name for node in graph.node for name in node.input}
    for unused in [tensor for tensor in graph.initializer if tensor.name not in used]:
        graph.initializer.remove(unused)
    path.write_bytes(model.SerializeToString())


def _unfuse_norms(graph: GraphProto) -> None:
    """ONNX Runtime's fused form takes seven times as long."""
    for place, node in reversed(list(enumerate(graph.node))):
        if node.op_type == "SkipLayerNormalization":
            summed = helper.make_node("Add", node.input[:2], [f"{node.output[0]}:sum"])
            node.op_type, node.domain = "LayerNormalization", ""
            node.input[:2] = summed.output
            graph.node.insert(place, summed)


def _layers(graph: GraphProto) -> Iterator[_Layer]:
    nodes = list(graph.node)
    products = [place for place, node in enumerate(nodes) if node.op_type == "MatMulIntegerToFloat"]
    for up, down in pairwise(products):
        # After each product come its scale and its bias.
        if nodes[up + 3].op_type == "Gelu":
            yield _Layer._make([nodes[up], *nodes[up + 2 : up + 4], nodes[down], *nodes[down + 2 : down + 5]])


def _refer(graph: GraphProto, source: Path) -> None:
    """Replace each large constant by its place in the file that it came from."""
    stored, offset = source.read_bytes(), 0
    for tensor in graph.initializer:
        if len(tensor.raw_data) > _SMALL:
            offset = stored.index(tensor.raw_data, offset)
            onnx.external_data_helper.set_external_data(tensor, source.name, offset, len(tensor.raw_data))
            tensor.ClearField("raw_data")


def _watch(
    model: onnx.ModelProto, windows: Iterable[list[int]], folder: Path, scratch: Path, names: Sequence[str]
) -> Iterator[dict[str, Array]]:
    """For each window, these values of the graph, with a row for each subword."""
    watched = onnx.ModelProto()
    watched.CopyFrom(model)
    del watched.graph.output[:]
    watched.graph.output.extend(
        helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names
    )
    scratch.write_bytes(watched.SerializeToString())
    graph = Graph(scratch, 1, weights=folder)
    for ids in windows:
        yield {name: values for name, (values,) in graph({"ids": np.array([ids], np.int64)}).items()}


def _moments(windows: Iterable[Mapping[str, Array]]) -> dict[str, _Moments]:
    """Of each channel of each value, over all subwords."""
    sums: defaultdict[str, Array] = defaultdict(lambda: np.zeros(1))
    count = 0
    for window in windows:
        count += len(next(iter(window.values())))
        for name, values in window.items():
            sums[name] = sums[name] + np.stack([values.sum(0), (values**2).sum(0)])
    means = {name: both / count for name, both in sums.items()}
    return {name: _Moments(mean, np.sqrt(np.abs(square - mean**2))) for name, (mean, square) in means.items()}


def _outgoing(layer: _Layer, constants: Mapping[str, Array]) -> Array:
    weights: Array = constants[layer.down.input[1]] * constants[layer.down.input[3]]
    return weights


def _effects(layer: _Layer, constants: Mapping[str, Array], seen: Mapping[str, _Moments]) -> Array:
    """How far each neuron moves the layer's output, with each channel measured by its own spread."""
    neurons, summed, normed = (seen[node.output[0]] for node in (layer.gelu, layer.residual, layer.norm))
    size = np.sqrt(summed.mean.var() + (summed.spread**2).mean())
    gain = constants[layer.norm.input[1]] / (size * normed.spread + 1e-8)
    effects: Array = neurons.spread * np.linalg.norm(_outgoing(layer, constants) * gain, axis=1)
    return effects


def _paired(ranked: list[int], integers: Array, count: int) -> list[int]:
    """The best `count` neurons, in pairs whose weights can't saturate; `runtime.quantise` says why."""
    rows = integers.astype(np.int16)
    kept: list[int] = []
    while len(kept) < count and ranked:
        first = ranked.pop(0)
        if (
            second := next((n for n in ranked if np.abs(rows[first] + rows[n]).max() <= 128), None)
        ) is not None:
            ranked.remove(second)
            kept += [first, second]
    return kept


def _constant(graph: GraphProto, value: Array) -> str:
    graph.initializer.append(numpy_helper.from_array(value, f"narrow{len(graph.initializer)}"))
    return str(graph.initializer[-1].name)
