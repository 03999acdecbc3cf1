"""Chop & Change (Oguz et al. 2022): a cooking video's captions, each with its verb and its arguments.

    ANNOT: fry the slices in the marinade
    STEP_ID: 4
    PRED: fry
    [DOBJ]: the slices (E7||E3||NI)
    [POBJ, in]: the marinade (E8||S1,S2||BR1)

An argument has its id and perhaps antecedents and a label; `NULL` is a dropped one. An antecedent `S1` is
the result of step 1, which has no mention, so its links start at that step's objects.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from anaphora.document import Document, Link, Mention, Section, Word
from anaphora.document.layers import Relation
from anaphora.errors import InputError
from anaphora.formats.graded import with_graded_links
from anaphora.formats.lines import Outcome, id_from, lines_of, malformed
from anaphora.formats.words import plain_mention
from anaphora.text.words import find_words

_FIELD = re.compile(r"\s*(annot|step_id|actid|pred|\[(dobj|pobj|pp)[^\]]*\])\s*:(.*)", re.IGNORECASE)
_ARGUMENT = re.compile(r"([^()]*)\(([^()|]*)(?:\|+([^()|]*)\|+([^()|]*))?(?:\)|$)")


class _Argument(NamedTuple):
    text: str
    id: str
    antecedents: list[str]
    label: str
    is_object: bool


@dataclass
class _Step:
    text: str
    id: str = ""
    verb: str = ""
    arguments: list[_Argument] = field(default_factory=list)


def scan(text: str, name: str) -> Iterator[Outcome]:
    steps = _steps(text, name)
    doc = Document.from_tokens(
        [_tokens(step.text) for step in steps],
        text="\n".join(step.text for step in steps),
        id=id_from(name).removesuffix(".en"),
        lang="en",
    )
    mentions: list[Mention] = []
    links: list[Link] = []
    known: dict[str, list[int]] = {}
    for step, sentence in zip(steps, doc.sentences, strict=True):
        free = list(range(sentence.first, sentence.last + 1))
        verb = next(iter(_found(doc.words, free, step.verb)[-1:]), sentence.first)
        for argument in step.arguments:
            # Some arguments are misspelt or belong to another caption.
            if (mention := _mention(doc.words, free, verb, argument)) is None:
                continue
            links += _links(argument, len(mentions), known)
            known[argument.id] = [len(mentions)]
            if argument.is_object:
                known.setdefault(f"S{step.id}", []).append(len(mentions))
            mentions.append(mention)
    sections = (Section("step", doc.words[s.first].start, doc.words[s.last].end) for s in doc.sentences)
    doc = replace(doc, sections=tuple(sections), source={"format": "chop-and-change"})
    yield with_graded_links(doc, mentions, links)


def _steps(text: str, name: str) -> list[_Step]:
    steps: list[_Step] = []
    for number, line in enumerate(lines_of(text), 1):
        if not (match := _FIELD.fullmatch(line)):
            continue
        key, value = match[1].lower(), match[3].strip()
        if key == "annot":
            steps.append(_Step(value))
        elif not steps:
            raise malformed(name, number, "this comes before any caption; start with an ANNOT: line")
        elif key == "pred":
            steps[-1].verb = value
        elif not match[2]:
            steps[-1].id = value
        else:
            steps[-1].arguments += [
                _Argument(
                    said.strip(", "), id.strip(), re.findall(r"\w+", earlier), label.strip(), "dobj" in key
                )
                for said, id, earlier, label in _ARGUMENT.findall(value)
            ]
    if not (steps := [step for step in steps if _tokens(step.text)]):
        raise InputError(f"{name}: no line starts with ANNOT:; check that the file is from Chop & Change")
    return steps


def _tokens(text: str) -> list[str]:
    return [text[start:end] for start, end in find_words(text)]


def _found(words: tuple[Word, ...], free: list[int], phrase: str) -> list[int]:
    """The first run of free words that spells the phrase, if any."""
    wanted = _tokens(phrase.lower())
    forms = [words[n].form.lower() for n in free]
    for at in range(len(free) - len(wanted) + 1 if wanted else 0):
        run = free[at : at + len(wanted)]
        if forms[at : at + len(wanted)] == wanted and run[-1] - run[0] < len(run):
            return run
    return []


def _mention(words: tuple[Word, ...], free: list[int], verb: int, argument: _Argument) -> Mention | None:
    """The argument's mention, whose words are then no longer free."""
    attributes = (("label", argument.label),) if argument.label else ()
    if argument.text == "NULL":
        start, end = words[verb].start, words[verb].end
        zero = Mention(id=0, start=end, end=end, head=(start, end), kind="zero", entity=0, head_word=verb)
        return replace(zero, attributes=attributes)
    if not (span := _found(words, free, argument.text)):
        return None
    free[:] = [n for n in free if n not in span]
    return replace(plain_mention(words, span, 0, "en"), attributes=attributes)


def _links(argument: _Argument, anaphor: int, known: dict[str, list[int]]) -> Iterator[Link]:
    sources = [(key, number) for key in argument.antecedents for number in known.get(key, ())]
    several = len(sources) > 1 or len(argument.antecedents) > 1
    for key, antecedent in sources:
        if grade := _grade(argument.label, key.startswith("S"), several):
            yield Link(antecedent=antecedent, anaphor=anaphor, relation=grade[0], subtype=grade[1])


def _grade(label: str, through_step: bool, several: bool) -> tuple[Relation, str | None] | None:
    """None for a label that the corpus doubts (QNI), and for a part of a result that has no mention."""
    if label in ("NI", "BR1") or (through_step and label.startswith("ID")):
        return "transformation", "aggregation" if several else "transformation"
    if through_step or not label.startswith(("ID", "BR")):
        return None
    if several:
        return "bridging", "member"
    return ("identity", None) if label.startswith("ID") else ("bridging", "meronymy")
