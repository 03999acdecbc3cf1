import json
from pathlib import Path

from typer.testing import CliRunner

from anaphora.cli.app import app

MILL = str(Path(__file__).parents[2] / "formats" / "samples" / "mill.xml")


def run(*args):
    return CliRunner().invoke(app, ["disagreement", *args], catch_exceptions=False).stdout


def test_a_sample_is_graded_by_a_team_and_reported_from_the_project(project):
    mei = project("pairs", blind=False)
    mei.upload({"sample.json": run("sample", MILL).encode()})
    for person, last in zip(mei.team("Ana", "Bo"), ("bridging", "non-identity"), strict=True):
        tab = person.open()
        assert not any(pair["suggested"] for pair in tab.marks["pairs"].values())
        keys = list(tab.marks["pairs"])
        for key, grade in zip(keys, ("identity", "non-identity", "bridging", last), strict=True):
            tab("grade", pair=key, grade=grade)
        tab("finish")

    found = json.loads(run("report", MILL, str(mei.folder), "--to", "json"))
    assert (found["tied"], found["agreement"][0]["f1"], found["grades"]["identity"]["pairs"]) == (1, 75, 1)

    mei("documents/1/adjudicate", {})
    gold = mei.open(1, "gold")
    gold("settle", key=keys[-1], choice=1)
    gold("finish")
    found = json.loads(run("report", MILL, str(mei.folder), "--to", "json"))
    assert (found["tied"], found["correlation"]["pairs"], len(found["labellers"])) == (0, 4, 2)
