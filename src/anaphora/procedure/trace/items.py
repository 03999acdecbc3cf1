"""The things in an ingredient list, and how well a phrase of a step names each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from anaphora.document import Document
from anaphora.procedure.trace.cues import FRACTIONS, NUMBER_WORDS
from anaphora.procedure.trace.kinds import KINDS
from anaphora.procedure.trace.lines import trimmed
from anaphora.procedure.trace.markup import Range
from anaphora.procedure.trace.terms import stems, terms

_UNITS = """
    cup c tablespoon tbsp tbs tbl tblsp tb t teaspoon tsp dessertspoon spoon(?:ful)? ounce oz pound lb
    gram(?:me)? g gm gr kilo(?:gram)? kg mg [µμun]g (?:milli|micro)?lit(?:er|re) [mµμucd]?l pint pt quart
    qt gallon fl fluid inch cm mm can tin jar bottle package packet pack pkg box(?:es)? bag carton container
    envelope sachet stick slice piece clove head bunch(?:es)? sprig stalk rib sheet strip rasher pinch(?:es)?
    dash(?:es)? handful splash knob drop drizzle glass(?:es)? cube block loaf dozen unit u x each
"""
_NUMBER = rf"\.?[\d{FRACTIONS}]++(?:[.,/⁄]\d++)?+"
_UNIT = rf"(?:{'|'.join(_UNITS.split())})s?\b\.?"
_SIZE = r"(?:heap(?:ed|ing)|level|scant|generous|rounded|large|small|medium|big|good|thick|thin)"
# "10X buffer", "70% ethanol" and "0.5 M EDTA" open with a strength, which is part of the name.
_MEASURE = rf"{_NUMBER}(?!\s?%|(?-i:\s?[mµμun]?M\b|X\b)|\s?\w+/\w+\s(?<=l\s))"
_AMOUNT = re.compile(
    rf"""(?:(?:about|approx\.?|~)\s?)?
    (?:{_MEASURE}(?:{_UNIT}|(?![^\W\d])|(?=[^\W\d]{{4}}))
      |(?:{"|".join(NUMBER_WORDS)}|half\ an?|a\ few|a\ little|a\ couple|an?)(?=\s)
      |(?:{_SIZE}\ )?{_UNIT}(?=\ of\b)|(?:pinch|dash|handful|splash)\b)
    (?:[\s/×–-]*(?:(?:(?:to|or|and|plus)\ )?{_MEASURE}(?:{_UNIT}|(?![^\W\d]))
      |(?:{_SIZE}\ )?{_UNIT}(?=\s+[\w(])|\([^()]{{0,60}}\))){{0,8}}""",
    re.IGNORECASE | re.VERBOSE,
)
_LATE_AMOUNT = re.compile(
    rf"(?<![\w.])(?<!pH ){_MEASURE}(?:\s?{_NUMBER})?(?:\s?{_UNIT})?(?=\s*(?:[,;)|]|$))", re.IGNORECASE
)
_FILLER = re.compile(r"[\s|:.–—-]*(?:(?:of|optional:)\s+)?", re.IGNORECASE)
_NAME_END = re.compile(
    r"(?<!less)(?<!bone-in)(?<!large)(?<!fresh)(?<!\d),|[;:|*]|\s\(|\s[-–—]\s|\.(?:\s*$)"
    r"|\s(?:to taste|to serve|to garnish|for|as needed|as required|at room|plus|such as|from|cut into|each)\b"
    r"|(?<=\w{3})(?<!ly)(?:\s\w+ly)?\s(?:\w{2,}[^e\W]ed|beaten)\s*(?=$|,|\()",
    re.IGNORECASE,
)
_SHARED = re.compile(r"(?:each|pinch|dash)$", re.IGNORECASE)
_AND = re.compile(r"\s(?:and|&)\s", re.IGNORECASE)

_PARTS = stems(
    "clove leaf sprig stalk stick breast thigh leg wing fillet filet steak chop slice piece cube chunk half"
    " floret strip wedge ring yolk white zest juice peel rind flake mince loin rasher pod packet cob"
)
"""After another noun these name a part of it: garlic cloves are garlic, as chicken stock is not chicken."""


@dataclass(frozen=True, slots=True)
class Item:
    name: Range
    amount: Range | None
    head: Range
    terms: tuple[str, ...]
    heads: frozenset[str]
    """The terms that name it alone: "garlic" and "cloves", or "butter" and "margarine"."""
    line: int
    part: frozenset[str]
    """The terms of the sub-heading that it comes under."""


def items_of(doc: Document, text: str) -> list[Item]:
    """`text` is the document's, without markup."""
    items: list[Item] = []
    done = 0
    part: frozenset[str] = frozenset()
    line = 0
    for section in doc.sections:
        if section.kind == "ingredient":
            gap = text[done : section.start].splitlines()
            above = [own for own in gap if re.search(r"[^\W\d]{3}", own) and "|" not in own]
            if above and above[-1].strip() != "and":
                part = frozenset(terms(above[-1], states=True)) - stems("for ingredient")
            items += _items(text, section.start, section.end, line, part)
            line += 1
        done = section.end
    return items


def _items(text: str, start: int, end: int, line: int, part: frozenset[str]) -> Iterator[Item]:
    amount = None
    start = _past_filler(text, start, end)
    if (found := _AMOUNT.match(text, start, end)) and any(map(str.isalpha, text[found.end() : end])):
        amount, start = found.span(), _past_filler(text, found.end(), end)
    elif found := _LATE_AMOUNT.search(text, start + 1, end):
        amount, end = found.span(), found.start()
    if found := _NAME_END.search(text, start + 1, end):
        end = found.start()
    names = [(start, end)]
    joint = _AND.search(text, start, end)
    # "Salt and pepper" are two things, but "1 cup half and half" is one.
    if joint and (amount is None or _SHARED.search(text[slice(*amount)])) and " of " not in text[start:end]:
        names = [(start, joint.start()), (joint.end(), end)]
    for name in (trimmed(text, *name) for name in names):
        written = text[slice(*name)]
        if own := terms(written):
            heads = {
                head for option in re.split(r"\s(?:or|of|in)\s|/", written) for head in _heads(terms(option))
            }
            last = list(re.finditer(r"[^\W_]+", written))[-1]
            head = name[0] + last.start(), name[0] + last.end()
            yield Item(name, amount, head, own, frozenset(heads), line, part)


def _past_filler(text: str, start: int, end: int) -> int:
    found = _FILLER.match(text, start, end)
    return found.end() if found else start


def _heads(own: tuple[str, ...]) -> tuple[str, ...]:
    return own[-2:] if own and own[-1] in _PARTS else own[-1:]


def fit(phrase: tuple[str, ...], item: Item) -> float:
    """How well a phrase's terms name an item: 0 for not at all, 1 for a guess, 2 to 4 for well."""
    said, listed = set(phrase), set(item.terms)
    heads = _heads(phrase)
    if not heads:
        return 0
    overlap = len(said & listed) / len(said | listed)
    if heads[0] in item.heads or heads[-1] in item.heads:
        # Sesame oil is not olive oil, but the yolks of listed eggs are those eggs'.
        if not said - listed - _PARTS or not listed - said - _PARTS:
            return (3 if heads[0] in item.heads else 2) + overlap
        return 0
    if said <= listed:
        return 1 + overlap
    return float(len(said) == 1 and bool(KINDS.get(heads[0], frozenset()) & item.heads))
