"""A relate model's folder, and the meaning of its graphs' outputs."""

from typing import get_args

from anaphora.document.layers import Relation
from anaphora.runtime.heads import HeadConfig

GRADES_GRAPH = "grades.onnx"
SEARCH_GRAPH = "search.onnx"
NOUNS = "nouns.npz"

GRADES: tuple[Relation, ...] = get_args(Relation)
"""In the order of the scale, and of the decision tree's questions."""
THRESHOLD = 0.3
"""The least confidence of a link between two entities. Chosen on GUM dev, to favour precision."""


class RelateConfig(HeadConfig):
    task: str = "relate"
