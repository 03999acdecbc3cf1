"""What follows from the tables: the relations, what looks unfinished, and what two people can differ on."""

from collections.abc import Container, Hashable, Sequence
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from anaphora.document.layers import EventKind
from anaphora.document.process import Action, relation_of
from anaphora.web.annotate.process.graph import Slot, Table, in_order, tables
from anaphora.web.annotate.sheet import Labels, Marks, Reading, Record, Text, patch_between, range_of

_TIES = {"identity": "", "meronymy": " (a part)", "metonymy": " (its container)"}


class _Drawn(NamedTuple):
    node: Record
    doubts: list[str]


_last: WeakKeyDictionary[Text, tuple[Marks, dict[str, _Drawn]]] = WeakKeyDictionary()
"""The marks that were last derived from, and each event's share. An action changes few of the tables."""


def derived(text: Text, marks: Marks) -> dict[str, object]:
    """The graph to draw, and the doubts to raise before the document is finished."""
    old, known = _last.get(text, ({}, {}))
    fresh = {table.key: _drawn(text, marks, table) for table in tables(marks, _touched(old, marks))}
    drawn = {key: fresh.get(key) or known[key] for key in in_order(marks)}
    _last[text] = {layer: dict(records) for layer, records in marks.items()}, drawn
    doubts = [{"event": key, "text": doubt} for key, own in drawn.items() for doubt in own.doubts]
    return {
        "graph": [own.node for own in drawn.values()],
        "doubts": doubts if drawn else [{"text": "No event is marked."}],
    }


def _touched(old: Marks, new: Marks) -> set[str]:
    """The events whose tables may differ."""
    patch = patch_between(old, new)
    events = {*patch.get("events", {}), *(key.rpartition("/")[0] for key in patch.get("results", {}))}
    for layer in ("phrases", "results"):
        for records in (old.get(layer, {}), new[layer]):
            events.update(records[key]["event"] for key in patch.get(layer, {}) if key in records)
    return events


def _drawn(text: Text, marks: Marks, table: Table) -> _Drawn:
    doubts = []
    if not table.inputs and table.event["kind"] != "light":
        doubts.append(f"{text.quote(table.event)} has no input and isn't light.")
    for slot in table.inputs:
        phrases = [marks["phrases"][key] for key in slot.phrases]
        if phrases and not slot.result and all(phrase["relation"] != "identity" for phrase in phrases):
            doubts.append(
                f"{text.quote(phrases[0])} is a part or a container, but its input has nothing else."
            )
    node = {"key": table.key, "relation": _relation(table), "in": table.inputs, "out": table.outputs}
    return _Drawn(node, doubts)


def labels(marks: Marks) -> dict[str, Labels]:
    """Each edge into an event, and each phrase that names a thing again.

    A thing goes by the event that made it, else by its first phrase, so that disagreeing on one of its
    names costs that name and not its edges.
    """
    relations: Labels = {}
    for table in tables(marks):
        for number, slot in enumerate(table.inputs + table.outputs):
            whole = [key for key in slot.phrases if marks["phrases"][key]["relation"] == "identity"]
            thing = slot.result.rpartition("/")[0] if slot.result else (*whole, *slot.phrases, "")[0]
            if number < len(table.inputs):
                relations["input", table.key, thing] = _relation(table) or ""
            for key in slot.phrases:
                if slot.result or key != thing:
                    relations["name", key, thing] = marks["phrases"][key]["relation"]
    return {"relations": relations, "events": dict.fromkeys(marks["events"], "")}


def readings(
    text: Text, marks: Marks, versions: Sequence[Marks], only: Container[str] | None = None
) -> dict[str, Reading]:
    found = {}
    for table in tables(marks, only):
        relation = _relation(table)
        spans, lines = [range_of(table.event)], [(relation or "light event").capitalize()]
        for slot in table.inputs:
            lines.append(f"In: {_described(text, marks, slot, True) or 'something unnamed'}")
            if slot.result:
                spans.append(range_of(marks["events"][slot.result.rpartition("/")[0]]))
        for slot in table.outputs:
            if slot.phrases or len(table.outputs) > 1:
                lines.append(f"Out: {_described(text, marks, slot, False) or 'something unnamed'}")
        spans += [
            range_of(marks["phrases"][k]) for slot in table.inputs + table.outputs for k in slot.phrases
        ]
        inputs = frozenset(_sense(marks, slot) for slot in table.inputs)
        sense = (relation, inputs, tuple(_sense(marks, slot) for slot in table.outputs))
        found[table.key] = Reading(spans, sense, lines)
    return found


def _relation(table: Table) -> str | None:
    return _relation_by(len(table.inputs), len(table.outputs), table.event["kind"])


@cache
def _relation_by(inputs: int, outputs: int, kind: EventKind) -> str | None:
    return relation_of(Action(start=0, end=0, inputs=(0,) * inputs, outputs=(0,) * outputs, kind=kind))


def _sense(marks: Marks, slot: Slot) -> Hashable:
    return slot.result, frozenset((key, marks["phrases"][key]["relation"]) for key in slot.phrases)


def _described(text: Text, marks: Marks, slot: Slot, with_source: bool) -> str:
    names = [
        text.quote(phrase) + _TIES[phrase["relation"]]
        for phrase in map(marks["phrases"].__getitem__, slot.phrases)
    ]
    if slot.result and with_source:
        maker, _, number = slot.result.rpartition("/")
        event = marks["events"][maker]
        names.insert(0, f"result {f'{number} ' * (event['results'] > 1)}of {text.quote(event)}")
    return " = ".join(names)
