"""The instructions and examples that a language model is given, and reading its answer."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from anaphora.document import Document, Link
from anaphora.document.layers import Relation
from anaphora.errors import InputError
from anaphora.scalar.excerpts import Excerpt, excerpts

Instructions = Literal["flat", "hierarchical"]
Shots = Literal["zero", "random", "in-domain", "chain-of-thought"]
Example = tuple[Excerpt, Relation]

_TASK = "You will see a passage in which two phrases stand in square brackets. Ø is a phrase left unsaid."
_INSTRUCTIONS: dict[Instructions, str] = {
    "flat": """Say how they are related, with one of five labels.
identity: they stand for one and the same thing, and either could replace the other.
description: one gives a role, a title or a facet of the other, such as a person's job or a brand's products.
transformation: the second is what the first became when something was done to it, or happened to it.
bridging: they are two things, and one is understood through the other, as its part, member or place.
non-identity: they are two things with no such tie, however alike the words are.""",
    "hierarchical": """Say how they are related. Go through these steps in order, and stop at the first label.
1. Are they two separate things? If they are one thing, or one substance, go to step 5.
2. Is one understood through the other, as its part, member or place? Then the label is bridging.
3. Is one a role, a title or a facet of the other, such as a person's job? Then the label is description.
4. Otherwise the label is non-identity.
5. Was the thing changed between the two phrases, by an action or an event? Then the label is transformation.
6. Does one phrase only give a role or a title of the other? Then the label is description.
7. Otherwise the label is identity.""",
}
_REASONS: dict[Relation, str] = {
    "identity": "{0} and {1} are one thing. Nothing changes it in between, and neither is a mere role of it.",
    "description": "{0} and {1} are not part and whole, and nothing is changed. One is a role or a facet.",
    "transformation": "{0} and {1} are of one substance. Something changes it between the two phrases.",
    "bridging": "{0} and {1} are two things. A reader understands one of them through the other.",
    "non-identity": "{0} and {1} are two things. Neither is a part, member, place or role of the other.",
}
_INVENTED: dict[Relation, str] = {
    "transformation": "The smith heated [an iron bar] and hammered it flat. He cooled [the blade] in oil.",
    "identity": "[The ferry] left an hour late. The passengers cheered when [it] reached the island.",
    "non-identity": "[My umbrella] broke in the wind, so I borrowed [a neighbour's umbrella].",
    "description": "[Irene Maas] opened the meeting. [The treasurer] then read out the accounts.",
    "bridging": "We rented [a van] for the move, but [the brakes] squealed all the way.",
}
_LABEL = re.compile(r"\b(non\W?identity|identity|description|transformation|bridging)\b")


def examples_for(shots: Shots, docs: Iterable[Document], seed: int) -> list[Example]:
    """One of each grade: invented ones for "random", and otherwise drawn from the documents' links."""
    if shots == "zero":
        return []
    if shots == "random":
        phrases = {grade: re.findall(r"\[(.*?)]", text) for grade, text in _INVENTED.items()}
        return [
            (Excerpt(first, second, _INVENTED[grade]), grade) for grade, (first, second) in phrases.items()
        ]
    found: defaultdict[Relation, list[tuple[Document, Link]]] = defaultdict(list)
    for doc in docs:
        for link in doc.links:
            if link.subtype != "random":
                found[link.relation].append((doc, link))
    if not found:
        raise InputError("the examples have no graded links; give documents with links, or use random ones")
    chance = random.Random(seed)
    drawn = [chance.choice(found[grade]) for grade in chance.sample(sorted(found), len(found))]
    return [(next(excerpts(replace(doc, links=(link,)))), link.relation) for doc, link in drawn]


def conversation(
    pair: Excerpt, instructions: Instructions, examples: Sequence[Example], *, reasoned: bool
) -> list[dict[str, str]]:
    """The instructions open the first turn, since some models take no system message."""
    form = 'Reason briefly, and end with "Label:" and the label.' if reasoned else "Give the label alone."
    turns = []
    for excerpt, grade in examples:
        reason = _REASONS[grade].format(f"[{excerpt.antecedent}]", f"[{excerpt.anaphor}]")
        answer = f"{reason} Label: {grade}" if reasoned else grade
        turns += [_asking(excerpt), {"role": "assistant", "content": answer}]
    turns.append(_asking(pair))
    turns[0]["content"] = f"{_TASK} {_INSTRUCTIONS[instructions]}\n{form}\n\n{turns[0]['content']}"
    return turns


def _asking(pair: Excerpt) -> dict[str, str]:
    question = f"Which label fits [{pair.antecedent}] and [{pair.anaphor}]?"
    return {"role": "user", "content": f"Passage: {pair.context}\n{question}"}


def grade_in(answer: str) -> Relation | None:
    """The grade that follows the last "Label:", or else the only one that the answer names."""
    # A quoted phrase may itself hold a grade's name.
    answer = re.sub(r"\[(?!(non.)?\w+]\W*$)[^][]*]", "", answer.lower())
    *before, last = re.split(r"\blabel\W{0,3}(?::|\bis\b)", answer)
    named = [re.sub(r"non\W?", "non-", name) for name in _LABEL.findall(last)]
    if not named or (not before and len(set(named)) > 1):
        return None
    return next(grade for grade in _REASONS if grade == named[0])
