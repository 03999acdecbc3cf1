"""What T5 is asked about a pair, and what it is to answer."""

from collections.abc import Iterator

from anaphora.document import Document
from anaphora.document.layers import Relation
from anaphora.scalar.excerpts import excerpts

ANSWERS: dict[Relation, str] = {
    "identity": "Identity",
    "description": "Description",
    "transformation": "Transformation",
    "bridging": "Bridging",
    "non-identity": "Non-identity",
}
"""In the order of the scale."""


def questions(doc: Document, reach: int) -> Iterator[str]:
    """One for each link, in the paper's format."""
    for antecedent, anaphor, context in excerpts(doc, reach):
        # The context has each phrase whole, so the question need only say which it is.
        first, second = (" ".join(phrase.split()[:reach]) for phrase in (antecedent, anaphor))
        yield f"question: What is the relation between [{first}] and [{second}]? context: {context}"
