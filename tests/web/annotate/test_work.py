import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path

import pytest

import anaphora
from anaphora import InputError
from anaphora.formats.project import FILE, VERSION
from anaphora.web.annotate import store

STORY = "Ada met Bo. She waved."
SAMPLES = Path(__file__).with_name("samples")


def test_undo_and_redo_outlast_the_tab_and_a_new_action_ends_redo(project):
    client = project("chains", STORY)
    tab = client.open()
    for words in ("Ada", "Bo"):
        tab("add", **tab.span(words))
    tab = client.open()
    assert tab("undo")["what"] == "Undone: Marked “Bo”"
    tab("undo")
    assert tab("undo", 422) == "there is nothing to undo"
    tab("redo")
    tab("add", **tab.span("She"))
    assert tab("redo", 422) == "there is nothing to redo"
    assert tab.marks == client.open().marks
    assert list(tab.marks["mentions"]) == [tab.key("Ada"), tab.key("She")]


def test_of_actions_on_one_revision_exactly_one_is_stored(project):
    client = project("chains", STORY)
    tab = client.open()

    def send(words):
        body = {"revision": tab.state["revision"], "action": "add"} | tab.span(words)
        return client.send("/api/documents/1/mine/actions", body).status

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(send, ("Ada", "Bo", "She", "waved"))) == [200, 409, 409, 409]
    assert len(client.open().marks["mentions"]) == 1


def test_a_tab_from_before_a_change_of_settings_conflicts(project):
    client = project("chains", STORY)
    tab = client.open()
    client("settings", {"lang": "es"})
    client.open()
    assert "another tab" in tab("add", 409, **tab.span("Ada"))


