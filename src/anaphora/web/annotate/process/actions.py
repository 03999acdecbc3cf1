"""What can be done to the tables. After each action they still make a valid graph."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from anaphora.document.layers import EventKind
from anaphora.errors import InputError
from anaphora.text.verbs import changes_location
from anaphora.web.annotate.process.graph import in_order
from anaphora.web.annotate.sheet import Marks, Record, Sheet

SlotName = Annotated[str, Field(pattern=r"^(later|discard|(in|out)[1-9][0-9]?)$")]
Tie = Literal["identity", "meronymy", "metonymy"]
_LATER = {"event": None, "slot": None}


def add_event(sheet: Sheet, *, start: int, end: int) -> str:
    span = sheet.text.span(start, end)
    verb = sheet.text.doc.words[sheet.text.covering(start, end)[0]].form
    kind = "change of location" if changes_location(verb) else "transformation"
    sheet.add("events", span | {"order": start, "kind": kind, "results": 1, "unnamed": [], "details": []})
    return f"Added the event {sheet.text.quote(span)}"


def add_phrase(
    sheet: Sheet, *, start: int, end: int, event: str | None = None, slot: SlotName = "later"
) -> str:
    span = sheet.text.span(start, end)
    key = sheet.add("phrases", span | _LATER | {"relation": "identity"})
    return (
        place(sheet, candidate=key, event=event, slot=slot) if event else f"Marked {sheet.text.quote(span)}"
    )


def remove(sheet: Sheet, *, layer: Literal["events", "phrases"], key: str) -> str:
    span = sheet.get(layer, key)
    del sheet[layer][key]
    _release(sheet)
    return f"Removed {sheet.text.quote(span)}"


def resize(sheet: Sheet, *, layer: Literal["events", "phrases"], key: str, start: int, end: int) -> str:
    record = sheet.get(layer, key) | sheet.text.span(start, end)
    if "head" in record and not start <= record["head"][0] <= record["head"][1] <= end:
        del record["head"]
    del sheet[layer][key]
    new = sheet.add(layer, record)
    if layer == "events":
        for rows in ("phrases", "results"):
            for row in _placed_at(sheet.marks, rows, key):
                sheet.update(rows, row, event=new)
        for number in range(1, record["results"] + 1):
            if placed := sheet["results"].pop(f"{key}/{number}", None):
                sheet["results"][f"{new}/{number}"] = placed
    return f"Changed the span to {sheet.text.quote(record)}"


def place(sheet: Sheet, *, candidate: str, event: str, slot: SlotName) -> str:
    """Put a phrase, or an earlier event's result, in a slot of this event's table."""
    own = sheet.get("events", event)
    if slot.startswith("out") and int(slot[3:]) > own["results"]:
        raise InputError(f"{sheet.text.quote(own)} has no result {slot[3:]}; make it a separation first")
    where: Record = _LATER if slot == "later" else {"event": event, "slot": slot}
    if "/" in candidate:
        quoted = _place_result(sheet, candidate, event, where)
    else:
        record = sheet.get("phrases", candidate)
        quoted = sheet.text.quote(record)
        sections = sheet.text.doc.sections
        listed = any(own.kind != "step" and own.start <= record["start"] < own.end for own in sections)
        aside = listed or (record.get("aside") and record["event"] == event)
        record = _unplaced(record) | where | ({"aside": True} if aside and where["event"] else {})
        sheet["phrases"][candidate] = record
    if slot in ("later", "discard"):
        return f"Left {quoted} for later" if slot == "later" else f"Discarded {quoted}"
    _make_heavy(sheet, event)
    role = f"input {slot[2:]}" if slot.startswith("in") else f"result {slot[3:]}"
    return f"Made {quoted} {role} of {sheet.text.quote(own)}"


def _place_result(sheet: Sheet, key: str, event: str, where: Record) -> str:
    maker, _, number = key.rpartition("/")
    quoted = f"the result of {sheet.text.quote(sheet.get('events', maker))}"
    if number not in map(str, range(1, sheet["events"][maker]["results"] + 1)):
        raise InputError(f"there is no result {key}; choose one from the table")
    if where["event"] is None:
        sheet["results"].pop(key, None)
        return quoted
    if where["slot"].startswith("out") or _rank(sheet, maker) >= _rank(sheet, event):
        raise InputError(f"{quoted} can only be an input of a later event")
    if where["slot"] != "discard":
        if any(other != key and placed == where for other, placed in sheet["results"].items()):
            raise InputError("two results can't be the same thing; give each an input of its own")
        _make_heavy(sheet, maker)
    sheet["results"][key] = where
    return quoted


def tie(sheet: Sheet, *, phrase: str, relation: Tie) -> str:
    """How the phrase stands to what is in its slot."""
    sheet.update("phrases", phrase, relation=relation)
    role = {"identity": "the thing itself", "meronymy": "a part", "metonymy": "a container"}[relation]
    return f"Made {sheet.text.quote(sheet.get('phrases', phrase))} {role}"


def classify(sheet: Sheet, *, event: str, kind: EventKind) -> str:
    sheet.update("events", event, kind=kind)
    if kind == "light":
        sheet.update("events", event, results=1, unnamed=[])
        _release(sheet)
    return f"Made {sheet.text.quote(sheet.get('events', event))} a {kind} event"


def separate(sheet: Sheet, *, event: str, results: Annotated[int, Field(ge=1, le=20)]) -> str:
    sheet.update("events", event, results=results)
    if results > 1:
        _make_heavy(sheet, event)
    _release(sheet)
    return f"Gave {sheet.text.quote(sheet.get('events', event))} {results} result{'s' * (results > 1)}"


def imply(
    sheet: Sheet, *, event: str, slot: Annotated[str, Field(pattern=r"^in[1-9][0-9]?$")], on: bool
) -> str:
    """An input that the text never names and that no event made."""
    own = sheet.get("events", event)
    sheet.update("events", event, unnamed=[other for other in own["unnamed"] if other != slot] + [slot] * on)
    if on:
        _make_heavy(sheet, event)
    return f"{'Added' if on else 'Removed'} an unnamed input of {sheet.text.quote(own)}"


def move(sheet: Sheet, *, event: str, later: bool) -> str:
    """Swap the event with its neighbour, for a text that tells them out of order."""
    quoted = sheet.text.quote(sheet.get("events", event))
    keys = in_order(sheet.marks)
    first = keys.index(event) - (not later)
    if not 0 <= first < len(keys) - 1:
        raise InputError(f"{quoted} is the {'last' if later else 'first'} event already")
    early, late = keys[first : first + 2]
    for key in _placed_at(sheet.marks, "results", late):
        if key.rpartition("/")[0] == early and sheet["results"][key]["slot"] != "discard":
            raise InputError("one of the two events takes the other's result; leave that for later first")
    orders = [sheet["events"][key]["order"] for key in keys]
    keys[first : first + 2] = late, early
    for place_, key in enumerate(keys):
        # Events that start on one word have equal orders, which a swap alone wouldn't part.
        orders[place_] = max(orders[place_], orders[place_ - 1] + 1) if place_ else orders[0]
        sheet.update("events", key, order=orders[place_])
    _release(sheet)
    return f"Moved {quoted} {'later' if later else 'earlier'}"


ACTIONS: tuple[Callable[..., str], ...]
ACTIONS = (add_event, add_phrase, remove, resize, place, tie, classify, separate, imply, move)


def take(sheet: Sheet, key: str, version: Marks, versions: Sequence[Marks]) -> None:
    """Give the event the table that it has in the version."""
    sheet["events"].pop(key, None)
    for row in _placed_at(sheet.marks, "phrases", key):
        sheet["phrases"][row] = _unplaced(sheet["phrases"][row])
    for row in _placed_at(sheet.marks, "results", key):
        del sheet["results"][row]
    if key in version["events"]:
        sheet["events"][key] = version["events"][key]
        for rows in ("phrases", "results"):
            sheet[rows].update({row: version[rows][row] for row in _placed_at(version, rows, key)})
    _release(sheet)


def _release(sheet: Sheet) -> None:
    """Leave for later whatever is in a slot that no longer exists, or comes from a result that doesn't."""
    events = sheet["events"]

    def exists(event: str, slot: str) -> bool:
        if event not in events or slot == "discard":
            return event in events
        return events[event]["kind"] != "light" and (
            slot[0] == "i" or int(slot[3:]) <= events[event]["results"]
        )

    for key, phrase in sheet["phrases"].items():
        if phrase["event"] and not exists(phrase["event"], phrase["slot"]):
            sheet["phrases"][key] = _unplaced(phrase)
    for key, placed in list(sheet["results"].items()):
        maker, _, number = key.rpartition("/")
        both = exists(maker, f"out{number}") and exists(placed["event"], placed["slot"])
        if not both or _rank(sheet, maker) >= _rank(sheet, placed["event"]):
            del sheet["results"][key]


def _make_heavy(sheet: Sheet, event: str) -> None:
    if sheet["events"][event]["kind"] == "light":
        sheet.update("events", event, kind="transformation")


def _unplaced(phrase: Record) -> Record:
    return {name: value for name, value in phrase.items() if name not in ("aside", "apart")} | _LATER


def _placed_at(marks: Marks, layer: str, event: str) -> list[str]:
    return [key for key, record in marks[layer].items() if record["event"] == event]


def _rank(sheet: Sheet, event: str) -> tuple[int, str]:
    return sheet["events"][event]["order"], event
