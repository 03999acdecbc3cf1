"""The one immutable document that readers make, tasks fill in and writers take."""

from anaphora.document.layers import (
    Argument,
    Entity,
    Event,
    Kind,
    Link,
    Mention,
    MultiwordToken,
    Section,
    Sentence,
    State,
    Turn,
    Word,
)
from anaphora.document.mentions import hidden_mention, mention_over, with_chains
from anaphora.document.model import Document

__all__ = [
    "Argument",
    "Document",
    "Entity",
    "Event",
    "Kind",
    "Link",
    "Mention",
    "MultiwordToken",
    "Section",
    "Sentence",
    "State",
    "Turn",
    "Word",
    "hidden_mention",
    "mention_over",
    "with_chains",
]
