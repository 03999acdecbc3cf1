"""Phrases that point into the list: "the remaining ingredients", "the first three", "everything else"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from anaphora.document import Document
from anaphora.procedure.trace.cues import NUMBER_WORDS, is_verb
from anaphora.procedure.trace.items import Item, fit
from anaphora.procedure.trace.kinds import is_of_kind
from anaphora.procedure.trace.markup import Range
from anaphora.procedure.trace.terms import stem, stems, terms
from anaphora.text.grammar import listed

_COLLECTIVE = re.compile(
    rf"""\b(?:
      everything(?P<else>\s+else)?
    | (?:all\s+(?:of\s+)?)?(?:the\s+)?(?:remaining\s+)?(?P<kind>vegetables|spices|seasonings|herbs)
    | (?:all\s+(?:of\s+)?)?(?:(?:the|your)\s+)?
      (?:(?P<rest>remaining|other|rest\s+of(?:\s+the)?|remainder\s+of(?:\s+the)?|balance\s+of(?:\s+the)?)\s+)?
      (?:(?P<place>first|next|last)\s+(?P<count>\d{{1,3}}|(?a:{"|".join(NUMBER_WORDS)}))\s+)?
      (?:(?:above|listed|above.listed|following)\s+)?
      (?:(?P<part>[^\W\d_]+)\s+)??
      (?:ingredients|reagents|components)
      (?:\s+(?:listed\s+)?above|\s+for\s+the\s+(?P<purpose>[^\W\d_]+))?
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_EXCEPT = re.compile(
    r"(?:\s+together)?[\s,(]+(?:except(?:ing)?(?:\s+for)?|but(?:\s+not)?|apart\s+from|other\s+than|excluding)\s+",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"[^\W_]+|\S")
_CLOSES = listed(". ; : ) ! in into to with until then for on over together at using")
_NO_PART = listed("in and with together of to then up on over the all your these those remaining other above")
_WET = stems("wet liquid")


@dataclass(frozen=True, slots=True)
class Collective:
    start: int
    end: int
    remaining: bool = False
    """Whether it leaves out what has been used."""
    vague: bool = False
    """A bare "everything" or "the ingredients", which may just mean what is in the pot."""
    place: str | None = None
    count: int = 0
    part: frozenset[str] = frozenset()
    exceptions: Range | None = None

    def scope(self, items: Sequence[Item], reached: int, text: str) -> list[int]:
        """The items that it could stand for. `reached` is the last line that the steps have used."""
        own = [n for n, item in enumerate(items) if not self.part or self.part & item.part]
        if not own:
            own = [
                n
                for n, item in enumerate(items)
                if any(is_of_kind(k, item.terms, item.heads) for k in self.part)
            ]
        if self.place:
            lines = sorted({items[n].line for n in own if self.place != "next" or items[n].line > reached})
            chosen = set(lines[-self.count :] if self.place == "last" else lines[: self.count])
            own = [n for n in own if items[n].line in chosen]
        for name in re.split(r",|\s(?:and|or|&)\s", text[slice(*self.exceptions)]) if self.exceptions else ():
            fits = {n: fit(terms(name), items[n]) for n in own}
            best = max(fits.values(), default=0)
            own = [n for n in own if not best or fits[n] < best]
        return own


def collectives_in(doc: Document, text: str, items: Sequence[Item]) -> Iterator[Collective]:
    """A word such as "herbs" is none if the list has an item of that name."""
    named = {head for item in items for head in item.heads}
    for section in doc.sections:
        if section.kind == "step":
            for found in _COLLECTIVE.finditer(text, section.start, section.end):
                if not found["kind"] or stem(found["kind"]) not in named:
                    yield _collective(found, section.end)


def _collective(found: re.Match[str], end: int) -> Collective:
    start, part = found.start(), (found["part"] or "").lower()
    if part in ("the", "all", "your", "remaining", "other"):
        part = ""
    elif part and (part in _NO_PART or (start == found.start("part") and _is_command(part))):
        start, part = found.end() - len(found.string[found.end("part") : found.end()].lstrip()), ""
    named = frozenset(terms(part or found["purpose"] or found["kind"] or "", states=True))
    count = (found["count"] or "0").lower()
    exceptions = _exceptions(found.string, found.end(), end)
    written = found.string[start : found.end()].lower().split()
    return Collective(
        start,
        found.end(),
        remaining=bool(found["rest"] or found["else"] or found["kind"]),
        vague=written[0] != "all"
        and len(written) <= (2 if written[0] == "the" else 1)
        and not (exceptions or named),
        place=found["place"] and found["place"].lower(),
        count=NUMBER_WORDS.index(count) + 1 if count in NUMBER_WORDS else int(count),
        part=named | _WET if named & _WET else named,
        exceptions=exceptions,
    )


def _is_command(word: str) -> bool:
    return is_verb(word) or word.endswith("ly")


def _exceptions(text: str, start: int, end: int) -> Range | None:
    """The names after "except", up to where the sentence goes on with something else."""
    opening = _EXCEPT.match(text, start, end)
    if not opening:
        return None
    last, joined = opening.end(), True
    for token in _TOKEN.finditer(text, opening.end(), min(end, opening.end() + 300)):
        word = token[0].lower()
        if word in _CLOSES or (joined and is_verb(word)):
            break
        joined = word in (",", "and")
        last = last if joined else token.end()
    return (opening.end(), last) if last > opening.end() else None
