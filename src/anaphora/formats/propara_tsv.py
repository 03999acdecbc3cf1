"""The action files of ProPara's leaderboard: a row for each paragraph, step and participant.

The columns are those three, the action, and the locations before and after. The five columns of the
sentence-level evaluation, without the action and with `null` and `unk` for `-` and `?`, are read too.
Neither has the text, so the documents hold only entities and states.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, get_args

from anaphora.document import Document, Entity, State
from anaphora.document.grid import ABSENT, UNKNOWN, Action, action_between, changes_of, states_of
from anaphora.errors import InputError
from anaphora.formats.lines import Outcome, lines_of, malformed, quoted
from anaphora.formats.propara import count_losses

_ACTIONS: dict[str, Action] = {action.upper(): action for action in get_args(Action)}
_MARKS = {"null": ABSENT, "unk": UNKNOWN}


class _Row(NamedTuple):
    line: int
    action: Action
    before: str
    after: str


def scan(text: str, name: str) -> Iterator[Outcome]:
    paragraphs: dict[str, dict[str, dict[int, _Row]]] = {}
    spoilt: dict[str, InputError] = {}
    lines = [(number, line) for number, line in enumerate(lines_of(text), 1) if line.strip()]
    for number, line in lines:
        cells = cells_of(line.rstrip())
        if number == lines[0][0] and cells[3:4] in (["Action"], ["action"]):
            continue
        id = cells[0] if len(cells) > 1 else ""
        participants = paragraphs.setdefault(id, {})
        try:
            step, participant, row = _parsed(cells, number)
            # ProPara's training set lists a few participants twice; the later rows stand, as for its scorer.
            participants.setdefault(participant, {})[step] = row
        except ValueError as error:
            spoilt.setdefault(id, malformed(name, number, str(error)))
    for id, participants in paragraphs.items():
        yield spoilt.get(id) or _document(id, participants, name)


def cells_of(line: str) -> list[str]:
    return [_unquoted(cell) for cell in line.split("\t")]


def _unquoted(cell: str) -> str:
    cell = " ".join(unicodedata.normalize("NFC", cell).split())
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', cell) else cell


def _parsed(cells: list[str], line: int) -> tuple[int, str, _Row]:
    if len(cells) not in (5, 6) or (len(cells) == 5 and cells[3] in _ACTIONS):
        raise ValueError(
            f"{len(cells)} columns; give paragraph, step, participant, action, location before and "
            "location after, separated by tabs"
        )
    if not (cells[1].isdecimal() and len(cells[1]) < 9 and int(cells[1])):
        raise ValueError(f"the step is {quoted(cells[1])}; number the steps from 1")
    before, after = (cell or UNKNOWN for cell in cells[-2:])
    if len(cells) == 5:
        before, after = _MARKS.get(before, before), _MARKS.get(after, after)
        return int(cells[1]), cells[2], _Row(line, action_between(before, after), before, after)
    if (action := _ACTIONS.get(cells[3].upper())) is None:
        raise ValueError(f"the action is {quoted(cells[3])}; use one of {', '.join(_ACTIONS)}")
    rule, kept = {
        "none": ("the same location before and after", before == after),
        "create": ("- before and a location or ? after", before == ABSENT != after),
        "destroy": ("a location or ? before and - after", before != ABSENT == after),
        "move": ("a location or ? both before and after", ABSENT not in (before, after)),
    }[action]
    if not kept:
        raise ValueError(f"{cells[3]} from {quoted(before)} to {quoted(after)}; that action needs {rule}")
    return int(cells[1]), cells[2], _Row(line, action, before, after)


def _document(id: str, participants: dict[str, dict[int, _Row]], name: str) -> Outcome:
    count = max(max(steps) for steps in participants.values())
    states: list[State] = []
    odd = []
    for entity, (participant, steps) in enumerate(participants.items()):
        if len(steps) < count:
            missing = next(step for step in range(1, count + 1) if step not in steps)
            problem = f"{quoted(participant)} has no row for step {missing}; give one for each step"
            return malformed(name, min(row.line for row in steps.values()), problem)
        rows = [steps[step] for step in range(1, count + 1)]
        cells = [rows[0].before, *(row.after for row in rows)]
        states += states_of(entity, cells, [row.action for row in rows])
        odd += [[entity, n + 1, row.before] for n, row in enumerate(rows) if row.before != cells[n]]
    return Document(
        "",
        id=id,
        lang="en",
        entities=tuple(Entity(id=number, name=own) for number, own in enumerate(participants)),
        states=tuple(states),
        source={"format": "propara-tsv", **({"origins": odd} if odd else {})},
    )


def dump(docs: Iterable[Document], lost: Counter[str]) -> Iterator[str]:
    for doc in docs:
        count_losses(doc, lost)
        lost["documents without states"] += not doc.states
        for name, changes in changes_of(doc).items():
            for step, (action, before, after) in enumerate(changes, 1):
                cells = (doc.id, str(step), name, action.upper(), before, after)
                yield "\t".join(re.sub(r"[\t\r\n]+", " ", cell) for cell in cells) + "\n"
