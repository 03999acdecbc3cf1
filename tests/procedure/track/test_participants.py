import pytest

from anaphora.procedure.track.participants import participant_mentions
from anaphora.text.nouns import noun_key


@pytest.mark.parametrize(
    "pair",
    ["berry Berries", "gas gases", "leaf LEAVES", "base bases", "box boxes", "larva larvae", "virus viruses"],
)
def test_a_singular_and_its_plural_share_a_key(pair):
    assert len({noun_key(form) for form in pair.split()}) == 1


@pytest.mark.parametrize(
    ("names", "text", "found"),
    [
        (["Seed; pip"], "The seeds and a pip", [["seeds", "pip"]]),
        (["water", "water vapor"], "Water becomes water vapor", [["Water"], ["water vapor"]]),
        (["bits of rock"], "bits of the rocks fall", [["bits of the rocks"]]),
        (["fresh snow"], "The snow melts", [["snow"]]),
        (["ice"], "A slice of rice", [[]]),
    ],
)
def test_mentions(names, text, found):
    forms = text.split()
    runs = participant_mentions(names, forms)
    assert [[" ".join(forms[run.start : run.stop]) for run in own] for own in runs] == found
