import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anaphora
from anaphora.document import Document, Link, Mention, with_chains
from anaphora.scoring.agreement import cohens_kappa, pairwise_f1
from anaphora.scoring.relate import GRADES

TEXT = "Nora Vidal bought an old house by the sea. She liked it, but the door stuck."


def graded(*links, text=TEXT, chains=(), **fields):
    """Links are (antecedent, anaphor, grade) and a subtype. A phrase's head is starred, or its last word."""
    phrases = list(dict.fromkeys([*(p for link in links for p in link[:2]), *(p for c in chains for p in c)]))
    mentions = []
    for id, phrase in enumerate(phrases):
        start, end = re.search(rf"\b{phrase.replace('*', '')}\b", text).span()
        word = next((w[1:] for w in phrase.split() if w[0] == "*"), phrase.split()[-1])
        head = (at := text.index(word, start), at + len(word))
        entity = next((-1 - n for n, chain in enumerate(chains) if phrase in chain), id)
        mentions.append(Mention(id=id, start=start, end=end, head=head, kind="nominal", entity=entity))
    own = [
        Link(antecedent=phrases.index(a), anaphor=phrases.index(b), relation=grade, subtype="".join(rest))
        for a, b, grade, *rest in links
    ]
    return with_chains(Document(text, **{"id": "a", **fields}), mentions, links=own)


def each(grades, **fields):
    return [graded(("Nora", "She", grade), id=str(n), **fields) for n, grade in enumerate(grades)]


def score(key, response, **options):
    return anaphora.score(key, response, task="relate", **options)


def test_figures_worked_out_by_hand():
    key = each(["identity", "identity", "identity", "bridging", "bridging"])
    report = score(key, each(["identity", "identity", "bridging", "bridging", "description"]))
    assert report.scores["identity"].f1 == pytest.approx(80)
    assert (report.scores["bridging"].precision, report.scores["bridging"].recall) == (50, 50)
    assert report.scores["macro"].f1 == pytest.approx(65)  # the key has no description
    assert not report.scores["transformation"].applies
    assert report.figures == {"pairs": 5, "accuracy": 60, "mean distance": 1}
    assert report.tables["confusion"]["bridging"] == dict(zip(GRADES, [0, 1, 0, 1, 0], strict=True))


def test_random_negatives_stay_out_of_the_grades():
    real, drawn = ("an old house", "it", "identity"), [("the sea", "She"), ("Nora", "the door")]
    key = graded(real, *((*pair, "non-identity", "random") for pair in drawn))
    report = score(key, graded(real, (*drawn[0], "identity"), (*drawn[1], "non-identity")))
    assert report.scores["macro"].f1 == 100
    assert (report.figures["random negatives"], report.figures["accuracy on random negatives"]) == (2, 50)


def test_a_missing_link_lowers_recall_and_an_extra_one_counts_only_if_the_key_is_complete():
    bridge = ("an old house", "the door", "bridging")
    report = score(
        graded(bridge, ("Nora", "She", "identity")), graded(bridge, ("Nora", "the sea", "bridging"))
    )
    assert (report.scores["identity"].recall, report.scores["bridging"].f1) == (0, 100)
    assert report.tables["confusion"]["identity"]["no link"] == 1
    assert report.tables["if the key lists every link"]["bridging"]["precision"] == 50


def test_a_response_from_raw_text_has_its_own_spacing_extents_heads_and_antecedents():
    house = "an old *house by the sea"
    key = graded(("*Nora Vidal", "She", "identity"), (house, "the door", "bridging"), chains=[(house, "it")])
    links = [
        ("She", "Nora *Vidal", "identity"),
        ("an old house", "it", "identity"),
        ("it", "door", "bridging"),
    ]
    report = score(key, graded(*links, text="\n" + TEXT.replace(". ", " .\n\n")))
    assert report.scores["macro"].f1 == 100
    assert "not in the key" not in report.tables["confusion"]


def test_a_phrase_inside_the_keys_is_not_the_keys():
    key = graded(("an old *house by the sea", "the door", "bridging"))
    report = score(key, graded(("the sea", "the door", "bridging")))
    assert report.scores["macro"].f1 == 0
    assert report.warnings


def test_hidden_mentions_match_by_their_verb():
    def with_zero(at):
        zero = Mention(id=1, start=at, end=at, head=(15, 18), kind="zero", entity=1)
        onion = Mention(id=0, start=5, end=13, head=(8, 13), kind="nominal", entity=0)
        link = Link(antecedent=0, anaphor=1, relation="transformation")
        return with_chains(Document("Chop an onion. Fry."), [onion, zero], links=[link])

    assert score(with_zero(15), with_zero(18)).scores["macro"].f1 == 100


def test_each_genre_is_scored_over_its_own_grades():
    key = each(["identity", "bridging", "transformation"], meta={"genre": "news"})
    key[2] = replace(key[2], meta={"genre": "recipe"})
    genres = score(key, each(["identity", "identity", "transformation"])).tables["F1 by genre"]
    assert genres["news"]["macro"] == pytest.approx(100 / 3)
    assert (genres["recipe"]["macro"], genres["recipe"]["identity"]) == (100, None)


def test_a_key_without_links_is_refused():
    with pytest.raises(anaphora.InputError, match="no graded links"):
        score(graded(), each(["identity"]))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(GRADES), st.sampled_from(GRADES)), min_size=2, max_size=12))
def test_the_scorer_and_the_agreement_between_labellers_are_one_measure(pairs):
    a, b = (dict(enumerate(side)) for side in zip(*pairs, strict=True))
    report = score(each(a.values()), each(b.values()), bootstrap=5)
    for grade in GRADES:
        assert report.scores[grade].f1 == pytest.approx(pairwise_f1(a, b, grade) or 0)
    assert report.figures["accuracy"] == pytest.approx(pairwise_f1(a, b))
    assert 0 <= report.scores["macro"].interval[0] <= report.scores["macro"].interval[1] <= 100
    assert cohens_kappa(a, b) == cohens_kappa(b, a)
    assert cohens_kappa(a, a) == (1 if len(set(a.values())) > 1 else None)


def test_kappa_worked_out_by_hand():
    a, b = dict(enumerate("y" * 25 + "n" * 25)), dict(enumerate("y" * 20 + "n" * 5 + "y" * 10 + "n" * 15))
    assert cohens_kappa(a, b) == pytest.approx((0.7 - 0.5) / (1 - 0.5))
    assert cohens_kappa(a | {99: "y"}, b) == cohens_kappa(a, b)
    assert pairwise_f1(a | {99: "y"}, b) == pytest.approx(2 * 35 / 101 * 100)
    assert cohens_kappa(a, {}) is None
    assert pairwise_f1({}, {}) is None
