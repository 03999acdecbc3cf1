"""A procedure's lines, without their numbers and bullets, and with wrapped lines joined again."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from anaphora.procedure.trace import cues

Mark = Literal["", "bullet", "number", "heading"]

_LINE = re.compile(r"([^\r\n\x0b\x0c\x85\u2028\u2029]*)(?:\r\n|.|\Z)", re.DOTALL)
_QUOTED = re.compile(r"[\s>]*")
_HEADING = re.compile(r"#{1,6}(?!\d)\s*")
_BULLET = re.compile(
    r"(?:(?:[-–—*+o]\s+|[-–](?=[^\W\d])|[|•◦‣⁃∙·●○▪▫■□▢☐☑☒✓✔✅➢➤►→\uf0a7\uf0b7]\ufe0f?|\[[ xX]?\])\s*){1,3}"
)
_NUMBER = re.compile(
    rf"""(?:
      (?i:step)\s*\#?(?:(?P<step>\d{{1,5}})(?:\ of\ \d+)?|(?i:{"|".join(cues.NUMBER_WORDS)}))\b\s*[.:)–—-]?
    | \(?(?P<plain>\d{{1,5}})\s?(?:\.?\)|[.:](?!\d)|\.-|\ufe0f?\u20e3) | [①-⑳]
    | \(?(?:[a-z]|[ivx]{{2,4}})\)(?=\s)
    | (?P<weak>\d{{1,5}}(?:\.\d{{1,3}}){{0,3}}\.?(?:\s[-–—]|/)?|[a-zA-Z][.)]|[ivxIVX]{{2,4}}\.)(?=\s|$)
    )\s*""",
    re.VERBOSE,
)
_INLINE_NUMBER = re.compile(r"(?<=\s)(?:(?i:step) ?(\d{1,5})\b[.:)]?|\(?(\d{1,5})[.)])(?=\s+[^\W\d]|[A-Z])")
_INLINE_HEADING = re.compile(
    r"(?<=\s)(?:Ingredients|Materials|Directions|Instructions|Method|Steps|Procedure|INGREDIENTS|DIRECTIONS"
    r"|INSTRUCTIONS|METHOD)\s{0,3}:"
)
_LABEL = re.compile(r"([^:.!?]{1,50}):\s+(?=\S)")
_AMOUNT_ALONE = re.compile(
    rf"[\d{cues.FRACTIONS}][\d{cues.FRACTIONS}./\s]*(?:cups?|tsp|tbsp|\w+spoons?|k?g|ml|oz|lbs?)?"
)
"""Copied from a page, an item's number, unit and name can each have a line."""
_NO_OBJECT = re.compile(r"\w+(?:\s+\w+ly)?\s*(?:[.,;]|$|(?:and|it|them|into|until|for|well)\b)")
_RULE = re.compile(r"[-=_*|:~+\s]+")


@dataclass(slots=True)
class Line:
    start: int
    end: int
    mark: Mark
    spaced: bool
    """Whether a blank line comes before it."""
    stressed: bool = False
    """Whether it is set as a heading is."""
    deep: bool = False
    """Whether its number has several levels: 2.1."""


def lines_in(text: str, source: str) -> list[Line]:
    """`text` is `source` without markup. A number on a line of its own gives an empty line."""
    lines: list[Line] = []
    spaced, number = True, 0
    for found in _LINE.finditer(text):
        start, end = trimmed(text, *found.span(1))
        if start == end or _RULE.fullmatch(text, start, end):
            if lines and not spaced and end - start > 2:
                _underline(lines, text[start:end])
            spaced = True
            continue
        written = source[found.start(1) : found.end(1)].strip()
        bold = written.startswith(("**", "__")) and written.rstrip(":").endswith(("**", "__"))
        for first, last in _pieces(text, start, end, number):
            previous = lines[-1] if lines and not spaced else None
            hanging = previous is not None and first == start and _dangles(text, previous)
            line, number = _marked(text, first, last, number, hanging)
            line.spaced, line.stressed = spaced, line.stressed or (bold and written.count(written[:2]) == 2)
            if previous and first == start and not line.mark and _goes_on(text, previous, line):
                previous.end = line.end
            else:
                lines.append(line)
            spaced = False
    return lines


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())


def after_label(text: str, start: int, end: int) -> int:
    """Where the instruction starts in "Make the dough: Mix the flour and the water"."""
    label = _LABEL.match(text, start, end)
    if not label or len(label[1].split()) > 6:
        return start
    rest = text[label.end() : min(end, label.end() + 200)]
    titles = rest[0].isupper() or not cues.is_instruction(label[1])
    # In "Onions: chop finely" the label is the object.
    titles = titles and not _NO_OBJECT.match(rest)
    return label.end() if titles and cues.is_instruction(rest) and not cues.is_aside(label[0]) else start


def _underline(lines: list[Line], rule: str) -> None:
    if "|" in rule:
        lines.pop()  # the names of a table's columns
    elif not lines[-1].mark and lines[-1].spaced and rule[0] in "=-":
        lines[-1].stressed = True


