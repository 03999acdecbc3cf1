import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphora import Document, InputError
from anaphora.scalar.marked import with_marked_pair

FILLER = st.text(st.characters(exclude_characters="[]"), max_size=12)
PHRASE = st.from_regex(r"[a-zé0-9]([a-z 🙂]{0,8}[a-z])?", fullmatch=True)


def phrases(doc):
    return [doc.text_of(mention) for mention in doc.mentions]


@given(FILLER, PHRASE, FILLER, PHRASE, FILLER)
def test_only_the_brackets_go(before, first, between, second, after):
    doc = with_marked_pair(Document(f"{before}[{first}]{between}[{second}]{after}"))
    assert doc.text == before + first + between + second + after
    assert phrases(doc) == [first, second]
    assert doc.mentions[1].end == len(doc.text) - len(after)


def test_phrases_may_be_nested_or_padded():
    assert phrases(with_marked_pair(Document("[The lid of [ the jar ]] stuck."))) == [
        "The lid of  the jar",
        "the jar",
    ]


def test_turns_and_fields_stay():
    doc = with_marked_pair(Document.from_turns([("Ada", "I met [Ivo]."), ("Bo", "Is [he] well?")], id="x"))
    assert [doc.text[turn.start : turn.end] for turn in doc.turns] == ["I met Ivo.", "Is he well?"]
    assert doc.id == "x"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no phrase is"),
        ("[A jar] fell.", "only one phrase is"),
        ("[A jar], [a lid] and [a spoon].", "3 phrases are"),
        ("[A jar] and [it].\n[A cup] and [it].", "own row"),
        ("[A jar] fell.\nThe [lid broke.", r"\[ at line 2, column 5 is never closed"),
        ("A jar] and [a lid]", "] at line 1, column 6 closes no phrase"),
        ("[A jar] and [ ].", "hold no word"),
        ("[[A jar]] fell.", "marked twice"),
    ],
)
def test_anything_but_two_phrases_is_refused(text, cause):
    with pytest.raises(InputError, match=f"^row 3: .*{cause}"):
        with_marked_pair(Document(text, id="row 3"))
