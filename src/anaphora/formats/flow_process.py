"""From a recipe's flow graph to its process graph.

In a flow graph foods and actions alike are nodes, and an action also stands for what it makes. What flows
into an action is its input. A food that is equal to an action (`f-eq`) names its result, one that is part of
it (`f-part-of`) is a part, and a tool that is equal to it (`t-eq`) is its container.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from anaphora.document import Argument, Document
from anaphora.document.layers import Role
from anaphora.document.process import Action, Phrase, with_process
from anaphora.text.verbs import changes_location, participle

Naming = Literal["identity", "meronymy", "metonymy"]

_FLOWS = ("t", "d", "s", "f-comp", "a")
_NAMES: dict[str, Naming] = {"f-eq": "identity", "f-set": "identity", "f-part-of": "meronymy"}
_TEMPERATURE = re.compile(r"[0-9].*(C|F|degrees)\b|\b[Gg]as\b|\bheat$")


@dataclass(eq=False)
class Node:
    """The tagged words `first` to `last`, and the nodes that flow into them with their edges' labels."""

    tag: str
    first: int
    last: int
    sources: list[tuple[str, "Node"]] = field(default_factory=list, repr=False)


class _Flow(NamedTuple):
    """Food that comes from `origin`, an action or a new ingredient, and the node that names it here."""

    origin: Node
    name: Node | None = None
    relation: Naming = "identity"


def with_flows(doc: Document, nodes: Sequence[Node]) -> Document:
    graph = _Graph(doc, nodes)
    for node in nodes:
        if graph.is_event(node):
            graph.add(node)
    for node in nodes:
        if node.tag == "F":
            graph.mention(node)
    return with_process(doc, graph.actions, graph.phrases.values())


