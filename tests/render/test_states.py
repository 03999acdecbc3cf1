import csv
import io
import json
from dataclasses import replace

import anaphora
from anaphora.document import Event
from anaphora.render import states
from anaphora.render.process.graph import graph_of


def grid(names, rows, steps=("Snow lands.", "It melts.")):
    row = {"para_id": "thaw", "sentence_texts": steps, "participants": names, "states": rows}
    return next(anaphora.read(io.BytesIO(json.dumps(row).encode()), "propara"))


THAW = grid(["snow", "water"], [["sky", "roof", "-"], ["-", "-", "?"]])
HOSTILE = grid(
    ["=SUM(A1)", "<b>[red]\x1b[2J"], [["@sky", "+roof", "-"], ["-", "-", "<i>"]], ("-2 falls.", "<script>")
)


def test_the_table_is_followed_by_the_changes():
    shown = states.terminal_text(THAW)
    assert "1 Snow lands. → roof -" in " ".join(shown.split())
    assert "Created\n  step 2: water\n" in shown
    assert "Moved\n  step 1: snow from sky to roof\n" in shown
    assert "Destroyed\n  step 2: snow in roof\n" in shown


def test_many_entities_fill_several_tables_within_the_width():
    names = [f"thing{number}" for number in range(12)]
    shown = states.terminal_text(grid(names, [["?"] * 3] * 12), width=60)
    assert max(map(len, shown.splitlines())) <= 60
    assert all(name in shown for name in names)
    assert shown.count("It melts.") > 1


def test_text_stays_text_in_each_view():
    assert "\x1b" not in (shown := states.terminal_text(HOSTILE))
    assert "[red]" in shown
    page = states.page([HOSTILE])
    assert "&lt;script&gt;" in page
    assert "<i>" not in page
    header, *rows = csv.reader(states.csv_lines([HOSTILE]))
    assert (tuple(header), len(rows)) == (states.CSV_COLUMNS, 6)
    assert rows[2] == ["thaw", "1", "'-2 falls.", "'=SUM(A1)", "move", "yes", "'+roof", ""]


def test_the_picture_agrees_with_the_states_on_what_was_there_from_the_start():
    doc = grid(
        ["ice", "salt", "brine"],
        [["?", "?", "-", "?"], ["-", "?", "-", "-"], ["-", "-", "?", "-"]],
        ["A."] * 3,
    )
    events = (
        Event(id=0, start=3, end=4, step=2, inputs=(0, 1), outputs=(2,)),
        Event(id=1, start=6, end=7, step=3, inputs=(2,), outputs=(0,)),
    )
    nodes = graph_of(replace(doc, events=events)).nodes
    assert (nodes["t1"].shape, nodes["t1"].notes) == ("made", ("created in step 1",))
    assert nodes["t0"].about == "There from the start, and made again in step 3"
