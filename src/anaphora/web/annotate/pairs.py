"""Graded pairs.

One layer, `pairs`: `{antecedent, anaphor, grade, suggested, question}`. The first two are spans.
`suggested` is the grade that the pair came with, and `question` counts the answers of "no" so far.
"""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import get_args

from anaphora.document import Document, Link, with_chains
from anaphora.document.layers import Relation
from anaphora.errors import InputError
from anaphora.scalar.sampling import UNGRADED
from anaphora.web.annotate.sheet import (
    Labels,
    Marks,
    Reading,
    Record,
    Sheet,
    Text,
    key_of,
    keyed,
    range_of,
    span_of,
    text_order,
)

RELATIONS: tuple[Relation, ...] = get_args(Relation)
"""In the order of the decision tree: a "yes" to question n gives grade n, and four times "no" the last."""


def marks_of(doc: Document, *, blind: bool = False) -> Marks:
    pairs = [
        _pair(span_of(doc.mentions[link.antecedent]), span_of(doc.mentions[link.anaphor]))
        | {"suggested": None if blind or link.subtype == UNGRADED else link.relation}
        for link in doc.links
    ]
    return {"pairs": {_key(pair): pair for pair in pairs}}


def document_of(text: Text, marks: Marks) -> Document:
    """The mentions of the pairs that have a grade or a suggestion. Identical ones make one entity."""
    given, graded = keyed(text.doc), [pair for pair in _ordered(marks) if _grade(pair)]
    spans = {key_of(pair[end]): pair[end] for pair in graded for end in ("antecedent", "anaphor")}
    ids = {key: number for number, key in enumerate(spans)}
    subtypes = {
        (link.antecedent, link.anaphor, link.relation): link.subtype
        for link in text.doc.links
        if link.subtype != UNGRADED
    }
    entities, links = list(ids.values()), []
    for pair in graded:
        ends, grade = (key_of(pair["antecedent"]), key_of(pair["anaphor"])), _grade(pair)
        first, second = (ids[key] for key in ends)
        was, then = (given[key].id if key in given else -1 for key in ends)
        links.append(
            Link(antecedent=first, anaphor=second, relation=grade, subtype=subtypes.get((was, then, grade)))
        )
        if grade == "identity":
            old, new = entities[second], entities[first]
            entities = [new if entity == old else entity for entity in entities]
    mentions = [
        replace(given.get(key) or text.mention(span), id=ids[key], entity=entities[ids[key]], confidence=1.0)
        for key, span in spans.items()
    ]
    return with_chains(text.doc, mentions, links=links)


def add(sheet: Sheet, *, first: Sequence[int], second: Sequence[int]) -> str:
    """Two spans as [start, end]. The earlier is the antecedent."""
    if len(first) != 2 or len(second) != 2 or first == second:
        raise InputError("a pair is two different spans; select the other one")
    pair = _pair(*sorted((sheet.text.span(*first), sheet.text.span(*second)), key=text_order))
    if _key(pair) in sheet["pairs"]:
        raise InputError(f"{_quote(sheet.text, pair)} are a pair already")
    sheet["pairs"][_key(pair)] = pair
    return f"Paired {_quote(sheet.text, pair)}"


def remove(sheet: Sheet, *, pair: str) -> str:
    quoted = _quote(sheet.text, sheet.get("pairs", pair))
    del sheet["pairs"][pair]
    return f"Removed the pair of {quoted}"


def answer(sheet: Sheet, *, pair: str, yes: bool) -> str:
    record = sheet.get("pairs", pair)
    if record["grade"]:
        raise InputError("this pair has its grade; start it again to change that")
    question = record["question"] + (not yes)
    if yes or question == len(RELATIONS) - 1:
        return grade(sheet, pair=pair, grade=RELATIONS[question])
    refuted = record["suggested"] == RELATIONS[record["question"]]
    sheet.update("pairs", pair, question=question, suggested=None if refuted else record["suggested"])
    return f"Answered no to question {question}"


def grade(sheet: Sheet, *, pair: str, grade: Relation | None) -> str:
    """Without a grade, the questions start again."""
    sheet.update("pairs", pair, grade=grade, question=0)
    quoted = _quote(sheet.text, sheet.get("pairs", pair))
    return f"Graded {quoted} as {grade}" if grade else f"Cleared the grade of {quoted}"


ACTIONS = (add, remove, answer, grade)


def derived(text: Text, marks: Marks) -> dict[str, object]:
    left = [pair for pair in marks["pairs"].values() if not pair["grade"]]
    suggested = sum(bool(pair["suggested"]) for pair in left)
    counts = {
        "Pairs that keep a suggested grade that you haven't confirmed": suggested,
        "Pairs that have no grade, and are left out": len(left) - suggested,
    }
    doubts = [{"text": f"{what}: {count}."} for what, count in counts.items() if count]
    return {"doubts": doubts if marks["pairs"] else [{"text": "No pair is marked."}]}


def labels(marks: Marks) -> dict[str, Labels]:
    return {"relations": {key: _grade(pair) for key, pair in marks["pairs"].items() if _grade(pair)}}


def readings(
    text: Text, marks: Marks, versions: Sequence[Marks], only: Container[str] | None = None
) -> dict[str, Reading]:
    return {
        key: Reading(
            [range_of(pair["anaphor"]), range_of(pair["antecedent"])],
            _grade(pair),
            [_grade(pair).capitalize(), _quote(text, pair)],
        )
        for key, pair in marks["pairs"].items()
        if _grade(pair) and (only is None or key in only)
    }


def take(sheet: Sheet, key: str, version: Marks, versions: Sequence[Marks]) -> None:
    pair = version["pairs"].get(key)
    sheet.apply({"pairs": {key: pair | {"grade": _grade(pair)} if pair and _grade(pair) else None}})


def _pair(antecedent: Record, anaphor: Record) -> Record:
    return {"antecedent": antecedent, "anaphor": anaphor, "grade": None, "suggested": None, "question": 0}


def _key(pair: Record) -> str:
    return f"{key_of(pair['antecedent'])}/{key_of(pair['anaphor'])}"


def _grade(pair: Record) -> Relation:
    found: Relation = pair["grade"] or pair["suggested"]
    return found


def _ordered(marks: Marks) -> list[Record]:
    return sorted(
        marks["pairs"].values(), key=lambda p: (text_order(p["anaphor"]), text_order(p["antecedent"]))
    )


def _quote(text: Text, pair: Record) -> str:
    return f"{text.quote(pair['antecedent'])} and {text.quote(pair['anaphor'])}"
