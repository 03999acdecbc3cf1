"""States as a grid: one row for each entity, and one cell for the start and for each step.

A cell is a location, `-` where the entity doesn't exist, or `?` where its location is unknown.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from anaphora.document.layers import State
from anaphora.document.model import Document

ABSENT, UNKNOWN = "-", "?"
Action = Literal["create", "move", "destroy", "none"]


def cell_of(state: State) -> str:
    return ABSENT if state.exists is False else state.location or UNKNOWN


def action_between(before: str, after: str) -> Action:
    if before == after:
        return "none"
    return "create" if before == ABSENT else "destroy" if after == ABSENT else "move"


def states_of(entity: int, cells: Sequence[str], actions: Sequence[Action] | None = None) -> list[State]:
    """A row's states. Without `actions`, one for each step, they are read off the cells."""
    actions = actions or [action_between(*pair) for pair in pairwise(cells)]
    return [
        State(
            entity=entity,
            step=step,
            action=actions[step - 1] if step else "none",
            exists=cell != ABSENT,
            location=None if cell in (ABSENT, UNKNOWN) else cell,
        )
        for step, cell in enumerate(cells)
    ]


def rows_of(doc: Document) -> dict[int, list[State]]:
    """The states of each entity that has any, in the order of the steps."""
    rows: dict[int, list[State]] = {}
    for state in sorted(doc.states, key=lambda state: (state.entity, state.step)):
        rows.setdefault(state.entity, []).append(state)
    return rows


def changes_of(doc: Document) -> dict[str, list[tuple[Action, str, str]]]:
    """For each entity, by its name, and each step: the action and the cells before and after it.

    Another system's table may start a step elsewhere than the last one ended. Its reader keeps such
    cells in `source["origins"]`, as (entity, step, cell), so that it is scored as it was written.
    """
    odd = {(entity, step): cell for entity, step, cell in doc.source.get("origins", ())}
    return {
        doc.entities[entity].name: [
            (after.action, odd.get((entity, after.step), cell_of(before)), cell_of(after))
            for before, after in pairwise(row)
        ]
        for entity, row in rows_of(doc).items()
    }


def step_ranges(doc: Document) -> list[tuple[int, int]]:
    """The range of each step: the step sections, or the sentences if there are none."""
    marked = [(section.start, section.end) for section in doc.sections if section.kind == "step"]
    return marked or [(doc.words[own.first].start, doc.words[own.last].end) for own in doc.sentences]