class _Graph:
    def __init__(self, doc: Document, nodes: Sequence[Node]) -> None:
        self.actions: list[Action] = []
        self.phrases: dict[Node, Phrase] = {}
        self._doc = doc
        # "Bring ... to the boil": the second piece is an Ac2, and what flows into it belongs to the first.
        self._pieces: dict[Node, list[Node]] = {}
        for node in nodes:
            for _, source in node.sources if node.tag == "Ac2" else ():
                if source.tag == "Ac":
                    self._pieces.setdefault(source, []).append(node)
        self._state: dict[Node, int] = {}
        self._maker: dict[Node, int] = {}
        self._carried: dict[Node, list[Node]] = {}
        """For a light event such as "lower the heat", the actions whose food is routed through it."""
        self._became: dict[int, int] = {}
        self._count = 0

    def is_event(self, node: Node) -> bool:
        """An action, but not one that only describes a thing, as in "the chopped nuts"."""
        if node.tag != "Ac":
            return False
        form = self._doc.words[node.last].form.lower()
        describes = any(s.first == node.last + 1 and s.tag in ("F", "T") for _, s in node.sources)
        repeats = any(label == "a-eq" for label, _ in node.sources)
        return not (
            (describes or repeats) and form.endswith(("ed", "en", "ound")) and participle(form) == form
        )

    def add(self, node: Node) -> None:
        sources = [pair for own in (node, *self._pieces.get(node, ())) for pair in own.sources]
        flows = [flow for label, source in sources if label in _FLOWS for flow in self._flows(source, {node})]
        inputs = self._inputs(flows)
        number, outputs = len(self.actions), tuple(self._new() for _ in inputs[:1])
        for flow, state in zip(flows, inputs, strict=True):
            self._became[state] = outputs[0]
            if flow.name:
                self._name(flow.name, state, flow.relation, number)
        if outputs:
            self._state[node], self._maker[node] = outputs[0], number
        else:
            self._carried[node] = [origin for _, source in sources for origin in self._standing_on(source)]
        details = []
        for label, source in sources:
            if outputs and source.tag == "Sf" and self._doc.words[source.first - 1].form == "into":
                self._name(source, outputs[0], "identity", number)
            elif source not in self.phrases and (role := self._role(label, source)):
                start, end = self._described(source)
                details.append(Argument(role=role, start=start, end=end))
        start, end = self._range(node)
        self.actions.append(
            Action(
                start=start,
                end=end,
                inputs=tuple(dict.fromkeys(inputs)),
                outputs=outputs,
                kind="change of location"
                if changes_location(self._doc.text[start:end])
                else "transformation",
                details=tuple(dict.fromkeys(details)),
            )
        )

    def mention(self, node: Node) -> None:
        """Add a food that is no input, as in "until the skin is crisp", if it names a known one."""
        for flow in self._flows(node, set()):
            if flow.origin is not node and flow.origin in self._state:
                self._name(node, self._state[flow.origin], flow.relation, None)

    def _flows(self, node: Node, seen: set[Node]) -> Iterator[_Flow]:
        if node in seen:
            return
        seen.add(node)
        if self.is_event(node):
            # An action that has not happened yet gives nothing.
            yield from map(_Flow, [node] if node in self._maker else self._carried.get(node, ()))
        elif node.tag == "F":
            earlier = [
                _Flow(flow.origin, node, _NAMES[label] if flow.relation != "meronymy" else "meronymy")
                for label, source in node.sources
                if label in _NAMES and source.first < node.first
                for flow in self._flows(source, seen)
                if flow.origin in self._state
            ]
            yield from earlier or [_Flow(node, node)]
        elif node.tag == "T":
            held = (source for label, source in node.sources if label == "t-eq" and source in self._maker)
            yield from (_Flow(source, node, "metonymy") for source in held)
        else:
            yield from self._passed_on(node, seen)

    def _standing_on(self, node: Node) -> list[Node]:
        """The actions whose results stand on this heat, or in the vessel that this is a part of."""
        if node.tag != "T":
            return self._carried.get(node, [])
        sources = (source for label, source in node.sources if label == "t-part-of")
        return [own for s in sources for own in ([s] if s in self._maker else self._carried.get(s, ()))]

    def _passed_on(self, node: Node, seen: set[Node]) -> list[_Flow]:
        """What flows through a node that is no event: a participle, a state, or what the food does itself."""
        flows = [f for label, source in node.sources if label in _FLOWS for f in self._flows(source, seen)]
        repeated = [source for label, source in node.sources if label == "a-eq" and source in self._maker]
        if repeated:
            return [_Flow(repeated[0], flow.name) for flow in flows] or [_Flow(repeated[0])]
        return flows

    def _inputs(self, flows: Sequence[_Flow]) -> list[int]:
        """The state that each flow takes. A flow graph lets food go two ways, where ours has to divide it."""
        for flow in flows:
            if flow.origin not in self._state:
                self._state[flow.origin] = self._new()
        chosen = {f.origin: self._state[f.origin] for f in flows if self._state[f.origin] not in self._became}
        for origin in (flow.origin for flow in flows if flow.origin not in chosen):
            state = self._state[origin]
            while state in self._became:
                state = self._became[state]
            if state not in chosen.values():
                state = self._new()
                if (maker := self._maker.get(origin)) is not None:
                    action = self.actions[maker]
                    self.actions[maker] = replace(action, outputs=(*action.outputs, state))
            chosen[origin] = state
        return [chosen[flow.origin] for flow in flows]

    def _name(self, node: Node, state: int, relation: Naming, action: int | None) -> None:
        start, end = self._range(node)
        amount = next((self._range(source) for _, source in node.sources if source.tag == "Q"), None)
        phrase = Phrase(start=start, end=end, node=state, relation=relation, action=action, amount=amount)
        self.phrases.setdefault(node, phrase)

    def _role(self, label: str, node: Node) -> Role | None:
        if node.tag == "D":
            return "time"
        if node.tag in ("T", "St") and _TEMPERATURE.search(self._doc.text[slice(*self._range(node))]):
            return "temperature"
        if node.tag == "T":
            return "tool" if label == "t-comp" else "place"
        return "amount" if node.tag == "Q" else None

    def _described(self, node: Node) -> tuple[int, int]:
        """The offsets of a node with the state before it: "large pan", "low heat"."""
        first = next((s for _, s in node.sources if s.tag == "St" and s.last == node.first - 1), node)
        return self._range(first)[0], self._range(node)[1]

    def _range(self, node: Node) -> tuple[int, int]:
        return self._doc.words[node.first].start, self._doc.words[node.last].end

    def _new(self) -> int:
        self._count += 1
        return self._count
