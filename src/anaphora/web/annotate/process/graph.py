"""Between the tables and the document's graph."""

from collections import defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

from anaphora.document import Argument, Document
from anaphora.document.process import Action, Phrase, process_of, with_process
from anaphora.web.annotate.sheet import Marks, Record, Text, key_of


class Slot(NamedTuple):
    """A column of an event's table that has something in it."""

    result: str | None
    """The event's own result for an output, and for an input the earlier result that it is, if any."""
    phrases: list[str]


class Table(NamedTuple):
    key: str
    event: Record
    inputs: list[Slot]
    outputs: list[Slot]


def in_order(marks: Marks) -> list[str]:
    """The keys of the events, as they happen."""
    return [key for _, key in sorted((event["order"], key) for key, event in marks["events"].items())]


def tables(marks: Marks, only: Container[str] | None = None) -> Iterator[Table]:
    """The events in order. One with no input is light, unless its result is named or used."""
    named: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    placed = [item for item in marks["phrases"].items() if only is None or item[1]["event"] in only]
    for key, phrase in sorted(placed, key=lambda item: (item[1]["start"], -item[1]["end"])):
        named[phrase["event"]][phrase["slot"]].append(key)
    earlier: dict[str, dict[str, str]] = defaultdict(dict)
    for key, result in marks["results"].items():
        earlier[result["event"]][result["slot"]] = key
    for key in in_order(marks):
        if only is not None and key not in only:
            continue
        event, phrases, results = marks["events"][key], named[key], earlier[key]
        used = [slot for slot in {*phrases, *results, *event["unnamed"]} if slot.startswith("in")]
        inputs = [Slot(results.get(slot), phrases[slot]) for slot in sorted(used, key=lambda s: int(s[2:]))]
        outputs = [Slot(f"{key}/{n}", phrases[f"out{n}"]) for n in range(1, event["results"] + 1)]
        wanted = inputs or any(
            slot.phrases or marks["results"].get(slot.result or "", {}).get("slot", "").startswith("in")
            for slot in outputs
        )
        yield Table(key, event, inputs, outputs if wanted else [])


def _action_of(table: Table, nodes: dict[object, int]) -> Action:
    """`nodes` numbers the states of things, and grows."""
    inputs, outputs = (
        tuple(nodes.setdefault(slot.result or (table.key, n), len(nodes)) for n, slot in enumerate(slots))
        for slots in (table.inputs, table.outputs)
    )
    event = table.event
    details = tuple(Argument(role=role, start=start, end=end) for role, start, end in event["details"])
    return Action(
        start=event["start"],
        end=event["end"],
        inputs=inputs,
        outputs=outputs,
        kind=event["kind"],
        details=details,
    )


def document_of(text: Text, marks: Marks) -> Document:
    nodes: dict[object, int] = {}
    actions, phrases = [], []
    for number, table in enumerate(tables(marks)):
        action = _action_of(table, nodes)
        actions.append(action)
        for node, slot in zip(action.inputs + action.outputs, table.inputs + table.outputs, strict=True):
            for record in map(marks["phrases"].__getitem__, slot.phrases):
                phrases.append(_phrase(record, node, None if record.get("aside") else number))
    apart = [record for record in marks["phrases"].values() if record.get("apart") is not None]
    wholes = {record["apart"] for record in apart if record["relation"] != "meronymy"}
    for record in apart:
        if record["apart"] in wholes:
            phrases.append(_phrase(record, nodes.setdefault(record["apart"], len(nodes)), None))
    return with_process(text.doc, actions, phrases)


def _phrase(record: Record, node: int, action: int | None) -> Phrase:
    head, amount = record.get("head"), record.get("amount")
    return Phrase(
        start=record["start"],
        end=record["end"],
        node=node,
        relation=record["relation"],
        action=action,
        head=head and (head[0], head[1]),
        amount=amount and (amount[0], amount[1]),
    )


def marks_of(doc: Document) -> Marks:
    actions, phrases = process_of(doc)
    marks: Marks = {"events": {}, "phrases": {}, "results": {}}
    made: dict[int, Record] = {}
    used: dict[int, Record] = {}
    keys, written = [], {phrase.node for phrase in phrases}
    for order, action in zip(sorted(action.start for action in actions), actions, strict=True):
        span = {"start": action.start, "end": action.end}
        key = key_of(span, marks["events"])
        keys.append(key)
        unnamed = []
        for number, node in enumerate(action.inputs, 1):
            used[node] = {"event": key, "slot": f"in{number}"}
            if node in made:
                marks["results"][f"{made[node]['event']}/{made[node]['slot'][3:]}"] = used[node]
            elif node not in written:
                unnamed.append(f"in{number}")
        made |= {node: {"event": key, "slot": f"out{n}"} for n, node in enumerate(action.outputs, 1)}
        marks["events"][key] = span | {
            "order": order,
            "kind": action.kind,
            "results": max(1, len(action.outputs)),
            "unnamed": unnamed,
            "details": [[detail.role, detail.start, detail.end] for detail in action.details],
        }
    for phrase in phrases:
        places = [place for place in (used.get(phrase.node), made.get(phrase.node)) if place]
        own = [
            place for place in places if phrase.action is not None and place["event"] == keys[phrase.action]
        ]
        record: Record = {"start": phrase.start, "end": phrase.end, "relation": phrase.relation}
        if places:
            record |= own[0] if own else places[0] | {"aside": True}
        else:
            record |= {"event": None, "slot": None, "apart": phrase.node}
        record |= {
            name: list(span) for name, span in (("head", phrase.head), ("amount", phrase.amount)) if span
        }
        marks["phrases"][key_of(record, marks["phrases"])] = record
    return marks
