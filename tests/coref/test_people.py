"""What names, titles and nouns say of a person, with the shipped model."""

import pytest

from anaphora import resolve
from anaphora.text.genders import _LISTS


def chain_of(phrase, text, lang="en"):
    doc = resolve(text, lang=lang, singletons=True)
    return next(own for own in ([doc.text_of(m) for m in chain] for chain in doc.chains()) if phrase in own)


@pytest.mark.parametrize(
    ("man", "woman"),
    [
        ("Kwame Doyle", "Ingrid Haddad"),
        ("Noah", "Brenda"),
        ("Mr. Okafor", "Mrs. Weber"),
        ("Tariq Berg", "Lady Singh"),
    ],
)
def test_a_pronoun_goes_to_the_person_of_its_gender(man, woman):
    for first, second in ((man, woman), (woman, man)):
        assert chain_of("She", f"{first} hired {second} in 2019. She later moved to Lyon.") == [woman, "She"]
        assert chain_of("He", f"{first} hired {second} in 2019. He later moved to Lyon.") == [man, "He"]


def test_a_surname_that_is_also_a_first_name_says_nothing_of_gender():
    text = "Helen Thomas covered the trial. Thomas said that she was tired."
    assert chain_of("she", text) == ["Helen Thomas", "Thomas", "she"]


def test_a_name_in_apposition_speaks_for_its_phrase():
    text = "Inés Bravo presentó el plan. El portavoz, Luis Ortega, dijo que irá a juicio. Ella no respondió."
    assert chain_of("Ella", text, "es") == ["Inés Bravo", "Ella"]


@pytest.mark.parametrize("name", ["Kwame Doyle", "Emperor Valdemar", "Sheikh Omar Nasser"])
def test_no_word_of_a_name_is_a_mention_of_its_own(name):
    doc = resolve(f"{name} hired a cook in 2019. He later moved to Lyon.", lang="en", singletons=True)
    assert [doc.text_of(m) for m in doc.mentions if m.end <= len(name)] == [name]


@pytest.mark.parametrize(
    ("text", "lang", "chain"),
    [
        ("Senator Lewis spoke on Monday. She praised the banks.", "en", ["Senator Lewis", "She"]),
        ("Eva Martín Gil llegó ayer. Martín no habló.", "es", ["Eva Martín Gil", "Martín"]),
        ("King Harald visited Riga. The King gave a speech.", "en", ["King Harald", "The King"]),
    ],
)
def test_titles_and_surnames_are_not_first_names(text, lang, chain):
    assert chain_of(chain[-1], text, lang) == chain


def test_two_bearers_of_a_surname_are_two_people():
    assert chain_of("Peter Lind", "Oscar Lind signed the deal. Later Peter Lind resigned.") == ["Peter Lind"]


@pytest.mark.parametrize("table", _LISTS.values())
def test_no_word_is_listed_for_both_genders(table):
    assert set(table["masculine"].split()).isdisjoint(table["feminine"].split())
