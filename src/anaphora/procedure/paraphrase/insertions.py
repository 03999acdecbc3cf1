"""A procedure's text with its hidden mentions written in, under the names that their entities have."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from anaphora.document import Document, Mention
from anaphora.document.process import UNNAMED
from anaphora.procedure.paraphrase.clauses import Clause, clauses, room_for_input
from anaphora.procedure.paraphrase.nouns import definite, is_plural
from anaphora.procedure.paraphrase.prefixes import only_moves
from anaphora.text.verbs import lemma

Style = Literal["prose", "paper"]
"""Readable English, or "[To get Z], do X, [Y]" with every hidden mention, as in the CUTL paper."""
_Part = tuple[Clause, list[Mention], list[Mention]]
"""A clause, its dropped inputs and its results."""


@dataclass(frozen=True, slots=True)
class Insertion:
    """`before + name + after` goes into the text at the offset `at`, and `name` spells out a mention."""

    at: int
    before: str
    name: str
    after: str
    mention: int


@dataclass(frozen=True, slots=True)
class Enriched:
    text: str
    ranges: dict[int, tuple[int, int]]
    """Where each mention is in `text`, by its id: the written ones, and the hidden ones that were put in."""


def written_out(doc: Document) -> str:
    """The text with dropped arguments and unwritten results written in. None of its own words change."""
    return enriched(doc).text


def enriched(doc: Document, style: Style = "prose") -> Enriched:
    """The text with its `insertions` made."""
    added = insertions(doc, style)
    offsets = [insertion.at for insertion in added]
    shifts = [0, *accumulate(len(i.before + i.name + i.after) for i in added)]
    ranges = {
        m.id: (m.start + shifts[bisect_right(offsets, m.start)], m.end + shifts[bisect_left(offsets, m.end)])
        for m in doc.mentions
        if not m.hidden
    }
    pieces, done = [], 0
    for insertion, shift in zip(added, shifts, strict=False):
        start = insertion.at + shift + len(insertion.before)
        ranges[insertion.mention] = (start, start + len(insertion.name))
        pieces += [doc.text[done : insertion.at], insertion.before, insertion.name, insertion.after]
        done = insertion.at
    return Enriched("".join([*pieces, doc.text[done:]]), ranges)


def insertions(doc: Document, style: Style = "prose") -> list[Insertion]:
    """What is to be written in, in the order of the text."""
    hidden: dict[tuple[str, tuple[int, int]], list[Mention]] = defaultdict(list)
    for mention in doc.mentions:
        if mention.hidden:
            hidden[mention.kind, mention.head].append(mention)
    parts = [
        (
            clause,
            [m for m in hidden["zero", (event.start, event.end)] if m.entity in event.inputs],
            [m for m in hidden["result", (event.start, event.end)] if m.entity in event.outputs],
        )
        for event, clause in zip(doc.events, clauses(doc), strict=True)
    ]
    added = _in_prose(doc, parts) if style == "prose" else _as_in_paper(doc, parts)
    return sorted(added, key=lambda insertion: insertion.at)


def _as_in_paper(doc: Document, parts: Sequence[_Part]) -> Iterator[Insertion]:
    for clause, dropped, results in parts:
        yield from _listed(clause.start, "To get ", [(m, _name(doc, m)) for m in results], ", ")
        yield from _listed(clause.end, ", ", [(m, _name(doc, m)) for m in dropped], "")


def _in_prose(doc: Document, parts: Sequence[_Part]) -> Iterator[Insertion]:
    """No sentence is given one name twice."""
    made_in = {m.entity: clause.sentence for clause, _, results in parts for m in results}
    # In "cook, stirring often", the second verb goes on at the same time, and not with the first's result.
    meanwhile = {
        m.entity
        for clause, dropped, _ in parts
        for m in dropped
        if made_in.get(m.entity) == clause.sentence and doc.text.endswith("ing", 0, clause.event.end)
        if lemma(verb := doc.text[clause.event.start : clause.event.end]) != verb.lower()
    }
    taken_up = {(clause.sentence, m.entity) for clause, dropped, _ in parts for m in dropped}
    last = None
    for clause, dropped, results in parts:
        # What "the remaining ingredients" stands for is said right after it.
        for group in clause.groups:
            members = set(doc.entities[group.entity].members)
            yield from _listed(
                group.end, " (", [(m, _name(doc, m)) for m in dropped if m.entity in members], ")"
            )
            dropped = [m for m in dropped if m.entity not in members]
        inputs = [(m, definite(_name(doc, m))) for m in dropped if _name(doc, m) != UNNAMED]
        if " with " in doc.text[clause.start : clause.end]:
            # "Serve the soup with cream with bread" would mislead.
            inputs = [(m, name.partition(" with ")[0]) for m, name in inputs]
        said = (clause.sentence, [name for _, name in inputs])
        if inputs and not clause.shares_object:
            plural = len(inputs) > 1 or is_plural(inputs[0][1])
            at, before, after = room_for_input(doc, clause, plural)
            if len(inputs) == 1 and not after and (said == last or inputs[0][0].entity in meanwhile):
                inputs = [(inputs[0][0], "them" if plural else "it")]
            yield from _listed(at, before, inputs, after)
        last = said
        yield from _results(
            doc, clause, [m for m in results if (clause.sentence, m.entity) not in taken_up], meanwhile
        )


def _results(
    doc: Document, clause: Clause, results: Sequence[Mention], unsaid: set[int]
) -> Iterator[Insertion]:
    """Left out are those that the clause names itself, and those that are just what went in."""
    event = clause.event
    moved = event.relation == "change of location" and only_moves(doc, event)
    if clause.modifies or moved or event.relation is None:
        return
    said = {doc.mentions[a.mention].entity for a in event.arguments if a.mention is not None}
    known = {definite(doc.entities[entity].name) for entity in event.inputs if entity not in unsaid}
    names = [
        (m, _name(doc, m)) for m in results if m.entity not in said and definite(_name(doc, m)) not in known
    ]
    names.sort(key=lambda pair: " with" in pair[1])
    long = any(cue in doc.text[event.end : clause.end] for cue in (",", " until ", " to "))
    opening, closing = ", to get " if long or event.relation == "aggregation" else " to get ", ""
    if doc.text.startswith((" and ", " then ", " or "), clause.end):
        closing = ","
    elif doc.text.startswith(" ", clause.end):
        opening, closing = " (giving ", ")"
    yield from _listed(clause.end, opening, names, closing)


def _name(doc: Document, mention: Mention) -> str:
    return doc.entities[mention.entity].name or UNNAMED


def _listed(at: int, before: str, names: Sequence[tuple[Mention, str]], after: str) -> Iterator[Insertion]:
    for place, (mention, name) in enumerate(names, 1):
        last = place == len(names)
        joint = before if place == 1 else " and " if last else ", "
        yield Insertion(at, joint, name, after if last else "", mention.id)
