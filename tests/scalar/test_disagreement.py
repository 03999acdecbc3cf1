import csv
import io
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

import anaphora
from anaphora.cli.app import app
from anaphora.document import Document, mention_over, with_chains
from anaphora.scalar.sampling import labels_in, sample
from anaphora.scalar.sheet import read_sheet, write_sheet
from anaphora.scoring.disagreement import BINS, Pair, bin_of, disagreement_scores, findings

MILL = Path(__file__).parents[1] / "formats" / "samples" / "mill.xml"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *args: CliRunner().invoke(app, ["disagreement", *map(str, args)], catch_exceptions=False)


def disputed(id="a", word="w"):
    """Twenty pairs, against which are 0, 1, ... 19 of twenty judgments."""
    doc = Document.from_tokens([[f"{word}{n}" for n in range(21)]], id=id)
    ends = [[w.start, w.end] for w in doc.words]
    pairs = [
        {"antecedent": ends[0], "anaphor": ends[n + 1], "agree": 20 - n, "disagree": n} for n in range(20)
    ]
    mentions = [replace(mention_over(doc.words, [n], n, entity=0), id=n) for n in range(21)]
    return with_chains(replace(doc, meta={"pairs": pairs}), mentions)


def fill(name, grades, delimiter=","):
    rows = list(csv.reader(Path("sample.csv").read_text("utf-8-sig").splitlines()))
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        filled = [[*row[:-1], grade] for row, grade in zip(rows[1:], grades, strict=True)]
        csv.writer(file, delimiter=delimiter).writerows([rows[0], *filled])


def test_a_bin_holds_its_lower_edge():
    assert [BINS.index(bin_of(score)) for score in (0, 0.39, 2 / 5, 0.69, 14 / 20, 1)] == [0, 0, 1, 1, 2, 2]


def test_a_sample_is_seeded_even_and_gives_nothing_away():
    drawn = sample(disputed(), 3, 0)
    assert Counter(map(bin_of, disagreement_scores(drawn).values())) == dict.fromkeys(BINS, 3)
    assert drawn == sample(disputed(), 3, 0) != sample(disputed(), 3, 1)
    assert disagreement_scores(drawn).keys() < disagreement_scores(sample(disputed(), 4, 0)).keys()
    assert len(drawn.links) == 9 and len(drawn.entities) == len(drawn.mentions) == 10
    assert labels_in([drawn]) == {}
    assert len(sample(disputed(), None, 0).links) == 20


def test_no_cell_is_a_formula_and_the_pairs_still_come_back(tmp_path):
    drawn, stream = sample(disputed("=a", "="), 1, 0), io.StringIO()
    write_sheet([drawn], stream)
    assert not any(cell.startswith("=") for row in csv.reader(stream.getvalue().splitlines()) for cell in row)
    (tmp_path / "a.csv").write_text(stream.getvalue().replace(",\n", ",CuT\n"))
    assert read_sheet(tmp_path / "a.csv") == dict.fromkeys(disagreement_scores(drawn), "transformation")


def test_adjudication_overrules_the_majority_and_ties_are_left_out():
    a, b, c, d = (Pair("x", (0, 1), (n, n + 1)) for n in range(1, 5))
    one = {a: "identity", b: "identity", c: "identity"}
    labellers = {"one": one, "two": one | {b: "bridging"}, "three": {c: "bridging"}}
    found = findings({a: 0.1, b: 0.5, c: 0.9, d: 1}, labellers, {a: "description"})
    assert (found.tied, found.unlabelled) == (1, 1)
    assert [found.grades[grade].mean_disagreement for grade in ("identity", "description")] == [0.9, 0.1]
    assert [(two.pairs, round(two.f1)) for two in found.agreement] == [(3, 67), (1, 0), (1, 0)]
    assert found.labellers["one"].rho is None


def test_from_the_corpus_through_two_spreadsheets_to_the_report(run):
    run("sample", MILL, "-o", "sample.csv")
    assert "drew 4 of 4 pairs" in run("sample", MILL, "-o", "sample.json").stderr
    # The scores are 0.25, 0.7, 0.4 and 0.7.
    fill("a.csv", ["identity", "non-identity", "bridging", "bridging"])
    fill("b.csv", ["Identity ", "Non identity", "bridging", "non-identity"], ";")
    args = ["report", "sample.json", "a.csv", "b.csv", "--gold", "a.csv"]
    found = json.loads(run(*args, "--to", "json", "--plot", "plot.svg").stdout)
    assert found["labels"] == "people"
    assert found["correlation"]["rho"] == pytest.approx(3.75 / 4.5)
    assert found["grades"]["bridging"]["mean_disagreement"] == pytest.approx(0.55)
    assert found["agreement"][0]["f1"] == 75
    assert found["agreement"][0]["kappa"] == pytest.approx((12 - 5) / (16 - 5))
    bars = [
        bar
        for bar in ElementTree.parse("plot.svg").iterfind(".//{*}rect[{*}title]")
        if float(bar.get("height"))
    ]
    shares = ["identity: 100.0%", "bridging: 100.0%", "bridging: 50.0%", "non-identity: 50.0%"]
    assert [bar[0].text for bar in bars] == shares
    assert "with disagreement: 0.833 (4 pairs" in run(*args).stdout


def test_a_models_grades_are_marked_so(run):
    doc = sample(next(anaphora.read(MILL)), None, 0)
    links = tuple(replace(link, subtype=None, probabilities={"identity": 1.0}) for link in doc.links)
    anaphora.write(replace(doc, links=links), "model.json")
    said = run("report", MILL, "model.json", "--plot", "plot.svg").stdout
    assert "Model-labelled" in said and "undefined" in said
    assert "Model-labelled" in Path("plot.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("grades", "message"),
    [
        (["same", "", "", ""], "a.csv, pair mill@0-3/19-22: 'same' is no grade"),
        ([""] * 4, "no pair has a grade"),
    ],
)
def test_a_sheet_that_cant_be_used_is_named(run, grades, message):
    run("sample", MILL, "-o", "sample.csv")
    fill("a.csv", grades)
    with pytest.raises(anaphora.InputError, match=message):
        run("report", MILL, "a.csv")
