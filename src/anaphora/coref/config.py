"""A coreference model's folder: its files, its config, and the meaning of its graphs' outputs."""

from pydantic import Field

from anaphora.runtime.heads import HeadConfig

MENTIONS_GRAPH = "mentions.onnx"
LINKS_GRAPH = "links.onnx"

TAGS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
TRAITS: dict[str, tuple[object, ...]] = {
    "kind": ("name", "nominal", "pronoun"),
    "person": (1, 2, 3),
    "number": ("singular", "plural"),
    "gender": ("masculine", "feminine", "neuter"),
    "possessive": (False, True),
    "role": (None, "apposition", "predicate"),
    "function": ("nsubj", "obj", "obl", "nmod", "compound", "other"),
    "type": ("person", "place", "organization", "time", "event", "other"),
}
"""What is predicted of each mention, in the order of the graph's `traits`. The last two only help to link."""
ANTECEDENTS = 32
"""How many antecedents the rough scorer hands to the fine one."""
REACH_LEFT, REACH_RIGHT = 24, 72
"""How many tokens a span can have on each side of its head."""
CANDIDATE = 0.15
"""A token with this probability of heading a mention may be linked; a singleton needs 0.5."""


class CorefConfig(HeadConfig):
    task: str = "coref"
    languages: list[str] = Field(min_length=1)
    dropping: list[str]
    """The languages in which it finds dropped subjects."""
    conjunction_heads: bool
    link_bias: float = 0.0
    """Added to each antecedent's score; chosen on dev."""
    calibration: dict[str, tuple[float, float]] = Field(default_factory=dict)
    """For each kind of anaphor, the slope and intercept that turn a link's log odds into true ones."""
