"""Grading links by asking a language model about each."""

from collections.abc import Sequence
from dataclasses import replace

from anaphora.document import Document, Link
from anaphora.runtime.language_model import LanguageModel
from anaphora.scalar.baselines.prompts import Example, Instructions, conversation, grade_in
from anaphora.scalar.baselines.question import ANSWERS
from anaphora.scalar.excerpts import excerpts

_TOKENS, _TOKENS_WITH_REASONS = 24, 300


def graded(
    doc: Document,
    model: LanguageModel,
    instructions: Instructions,
    examples: Sequence[Example],
    *,
    reasoned: bool,
) -> Document:
    """The document with the model's grades. A link for which it names no grade is left out, not guessed."""
    links = []
    for link, pair in zip(doc.links, excerpts(doc), strict=True):
        turns = conversation(pair, instructions, examples, reasoned=reasoned)
        if grade := grade_in(model.ask(turns, max_tokens=_TOKENS_WITH_REASONS if reasoned else _TOKENS)):
            place = list(ANSWERS).index(grade) / (len(ANSWERS) - 1)
            links.append(Link(antecedent=link.antecedent, anaphor=link.anaphor, relation=grade, scale=place))
    return replace(doc, links=tuple(links), meta={**doc.meta, "labels": "model"})
