"""Dense paraphrase: names for what a procedure leaves unnamed, and its text with them written in."""

from anaphora.procedure.paraphrase.insertions import Enriched, Insertion, enriched, insertions, written_out
from anaphora.procedure.paraphrase.prefixes import prefixed
from anaphora.procedure.paraphrase.subgraph import named_by

__all__ = [
    "Enriched",
    "Insertion",
    "enriched",
    "insertions",
    "named_by",
    "prefixed",
    "written_out",
]
