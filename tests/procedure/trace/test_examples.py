"""The docs' examples are true of the shipped model."""

import re
from pathlib import Path

import pytest

from anaphora import ProcessGraph, trace
from anaphora.procedure.paraphrase import written_out

DOCS = Path(__file__).parents[3] / "docs"


def table(page, heading):
    """The rows of the table whose header has this cell."""
    body = re.search(rf"\| {heading} \|.*\n.*\n((?:\|.*\n)+)", (DOCS / page).read_text("utf-8"))[1]
    return [line.strip("| ").split(" | ") for line in body.splitlines()]


@pytest.mark.parametrize(("text", "name"), [row[1:] for row in table("paraphrase.md", "The last result")])
def test_names(text, name):
    doc = trace(text)
    assert doc.entities[doc.events[-1].outputs[-1]].name == name


def test_the_text_written_out():
    texts, written = zip(*table("paraphrase.md", "Written out"), strict=True)
    assert written_out(trace(" ".join(texts))) == " ".join(written)


@pytest.mark.parametrize(("relation", "example"), [row[:2] for row in table("tracing.md", "Example")][1:])
def test_relations(relation, example):
    doc = trace(example.partition(":")[0].replace("**", "") + ".")
    assert relation in {link.subtype for link in doc.links}


def test_questions():
    graph = ProcessGraph(trace("Chop the leek. Boil it in water. Serve the soup."))
    assert [entity.name for entity in graph.contents("the soup").ingredients] == ["the leek", "water"]
    assert graph.relation("leek", "it").name == "transformation"
