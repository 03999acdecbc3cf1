"""ProPara's sentence-level answers: the creations, moves and destructions that each labeller saw.

A block of rows, closed by an empty line, is one labeller's view of one paragraph. Labellers disagree, so a
document gets no states; `source["labellers"]` has each one's events as [step, participant, action, from, to].
"""

from collections.abc import Iterator
from itertools import groupby

from anaphora.document import Document, Entity
from anaphora.errors import InputError
from anaphora.formats.lines import Outcome, lines_of, malformed, quoted
from anaphora.formats.propara_tsv import cells_of

_COLUMNS = ("PID", "SID", "Step", "Participant", "Type", "From", "To")
_ACTIONS = ("create", "move", "destroy")

_Event = tuple[int, str, str, str, str]


def scan(text: str, name: str) -> Iterator[Outcome]:
    paragraphs: dict[str, list[list[_Event]]] = {}
    spoilt: dict[str, InputError] = {}
    rows = enumerate(map(cells_of, lines_of(text)), 1)
    for id, block in groupby(rows, key=lambda row: row[1][0] if any(row[1]) else None):
        if id is None or id.upper() == _COLUMNS[0]:
            continue
        events: list[_Event] = []
        paragraphs.setdefault(id, []).append(events)
        for number, cells in block:
            try:
                events += _events(cells)
            except ValueError as error:
                spoilt.setdefault(id, malformed(name, number, str(error)))
    for id, labellers in paragraphs.items():
        names = dict.fromkeys(event[1] for events in labellers for event in events)
        yield spoilt.get(id) or Document(
            "",
            id=id,
            lang="en",
            entities=tuple(Entity(id=number, name=own) for number, own in enumerate(names)),
            source={"format": "propara-events", "labellers": [list(map(list, own)) for own in labellers]},
        )


def _events(cells: list[str]) -> list[_Event]:
    if len(cells) < len(_COLUMNS):
        raise ValueError(f"{len(cells)} columns; give {', '.join(_COLUMNS)}, separated by tabs")
    id, step, _, participant, action, before, after = cells[: len(_COLUMNS)]
    if not id:
        raise ValueError("the PID is empty; give the paragraph's on each row")
    if step == "?":
        return []
    if not (step.isdecimal() and len(step) < 9):
        raise ValueError(f"the step is {quoted(step)}; give its number, or ?")
    if action.lower() not in _ACTIONS:
        raise ValueError(f"the type is {quoted(action)}; use one of {', '.join(_ACTIONS)}")
    return [(int(step), participant, action.lower(), before, after)]
