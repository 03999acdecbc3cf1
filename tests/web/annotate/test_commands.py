import json
import subprocess

import pytest

import anaphora
from anaphora.cli import main
from anaphora.training import plan


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """The command in this process, which saves starting Python for each."""
    monkeypatch.chdir(tmp_path)
    # main sets these for its own process.
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)
    monkeypatch.setattr("sys.setswitchinterval", lambda _: None)

    def ran(*args, status=0):
        with pytest.raises(SystemExit) as end:
            main(list(map(str, args)))
        said = capsys.readouterr()
        assert (end.value.code or 0) == status, said.err
        return said

    return ran


def test_a_project_is_set_up_followed_and_exported_by_command(run, project, tmp_path):
    client = project("chains")
    (tmp_path / "story.txt").write_text("Ada left. She was late.")
    said = run("project", "import", client.folder, "story.txt", "missing.txt", status=1)
    assert said.err.splitlines() == [
        "anaphora: missing.txt: no such file or folder; check the path",
        "anaphora: imported 1 document",
    ]
    assert json.loads(run("project", "set", client.folder, "--people-per-document", "2").out)["blind"] is True
    for annotator in client.team("Ana", "Bo"):
        tab = annotator.open()
        tab("add", **tab.span("Ada"))
        tab("add", **tab.span("She"), chain=1)
        tab("finish")
    status = run("project", "status", client.folder).out
    assert "Ana: 1 of 1 finished" in status
    assert status.split()[-3:] == ["identity", "F1", "100.0"]
    assert "whoever finished first" in run("project", "export", client.folder, "-o", "out.conllu").err
    assert "100.0" in run("score", client.folder, "out.conllu").out
    assert (
        "would replace an input"
        in run(
            "project",
            "export",
            client.folder,
            "--to",
            "json",
            "-o",
            client.folder / "annotations.sqlite",
            status=1,
        ).err
    )
    assert "can no longer log in" in run("project", "person", client.folder, "bo", "--role", "none").err


def test_cutl_is_exported_into_a_folder_that_exists(run, project, tmp_path):
    client = project("process", "Chop the leek.")
    tab = client.open()
    tab("add_event", **tab.span("Chop"))
    tab("add_phrase", **tab.span("the leek"), event=tab.key("Chop"), slot="in1")
    tab("finish")
    (tmp_path / "out").mkdir()
    run("project", "export", client.folder, "--to", "cutl", "-o", "out")
    (doc,) = anaphora.read(tmp_path / "out", "cutl")
    assert [doc.entities[entity].name for entity in doc.events[0].inputs] == ["the leek"]


@pytest.mark.parametrize("option", [("--host", "0.0.0.0"), ("--allow-host", "notes.example")])
def test_other_machines_are_refused_without_logins(run, tmp_path, option):
    assert "only with logins on" in run("annotate", "new", "--no-browser", *option, status=1).err
    assert not (tmp_path / "new").exists()


def test_with_logins_it_answers_to_a_name(annotating, command, tmp_path):
    subprocess.run([command, "project", "person", tmp_path, "Mei"], input=b"correct horse\r\n", check=True)
    with annotating(tmp_path, "--allow-host", "notes.example") as (client, _):
        assert client.url.startswith("http://127.0.0.1:")
        assert client.send("/api/documents", Host="notes.example").status == 401
        client("login", {"name": "Mei", "password": "correct horse"})
        assert client("project")["me"]["manages"]


def test_a_file_or_a_folder_without_a_project_is_named(run, tmp_path):
    (tmp_path / "story.txt").write_text("Ada left.")
    assert "this is a file" in run("annotate", "story.txt", "--port", "0", "--no-browser", status=1).err
    assert "there is no project here" in run("project", "status", ".", status=1).err


def test_training_on_a_project_starts_from_the_shipped_model(run, project, monkeypatch):
    def stop(path, options, *_):
        raise anaphora.InputError(f"init is {options['init']}")

    monkeypatch.setattr(plan, "make_plan", stop)
    assert "init is default" in run("train", "coref", project().folder, "-o", "model", status=1).err
    assert "init is None" in run("train", "coref", ".", "-o", "model", status=1).err
