"""From the head's choices to a process graph.

A phrase or a verb points at any earlier phrase or event, and so means whatever has become of that since.
Only a result that nothing has consumed can be meant, which keeps the graph acyclic and lets nothing be
consumed twice.
"""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from anaphora.document import Argument, Document
from anaphora.document.layers import Role
from anaphora.document.process import Action, Phrase, with_process
from anaphora.procedure.trace.features import Item, Tag, stem
from anaphora.procedure.trace.tagging import range_of
from anaphora.text.tokens import Tokens
from anaphora.text.verbs import changes_location, lemma

_DETAILS: dict[Tag, Role] = {
    Tag.PLACE: "place",
    Tag.TOOL: "tool",
    Tag.AMOUNT: "amount",
    Tag.TIME: "time",
    Tag.TEMPERATURE: "temperature",
}
_NONE = -1
_SAME = 0.1
"""Nothing is poured into itself, so what "into" or "over" governs is that much less likely another input."""
_HALVING = frozenset(("separate", "divide", "split", "halve", "centrifuge", "spin", "filter"))
_REMOVING = frozenset(("remove", "separate", "trim", "strip", "cut", "scoop", "skim", "pull", "pick", "take"))
_DOUBT = 0.1
"""A procedure uses what it makes, so a result that would be left over goes into the next event above this."""
_FRYING = frozenset(("fry", "saute", "sauté", "brown", "sear", "sweat", "soften"))
_TARGETS = frozenset(("into", "onto", "over", "to", "on", "with"))


class Reading(NamedTuple):
    """What the head makes of one item."""

    item: Item
    probability: float
    event: int | None
    """The item that is a phrase's event."""
    is_result: bool
    antecedents: dict[int, float]
    """The probability of each earlier item, and of itself for none."""
    special: float
    """That an ingredient is only a part, a place stands for its content, or an event is a separation."""
    light: float


@dataclass
class _Graph:
    tokens: Tokens
    readings: Sequence[Reading]
    actions: list[Action] = field(default_factory=list)
    phrases: dict[int, Phrase] = field(default_factory=dict)
    meant: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """The nodes of each item, when it was read."""
    became: dict[int, tuple[int, ...]] = field(default_factory=dict)
    stems: dict[int, set[int]] = field(default_factory=dict)
    """The words that have named each result of a separation."""
    vessels: dict[int, int] = field(default_factory=dict)
    """For the last word of each place, the latest event that was there."""
    doubts: dict[int, int] = field(default_factory=dict)
    """For a result, the action straight after it, if that nearly took it."""
    nodes: int = 0

    def new(self) -> int:
        self.nodes += 1
        return self.nodes

    def words(self, number: int) -> set[int]:
        item = self.readings[number].item
        return set(map(stem, self.tokens.forms[item.first : item.last + 1])) - {0}

    def current(self, number: int, asker: int) -> int:
        """What has become of an item. Of a separation's results, that which the asker most likely means."""
        nodes = self.meant.get(number, (_NONE,))
        while len(nodes) == 1 and nodes[0] in self.became:
            nodes = self.meant[number] = self.became[nodes[0]]  # so that a long chain is walked only once
        while True:
            node = nodes[0] if len(nodes) == 1 else self._one_of(nodes, number, asker)
            if node not in self.became:
                return node
            nodes = self.became[node]

    def _one_of(self, results: tuple[int, ...], number: int, asker: int) -> int:
        """The first result is what was taken out, and the last is what remains."""
        words = self.words(asker) if self.readings[asker].item.tag == Tag.FOOD else set()
        if named := [node for node in results if self.stems[node] & words]:
            return named[0]
        if words:
            return results[0] if self.stems[results[-1]] and not self.stems[results[0]] else results[-1]
        earlier, later = (self.tokens.sentence[self.readings[n].item.first] for n in (number, asker))
        return results[0] if earlier == later and results[0] not in self.became else results[-1]

    def content(self, place: int) -> int:
        """What the last event in a place of this name has left there."""
        event = self.vessels.get(stem(self.tokens.forms[self.readings[place].item.last]))
        return _NONE if event is None else self.current(event, place)

    def follows(self, number: int, prepositions: Set[str]) -> bool:
        first = self.readings[number].item.first
        return not prepositions.isdisjoint(self.tokens.forms[max(0, first - 2) : first])

    def masses(self, number: int, event: int) -> dict[int, float]:
        """The probability of each node that is at hand, and of none."""
        masses: dict[int, float] = defaultdict(float, {_NONE: 1e-9})
        for other, probability in self.readings[number].antecedents.items():
            if other == number:
                masses[_NONE] += probability
            elif other != event and (node := self.current(other, number)) != _NONE:
                masses[node] += probability
        total = sum(masses.values())
        return {node: mass / total for node, mass in masses.items()}

    def name(self, number: int, node: int, known: bool) -> None:
        reading = self.readings[number]
        start, end = range_of(self.tokens, reading.item)
        self.meant[number] = (node,)
        if node in self.stems:
            self.stems[node] |= self.words(number)
        self.phrases[number] = Phrase(
            start=start,
            end=end,
            node=node,
            relation="meronymy" if known and reading.special > 0.5 else "identity",
            action=len(self.actions),
            head=self.tokens.ranges[reading.item.last],
            confidence=round(reading.probability, 3),
        )


def decode(doc: Document, tokens: Tokens, readings: Sequence[Reading]) -> Document:
    graph = _Graph(tokens, readings)
    members: dict[int | None, list[int]] = defaultdict(list)
    for number, reading in enumerate(readings):
        members[reading.event].append(number)
    for number, reading in enumerate(readings):
        if reading.item.tag == Tag.EVENT:
            _carry_out(graph, doc, number, members[number])
    for node, position in graph.doubts.items():
        user = graph.actions[position]
        if node not in graph.became and len(user.outputs) == 1:
            graph.actions[position] = replace(user, inputs=(node, *user.inputs))
    return with_process(doc, graph.actions, graph.phrases.values())