@pytest.mark.parametrize(
    ("action", "fields", "message"),
    [
        ("add", {"start": 3, "end": 4}, "no word from 3 to 4"),
        ("add", {"start": -1, "end": 999}, "no word"),
        ("add", {"start": "0", "end": 3}, "start: Input should be a valid integer"),
        ("add", {"start": 0}, "end: Missing"),
        ("add", {"start": 0, "end": 3, "sheet": 1}, "sheet"),
        ("link", {"mention": "0-3", "chain": 1}, "not among the mentions"),
        ("place", {}, "no action 'place'; use one of add, remove"),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(project, action, fields, message):
    client = project("chains", STORY)
    tab = client.open()
    assert message in tab(action, 422, **fields)
    assert client.open().state == tab.state


def test_nothing_acknowledged_is_lost_to_kill_9(annotating, tmp_path):
    (tmp_path / "long.txt").write_text("word " * 2000)
    acknowledged = []
    for _ in range(2):
        with annotating(tmp_path, "--task", "process", "--blind") as (client, process):
            tab = client.open()
            stored = set(tab.marks["phrases"])
            # The one action that was in flight may be there too.
            assert stored >= set(acknowledged)
            assert len(stored) <= len(acknowledged) + 1
            with suppress(OSError, HTTPException):
                for start in range(5 * len(stored), 10_000, 5):
                    tab("add_phrase", start=start, end=start + 4)
                    acknowledged.append(f"{start}-{start + 4}")
                    if len(acknowledged) % 20 == 0:
                        threading.Timer(0.003, process.kill).start()
            assert process.wait() == -9
    with store.transaction(tmp_path) as db:
        assert db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
        marks, steps = db.execute("SELECT marks, (SELECT count(*) FROM history) FROM annotations").fetchone()
    assert all(f'"{key}"' in marks for key in acknowledged)
    assert steps == marks.count('"start"') >= 40


def test_imports_report_each_bad_file_and_take_nothing_twice(project):
    client = project("chains")
    files = {
        "a.txt": "Él llegó.".encode("cp1252"),
        "b.csv": b"id,text\r\nx,One.\r\ny,Two.\r\n",
        "c.txt": b"\0\1\2",
    }
    outcome = client.upload(files | {"../d.txt": b"word " * 50_000})
    assert (outcome["added"], len(outcome["errors"])) == (3, 2)
    assert outcome["errors"][0].startswith("c.txt: this is a binary file")
    assert "over the annotator's limit of 200,000" in outcome["errors"][1]
    assert client.upload(files | {"a.md": b"Another."})["known"] == 3
    assert [doc["name"] for doc in client("documents")["documents"]] == ["a", "x", "y", "a-2"]
    assert client.open().text == "Él llegó."


def test_odd_characters_are_kept(project):
    text = "A\ud800da\0 saw 🛶.\r\n\r\nShe left."
    client = project("chains", text)
    tab = client.open()
    tab("add", start=0, end=4)
    client("documents/1/mine/comments", {"text": "ok", "span": [0, 4]})
    tab("finish")
    assert tab.text == next(anaphora.read(client.folder)).text == text


def test_settings_are_checked(project, tmp_path):
    client = project("chains", STORY)
    assert "people_per_document" in client("settings", {"people_per_document": 0}, 422)
    assert "nowhere" in client("settings", {"model": str(tmp_path / "nowhere")}, 503)
    tab = client.open()
    tab("add", **tab.span("Ada"))
    assert "has work on chains" in client("settings", {"task": "pairs"}, 422)
    client("settings", {"blind": False})
    assert client.open().marks == tab.marks


def test_reading_a_project_gives_only_finished_documents(project):
    client = project("chains", STORY, "Bo left.")
    with pytest.raises(InputError, match="no finished document"):
        list(anaphora.read(client.folder))
    client.open(2)("finish")
    (client.folder / "beside.txt").write_text("Not annotated.")
    assert [doc.id for doc in anaphora.read(client.folder)] == ["text-2"]
    assert [doc.id for doc in anaphora.read(client.folder, "text")] == ["beside"]


def test_a_newer_a_foreign_and_a_damaged_file_are_refused_untouched(tmp_path):
    store.create(tmp_path)
    for pragma, message in (
        (f"user_version = {VERSION + 1}", "upgrade anaphora"),
        ("application_id = 7", "didn't make"),
    ):
        with closing(sqlite3.connect(tmp_path / FILE)) as db:
            db.execute(f"PRAGMA {pragma}")
        before = (tmp_path / FILE).read_bytes()
        with pytest.raises(InputError, match=message), store.transaction(tmp_path):
            pass
        assert (tmp_path / FILE).read_bytes() == before
    (tmp_path / FILE).write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match="is damaged"):
        list(anaphora.read(tmp_path))


@pytest.mark.parametrize(
    ("task", "layer", "last"),
    [
        ("chains", "mentions", "Marked the dropped subject of “Vende”"),
        ("process", "phrases", "Made “the bowl” a container"),
        ("pairs", "pairs", "Answered no to question 1"),
    ],
)
def test_a_project_of_version_1_opens_whole(project, task, layer, last):
    """The samples are frozen: a change that needs them changed breaks people's projects."""
    client = project(None)
    (client.folder / FILE).unlink()
    with closing(sqlite3.connect(client.folder / FILE)) as db:
        db.executescript((SAMPLES / f"version-1-{task}.sql").read_text("utf-8"))
    client("login", {"name": "Mei", "password": client.password})
    assert client("project")["settings"]["people_per_document"] == 2
    assert [(doc["people"], doc["gold"]) for doc in client("documents")["documents"]] == [
        ({"Mei": "finished", "Ivo": "finished"}, "finished"),
        ({"Mei": "begun", "Ivo": "new"}, None),
    ]
    progress = client("progress")
    assert [comment["text"] for comment in progress["comments"]] == ["Not sure."]
    assert progress["agreement"][0]["documents"] == 1
    assert [own["settled"] for own in client("documents/1/comparison")["differences"]] == [True]
    (stored,) = anaphora.read(client.folder)
    gold = client.open(1, "gold")
    gold("reopen")
    gold("finish")
    assert list(anaphora.read(client.folder)) == [stored]
    assert stored.mentions
    begun = client.open(2)
    assert begun.marks[layer]
    assert begun("undo")["what"] == f"Undone: {last}"
    assert layer in begun("redo")["patch"]