def _pieces(text: str, start: int, end: int, number: int) -> Iterator[tuple[int, int]]:
    """A line, cut where it holds a heading or further steps: "Method: 1. Chop. 2. Fry."."""
    cuts = {start, end}
    for heading in _INLINE_HEADING.finditer(text, start + 1, end):
        before = text[max(start, heading.start() - 40) : heading.start()]
        if not cues.zone_of(before + heading[0]) and not cues.is_instruction(before.rpartition(".")[2]):
            cuts |= {heading.start(), heading.end()}
    label = _LABEL.match(text, _skipped(text, start, end), end)
    if label and cues.zone_of(label[1]) in ("ingredients", "equipment", "steps"):
        cuts.add(label.end())
    if own := _NUMBER.match(text, _skipped(text, start, end), end):
        number = int(own["step"] or own["plain"] or number)
    for found in _INLINE_NUMBER.finditer(text, own.end() if own else start + 1, end):
        value = int(found[1] or found[2])
        before = text[max(start, found.start() - 40) : found.start()].rstrip()
        closed = before.endswith((".", "!", "?", ":", ";", ","))
        # "Set the dial to 2. Then" and "as in step 2. Then" end sentences.
        loose = own is not None and not _ends_open(before) and cues.is_instruction(text[found.end() :][:80])
        if (value == number + 1 and (closed or loose)) or (value == 1 and closed):
            cuts.add(found.start())
            number, own = value, own or found
    ordered = sorted(cuts)
    for first, last in pairwise(ordered):
        first, last = trimmed(text, first, last)
        if first < last:
            yield first, last


def _skipped(text: str, start: int, end: int) -> int:
    for pattern in (_QUOTED, _HEADING, _BULLET):
        if found := pattern.match(text, start, end):
            start = found.end()
    return start


def _marked(text: str, start: int, end: int, number: int, hanging: bool) -> tuple[Line, int]:
    """The line without its mark, and the number of the last step so far."""
    opening = text[start : _skipped(text, start, end)]
    start += len(opening)
    mark: Mark = "heading" if "#" in opening else "bullet" if opening.strip("> \t") else ""
    deep = False
    if found := _NUMBER.match(text, start, end):
        rest = text[found.end() : min(end, found.end() + 200)]
        digits = found["step"] or found["plain"] or found["weak"] or ""
        value = int(digits) if digits.isdecimal() else number + 1
        follows = value in (1, number + 1)
        if found["weak"]:
            # "2 Eggs", "1.5 cups" and "E. coli" open with no step's number.
            alone = not rest and follows and not hanging and mark != "bullet"
            counts = alone or (rest[:1].isupper() and cues.is_instruction(rest) and not hanging)
        else:
            counts = follows or not hanging
        if counts:
            start, mark, deep = found.end(), "number", bool(re.match(r"\d+\.\d", digits))
            number = value if digits.isdecimal() else number
    end = start + len(text[start:end].rstrip("#| \t"))
    return Line(start, end, mark, False, "#" in opening, deep), number


def _ends_open(piece: str) -> bool:
    last = piece.rpartition(" ")[2].lower()
    return last in cues.DANGLING or last in ("step", "steps", "mark", "speed", "level", "number", "setting")


def _dangles(text: str, line: Line) -> bool:
    tail = text[max(line.start, line.end - 20) : line.end]
    return tail.endswith((",", "(", "-", "/")) or _ends_open(" ".join(tail.split()))


def _goes_on(text: str, previous: Line, line: Line) -> bool:
    """Whether a line is the rest of the one before it, wrapped."""
    before = text[previous.start : min(previous.end, previous.start + 400)]
    tail = text[max(previous.start, previous.end - 20) : previous.end]
    own = text[line.start : min(line.end, line.start + 400)]
    if not before or previous.stressed or line.stressed or tail.endswith(":") or cues.zone_of(before):
        return False
    if cues.zone_of(own) and (own[0].isupper() or own.endswith(":")) and not own.endswith("."):
        return False
    if cues.has_quantity(own) and cues.is_item(own) and cues.has_quantity(before):
        return False
    if _AMOUNT_ALONE.fullmatch(before) and cues.is_item(own):
        return True
    if cues.is_item(before) and not _dangles(text, previous):
        return (own[0], own[-1]) == ("(", ")") or (
            len(before) > 45 and own[0].islower() and (not cues.is_item(own) or "." in own)
        )
    if _dangles(text, previous):
        commands = own[0].isupper() and cues.is_instruction(own)
        return not commands
    if cues.is_aside(own) and own[0].isupper():
        return False
    if cues.is_finished(tail):
        # What follows in a note is the note's; "1 tbsp." goes on too.
        return (
            not cues.is_instruction(own) and (own[0].islower() or len(before) > 50) and not cues.is_item(own)
        )
    if len(before) > 45 and cues.is_instruction(before) and "." in before + own:
        return True  # whoever uses full stops would have put one here
    if own[0].islower():
        return before[0].isupper() or not cues.is_instruction(own)
    return len(before) > 25 and not cues.is_instruction(own) and not cues.is_aside(before) and "." in own
