"""A network as a model folder's graphs, and back. The graphs are the only copy of the weights."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from anaphora.coref.config import ANTECEDENTS, LINKS_GRAPH, MENTIONS_GRAPH
from anaphora.coref.features import NEARBY, SHAPE, Column, rows
from anaphora.errors import ModelError
from anaphora.training.network import Found, Linker, Network
from anaphora.training.tracing import trace


class _Links(nn.Module):
    def __init__(self, linker: Linker) -> None:
        super().__init__()
        self.rough, self.fine = linker.rough, linker.fine

    def forward(self, mentions: Tensor, table: Tensor, anaphors: Tensor) -> tuple[Tensor, ...]:
        return Linker.forward(self, mentions, table, anaphors)[:2]  # type: ignore[arg-type]


def save_graphs(network: Network, folder: Path) -> None:
    """`network` must be on the CPU."""
    count = 5 * ANTECEDENTS
    tokens = {
        "vectors": torch.zeros(count, network.finder.width + network.finder.projections),
        "shape": torch.zeros(count, SHAPE),
        "language": torch.zeros(count, dtype=torch.long),
        "sentence": torch.zeros(count, dtype=torch.long),
        **{name: torch.from_numpy(array) for name, array in rows(count).items()},
        "forced": torch.ones(count, 2),
    }
    free = dict.fromkeys(tokens, (0,)) | {"rows": (0, 1)}
    save_half(trace(network.finder, tokens, Found._fields, free), folder / MENTIONS_GRAPH)
    mentions = network.finder(**tokens).mentions.detach()
    table = torch.zeros(len(mentions), Column.WORDS + len(NEARBY), dtype=torch.long)
    pool = {"mentions": mentions, "table": table, "anaphors": torch.arange(7)}
    graph = trace(_Links(network.linker), pool, ("antecedents", "scores"), dict.fromkeys(pool, (0,)))
    save_half(graph, folder / LINKS_GRAPH)


def save_half(model: onnx.ModelProto, path: Path) -> None:
    """Weights are stored in half precision; ONNX Runtime widens them once, as it loads."""
    casts = []
    for tensor in model.graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT:
            name = tensor.name
            tensor.CopyFrom(
                numpy_helper.from_array(numpy_helper.to_array(tensor).astype(np.float16), f"{name}:half")
            )
            casts.append(helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))
    nodes = [*casts, *model.graph.node]
    del model.graph.node[:]
    model.graph.node.extend(nodes)
    onnx.save(model, path)


def load_weights(network: Network, folder: Path) -> None:
    load_graph_weights(network.finder, folder / MENTIONS_GRAPH)
    load_graph_weights(network.linker, folder / LINKS_GRAPH)


def load_graph_weights(module: nn.Module, path: Path) -> None:
    """Fill a module from the graph that was traced from it."""
    graph = onnx.load(path).graph
    weights = {
        t.name.removesuffix(":half"): torch.tensor(numpy_helper.to_array(t)) for t in graph.initializer
    }
    # The exporter stores equal tensors once.
    aliases = [node for node in graph.node if node.op_type == "Identity" and node.input[0] in weights]
    weights |= {node.output[0]: weights[node.input[0]] for node in aliases}
    try:
        module.load_state_dict({key: weights[key] for key in module.state_dict()})
    except (KeyError, RuntimeError):
        raise ModelError(
            f"{path.parent}: its head has another shape than this release trains; start afresh"
        ) from None
