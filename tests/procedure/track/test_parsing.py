import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora import Document
from anaphora.errors import ModelError
from anaphora.procedure.track.frames import EDGE_LABELS, NODE_LABELS, ROLES, semantic_graph
from anaphora.procedure.track.parsing import Parser
from anaphora.procedure.track.roles import TAGS, best_tags, spans_of
from anaphora.text import segment
from anaphora.text.tokens import tokens_of


@pytest.fixture(scope="module")
def parser():
    return Parser()


def parsed(parser, text):
    return parser.parse(segment(Document(text)))


def meanings(parse, frame):
    return {
        r.meaning: [parse.words(parse.phrases[n].first, parse.phrases[n].last) for n in r.heads]
        for r in frame.roles
        if r.meaning
    }


@pytest.mark.parametrize(
    ("text", "effect", "roles"),
    [
        (
            "A barge carries the gravel to the harbour.",
            "move",
            {"agent": ["A barge"], "affected": ["the gravel"], "destination": ["the harbour"]},
        ),
        (
            "The sap is turned into syrup and steam.",
            "change",
            {"affected": ["The sap"], "result": ["syrup", "steam"]},
        ),
        ("The kiln produces lime.", "create", {"agent": ["The kiln"], "result": ["lime"]}),
        ("Frost kills the seedlings.", "destroy", {"agent": ["Frost"], "affected": ["the seedlings"]}),
        ("The brine enters the tank.", "move", {"affected": ["The brine"], "destination": ["the tank"]}),
        ("Frost does not kill the seedlings.", None, {"agent": ["Frost"], "affected": ["the seedlings"]}),
    ],
)
def test_effects_and_meanings(parser, text, effect, roles):
    parse = parsed(parser, text)
    assert (parse.frames[-1].effect, meanings(parse, parse.frames[-1])) == (effect, roles)


def test_sentences_are_joined_by_matches_and_by_coreference(parser):
    parse = parsed(parser, "A pump lifts the oil. The oil enters a tank. It cools there.")

    def named(graph):
        def words(node):
            return parse.words(*graph.nodes[node][:2])

        return {(words(a), EDGE_LABELS[label], words(b)) for a, b, label in graph.edges}

    deep, shallow = semantic_graph(parse), semantic_graph(parse, deep=False)
    assert {("the oil", "match", "The oil"), ("enters", "destination", "a tank")} <= named(deep)
    assert any(edge[1:] == ("coreference", "It") for edge in named(deep))
    assert {("lifts", "ARG1", "the oil"), ("the oil", "ARG1 of", "lifts")} <= named(shallow)
    assert {NODE_LABELS[node.label] for node in shallow.nodes} == {"phrase", "predicate"}
    assert "move" in {NODE_LABELS[node.label] for node in deep.nodes}


def test_given_vectors_give_the_same_parse(parser):
    doc = segment(Document("Yeast turns the sugar into alcohol."))
    tokens = tokens_of(doc)
    assert parser.parse(doc, tokens, parser.encoder.encode([tokens])[0]) == parser.parse(doc)


@pytest.mark.parametrize("text", ["", "?!", "Salt.", "the sand slides down and " * 30])
def test_roles_stay_inside_any_text(parser, text):
    parse = parsed(parser, text)
    assert bool(parse.frames) == ("slides" in text)
    assert all(0 <= r.first <= r.last < len(parse.tokens) for frame in parse.frames for r in frame.roles)


def test_a_missing_model_is_an_error(tmp_path):
    with pytest.raises(ModelError, match="no such model folder"):
        Parser(tmp_path / "none")


@settings(max_examples=30)
@given(st.integers(0, 10_000), st.integers(1, 9))
def test_a_role_never_goes_on_unopened(seed, length):
    scores = np.random.default_rng(seed).normal(size=(2, length, TAGS)).astype(np.float32)
    for tags in best_tags(scores):
        for label, first, last in spans_of(tags):
            number = 1 + ROLES.index(label)
            assert tags[first : last + 1] == [number] + [number + len(ROLES)] * (last - first)
