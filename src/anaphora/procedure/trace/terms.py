"""The words by which two phrases are known to name the same thing."""

import re
import unicodedata
from functools import lru_cache

from anaphora.text.grammar import listed

_WORD = re.compile(r"[^\W_]+")
_EMPTY = listed("a an the of your some any all both each this that these those and or s")
_STATES = listed(
    """
    remaining rest other more extra additional half little bit fresh cold hot warm cool lukewarm boiling
    large small medium big thin thick fine ripe raw frozen beaten torn cut soft good whole leftover
    """
)


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """One spelling for singular and plural, which need not be a word: chilli, chilies and chile meet."""
    word = "".join(c for c in unicodedata.normalize("NFKD", word.lower()) if not unicodedata.combining(c))
    word = word.replace("ghu", "gu")
    word = re.sub(r"(?<=..[^su])s$", "", re.sub(r"(l|ea|oa)ves$", r"\1f", word))
    return re.sub(r"(.)\1", r"\1", re.sub(r"(?<=...)(?:ie|[eiy])$", "", word))


def terms(phrase: str, *, states: bool = False) -> tuple[str, ...]:
    """A phrase's stems, in order. Words that only tell a state or a size are left out unless asked for."""
    words = [word for word in _WORD.findall(phrase.lower()) if word not in _EMPTY]
    lasting = [word for word in words if not _tells_state(word)]
    return tuple(map(stem, words if states or not lasting else lasting))


def stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


def _tells_state(word: str) -> bool:
    participle = len(word) > 4 and word.endswith("ed") and not word.endswith("eed")
    return participle or word in _STATES or word.isnumeric() or (len(word) > 5 and word.endswith("ly"))
