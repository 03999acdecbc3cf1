"""`relate` with the shipped model."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anaphora
from anaphora import Document, InputError, Relater, Resolver
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.folder import SHIPPED
from anaphora.scalar.config import GRADES, NOUNS
from anaphora.scalar.nouns import TIES, Nouns

STORY = (
    "Nadia Okafor, a baker, bought a van. The engine was noisy, but she liked the van. "
    "Her brother bought another van."
)


@pytest.fixture(scope="module")
def resolver():
    return Resolver(threads=1)


@pytest.fixture(scope="module")
def relater(resolver):
    return Relater(resolver=resolver)


def graded(doc):
    return {
        (doc.text_of(doc.mentions[link.antecedent]), doc.text_of(doc.mentions[link.anaphor])): link.relation
        for link in doc.links
    }


def check_links(doc):
    for link in doc.links:
        assert tuple(link.probabilities) == GRADES
        assert sum(link.probabilities.values()) == pytest.approx(1)
        assert link.probabilities[link.relation] == max(link.probabilities.values())
        place = sum(share * n / 4 for n, share in enumerate(link.probabilities.values()))
        assert link.scale == pytest.approx(place, abs=0.002)


def test_most_of_the_probe_is_right_in_every_grade(relater):
    probe = (Path(__file__).parents[2] / "benchmarks/relate_probe.txt").read_text("utf-8")
    for section in probe.split("# ")[1:]:
        heading, *texts = section.splitlines()
        grades = [doc.links[0].relation for doc in relater.pipe(texts, marked=True, lang="en")]
        assert grades.count(heading.split()[0]) >= 0.65 * len(texts), heading


def test_marked_text_has_one_link_and_no_brackets(relater):
    text = Document("Ivo sold [his scooter]. [The brakes] squeaked.", id="a", meta={"row": 1})
    doc = relater.relate(text, marked=True, lang="en")
    assert (doc.text, doc.id, doc.meta) == ("Ivo sold his scooter. The brakes squeaked.", "a", {"row": 1})
    assert graded(doc) == {("his scooter", "The brakes"): "bridging"}
    assert [doc.text[slice(*mention.head)] for mention in doc.mentions] == ["scooter", "brakes"]
    assert len(doc.entities) == 2
    assert len(relater.relate("[Ivo] said that [he] was late.", marked=True, lang="en").entities) == 1
    check_links(doc)


def test_raw_text_gets_links_within_and_between_entities(relater):
    doc = relater.relate(STORY, lang="en")
    assert {
        ("Nadia Okafor", "a baker"): "description",
        ("a van", "the van"): "identity",
        ("a van", "The engine"): "bridging",
        ("the van", "another van"): "non-identity",
    }.items() <= graded(doc).items()
    check_links(doc)


def test_the_threshold_only_decides_links_between_entities(relater, resolver):
    def chained(doc):  # not confidences and traits, since `relate` resolves on the whole encoder's vectors
        return [(m.start, m.end, m.entity) for m in doc.mentions]

    strict = relater.relate(STORY, lang="en", threshold=1)
    assert chained(strict) == chained(resolver.resolve(STORY, lang="en"))
    assert graded(strict).items() < graded(relater.relate(STORY, lang="en")).items()
    everything = relater.relate(STORY, lang="en", threshold=1, singletons=True)
    assert chained(everything) == chained(resolver.resolve(STORY, lang="en", singletons=True))


def test_given_chains_are_kept_and_bridges_still_found(relater, resolver):
    given = resolver.resolve(STORY, lang="en")
    given = replace(given, entities=tuple(replace(e, name=f"own {e.id}") for e in given.entities), links=())
    doc = relater.relate(given)
    assert doc.mentions[: len(given.mentions)] == given.mentions
    assert doc.entities[: len(given.entities)] == given.entities
    assert graded(doc)["a van", "The engine"] == "bridging"
    assert graded(relater.relate(doc)) == graded(doc)


def test_gold_pairs_are_graded_without_a_look_at_their_labels(relater):
    doc = relater.relate(STORY, lang="en")
    wrong = replace(doc, links=tuple(replace(link, relation="transformation") for link in doc.links))
    again = relater.relate(wrong, gold_pairs=True)
    assert again == relater.relate(doc, gold_pairs=True)
    assert graded(again).keys() == graded(doc).keys()
    with pytest.raises(InputError, match="raw text"):
        relater.relate(STORY, gold_pairs=True)


def test_a_process_graph_keeps_its_links(relater, marked_process):
    traced = marked_process("{Chop|1>2} [the leek|1].\n{Fry|2>3} [it|2].\n{Serve|3~4}.")
    doc = relater.relate(traced, lang="en")
    assert [replace(link, probabilities=None, scale=None) for link in doc.links] == list(traced.links)
    assert (doc.events, doc.mentions) == (traced.events, traced.mentions)
    check_links(doc)


def test_two_pronouns_are_identical_if_they_agree(relater):
    texts = [f"[She] opened the shop early, and then [{word}] made some tea." for word in ("she", "he")]
    grades = [doc.links[0].relation for doc in relater.pipe(texts, marked=True, lang="en")]
    assert grades == ["identity", "non-identity"]


def test_a_dropped_subject_is_identical(relater):
    doc = relater.relate("Marta abrió una tienda. Vende libros.", lang="es")
    assert graded(doc)["Marta", ""] == "identity"


def test_the_text_is_encoded_once(relater, resolver, monkeypatch):
    sizes, stream = [], Encoder.stream
    monkeypatch.setattr(
        Encoder, "stream", lambda self, given: sizes.append(len(given)) or stream(self, given)
    )
    relater.relate(STORY, lang="en")
    assert sum(sizes) == 1


def test_an_answer_does_not_depend_on_its_neighbours(relater):
    texts = ["", STORY, "It rained.", STORY]
    assert list(relater.pipe(texts, lang="en")) == [relater.relate(text, lang="en") for text in texts]


@settings(max_examples=12)
@given(st.lists(st.sampled_from([*STORY.split(), "\n\n", "\x00", "🙂", "l'aigua", "_", "'s"]), max_size=25))
def test_any_text_gives_a_valid_document(relater, words):
    check_links(relater.relate(" ".join(words), lang="en", threshold=0))
    text = "{} [a{}] {} [1]".format(*(" ".join(words[n::3]) for n in range(3)))
    assert len(relater.relate(text, marked=True, lang="en").links) == 1


def test_bad_options_and_long_texts_are_refused(relater):
    with pytest.raises(InputError, match="from 0 to 1"):
        relater.relate(STORY, threshold=2)
    with pytest.raises(InputError, match="only one"):
        relater.relate(STORY, marked=True, gold_pairs=True)
    with pytest.raises(InputError, match="over the limit"):
        Relater(resolver=Resolver(threads=1, max_characters=9)).relate(STORY)
    with pytest.raises(anaphora.ModelError, match="'coref'"):
        Relater(SHIPPED / "coref")


def test_the_table_of_nouns():
    nouns = Nouns(SHIPPED / "relate" / NOUNS)
    assert nouns.number("knives") == nouns.number("knife") != nouns.number("zzzz") == -1
    first, second = (
        [nouns.number(word) for word in words.split()] for words in ("bicycle dog zzzz", "pedals animal dog")
    )
    part, kind, none = nouns.ties(first, second)
    assert part[TIES.index("part")] and kind[TIES.index("kind")]
    assert not (part[TIES.index("kind")] or none.any())
