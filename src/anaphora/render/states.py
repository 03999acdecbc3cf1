"""A tracked process as a table: a row for each step, and a column for each entity."""

import csv
import io
import itertools
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from anaphora.document import Document, State
from anaphora.document.grid import ABSENT, UNKNOWN, cell_of, rows_of, step_ranges
from anaphora.render.layout import printable
from anaphora.render.wording import counted, name_of, one_line

NO_STATES = "No participant was found, so there are no states to show."
CSV_COLUMNS = ("id", "step", "sentence", "entity", "action", "exists", "location", "reason")
_START = "at the start"
_NEVER_NAMED = "n/a"
_DONE = {"create": "created", "move": "moved", "destroy": "destroyed"}
_SIGNS = {"create": "+", "move": "→", "destroy": "×"}
_COLOURS = {"create": "green", "move": "blue", "destroy": "red"}
_CELL, _LEAST_TEXT, _PIPED = 18, 24, 110


class Change(NamedTuple):
    step: int
    action: str
    name: str
    where: str
    reason: str


def changes_in(doc: Document) -> list[Change]:
    """In the order of the steps; in a step, what is used up comes before what is made."""
    found = []
    for entity, row in rows_of(doc).items():
        for before, after in itertools.pairwise(row):
            sides = {
                "create": [("in", after)],
                "destroy": [("in", before)],
                "move": [("from", before), ("to", after)],
            }
            if after.action != "none":
                where = " ".join(
                    f"{word} {one_line(s.location)}" for word, s in sides[after.action] if s.location
                )
                reason = one_line(after.reason or "", 400)
                found.append(Change(after.step, after.action, name_of(doc.entities[entity]), where, reason))
    return sorted(found, key=lambda change: (change.step, ("move", "destroy", "create").index(change.action)))


def _shown(state: State) -> str:
    return _NEVER_NAMED if state.exists is None else one_line(cell_of(state))


def _sentences(doc: Document, count: int) -> list[str]:
    steps = [" ".join(doc.text[start:end].split()) for start, end in step_ranges(doc)]
    return [*steps, *[""] * count][:count]


def _summary(doc: Document, rows: Sequence[Sequence[State]]) -> str:
    steps = max(map(len, rows), default=1) - 1
    return f"{counted(steps, 'step', 'steps')} · {counted(len(rows), 'entity', 'entities')}" if rows else ""


def terminal_text(doc: Document, *, colour: bool = False, width: int | None = None) -> str:
    """The table, in as many parts as the width needs, and then what was created, moved and destroyed."""
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    width, rows = max(width or _PIPED, 40), list(rows_of(doc).values())
    output = io.StringIO()
    console = Console(
        file=output, width=width, color_system="standard" if colour else None, force_terminal=colour
    )
    console.print(
        Text.assemble((one_line(doc.id), "bold"), "  " * bool(doc.id), (_summary(doc, rows), "dim"))
    )
    steps = [_START, *_sentences(doc, max(map(len, rows), default=1) - 1)]
    names = [name_of(doc.entities[row[0].entity]) for row in rows]
    cells = [[f"{_SIGNS.get(state.action, ' ')} {_shown(state)}" for state in row] for row in rows]
    cells = [[cell.removesuffix(f" {ABSENT}") if cell[0] != " " else cell for cell in own] for own in cells]
    sizes = [
        min(_CELL, max(map(cell_len, (f"  {name}", *own)))) for name, own in zip(names, cells, strict=True)
    ]
    for part in _parts(sizes, width - _LEAST_TEXT - len(str(len(steps))) - 2):
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
        table.add_column(justify="right", style="dim", no_wrap=True)
        table.add_column("Step", overflow="fold")
        for number in part:
            table.add_column(Text(_wrapped(f"  {names[number]}")), width=sizes[number], overflow="fold")
        for step, sentence in enumerate(steps):
            own = (
                Text(
                    _wrapped(cells[n][step]),
                    _COLOURS.get(rows[n][step].action, "" if rows[n][step].exists else "dim"),
                )
                if step < len(rows[n])
                else ""
                for n in part
            )
            table.add_row(str(step), Text(one_line(sentence, 200), "" if step else "dim"), *own)
        console.print()
        console.print(table)
    legend = f"+ created   → moved   × destroyed   {ABSENT} absent   {UNKNOWN} somewhere"
    legend += f"   {_NEVER_NAMED} never named" * any(row[0].exists is None for row in rows)
    console.print(Text(f"\n{legend}", "dim") if rows else NO_STATES)
    changes = changes_in(doc)
    for action, done in _DONE.items() if rows else ():
        console.print(Text(f"\n{done.capitalize()}", f"bold {_COLOURS[action]}"))
        for change in (listed := [change for change in changes if change.action == action]):
            console.print(Text(f"  step {change.step}: {change.name} {change.where}"), soft_wrap=True)
            if change.reason:
                console.print(Text(f"    {change.reason}", "dim"), soft_wrap=True)
        if not listed:
            console.print(Text("  nothing", "dim"))
    if conversions := list(_conversions(doc)):
        console.print(Text("\nConverted", "bold"), Text("\n".join(conversions)), sep="\n", soft_wrap=True)
    return "".join(line.rstrip() + "\n" for line in output.getvalue().split("\n")[:-1])