def _carry_out(graph: _Graph, doc: Document, event: int, members: list[int]) -> None:
    reading = graph.readings[event]
    foods = [n for n in members if graph.readings[n].item.tag == Tag.FOOD]
    verb = lemma(graph.tokens.forms[reading.item.first])
    sources = [n for n in foods[1:] if verb in _REMOVING and graph.follows(n, {"from"})][:1]
    written = sources or [n for n in foods if not graph.readings[n].is_result]
    results = [n for n in foods if n not in written]
    inputs, dropped = _inputs(graph, event, written) if written or reading.light < 0.5 else ([], None)
    places = [n for n in members if graph.readings[n].item.tag == Tag.PLACE]
    if inputs and verb in _FRYING and not places:
        inputs = [node for node in _hot_fat(graph, doc) if node not in inputs] + inputs
    for place in places:
        if inputs and graph.readings[place].special > 0.5:
            known = graph.content(place)
            if written and dropped is not None and known not in (_NONE, *inputs):
                inputs.remove(dropped)  # the vessel says what the dropped input was only a guess at
                dropped = None
            if (content := dropped if known == _NONE else known) is not None:
                graph.name(place, content, False)
                graph.phrases[place] = replace(graph.phrases[place], relation="metonymy")
                inputs += [] if content in inputs else [content]
    if not inputs and (foods or reading.light < 0.1):
        inputs = [graph.new()]
    halving = verb in _HALVING
    if len(inputs) == 1 and (reading.special > 0.5 or sources or (halving and len(results) > 1)):
        outputs = _separated(graph, results, written, halving)
    else:
        outputs = tuple(graph.new() for _ in inputs[:1])
        for number in results:
            graph.name(number, outputs[0], True)
    if outputs:
        graph.meant[event] = outputs
        graph.vessels |= {stem(graph.tokens.forms[graph.readings[n].item.last]): event for n in places}
    graph.became |= dict.fromkeys(inputs, outputs)
    details = _details(graph, [n for n in members if n not in foods])
    start, end = range_of(graph.tokens, reading.item)
    graph.actions.append(
        Action(
            start=start,
            end=end,
            inputs=tuple(inputs),
            outputs=outputs,
            kind="change of location" if changes_location(doc.text[start:end]) else "transformation",
            details=details,
            confidence=round(reading.probability, 3),
        )
    )


def _hot_fat(graph: _Graph, doc: Document) -> tuple[int, ...]:
    """What is heated just before something is fried is what it is fried in."""
    last = graph.actions[-1] if graph.actions else None
    heated = last is not None and lemma(doc.text[last.start : last.end]) in ("heat", "melt", "warm")
    return last.outputs if last and heated else ()


def _separated(graph: _Graph, results: list[int], written: list[int], halving: bool) -> tuple[int, ...]:
    """One output for each named result and, unless they are the halves of the input, one for the rest."""
    outputs = tuple(graph.new() for _ in range(max(2, len(results) + (not halving))))
    graph.stems |= {node: set() for node in outputs}
    for number, node in zip(results, outputs, strict=False):
        graph.name(number, node, False)
    # "Drain the rice" keeps the rice, but neither half of "separate the eggs" is the eggs.
    if not halving:
        graph.stems[outputs[-1 if results else 0]] = {word for n in written for word in graph.words(n)}
    return outputs


def _inputs(graph: _Graph, event: int, written: list[int]) -> tuple[list[int], int | None]:
    """An event's inputs, and the one among them that is dropped."""
    inputs: list[int] = []
    for number in written:
        masses = graph.masses(number, event)
        if inputs and graph.follows(number, _TARGETS):
            masses |= {node: masses[node] * _SAME for node in inputs if node in masses}
        best = max(masses, key=masses.__getitem__)
        node = graph.new() if best == _NONE else best
        graph.name(number, node, best != _NONE)
        inputs += [] if node in inputs else [node]
    masses = graph.masses(event, event)
    others = {node: mass for node, mass in masses.items() if node != _NONE and node not in inputs}
    best = max(others, key=others.__getitem__, default=_NONE)
    if best != _NONE and (not inputs or others[best] > 1 - sum(others.values())):
        return [best, *inputs], best
    if graph.actions and graph.actions[-1].outputs == (best,) and others[best] > _DOUBT:
        graph.doubts[best] = len(graph.actions)
    return inputs, None


def _details(graph: _Graph, members: list[int]) -> tuple[Argument, ...]:
    details = []
    for number in members:
        reading = graph.readings[number]
        start, end = range_of(graph.tokens, reading.item)
        if reading.item.tag == Tag.AMOUNT and (measured := _measured(graph, number)) is not None:
            graph.phrases[measured] = replace(graph.phrases[measured], amount=(start, end))
            continue
        details.append(Argument(role=_DETAILS[reading.item.tag], start=start, end=end))
    return tuple(details)


def _measured(graph: _Graph, amount: int) -> int | None:
    """The phrase just after an amount ("2 cups of the flour"), or else just before it ("flour (2 cups)")."""
    item = graph.readings[amount].item
    for other, room in ((amount + 1, 4), (amount - 1, 2)):
        if (
            other in graph.phrases
            and graph.readings[other].item.tag == Tag.FOOD
            and not graph.phrases[other].amount
        ):
            near = graph.readings[other].item
            between = graph.tokens.forms[min(item.last, near.last) + 1 : max(item.first, near.first)]
            if len(between) < room and {",", "and"}.isdisjoint(between):
                return other
    return None
