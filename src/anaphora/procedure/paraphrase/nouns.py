"""English noun phrases, as far as naming needs them."""

import re
from collections.abc import Sequence

from anaphora.document import Document, Mention
from anaphora.text.grammar import listed

_LONGEST = 40
_UNITS = """cup tablespoon teaspoon tbsp tbs tsp ounce oz pound lb gram g kg mg µg μg ug ml µl μl ul l litre
liter pint quart pinch dash handful can tin jar stick clove sprig bunch packet package drop volume"""
_NUMBER = r"(?:\d+(?:[.,/]\d+)?|[¼-¾⅐-⅞])"
_UNIT = rf"(?:{'|'.join(_UNITS.split())})(?:e?s)?\.?"
_KIND = r"(?:[mµμun]?M|N|X|×|%|inch|cm)"
"""What makes a number part of the name, as in "3 M sodium acetate"."""
_DETERMINERS = """the a an this these that those your its their some any each every all both half of more
another few little bit one two three four five six about enough remaining reserved"""
_AMOUNT = rf"{_NUMBER}(?:[-–]?{_NUMBER})? ?(?:{_UNIT})? (?!{_KIND} )|{_UNIT} of |(?<=\ba ){_UNIT} "
_OPENING = re.compile(rf"(?:(?:{'|'.join(_DETERMINERS.split())}) |{_AMOUNT}|rest of )*", re.IGNORECASE)
_ASIDE = re.compile(r" ?\([^()]*\)|[,;:] .*")
_VAGUE = listed(
    "it its they them their this these that those all both each half some one other rest remainder few more "
    "everything something mixture mix ingredient content result thing together lot top side portion part "
    "dozen"
)


def bare(phrase: str) -> str:
    """The phrase without its determiner, its amount and any aside: "2 cups of flour, sifted" is "flour"."""
    whole = " ".join(phrase[: 10 * _LONGEST].split())
    core = _ASIDE.sub("", whole).strip() or whole
    opening = _OPENING.match(core)
    core = core[opening.end() :] if opening else core
    return core[: _LONGEST + 1].rsplit(" ", 1)[0][:_LONGEST] if len(core) > _LONGEST else core


def as_written(doc: Document, mention: Mention) -> str:
    """The mention's words, without a capital that only opens a line. Those of "DNA" and "NaCl" stay."""
    words = " ".join(doc.text_of(mention).split())
    opens = re.search(r"(^|[\n.!?:)*•-])\s*$", doc.text[max(0, mention.start - 8) : mention.start])
    return words.lower() if opens and re.fullmatch(r"[A-Z][a-z]{2,}[^A-Z]*", words) else words


def stems(phrase: str) -> set[str]:
    """Its words, so that a singular and its plural are the same."""
    return {re.sub(r"(ies|es|s|e|y)$", "", word) for word in re.findall(r"\w+", phrase.lower())}


def is_vague(phrase: str) -> bool:
    """Whether the phrase points at a thing and doesn't say what it is: "them", "the mixture"."""
    return all(word in _VAGUE or word[:-1] in _VAGUE for word in bare(phrase).lower().split())


def definite(name: str) -> str:
    """The name as it reads after a verb."""
    opening = _OPENING.match(name)
    if is_vague(name) and " " not in name:
        return name
    if name.startswith(("remaining ", "reserved ", "rest of ")):
        return f"the {name}"
    return name[0].lower() + name[1:] if opening and opening.end() else f"the {name}"


def is_plural(name: str) -> bool:
    head = re.split(r" (?:with|without|of) ", name)[0]
    return not head.endswith("mixture") and bool(re.search(r" and |[^su]s$", head))


def conjoined(nouns: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(nouns[:-1]), *nouns[-1:]]))
