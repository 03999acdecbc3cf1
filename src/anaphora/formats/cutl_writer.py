"""Writing process graphs as CUTL rows, with the tokens that they point into.

A stream or a file holds both: each recipe's rows follow a `# cutl` comment with its tokens. A folder is laid
out as the corpus is, with the tokens in recipes.jsonl and each recipe's rows in a file of their own.
"""

import json
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from anaphora.document import Document
from anaphora.document.process import Action, Phrase, process_of
from anaphora.errors import InputError
from anaphora.formats import losses
from anaphora.formats.cutl import HEADING
from anaphora.formats.cutl_recipe import key_name
from anaphora.formats.lines import kept, quoted
from anaphora.text import segment

_RELATIONS = {"identity": "CUI", "meronymy": "PARTOF", "metonymy": "METONYM"}
_HELD = ("events", "zero mentions", "hidden results", "heads of mentions", "meta fields")
_LINKS = ("bridging links", "other links")

Row = tuple[str, str, str]


class _Token(NamedTuple):
    start: int
    end: int
    step: int
    sentence: int


def dump(docs: Iterable[Document], lost: Counter[str]) -> Iterator[str]:
    for doc in docs:
        recipe, rows = recipe_and_rows(doc, lost)
        # A comment to CUTL's own tools, and a well-formed row to a spreadsheet.
        cell = json.dumps(recipe, ensure_ascii=False).replace('"', '""')
        yield f'{HEADING},"{cell}",\n{rows}'


def recipe_and_rows(doc: Document, lost: Counter[str]) -> tuple[dict[str, Any], str]:
    """The document's line of recipes.jsonl, and its CSV rows."""
    actions, phrases = process_of(doc)
    nodes = {node for action in actions for node in action.inputs + action.outputs}
    keys = _Keys(doc, actions, [phrase for phrase in phrases if phrase.node in nodes])
    written = [phrase for phrase in phrases if phrase.node in nodes and keys.holds(phrase)]
    events = [keys.of(action, "") for action in actions]
    if repeated := [key for key, count in Counter(events).items() if count > 1]:
        raise InputError(f"document {quoted(doc.id)}: two events start at {repeated[0]}; write JSON instead")
    rows = list(_rows(keys, actions, events, written))
    rows += _closing(doc, keys, rows)
    # After the closing rows, a name belongs to no event.
    rows += [
        keys.naming(phrase) for phrase in written if phrase.action is None and keys.is_other_name(phrase)
    ]
    losses.count(doc, lost, held=_HELD + (_LINKS if doc.events else ()))
    lost["mentions outside the steps' graph"] += len(phrases) - len(written)
    lost["places, tools, amounts, times and temperatures"] += sum(
        argument.role not in ("input", "result") for event in doc.events for argument in event.arguments
    )
    lost["meta fields"] += len(doc.meta.keys() - {"title", "ingredients"})
    said = {
        kind: [doc.text[s.start : s.end] for s in doc.sections if s.kind == kind]
        for kind in ("title", "ingredient")
    }
    recipe = {
        "id": doc.id,
        "title": " ".join(said["title"]) or doc.meta.get("title"),
        "ingredients": said["ingredient"] or doc.meta.get("ingredients", []),
        "sentences": keys.sentences,
        "lengths": keys.lengths,
        "kinds": {key: a.kind if a.outputs else "light" for key, a in zip(events, actions, strict=True)},
    }
    return recipe, "".join(",".join(row) + "\n" for row in rows)


