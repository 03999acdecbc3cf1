import io
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

import anaphora
from anaphora import Document
from anaphora.document import Link, mention_over, with_chains
from anaphora.text import segment

STORY = "Ada met Bo. She waved. He nodded. She left."
SAMPLES = Path(__file__).parents[2] / "formats" / "samples"


def chains_of(doc):
    return [[doc.text_of(mention) for mention in chain] for chain in doc.chains()]


def test_link_merge_and_split(project):
    tab = project("chains", STORY).open()

    def finished():
        tab("finish")
        chains = chains_of(next(anaphora.read(tab.client.folder)))
        tab("reopen")
        return chains

    for words, nth in (("Ada", 0), ("Bo", 0), ("She", 0), ("He", 0), ("She", 1)):
        tab("add", **tab.span(words, nth))
    tab("link", mention=tab.key("She"), chain=1)
    tab("link", mention=tab.key("He"), chain=5)
    tab("merge", chain=5, into=1)
    assert finished() == [["Ada", "She", "He", "She"], ["Bo"]]
    tab("split", mention=tab.key("He"), onward=True)
    assert finished() == [["Ada", "She"], ["Bo"], ["He", "She"]]
    tab("undo")
    tab("split", mention=tab.key("He"))
    tab("resize", mention=tab.key("Bo"), **tab.span("met Bo"))
    assert finished() == [["Ada", "She", "She"], ["met Bo"], ["He"]]


def test_an_imported_corpus_keeps_its_heads_zeros_and_attributes(project):
    client = project("chains", blind=False, lang=None)
    client.upload({"ferry.conllu": (SAMPLES / "ferry.conllu").read_bytes()})
    for number in range(len(client("documents")["documents"])):
        client.open(number + 1)("finish")
    for ours, theirs in zip(
        anaphora.read(client.folder), anaphora.read(SAMPLES / "ferry.conllu"), strict=True
    ):
        assert (ours.mentions, ours.entities, ours.words) == (theirs.mentions, theirs.entities, theirs.words)
        assert ours.mentions


def test_a_blind_project_drops_imported_annotations(project):
    client = project("chains")
    assert (
        client.upload({name: (SAMPLES / name).read_bytes() for name in ("cafe.ann", "cafe.txt")})["added"]
        == 1
    )
    assert client.open().marks == {"mentions": {}}
    client("settings", {"blind": False})
    assert client.open().marks["mentions"]


def test_chains_export_to_every_format_that_is_offered(project, tmp_path):
    client = project("chains", STORY)
    tab = client.open()
    tab("add", **tab.span("Ada"))
    tab("add", **tab.span("She"), chain=1)
    tab("finish")
    formats = client("project")["writable"]
    assert {"json", "conllu", "conll2012", "brat"} < set(formats)
    for format in formats:
        source = io.BytesIO(client.exported(format))
        if format == "brat":
            zipfile.ZipFile(source).extractall(source := tmp_path / "brat")
        assert chains_of(next(anaphora.read(source, format))) == [["Ada", "She"]], format


def paired(**link):
    doc = segment(Document(STORY, id="pair"))
    mentions = [replace(mention_over(doc.words, [n], n, entity=n), id=n) for n in (0, 4)]
    return with_chains(doc, mentions, links=[Link(antecedent=0, anaphor=4, **link)])


@pytest.mark.parametrize(
    ("answers", "grade"),
    [
        ("y", "identity"),
        ("ny", "description"),
        ("nny", "transformation"),
        ("nnny", "bridging"),
        ("nnnn", "non-identity"),
    ],
)
def test_the_decision_tree(project, answers, grade):
    client = project("pairs")
    client.add(paired(relation="bridging"))
    tab = client.open()
    (key,) = tab.marks["pairs"]
    for answer in answers:
        assert tab.marks["pairs"][key]["grade"] is None
        tab("answer", pair=key, yes=answer == "y")
    tab("finish")
    doc = next(anaphora.read(client.folder))
    assert [link.relation for link in doc.links] == [grade]
    assert len(doc.entities) == (1 if grade == "identity" else 2)


@pytest.mark.parametrize(
    ("blind", "subtype", "suggested"),
    [(False, None, "bridging"), (True, None, None), (False, "ungraded", None)],
)
def test_a_grade_is_suggested_only_if_there_is_one_and_the_project_is_not_blind(
    project, blind, subtype, suggested
):
    client = project("pairs", blind=blind)
    client.add(paired(relation="bridging", subtype=subtype))
    assert [pair["suggested"] for pair in client.open().marks["pairs"].values()] == [suggested]
    assert (b"bridging" in client.send("/api/documents/1/mine").content) == bool(suggested)


def test_a_suggestion_counts_until_it_is_refuted(project):
    client = project("pairs", blind=False)
    client.add(paired(relation="identity"))
    tab = client.open()
    tab("finish")
    assert len(next(anaphora.read(client.folder)).links) == 1
    tab("reopen")
    tab("answer", pair=next(iter(tab.marks["pairs"])), yes=False)
    tab("finish")
    assert next(anaphora.read(client.folder)).links == ()