def _wrapped(cell: str) -> str:
    """Clear of the column of signs."""
    return textwrap.fill(cell, _CELL, subsequent_indent="  ")


def _parts(sizes: Sequence[int], room: int) -> Iterator[range]:
    first = used = 0
    for number, size in enumerate(sizes):
        if number > first and used + size + 2 > room:
            yield range(first, number)
            first, used = number, 0
        used += size + 2
    if sizes:
        yield range(first, len(sizes))


def _conversions(doc: Document) -> Iterator[str]:
    if any(mention.kind == "result" for mention in doc.mentions):
        return
    for event in doc.events:
        sides = (" + ".join(name_of(doc.entities[n]) for n in own) for own in (event.inputs, event.outputs))
        yield f"  step {event.step}: {' → '.join(sides)}"


def csv_lines(docs: Iterable[Document]) -> Iterator[str]:
    """A row for each entity and step, so that documents with other entities fit under one header."""
    yield _csv_line(CSV_COLUMNS)
    for doc in docs:
        steps = ["", *_sentences(doc, max((state.step for state in doc.states), default=0))]
        for state in sorted(doc.states, key=lambda state: state.step):
            exists = {True: "yes", False: "no", None: "unknown"}[state.exists]
            name, facts = (
                doc.entities[state.entity].name,
                (state.action, exists, state.location, state.reason),
            )
            yield _csv_line((doc.id, str(state.step), steps[state.step], name, *facts))


def _csv_line(cells: Iterable[str | None]) -> str:
    line = io.StringIO()
    # A spreadsheet would run a cell that opens like a formula; the apostrophe keeps it text.
    texts = (printable(cell or "") for cell in cells)
    csv.writer(line, lineterminator="\n").writerow(
        "'" * text.lstrip().startswith((*"=+-@",)) + text for text in texts
    )
    return line.getvalue()


def page(docs: Iterable[Document]) -> str:
    """One self-contained page that shows all the documents."""
    from anaphora.render.page import _templates

    views = [_view(doc) for doc in docs]
    title = views[0]["title"] if len(views) == 1 else counted(len(views), "process", "processes")
    return _templates().get_template("states_page.html").render(title=title or "States", views=views)


def notebook_html(doc: Document) -> str:
    from anaphora.render.page import _templates

    return _templates().get_template("states_fragment.html").render(view=_view(doc))


def _view(doc: Document) -> dict[str, Any]:
    from anaphora.render.process import view_html

    rows = list(rows_of(doc).values())
    changes = changes_in(doc)
    steps = [_START, *_sentences(doc, max(map(len, rows), default=1) - 1)]
    return {
        "title": one_line(doc.id),
        "summary": _summary(doc, rows),
        "remark": "" if rows else NO_STATES,
        "names": [name_of(doc.entities[row[0].entity]) for row in rows],
        "steps": [
            (printable(sentence), [_cell(row[step]) for row in rows if step < len(row)])
            for step, sentence in enumerate(steps)
        ],
        "changes": [
            (action, done, [c for c in changes if c.action == action]) for action, done in _DONE.items()
        ],
        "graph": view_html(doc) if doc.events else "",
    }


def _cell(state: State) -> dict[str, str]:
    kind = "unnamed" if state.exists is None else "present" if state.exists else "absent"
    words = {"unnamed": "never named", "absent": "", "present": one_line(state.location or "somewhere")}[kind]
    return {
        "kind": kind + " an-vague" * (not state.location),
        "action": state.action,
        "done": _DONE.get(state.action, ""),
        "words": words,
    }
