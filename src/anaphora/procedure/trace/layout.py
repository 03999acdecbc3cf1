"""The title, the listed ingredients and the steps of a text as people paste it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from anaphora.document import Document, Section
from anaphora.procedure.trace import cues
from anaphora.procedure.trace.lines import Line, after_label, lines_in, trimmed
from anaphora.procedure.trace.markup import Range, protected_but_labels, readable, with_its_markup
from anaphora.procedure.trace.roles import Role, roles_of
from anaphora.procedure.trace.sentences import cut_at_sections, sentences_in, with_words

_SEPARATOR = re.compile(r"\([^()]{0,200}\)|(?P<cut>[;•]|,(?!\d)|\s(?:and|&)\s)")
_QUALIFIER = re.compile(r"\s*(?:\w+ly )?(?:(?:\w+ed|beaten|cut|optional)\s*$|(?:to|for|at|plus|or|cut) )")
_SAMPLE = 5000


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
    roles = roles_of(lines, [text[line.start : line.end] for line in lines])
    if doc.words and all(role == "step" and not line.mark for line, role in zip(lines, roles, strict=True)):
        ranges = ((doc.words[own.first].start, doc.words[own.last].end) for own in doc.sentences)
        return Layout(replace(doc, sections=tuple(Section("step", a, b) for a, b in ranges if a < b)), text)
    breaks: list[int] = []
    found = _sections(text, lines, roles, breaks)
    sections = (Section(own.kind, *with_its_markup(doc.text, text, own.start, own.end)) for own in found)
    doc = replace(doc, sections=tuple(sections))
    return Layout(cut_at_sections(doc) if doc.words else doc, text, breaks)


def _sections(
    text: str, lines: Sequence[Line], roles: Sequence[Role], breaks: list[int]
) -> Iterator[Section]:
    between = _between_numbers(lines, roles)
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
            while at < len(lines) and roles[at] == "step" and _belongs(text, own, lines[at], between[at]):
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


def _between_numbers(lines: Sequence[Line], roles: Sequence[Role]) -> list[bool]:
    """For each line, whether the steps that it is among go on to a numbered one."""
    found = [False] * (len(lines) + 1)
    for n in reversed(range(len(lines))):
        found[n] = roles[n] == "step" and (lines[n].mark == "number" or found[n + 1])
    return found


def _belongs(text: str, step: Sequence[Line], line: Line, between: bool) -> bool:
    first, last = step[0], step[-1]
    if line.mark == "number":
        return False
    if last.start == last.end or (first.mark == "number" and (between or not line.spaced)):
        return True
    # "Add to the tube:" and the list under it.
    if text[first.end - 1] == ":" and cues.is_item(text[line.start : line.end]):
        return True
    return bool(first.mark) and not line.mark and (not line.spaced or (first.stressed and len(step) == 1))


def _steps(text: str, lines: list[Line], breaks: list[int]) -> Iterator[Section]:
    first = lines[0]
    opening = text[first.start : first.end]
    listing = opening.endswith(":") and len(lines) > 1 and cues.is_item(text[lines[1].start : lines[1].end])
    titles = first.stressed or cues.ANNOUNCES.match(opening) or cues.is_item(opening)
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
