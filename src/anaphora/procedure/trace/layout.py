"""The title, the listed ingredients and the steps of a text as people paste it.

Headings decide where there are some. Elsewhere the look of each line does, and of its neighbours.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Literal

from anaphora.document import Document, Section
from anaphora.procedure.trace import cues
from anaphora.procedure.trace.lines import Line, after_label, lines_in, trimmed
from anaphora.procedure.trace.markup import Range, protected_but_labels, readable, with_its_markup
from anaphora.procedure.trace.sentences import cut_at_sections, sentences_in, with_words

_Role = Literal["title", "heading", "part", "ingredient", "step", "aside"]

_SEPARATOR = re.compile(r"\([^()]{0,200}\)|(?P<cut>[;•]|,(?!\d)|\s(?:and|&)\s)")
_QUALIFIER = re.compile(r"\s*(?:\w+ly )?(?:(?:\w+ed|beaten|cut|optional)\s*$|(?:to|for|at|plus|or|cut) )")
_SAMPLE = 5000
_ANNOUNCES = re.compile(r"(?:make|prepare|assemble|gather)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """Known without the words, so that too many steps are refused at once."""

    doc: Document
    """With its sections."""
    text: str
    """Without markup."""
    breaks: Sequence[int] = ()
    """Where a line ends a sentence that has no full stop."""

    def sample(self) -> str:
        """The first steps, or the opening of a text that has none."""
        steps = [own for own in self.doc.sections if own.kind == "step"][:50]
        return " ".join(self.text[own.start : own.end][:_SAMPLE] for own in steps) or self.text[:_SAMPLE]

    def segmented(self) -> Document:
        """The document with words and sentences: its own, or else those of its sections."""
        if self.doc.words:
            return self.doc
        return with_words(self.doc, self.text, self._sentences())

    def _sentences(self) -> Iterator[Range]:
        breaks, done = iter(self.breaks), 0
        at = next(breaks, None)
        for section in sorted(self.doc.sections, key=lambda section: section.start):
            edges = [max(done, section.start)]
            while at is not None and at < section.end:
                edges += [at] * (at > edges[0])
                at = next(breaks, None)
            done = max(done, section.end)
            for start, end in pairwise([*edges, done]):
                own = trimmed(self.text, start, end)
                yield from sentences_in(self.text, *own) if section.kind == "step" else [own]


def layout_of(doc: Document) -> Layout:
    """A document that has sections keeps them, and one that has words keeps those."""
    if doc.sections:
        return Layout(doc, doc.text if doc.words else readable(doc))
    if doc.protected and not doc.words:
        doc = replace(doc, protected=protected_but_labels(doc))
    text = readable(doc)
    lines = lines_in(text, doc.text)
    roles = _roles(lines, [text[line.start : line.end] for line in lines])
    if doc.words and all(role == "step" and not line.mark for line, role in zip(lines, roles, strict=True)):
        ranges = ((doc.words[own.first].start, doc.words[own.last].end) for own in doc.sentences)
        return Layout(replace(doc, sections=tuple(Section("step", a, b) for a, b in ranges if a < b)), text)
    breaks: list[int] = []
    found = _sections(text, lines, roles, breaks)
    sections = (Section(own.kind, *with_its_markup(doc.text, text, own.start, own.end)) for own in found)
    doc = replace(doc, sections=tuple(sections))
    return Layout(cut_at_sections(doc) if doc.words else doc, text, breaks)


def _roles(lines: Sequence[Line], texts: Sequence[str]) -> list[_Role]:
    zones = [
        None if line.mark == "bullet" or (own.endswith(".") and own.islower()) else cues.zone_of(own)
        for line, own in zip(lines, texts, strict=True)
    ]
    roles: list[_Role] = []
    zone: cues.Zone | None = None
    listed: Line | None = None
    announced = zones.index("steps") if "steps" in zones else 0
    for number, (line, own) in enumerate(zip(lines, texts, strict=True)):
        following = lines[number + 1] if number + 1 < len(lines) else None
        if number == 0 and following and zones[0] in (None, "steps") and _is_title(lines, texts, zones):
            roles.append("title")
        elif zones[number]:
            zone, listed = zones[number], None
            roles.append("heading")
        elif cues.is_aside(own):
            roles.append("aside")
        elif following and _is_part(line, own, following):
            zone = None if zone in ("notes", "equipment") and line.mark == "heading" else zone
            roles.append("part")
        elif zone in ("ingredients", "equipment") and number < announced and cues.is_finished(own):
            roles.append("ingredient" if zone == "ingredients" and not cues.is_instruction(own) else "aside")
        elif zone in ("ingredients", "equipment") and (
            number < announced or not _ends_list(line, own, listed)
        ):
            listed = line
            roles.append("ingredient" if zone == "ingredients" and len(own) <= 2000 else "aside")
        elif zone == "notes" and not (line.mark == "number" and "step" not in roles[-200:]):
            roles.append("aside")
        else:
            zone = "steps" if zone == "steps" else None
            roles.append("step")
    _find_lists(lines, texts, roles)
    _drop_chatter(lines, texts, roles, zones)
    return roles


def _is_title(lines: Sequence[Line], texts: Sequence[str], zones: Sequence[cues.Zone | None]) -> bool:
    (line, following), (own, below) = lines[:2], texts[:2]
    if line.mark in ("bullet", "number") or len(own.split()) > 16 or cues.is_aside(own):
        return False
    if zones[0]:
        return own.lower().startswith("how to") and len(own.split()) > 4
    if line.stressed:
        return True
    if ". " in own and cues.is_instruction(own):
        return False
    if own.endswith(":"):
        return not cues.is_instruction(own) and not own.lower().startswith("for ")
    if cues.is_finished(own) and not (zones[1] and not cues.is_instruction(own)):
        return False
    apart = bool(following.mark or zones[1] or cues.is_aside(below) or cues.names_part(below))
    if cues.has_quantity(own):
        return apart or (following.spaced and own.istitle())
    if cues.is_instruction(own):
        listing = cues.has_quantity(below) and cues.is_item(below)
        named = len(own.split()) > 1 and own.istitle() and not below.istitle()
        return apart or listing or named or (following.spaced and cues.is_finished(below))
    return (
        apart
        or following.spaced
        or cues.has_quantity(below)
        or cues.is_finished(below)
        or not cues.is_item(below)
    )


def _is_part(line: Line, own: str, following: Line) -> bool:
    if line.mark == "number":
        # "2. Cell lysis" above "2.1 Add the buffer".
        titles = line.stressed or (following.deep and not line.deep)
        return (
            titles
            and following.mark == "number"
            and bool(own)
            and not cues.is_finished(own)
            and _is_label(own)
        )
    if line.mark == "bullet":
        return own.endswith(":") and cues.names_part(own)
    shouted = own.isupper() and len(own.split()) <= 4 and line.spaced and not cues.has_quantity(own)
    if line.stressed or (shouted and not cues.is_instruction(own) and following.mark != ""):
        return not cues.is_finished(own) or line.mark == "heading"
    return cues.names_part(own)


def _is_label(own: str) -> bool:
    return not cues.is_instruction(own) or _ANNOUNCES.match(own) is not None


def _ends_list(line: Line, own: str, listed: Line | None) -> bool:
    """Whether the steps begin here, with no heading of their own."""
    if line.mark == "number" and (not own or (listed is not None and listed.mark != "number")):
        return True
    if cues.is_instruction(own):
        # "Mix of herbs" and "Wash buffer with ethanol" can be items, if they are set as the others are.
        alike = listed is None or (line.mark == listed.mark and not line.spaced)
        return not alike or cues.is_finished(own) or (not line.mark and len(own.split()) > 2)
    return listed is not None and not line.mark and cues.is_finished(own) and not cues.is_item(own)


def _find_lists(lines: Sequence[Line], texts: Sequence[str], roles: list[_Role]) -> None:
    """Make ingredients of the runs of items that have no heading."""
    items = [
        role == "step" and bool(own) and cues.is_item(own) for role, own in zip(roles, texts, strict=True)
    ]
    for n in range(1, len(lines) - 1):
        # A wordy line is an item too, if the list is on both sides of it or ends with it.
        inside = items[n - 1] and not lines[n].spaced and lines[n].mark == lines[n - 1].mark
        closed = items[n + 1] or (lines[n + 1].spaced and n > 1 and items[n - 2])
        items[n] |= inside and closed and roles[n] == "step" and not _commands(texts[n])
    begun = False
    for is_run, group in groupby(range(len(lines)), key=items.__getitem__):
        run = list(group)
        if not is_run:
            begun = begun or any(roles[n] == "step" and cues.is_instruction(texts[n]) for n in run)
            continue
        above = roles[run[0] - 1] if run[0] else None
        if above == "step" and (texts[run[0] - 1].endswith(":") or not texts[run[0] - 1]) and begun:
            continue
        measured = sum(cues.has_quantity(texts[n]) for n in run)
        unfinished = not any(cues.is_finished(texts[n]) for n in run)
        numbered = any(lines[n].mark == "number" for n in run)
        if begun:
            listing = measured > (0 if above == "part" else 1) and not numbered
        else:
            listing = measured > 0 or (unfinished and len(run) > 1 and not numbered and above != "heading")
        if listing:
            for n in run:
                roles[n] = "ingredient"


def _drop_chatter(
    lines: Sequence[Line], texts: Sequence[str], roles: list[_Role], zones: Sequence[cues.Zone | None]
) -> None:
    """What comes before the procedure proper is no step, unless it commands; nor are bare sub-headings."""
    announced = next((n for n, zone in enumerate(zones) if zone == "steps" and roles[n] == "heading"), 0)
    if "step" not in roles[announced:]:
        announced = 0
    marked = (n for n, line in enumerate(lines) if roles[n] == "ingredient" or line.mark == "number")
    first = next(marked, 0)
    if first > 3 and roles[first] != "ingredient" and roles[:first].count("step") > 2:
        first = 0  # these are steps too, and the numbers belong to a part
    for n, (line, own) in enumerate(zip(lines, texts, strict=True)):
        if roles[n] != "step" or line.mark == "number":
            continue
        if n < max(announced, first) and (n < min(announced, first or announced) or not _commands(own)):
            roles[n] = "aside"
        elif not line.mark and line.spaced and n + 1 < len(lines) and lines[n + 1].mark == "number":
            roles[n] = "part" if cues.is_item(own) and not cues.is_finished(own) else "step"


def _commands(paragraph: str) -> bool:
    return any(cues.is_instruction(paragraph[a:b]) for a, b in sentences_in(paragraph, 0, len(paragraph)))


def _sections(
    text: str, lines: Sequence[Line], roles: Sequence[_Role], breaks: list[int]
) -> Iterator[Section]:
    at = 0
    while at < len(lines):
        line, role = lines[at], roles[at]
        at += 1
        if role == "title":
            yield Section("title", line.start, line.end)
        elif role == "ingredient":
            alone = not line.mark and "ingredient" not in (
                *roles[max(0, at - 2) : at - 1],
                *roles[at : at + 1],
            )
            ranges = _items(text, line) if alone else [(line.start, line.end)]
            yield from (Section("ingredient", start, end) for start, end in ranges if start < end)
        elif role == "step":
            own = [line]
            while at < len(lines) and roles[at] == "step" and _belongs(text, own, lines[at]):
                own.append(lines[at])
                at += 1
            yield from _steps(text, own, breaks)


def _items(text: str, line: Line) -> Iterator[Range]:
    """The items of a list that is written on one line."""
    start, end = line.start, line.start + len(text[line.start : line.end].rstrip("."))
    cuts = [found for found in _SEPARATOR.finditer(text, start, end) if found["cut"]]
    if any(found[0] == ";" for found in cuts):
        cuts = [found for found in cuts if found[0] == ";"]
    for number, found in enumerate(cuts):
        following = cuts[number + 1].start() if number + 1 < len(cuts) else end
        if not _QUALIFIER.match(text, found.end(), following):
            yield trimmed(text, start, found.start())
            start = found.end()
    yield trimmed(text, start, end)


def _belongs(text: str, step: Sequence[Line], line: Line) -> bool:
    first, last = step[0], step[-1]
    if line.mark == "number":
        return False
    if last.start == last.end:
        return True
    # "Add to the tube:" and the list under it.
    if text[first.end - 1] == ":" and cues.is_item(text[line.start : line.end]):
        return True
    return bool(first.mark) and not line.mark and (not line.spaced or (first.stressed and len(step) == 1))


def _steps(text: str, lines: list[Line], breaks: list[int]) -> Iterator[Section]:
    first = lines[0]
    opening = text[first.start : first.end]
    listing = opening.endswith(":") and len(lines) > 1 and cues.is_item(text[lines[1].start : lines[1].end])
    titles = first.stressed or _ANNOUNCES.match(opening) or cues.is_item(opening)
    if len(lines) > 1 and (not opening or (titles and not listing and not cues.is_finished(opening))):
        lines = lines[1:]
    ranges = [(lines[0].start, lines[-1].end)] if listing else [(line.start, line.end) for line in lines]
    ranges[0] = after_label(text, *ranges[0]), ranges[0][1]
    sentences = [
        (start, end)
        for own in ranges
        for start, end in sentences_in(text, *own)
        if any(map(str.isalpha, text[start:end])) and not cues.is_aside(text[start:end])
    ]
    if not first.mark:
        yield from (Section("step", start, end) for start, end in sentences)
    elif sentences:
        breaks += [end for _, end in ranges[:-1]]
        yield Section("step", sentences[0][0], sentences[-1][1])