class _Keys:
    """The steps as CUTL's sentences, and the keys of the events, mentions and nodes among them."""

    def __init__(self, doc: Document, actions: Sequence[Action], phrases: Sequence[Phrase]) -> None:
        self.name = key_name(doc.id)
        self.lengths: dict[str, int] = {}
        self.nodes: dict[int, str] = {}
        self.sentences: list[dict[str, Any]] = []
        self._mentions: dict[Phrase, str] = {}
        own = _tokens(segment(doc), actions, phrases)
        self._starts = [token.start for token in own]
        self.tokens: list[str] = []
        for step, (_, tokens) in enumerate(groupby(own, key=lambda token: token.step), 1):
            for number, (_, sentence) in enumerate(groupby(tokens, key=lambda token: token.sentence), 1):
                self._add(doc.text, f"{self.name}::step{step:02}::sent{number:02}", list(sentence))

    def _add(self, text: str, id: str, tokens: list[_Token]) -> None:
        forms = [text[token.start : token.end] for token in tokens]
        gaps = ["", *(" " * (a.end < b.start) for a, b in pairwise(tokens))]
        typed = "".join(gap + form for gap, form in zip(gaps, forms, strict=True))
        self.sentences.append({"id": id, "text": typed, "tokens": forms})
        self.tokens += [f"{id}::{n:03}" for n in range(len(tokens))]

    def _within(self, span: Action | Phrase) -> range:
        return range(bisect_left(self._starts, span.start), bisect_left(self._starts, span.end))

    def holds(self, span: Action | Phrase) -> bool:
        return bool(self._within(span))

    def of(self, span: Action | Phrase, suffix: str) -> str:
        if not (tokens := self._within(span)):
            raise InputError(
                f"document {self.name}: the event at {span.start} has no words; write JSON instead"
            )
        key = self.tokens[tokens[0]] + suffix
        if suffix:
            # Mentions that start at one token are told apart as the corpus tells those of several verbs.
            others = (
                f"{self.tokens[tokens[0]]}::SRL::{n}::SRLINGREDIENT" for n in range(len(self.lengths) + 1)
            )
            key = next(other for other in others if other not in self.lengths) if key in self.lengths else key
        self.lengths[key] = len(tokens)
        return key

    def mention(self, phrase: Phrase) -> str:
        if phrase not in self._mentions:
            self._mentions[phrase] = self.of(phrase, "::CRL")
        return self._mentions[phrase]

    def is_other_name(self, phrase: Phrase) -> bool:
        return self.nodes[phrase.node] != self.mention(phrase)

    def naming(self, phrase: Phrase) -> Row:
        return self.nodes[phrase.node], _RELATIONS[phrase.relation], self.mention(phrase)


def _tokens(doc: Document, actions: Sequence[Action], phrases: Sequence[Phrase]) -> list[_Token]:
    """The words of the steps, cut wherever an event or a mention starts or ends inside one."""
    steps = sorted((section.start, section.end) for section in doc.sections if section.kind == "step")

    def step_at(offset: int) -> int | None:
        number = bisect_right(steps, (offset, len(doc.text))) - 1
        return number if number >= 0 and offset < steps[number][1] else None

    by_sentence = not steps or any(step_at(action.start) is None for action in actions)
    spans: list[Action | Phrase] = [*actions, *phrases]
    edges = sorted({edge for span in spans for edge in (span.start, span.end)})
    tokens: list[_Token] = []
    for number, sentence in enumerate(doc.sentences):
        for word in doc.words[sentence.first : sentence.last + 1]:
            step = number if by_sentence else step_at(word.start)
            if step is not None and word.start < word.end and (not tokens or tokens[-1].end <= word.start):
                inner = edges[bisect_right(edges, word.start) : bisect_left(edges, word.end)]
                tokens += [_Token(a, b, step, number) for a, b in pairwise([word.start, *inner, word.end])]
    return tokens


def _rows(
    keys: _Keys, actions: Sequence[Action], events: list[str], phrases: Sequence[Phrase]
) -> Iterator[Row]:
    names: dict[int, list[Phrase]] = {}
    for phrase in phrases:
        names.setdefault(phrase.node, []).append(phrase)
    for number, (action, event) in enumerate(zip(actions, events, strict=True)):
        results = [
            f"{event}::CUTRES{n + 1 if action.outputs[1:] else ''}" for n in range(len(action.outputs))
        ]
        keys.nodes.update(zip(action.outputs, results, strict=True))
        roles = [
            *((node, "RESULT") for node in action.outputs),
            *((node, str(n)) for n, node in enumerate(action.inputs, 1)),
        ]
        for node, relation in roles:
            own = names.get(node, [])
            if node not in keys.nodes:
                whole = [phrase for phrase in own if phrase.relation == "identity"]
                chosen = min(whole, key=lambda phrase: phrase.action != number, default=None)
                keys.nodes[node] = keys.mention(chosen) if chosen else f"{event}::DROP{relation}"
            yield keys.nodes[node], relation, event
            yield from (keys.naming(p) for p in own if p.action == number and keys.is_other_name(p))


def _closing(doc: Document, keys: _Keys, rows: Sequence[Row]) -> list[Row]:
    """The remarks that the document was read with, and the rows that say what the finished dish is."""
    used = {head for head, relation, _ in rows if relation.isdecimal()}
    results = [head for head, relation, _ in rows if relation == "RESULT"]
    known, end = {*results, *keys.tokens}, f"{keys.name}::@FINALIZE"
    notes = [(a, b, c) for a, b, c in kept(doc, "cutl").get("notes", ()) if a in known]
    remarks = [note for note in notes if note[2] != end]
    final = [note for note in notes if note[2] == end and note[0] not in used]
    if not results:
        return []
    return [*remarks, *(final or [(results[-1], "1", end)]), (f"{keys.name}::FINALRES", "RESULT", end)]
