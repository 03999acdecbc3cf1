"""The shipped model, through the public calls."""

import os
import shutil
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anaphora
from anaphora import Document, InputError, LanguageWarning, Resolver
from anaphora.runtime.folder import SHIPPED

STORY = (
    'Maren Holt, who runs the well-known bakery, hired Tobias. She said, "I trust him." '
    "He didn't let her down, and Holt's customers noticed."
)


@pytest.fixture(scope="module")
def resolver():
    return Resolver(threads=2)


def chains(doc):
    return [[doc.text_of(m) or f"Ø {doc.text[slice(*m.head)]}" for m in chain] for chain in doc.chains()]


def by_words(doc):
    return [[(m.words, m.head_word, m.confidence) for m in chain] for chain in doc.chains()]


@pytest.mark.parametrize(
    ("text", "chain"),
    [
        ("Tom and Anna are talking. They are talking.", ["Tom and Anna", "They"]),
        (
            "My friend David and my dad Bert are talking. They are talking.",
            ["My friend David and my dad Bert", "They"],
        ),
        (
            "The Guardian and The Chronicle had a secret meeting. Both newspapers are on thin ice.",
            ["The Guardian and The Chronicle", "Both newspapers"],
        ),
    ],
)
def test_the_coordinations_of_the_conjunction_aware_paper(resolver, text, chain):
    assert chain in chains(resolver.resolve(text))


def test_a_coordination_and_its_members_are_in_three_chains(resolver):
    doc = resolver.resolve("Tom and Mary run a shop. He bakes and she sells. They never close.")
    assert chains(doc) == [["Tom and Mary", "They"], ["Tom", "He"], ["Mary", "she"]]
    assert doc.text[slice(*doc.mentions[0].head)] == "and"
    assert (doc.entities[0].members, doc.entities[0].member_names) == ((1, 2), ("Tom", "Mary"))


def test_a_group_names_members_that_are_not_listed(resolver):
    (group,) = resolver.resolve("Maren and Tobias left. They were late.").entities
    assert (group.members, group.member_names) == ((), ("Maren", "Tobias"))
    doc = resolver.resolve("My cousin Rita and my boss Colin are outside. They are early.")
    assert doc.entities[0].name == "My cousin Rita and my boss Colin"


@pytest.mark.parametrize(
    ("text", "lang", "chain"),
    [
        ("El ministro llegó ayer a Lima. Dijo que habrá acuerdo.", "es", ["El ministro", "Ø Dijo"]),
        ("La consellera va arribar ahir a Reus. Va dir que hi haurà acord.", "ca", ["La consellera", "Ø Va"]),
    ],
)
def test_dropped_subjects(resolver, text, lang, chain):
    doc = resolver.resolve(text)
    assert (doc.lang, chains(doc)) == (lang, [chain])
    zero = doc.mentions[1]
    assert (zero.kind, zero.start, zero.person, zero.number) == ("zero", zero.end, 3, "singular")


def test_mentions_carry_what_rewriting_needs(resolver):
    doc = resolver.resolve("Helen Marsh, the mayor, thanked her staff. She is a good speaker.")
    traits = {doc.text_of(m): (m.kind, m.possessive, m.role) for m in doc.mentions}
    assert traits == {
        "Helen Marsh": ("name", False, None),
        "the mayor": ("nominal", False, "apposition"),
        "her": ("pronoun", True, None),
        "She": ("pronoun", False, None),
        "a good speaker": ("nominal", False, "predicate"),
    }
    assert [entity.name for entity in doc.entities] == ["Helen Marsh"]
    assert [(link.anaphor, link.confidence) for link in doc.links] == [
        (m.id, m.confidence) for m in doc.mentions[1:]
    ]
    assert chains(resolver.resolve(doc.text, scheme="ontonotes")) == [
        ["Helen Marsh, the mayor", "her", "She"]
    ]
    assert chains(resolver.resolve(doc.text, scheme="semeval")) == [["Helen Marsh", "her", "She"]]


def test_singletons_are_listed_on_request_and_change_no_chain(resolver):
    everything = chains(resolver.resolve(STORY, singletons=True))
    assert [chain for chain in everything if len(chain) > 1] == chains(resolver.resolve(STORY)) != everything


def test_speakers_part_two_peoples_first_persons(resolver):
    turns = [
        ("Ines", "I baked my first loaf."),
        ("Omar", "I burnt mine, and I was sorry."),
        ("Ines", "I know."),
    ]
    doc = resolver.resolve(Document.from_turns(turns))
    speakers = [doc.entities[m.entity].name for m in doc.mentions if doc.text_of(m) == "I"]
    assert speakers == ["Ines", "Omar", "Omar", "Ines"]


def test_the_callers_tokens_are_kept_and_indexed(resolver):
    given = Document.from_tokens([["Maria_Holt", "does", "n't", "drive", "."], ["She", "walks", "."]])
    doc = resolver.resolve(given)
    assert doc.words == given.words
    assert [[m.words for m in chain] for chain in doc.chains()] == [[(0,), (5,)]]


def test_gold_mentions_are_all_kept_and_only_chained(resolver):
    found = resolver.resolve(STORY, singletons=True)
    again = resolver.resolve(found, gold_mentions=True)
    assert [(m.start, m.end) for m in again.mentions] == [(m.start, m.end) for m in found.mentions]
    assert any({"Tobias", "him", "He"} <= set(chain) for chain in chains(again))


@pytest.mark.parametrize(
    "retyped",
    [
        STORY.replace(" ", "  "),
        STORY.replace(" ", "\u00a0"),
        STORY.replace("Tobias. ", "Tobias.\r\n\r\n"),
        textwrap.fill(STORY, 31),
        STORY.replace("'", "’").replace(' "', " “").replace('"', "”"),
    ],
)
def test_layout_and_typography_change_no_chain(resolver, retyped):
    assert by_words(resolver.resolve(retyped)) == by_words(resolver.resolve(STORY)) != []


