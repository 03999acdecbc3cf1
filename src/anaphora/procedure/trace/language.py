"""Whether a procedure is in English.

The detector alone won't do: "Add salt." is Welsh to it, and "Fry pancetta, add gnocchi" Italian.
"""

import re

import regex

from anaphora.procedure.trace.cues import is_verb
from anaphora.text.grammar import listed
from anaphora.text.language import detect

_ENGLISH = listed(
    "the and with until of into it them then from are were is was this that each about you they"
)
_OTHERS = listed(
    "el la los las les le il lo gli els un una une uno um uma du del della des y et und con amb avec com mit "
    "der die das den het een och og"
)
"""Articles and conjunctions of English's neighbours, which tell what the detector is unsure of."""
_NEIGHBOURS = ("en", "es", "ca", "fr", "it", "pt", "de", "nl", "sv", "da")
_OTHER_SCRIPTS = ("zh", "ja", "ko", "ru", "uk", "el", "ar", "fa", "he", "hi", "th")
_SAMPLE = 5000


def foreign_language(text: str) -> str | None:
    """The code of the text's language, if that is clearly not English."""
    words = re.findall(r"[^\W\d_]{2,}|\by\b", text[:_SAMPLE].lower())
    english = sum(word in _ENGLISH or is_verb(word) for word in words)
    others = sum(word in _OTHERS for word in words)
    if english * 6 >= len(words) and english >= others:
        return None
    letters = "".join(words)
    if len(regex.findall(r"\P{Latin}", letters)) * 2 > len(letters):
        likeliest, foreign = detect(text[:_SAMPLE], _OTHER_SCRIPTS)
        return foreign or likeliest
    likeliest, foreign = detect(text[:_SAMPLE], _NEIGHBOURS)
    if others > english and likeliest != "en":
        return foreign or likeliest
    # A word or two in our own letters tell nothing.
    return detect(text[:_SAMPLE], ("en",)).foreign if len(words) > 2 or not text.isascii() else None
