import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora.text.verbs import changes_location, lemma, participle


@pytest.mark.parametrize(
    ("forms", "base", "past"),
    [
        ("Chop chops chopping chopped", "chop", "chopped"),
        ("slices slicing sliced", "slice", "sliced"),
        ("fries frying fried", "fry", "fried"),
        ("adds added adding", "add", "added"),
        ("freezes froze frozen freezing", "freeze", "frozen"),
        ("seed seeds seeded", "seed", "seeded"),
        ("ground grinding", "grind", "ground"),
        ("transfers transferring", "transfer", "transferred"),
        ("covers covering", "cover", "covered"),
        ("mixes mixing", "mix", "mixed"),
        ("pureed purees", "puree", "pureed"),
        ("sautéed sautés", "sauté", "sautéed"),
        ("pipetted pipetting", "pipette", "pipetted"),
        ("Stir-frying", "stir-fry", "stir-fried"),
        ("rebuilt rebuilds", "rebuild", "rebuilt"),
        ("dies dying died", "die", "died"),
        ("glorps glorping glorped", "glorp", "glorped"),
    ],
)
def test_forms(forms, base, past):
    assert {(lemma(form), participle(form)) for form in [*forms.split(), base]} == {(base, past)}


def test_a_particle_stays():
    assert (lemma("Poured off"), participle("cut up")) == ("pour off", "cut up")


def test_changes_of_location():
    assert all(
        map(changes_location, ["put", "Place", "poured", "transferring", "remove", "returns", "set aside"])
    )
    assert not any(
        map(changes_location, ["cut", "boil", "mix", "beat", "roll", "chop", "season", "toss", ""])
    )


@settings(derandomize=True, max_examples=200)
@given(st.text(alphabet="abdegins -é", max_size=9))
def test_no_word_is_lost(word):
    assert bool(lemma(word)) == bool(participle(word)) == bool(word.strip())