def test_neither_a_batch_nor_a_thread_changes_an_answer(resolver):
    texts = [STORY, "", "Ines sang. She won.", "Omar sang. He won.", "Llegó tarde.", STORY]
    alone = [resolver.resolve(text) for text in texts]
    assert list(resolver.pipe(texts)) == alone
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(resolver.resolve, texts)) == alone


def test_pipe_is_lazy_and_gives_what_came_before_a_refused_text():
    resolver = Resolver(max_characters=30)
    assert [doc.text for doc in islice(resolver.pipe(map(str, count()), lang="en"), 2)] == ["0", "1"]
    docs = resolver.pipe(["Fine.", "x" * 31], lang="en")
    assert next(docs).text == "Fine."
    with pytest.raises(InputError, match="31 characters is over the limit of 30"):
        next(docs)


def test_a_name_is_found_again_far_past_the_recent_mentions(resolver):
    filler = "We saw it, you saw them, and they saw us. " * 150
    doc = resolver.resolve(
        f"Captain Ottilie Brandvold sailed at dawn. {filler}Then Ottilie Brandvold came home."
    )
    assert len(doc.mentions) > 800
    assert doc.mentions[0].entity == doc.mentions[-1].entity
    assert doc.text_of(doc.mentions[-1]) == "Ottilie Brandvold"


@pytest.mark.filterwarnings("ignore::anaphora.LanguageWarning")
@settings(max_examples=60)
@given(
    st.lists(
        st.text(st.characters(exclude_categories=()), max_size=6)
        | st.sampled_from(["She", " and ", "'s", '"', ". ", "Ada ", "_", "\n\n", "Dijo "]),
        max_size=12,
    ).map("".join),
    st.sampled_from([None, "es"]),
)
def test_no_string_raises_and_mentions_nest_within_the_text(resolver, text, lang):
    doc = resolver.resolve(text, lang=lang, singletons=True)
    assert doc.text == text
    for a in doc.mentions:
        assert a.hidden or a.start <= a.head[0] < a.head[1] <= a.end
        assert not any(a.start < b.start < a.end < b.end for b in doc.mentions)


def test_an_unsupported_language_gets_a_warning(resolver):
    with pytest.warns(LanguageWarning, match="'de' is not supported"):
        resolver.resolve("Die Nachbarin öffnete das Fenster, weil es ihr zu warm geworden war.")
    with pytest.warns(LanguageWarning, match="'fr' is not supported"):
        resolver.resolve("Ada left.", lang="fr")


def test_the_library_is_quiet_and_needs_no_torch():
    program = (
        "import anaphora, logging, sys;"
        "assert anaphora.resolve('Ada left. She ran.')._repr_html_().count('She');"
        "assert 'torch' not in sys.modules and not logging.root.handlers"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert done.stdout + done.stderr == b""


def test_every_exported_name_exists():
    assert [name for name in anaphora.__all__ if getattr(anaphora, name).__name__ != name] == []


@pytest.mark.parametrize(
    "text",
    [
        "Prices rose in France and Spain. The two men who ran the bank resigned.",
        "Ann bought salt and pepper. Both her parents were late.",
    ],
)
def test_the_rule_for_both_leaves_two_other_things_to_the_model(resolver, text, monkeypatch):
    with_rule = resolver.resolve(text)
    monkeypatch.setattr("anaphora.coref.agreement._DUAL_BONUS", 0)
    assert resolver.resolve(text) == with_rule


def test_no_mention_is_headed_in_a_protected_range(resolver):
    text = "Ada wrote `her.run()` today. She says `it` works."
    protected = ((10, 21), (38, 42))
    assert [text[start:end] for start, end in protected] == ["`her.run()`", "`it`"]
    doc = resolver.resolve(Document(text, protected=protected), singletons=True)
    assert ["Ada", "She"] in chains(doc)
    assert not any(start <= m.head[0] < end for m in doc.mentions for start, end in protected)


def test_with_on_error_a_bad_item_gives_an_empty_result_and_the_rest_go_on():
    errors, rewriter = [], anaphora.Rewriter(Resolver(max_characters=30))
    texts = [None, Document("x" * 31, id="long"), "Laura left. She was late."]
    results = [(r.id, r.text) for r in rewriter.pipe(texts, lang="en", on_error=errors.append)]
    assert results == [("", ""), ("long", ""), ("", "Laura left. Laura was late.")]
    assert ["NoneType" in str(errors[0]), "over the limit" in str(errors[1])] == [True, True]


def test_a_spanish_possessive_has_its_owners_number_and_gender(resolver):
    owner, possessive = resolver.resolve("La biblioteca abrirá sus archivos.", lang="es").mentions
    assert (possessive.number, possessive.gender) == (owner.number, owner.gender) == ("singular", "feminine")


@pytest.mark.parametrize("name", ["Jean-Paul Marlow", "Mary-Kate Marlow"])
def test_a_hyphen_does_not_part_a_name_from_its_surname(resolver, name):
    assert [name, "Marlow"] in chains(resolver.resolve(f"{name} was born in Paris. Marlow wrote many plays."))


def test_a_model_whose_files_are_links_opens(resolver, tmp_path):
    shutil.copytree(SHIPPED / "coref", tmp_path / "model")
    shutil.copytree(SHIPPED / "encoder", tmp_path / "model/encoder", copy_function=os.symlink)
    assert Resolver(tmp_path / "model").resolve(STORY) == resolver.resolve(STORY)
