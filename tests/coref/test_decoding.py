"""The stages after the graphs, on scores written by hand."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from anaphora.coref.agreement import Agreement
from anaphora.coref.chains import rechained
from anaphora.coref.clustering import cluster
from anaphora.coref.features import NEARBY, Column, rows
from anaphora.coref.groups import with_members
from anaphora.coref.linking import pools
from anaphora.coref.spans import nested_spans
from anaphora.document import Document, Link, mention_over, with_chains


def test_antecedents_of_one_entity_pool_their_probability():
    antecedents = np.array([[0, 0, 0], [0, 0, 0], [0, 0, 0], [2, 1, 0]])
    never = -1e4
    scores = np.array([[never] * 3, [9, never, never], [-9, never, never], np.log([4, 3, 2])], np.float32)
    clusters = cluster(antecedents, scores, Agreement({}, {}))
    assert clusters.entities.tolist() == [0, 0, 2, 0]
    assert (clusters.antecedents[3], round(clusters.probabilities[3], 3)) == (1, 0.5)


def test_a_pronoun_passes_over_an_entity_of_the_other_gender():
    antecedents = np.array([[0, 0], [0, 0], [0, 1], [0, 1]])
    scores = np.array([[-1e4, -1e4], [-9, -1e4], [9, 0], [9, 3]], np.float32)
    marks = {2: {"gender": "masculine"}, 3: {"gender": "feminine"}}
    assert cluster(antecedents, scores, Agreement({}, {})).entities.tolist() == [0, 1, 0, 0]
    assert cluster(antecedents, scores, Agreement(marks, {})).entities.tolist() == [0, 1, 0, 1]


def test_a_name_passes_over_a_person_whose_names_share_nothing_with_it():
    antecedents = np.array([[0, 0], [0, 0], [0, 1], [0, 1]])
    scores = np.array([[-1e4, -1e4], [-9, -1e4], [9, 3], [9, 3]], np.float32)
    names = {0: frozenset({"ada", "byr"}), 2: frozenset({"byr"}), 3: frozenset({"tom"})}
    assert cluster(antecedents, scores, Agreement({}, {}, names)).entities.tolist() == [0, 1, 0, 1]


def test_an_alias_joins_a_person_whose_names_share_nothing_with_it():
    antecedents, scores = np.array([[0], [0]]), np.array([[-1e4], [9]], np.float32)
    names = {0: frozenset({"ada"}), 1: frozenset({"lov"})}
    assert cluster(antecedents, scores, Agreement({}, {}, names)).entities.tolist() == [0, 1]
    assert cluster(antecedents, scores, Agreement({}, {}, names, aliases={1})).entities.tolist() == [0, 0]


def test_a_leaning_gives_way_to_a_sure_link_and_then_to_the_pronoun():
    antecedents = np.array([[0, 0], [0, 0], [0, 1], [0, 1]])
    rules = Agreement({n: {"gender": "feminine"} for n in (2, 3)}, {}, leanings={0: {"gender": "masculine"}})
    for score, entities in ((5, [0, 1, 1, 1]), (12, [0, 1, 0, 0])):
        scores = np.array([[-1e4, -1e4], [-9, -1e4], [score, 3], [4, 3]], np.float32)
        assert cluster(antecedents, scores, rules).entities.tolist() == entities


def test_a_leaning_keeps_no_pronoun_from_the_only_one_it_could_mean():
    antecedents, scores = np.array([[0], [0]]), np.array([[-1e4], [2]], np.float32)
    rules = Agreement({1: {"gender": "feminine"}}, {}, leanings={0: {"gender": "masculine"}})
    assert cluster(antecedents, scores, rules).entities.tolist() == [0, 0]


def test_pools_are_bounded_and_reach_a_distant_name():
    table = np.zeros((20_000, Column.WORDS + len(NEARBY)), np.int64)
    table[:, Column.WORD] = np.arange(20_000) % 50 + 1
    table[[3, 19_990], Column.WORD] = 777
    found = list(pools(table, np.ones(len(table), bool)))
    assert max(len(pool) for pool, _ in found) < 1000
    assert np.concatenate([pool[-count:] for pool, count in found]).tolist() == list(range(20_000))
    assert 3 in found[-1][0]


@given(st.integers(1, 1000))
def test_every_token_has_its_place_in_the_rows(count):
    layout = rows(count)
    assert layout["rows"].ravel()[layout["places"]].tolist() == list(range(count))


@given(st.lists(st.integers(0, 19), min_size=1, unique=True), st.integers(0, 1000))
def test_spans_hold_their_heads_and_neither_cross_nor_coincide(heads, seed):
    rng, head = np.random.default_rng(seed), np.array(heads)
    steps, scores = rng.integers(0, 6, (2, len(head), 3)), -rng.random((2, len(head), 3))
    starts, ends = (head[:, None] - steps[0]).clip(0), (head[:, None] + steps[1]).clip(max=19)
    found = SimpleNamespace(head=head, starts=starts, ends=ends, start_scores=scores[0], end_scores=scores[1])
    spans = nested_spans(found, range(len(head)), 20)
    assert all(start <= heads[number] <= end for number, (start, end) in spans.items())
    assert len(set(spans.values())) == len(heads)
    assert not any(a < c <= b < d for a, b in spans.values() for c, d in spans.values())


def test_a_link_passes_over_a_removed_mention_with_the_weaker_confidence():
    doc = Document.from_tokens([["Ada", "poet", "she"]])
    doc = with_chains(doc, [mention_over(doc.words, [n], n, entity=0) for n in range(3)])
    links = [
        Link(antecedent=n, anaphor=n + 1, relation="identity", confidence=c) for n, c in enumerate((0.6, 0.9))
    ]
    doc = with_chains(doc, doc.mentions, links=links)
    assert rechained(doc, doc.mentions[::2]).links == (
        Link(antecedent=0, anaphor=1, relation="identity", confidence=0.6),
    )


def test_a_they_without_an_antecedent_gathers_the_single_people_before_it():
    doc = Document.from_tokens([["Ines", "met", "Omar", "in", "Oslo"], ["They", "talked"]], lang="en")
    traits = {
        0: ("name", "singular"),
        2: ("name", "singular"),
        4: ("name", "singular"),
        5: ("pronoun", "plural"),
    }
    mentions = [
        replace(mention_over(doc.words, [n], n, entity=n, kind=kind), person=3, number=number)
        for n, (kind, number) in traits.items()
    ]
    doc = with_chains(doc, mentions)
    people = [mention.head for mention in doc.mentions[:2]]
    assert with_members(doc, set(people)).entities[3].member_names == ("Ines", "Omar")
    assert with_members(doc, set(people[:1])).entities[3].member_names == ()
