"""A process graph as actions and phrases, from which a document's layers follow.

A node is one state of a thing, under any number that the caller likes. An action takes nodes in and
puts nodes out, and a phrase refers to a node. The hidden mentions, the entities and the relations are
all derived, so that a reader, the model and the annotator can't disagree on them.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from anaphora.document.layers import Argument, Entity, Event, EventKind, Kind, Link, Mention, Relation, Role
from anaphora.document.model import Document

GRADES: dict[str, Relation] = {
    "identity": "identity",
    "meronymy": "bridging",
    "metonymy": "description",
    "change of location": "identity",
    "transformation": "transformation",
    "aggregation": "transformation",
    "separation": "transformation",
}
"""The seven relations, and the grade of each on the scale."""
UNNAMED = "something"
"""The name of an input that the text drops and that no earlier action made."""
_EMPHASIS = re.compile(r"(?<=\w)[*_]+(?=\s)|(?<=\s)[*_]+(?=\w)")
_PRONOUNS = frozenset(("it", "its", "they", "them", "their", "this", "these", "that", "those"))


@dataclass(frozen=True, slots=True, kw_only=True)
class Action:
    """An event to be; the offsets are its trigger's. With no inputs and no outputs it is a light one."""

    start: int
    end: int
    inputs: tuple[int, ...] = ()
    outputs: tuple[int, ...] = ()
    kind: EventKind = "transformation"
    details: tuple[Argument, ...] = ()
    """Its places, tools, times and temperatures, and amounts that measure no phrase."""
    confidence: float = 1.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Phrase:
    """Written words that stand for a node, for a part of it (meronymy) or for its container (metonymy)."""

    start: int
    end: int
    node: int
    relation: Literal["identity", "meronymy", "metonymy"] = "identity"
    action: int | None = None
    """The position among the actions of the one whose input or result it names, if any."""
    head: tuple[int, int] | None = None
    """Its last word unless given."""
    amount: tuple[int, int] | None = None
    confidence: float = 1.0


def with_process(doc: Document, actions: Sequence[Action], phrases: Iterable[Phrase]) -> Document:
    """The document with this graph in place of its mentions, entities, links, events and states.

    Actions come in the order in which they happen. `ValueError` is raised if a node is made or consumed
    twice or is consumed before it is made, if an action has inputs and no output, or if a phrase's node
    is no input or output of its action.

    Entities and their mentions are numbered in the order of the process. Each output gets a `result`
    mention, and each input that no phrase names at its action a `zero`. An event's links run from the
    mention of each input to the next mention of each output, or to its `result` if there is none.
    """
    phrases = sorted(phrases, key=lambda phrase: (phrase.start, -phrase.end))
    _check(actions, phrases)
    graph = _Graph(doc, actions, phrases)
    for action in actions:
        for node in action.inputs + action.outputs:
            graph.add(node)
    for phrase in phrases:
        graph.add(phrase.node)
    events = tuple(graph.event(number) for number in range(len(actions)))
    return replace(
        doc,
        mentions=tuple(graph.mentions),
        entities=tuple(graph.entities),
        links=tuple(sorted(graph.links, key=lambda link: (link.anaphor, link.antecedent))),
        events=events,
        states=(),
    )


def process_of(doc: Document) -> tuple[list[Action], list[Phrase]]:
    """What `with_process` would make this document's graph from. Nodes are entity ids."""
    wholes = {link.anaphor: link.antecedent for link in doc.links if link.subtype == "meronymy"}
    containers = {link.anaphor for link in doc.links if link.subtype == "metonymy"}
    actions, owners, amounts = [], {}, {}
    for event in doc.events:
        for argument in event.arguments:
            if argument.role == "amount":
                amounts[argument.mention] = (argument.start, argument.end)
            else:
                owners[argument.mention] = event.id
        actions.append(
            Action(
                start=event.start,
                end=event.end,
                inputs=event.inputs,
                outputs=event.outputs,
                kind=event.kind or "transformation",
                details=tuple(argument for argument in event.arguments if argument.mention is None),
                confidence=event.confidence,
            )
        )
    phrases = [
        Phrase(
            start=mention.start,
            end=mention.end,
            node=doc.mentions[wholes.get(mention.id, mention.id)].entity,
            relation="meronymy"
            if mention.id in wholes
            else "metonymy"
            if mention.id in containers
            else "identity",
            action=owners.get(mention.id),
            head=mention.head,
            amount=amounts.get(mention.id),
            confidence=mention.confidence,
        )
        for mention in sorted(doc.mentions, key=lambda mention: (mention.start, -mention.end))
        if not mention.hidden
    ]
    return actions, phrases


