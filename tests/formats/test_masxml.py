import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anaphora

MILL = Path(__file__).parent / "samples" / "mill.xml"
INLINE = """<gnomedoc><body><section><title>Left out</title><p><s id="s1">
<ne id="ne1"><W>The</W><nphead><W>owner</W></nphead><mod><W>of</W><ne id="ne2"><W>Elm</W></ne></mod></ne>
<W>said</W><ne id="ne3"><W>she</W></ne><W>left</W></s>
<PDante id="ne3"><interpretation><anchor type="DO" ante="ne1" mode="e" favoured="y"/></interpretation>
<interpretation><anchor type="DO" ante="ne2" mode="a" agree="y"/></interpretation></PDante>
</p></section></body></gnomedoc>"""


def parsed(text):
    (doc,) = anaphora.read(io.BytesIO(text.encode()), "masxml", name="mill.xml")
    return doc


def chains(doc):
    return [[doc.text_of(mention) for mention in chain] for chain in doc.chains()]


def pairs(doc):
    return [
        (doc.text[slice(*p["antecedent"])], doc.text[slice(*p["anaphor"])], p["agree"], p["disagree"])
        for p in doc.meta["pairs"]
    ]


def test_the_format_is_recognised_and_gives_text_chains_and_players_judgments():
    (doc,) = anaphora.read(MILL)
    assert (doc.id, doc.text) == ("mill", "Zoë owned a mill.\n\nShe oiled the wheel.")
    assert chains(doc) == [["Zoë", "She"], ["a mill"], ["the wheel"]]
    assert pairs(doc) == [
        ("Zoë", "She", 3, 1),
        ("Zoë", "the wheel", 3, 7),
        ("a mill", "the wheel", 3, 2),
        ("She", "the wheel", 3, 7),
    ]
    assert not doc.links


def test_the_inline_variant_takes_its_chains_from_the_experts():
    doc = parsed(INLINE)
    assert chains(doc) == [["The owner of Elm", "she"], ["Elm"]]
    assert doc.text[slice(*doc.mentions[0].head)] == "owner"
    assert pairs(doc) == [("Elm", "she", 1, 0)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</nh>", "", "line 10: not well-formed"),
        ("Zoë", "Zo&euml;", "line 7: '&euml;'"),
        ('span="w7..w8"', 'span="w7..w80"', "'w7..w80' names no words"),
        ('ante="ne2"', 'ante="ne20"', "'am4' refers to the markable 'ne20'"),
        ('ann="2"', "", "'am4' has no judgment"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(anaphora.InputError, match=message):
        parsed(MILL.read_text("utf-8").replace(old, new, 1))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.sets(st.integers(0, 34), max_size=4))
def test_a_file_with_lines_missing_is_read_or_refused_in_one_line(missing):
    lines = MILL.read_text("utf-8").splitlines()
    try:
        doc = parsed("\n".join(line for number, line in enumerate(lines) if number not in missing))
    except anaphora.InputError as error:
        assert str(error).startswith("mill.xml") and "\n" not in str(error)
    else:
        places = [[mention.start, mention.end] for mention in doc.mentions]
        assert all(pair[end] in places for pair in doc.meta["pairs"] for end in ("antecedent", "anaphor"))


def test_the_corpus_is_read_whole(corpus):
    docs = list(anaphora.read(corpus("phrase-detectives") / "Masxml"))
    assert sum(len(doc.words) for doc in docs) == 7526
    assert sum(len(doc.meta["pairs"]) for doc in docs) == 2234
