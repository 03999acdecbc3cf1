"""Fixed scales for an int8 graph's activations, in place of one that is worked out for each subword.

It suits the inputs that `runtime.quantise` centres and smooths, which are of much the same size for every
subword. A feed-forward layer's neurons are not, and keep their own. Either way a text's vectors don't
depend on its neighbours.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from onnx import GraphProto, NodeProto, numpy_helper

_MEASURING = ["Sub", "Mul", "Abs", "ReduceMax", "Add", "Reciprocal", "Mul", "QuantizeLinear"]


class Input(NamedTuple):
    """The nodes that quantise one input, and then each product of it with its scale and its bias."""

    measuring: Sequence[NodeProto]
    quantising: NodeProto
    products: Sequence[Sequence[NodeProto]]

    @property
    def largest(self) -> str:
        return str(self.measuring[2].output[0])


def smoothed_inputs(graph: GraphProto) -> Iterator[Input]:
    nodes = list(graph.node)
    kinds = [node.op_type for node in nodes]
    for first in range(len(nodes)):
        last = end = first + len(_MEASURING)
        if kinds[first:last] == _MEASURING:
            while kinds[end] == "MatMulIntegerToFloat":
                end += 3
            products = [nodes[place : place + 3] for place in range(last, end, 3)]
            yield Input(nodes[first + 2 : last - 1], nodes[last - 1], products)


def fix_scale(graph: GraphProto, own: Input, largest: float) -> None:
    """`largest` is that of a whole sample. Clipping even the rarest 2% of subwords spoils every vector."""
    step = numpy_helper.from_array(np.array(largest / 127, np.float32), f"{own.largest}:step")
    graph.initializer.append(step)
    own.quantising.input[:2] = own.measuring[0].input[0], step.name
    for product, _, bias in own.products:
        product.input[2] = step.name
        product.input.extend(["", bias.input[1]])
        product.output[0] = bias.output[0]
    for node in (*own.measuring, *(node for _, *after in own.products for node in after)):
        graph.node.remove(node)