def relation_of(action: Action) -> str | None:
    if not action.inputs:
        return None
    if len(action.outputs) > 1:
        return "separation"
    if len(action.inputs) > 1:
        return "aggregation"
    return "change of location" if action.kind == "change of location" else "transformation"


def _check(actions: Sequence[Action], phrases: Sequence[Phrase]) -> None:
    made: set[int] = set()
    consumed: set[int] = set()
    for number, action in enumerate(actions):
        if action.inputs and not action.outputs:
            raise ValueError(f"event {number} has inputs, so it needs a result")
        for node in action.inputs:
            if node in consumed:
                raise ValueError(f"an input of event {number} is consumed twice")
            consumed.add(node)
        for node in action.outputs:
            if node in made or node in consumed:
                raise ValueError(f"a result of event {number} is made twice, or consumed before it is made")
            made.add(node)
    for phrase in phrases:
        if phrase.start >= phrase.end:
            raise ValueError(f"the phrase at {phrase.start} is empty")
        if phrase.action is not None:
            own = actions[phrase.action] if 0 <= phrase.action < len(actions) else Action(start=0, end=0)
            if phrase.node not in own.inputs + own.outputs:
                raise ValueError(f"the phrase at {phrase.start} is no input or result of its event")


class _Graph:
    """The layers, as they grow by one node at a time."""

    def __init__(self, doc: Document, actions: Sequence[Action], phrases: Sequence[Phrase]) -> None:
        self.mentions: list[Mention] = []
        self.entities: list[Entity] = []
        self.links: list[Link] = []
        self._doc, self._actions = doc, actions
        self._written = [number for number, word in enumerate(doc.words) if not word.empty]
        self._starts = [doc.words[number].start for number in self._written]
        self._ends = [doc.words[number].end for number in self._written]
        steps = [section.start for section in doc.sections if section.kind == "step"]
        self._steps = steps or [doc.words[sentence.first].start for sentence in doc.sentences]
        self._maker = {node: n for n, action in enumerate(actions) for node in action.outputs}
        self._user = {node: n for n, action in enumerate(actions) for node in action.inputs}
        self._phrases: dict[int, list[Phrase]] = defaultdict(list)
        for phrase in phrases:
            self._phrases[phrase.node].append(phrase)
        self._entity: dict[int, int] = {}
        self._used_as: dict[int, int] = {}
        """For each node, the last mention of it."""
        self._arguments: dict[int, list[Argument]] = defaultdict(list)
        self._things = 0

    def add(self, node: int) -> None:
        if node in self._entity:
            return
        phrases, maker, user = self._phrases[node], self._maker.get(node), self._user.get(node)
        sources = () if maker is None else self._actions[maker].inputs
        continued = maker is not None and len(sources) == len(self._actions[maker].outputs) == 1
        thing = self.entities[self._entity[sources[0]]].thing if continued else None
        entity = self._entity[node] = self._new_entity(self._name(phrases, maker), thing)
        result = None if maker is None else self._hidden("result", maker, entity)
        whole = [phrase for phrase in phrases if phrase.relation != "meronymy"]
        if result is None and (name := next((p for p in whole if p.relation == "identity"), None)):
            whole.sort(key=lambda phrase: phrase is not name)  # a container is linked to what comes before it
        chain = [self._mention(phrase, entity) for phrase in whole]
        unnamed = not chain and result is None
        if user is not None and (unnamed or all(phrase.action != user for phrase in phrases)):
            chain.append(self._hidden("zero", user, entity))
        if not chain and result is None:
            raise ValueError(f"the phrase at {phrases[0].start} is a part of nothing")
        for place, (earlier, later) in enumerate(zip([result, *chain], chain, strict=False)):
            container = place < len(whole) and whole[place].relation == "metonymy"
            if earlier is not None and (container or earlier != result):
                self._link(earlier, later, "metonymy" if container else None)
        first, last = (chain[0], chain[-1]) if result is None else ((*chain, result)[0], (result, *chain)[-1])
        self._used_as[node] = last
        if maker is not None:
            for source in sources:
                action = self._actions[maker]
                self._link(self._used_as[source], first, relation_of(action), action.confidence)
        for phrase in phrases:
            if phrase.relation == "meronymy":
                part = self._mention(phrase, self._new_entity(self._text(phrase), None))
                self._link(first if result is None else result, part, "meronymy")

    def event(self, number: int) -> Event:
        action = self._actions[number]
        return Event(
            id=number,
            start=action.start,
            end=action.end,
            step=max(1, bisect_right(self._steps, action.start)),
            inputs=tuple(self._entity[node] for node in action.inputs),
            outputs=tuple(self._entity[node] for node in action.outputs),
            relation=relation_of(action),
            kind=("transformation" if action.kind == "light" else action.kind) if action.outputs else "light",
            arguments=tuple(
                sorted((*self._arguments[number], *action.details), key=lambda a: (a.start, a.end, a.role))
            ),
            confidence=action.confidence,
        )

    def _new_entity(self, name: str, thing: int | None) -> int:
        if thing is None:
            thing, self._things = self._things, self._things + 1
        self.entities.append(Entity(id=len(self.entities), name=name, thing=thing))
        return len(self.entities) - 1

    def _text(self, span: Phrase | Action) -> str:
        """Without the marks of Markdown's emphasis."""
        return " ".join(_EMPHASIS.sub("", self._doc.text[span.start : span.end]).split())

    def _name(self, phrases: Sequence[Phrase], maker: int | None) -> str:
        names = [self._text(phrase) for phrase in phrases if phrase.relation == "identity"]
        if name := next((name for name in names if name.lower() not in _PRONOUNS), None):
            return name
        if maker is not None:
            return f"result of {self._text(self._actions[maker]).lower()}"
        return self._text(phrases[0]) if phrases else UNNAMED

    def _covering(self, start: int, end: int) -> Iterator[int]:
        return iter(self._written[bisect_right(self._ends, start) : bisect_left(self._starts, end)])

    def _hidden(self, kind: Kind, number: int, entity: int) -> int:
        action, id = self._actions[number], len(self.mentions)
        self.mentions.append(
            Mention(
                id=id,
                start=action.end,
                end=action.end,
                head=(action.start, action.end),
                kind=kind,
                entity=entity,
                confidence=action.confidence,
                head_word=next(self._covering(action.start, action.end), None),
            )
        )
        if kind == "zero":
            self._arguments[number].append(
                Argument(role="input", start=action.end, end=action.end, mention=id)
            )
        return id

    def _mention(self, phrase: Phrase, entity: int) -> int:
        id, words = len(self.mentions), tuple(self._covering(phrase.start, phrase.end))
        head, head_word = phrase.head or (phrase.start, phrase.end), None
        if words:
            head_word = ([n for n in self._covering(*head) if n in words] or words)[-1]
            word = self._doc.words[head_word]
            head = phrase.head or (word.start, word.end)
        self.mentions.append(
            Mention(
                id=id,
                start=phrase.start,
                end=phrase.end,
                head=head,
                kind="pronoun" if self._text(phrase).lower() in _PRONOUNS else "nominal",
                entity=entity,
                confidence=phrase.confidence,
                words=words,
                head_word=head_word,
            )
        )
        if phrase.action is not None:
            role: Role = "input" if phrase.node in self._actions[phrase.action].inputs else "result"
            argument = Argument(role=role, start=phrase.start, end=phrase.end, mention=id)
            self._arguments[phrase.action].append(argument)
        measured = self._user.get(phrase.node) if phrase.action is None else phrase.action
        if phrase.amount and measured is not None:
            start, end = phrase.amount
            self._arguments[measured].append(Argument(role="amount", start=start, end=end, mention=id))
        return id

    def _link(self, earlier: int, later: int, subtype: str | None, confidence: float | None = None) -> None:
        link = Link(
            antecedent=earlier,
            anaphor=later,
            relation=GRADES[subtype or "identity"],
            subtype=subtype,
            confidence=self.mentions[later].confidence if confidence is None else confidence,
        )
        self.links.append(link)
