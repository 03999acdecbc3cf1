"""Graded links for a terminal or a pipe: the text with the linked mentions numbered, then a line for each."""

from functools import partial

from anaphora.document import Document, Link
from anaphora.render.grades.wording import (
    SIGNS,
    by_anaphor,
    counts,
    linked_only,
    place_of,
    probability_of,
    subtype_of,
    summary,
)
from anaphora.render.terminal import Run, bracketed, drawn
from anaphora.render.wording import form_of, one_line

_PLAIN, _BOLD, _DIM = "", "1", "2"
# Near those of grades.css, in tones that can be read on a light and on a dark background.
_COLOURS = dict(zip(SIGNS, (f"38;5;{n}" for n in (32, 36, 136, 166, 168)), strict=True))
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_STOPS = 9
_NARROW = 80


def terminal_text(doc: Document, *, colour: bool = False, width: int | None = None) -> str:
    """The view, ending in a line break. Lines are wrapped between words only if `width` is given."""
    doc = linked_only(doc)
    links = by_anaphor(doc)
    draw = partial(drawn, colour=colour, width=width)

    def style(mention: int) -> str:
        return _COLOURS[links[mention][0].relation] if links[mention] else _BOLD

    def label(mention: int) -> str:
        ties = "".join(f"{SIGNS[link.relation]}{link.antecedent + 1}" for link in links[mention])
        return f"{mention + 1}{ties}".translate(_SUBSCRIPTS)

    heading = [(one_line(doc.id, 200), _BOLD), ("  ", _PLAIN)] if doc.id else []
    heading.append((summary(doc), _DIM))
    for number, (grade, count) in enumerate(counts(doc).items()):
        heading.append(("   " if number else "\n", _PLAIN))
        heading += [(f"{SIGNS[grade]} {grade}", _COLOURS[grade]), (f" {count:,}", _DIM)]
    digits = len(str(len(doc.mentions)))
    named = max(map(len, counts(doc)), default=0)
    estimated = any(probability_of(link) is not None for link in doc.links)
    rows = []
    for link in doc.links:
        tie = f"{link.anaphor + 1:>{digits}} {SIGNS[link.relation]} {link.antecedent + 1:<{digits}}"
        lead = [(f"{tie}  {link.relation:<{named}}  ", _COLOURS[link.relation])]
        if estimated:
            probability = probability_of(link)
            lead.append((" " * 6 if probability is None else f"{probability:.2f}  ", _PLAIN))
        lead += [*_track(link), ("  ", _PLAIN)]
        indent = sum(len(run) for run, _ in lead) if (width or 0) >= _NARROW else 4
        rows.append(draw([*lead, *_phrases(doc, link)], indent))
    blocks = [draw(heading), draw(bracketed(doc, style, label)).strip("\n").rstrip(), "\n".join(rows)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _track(link: Link) -> list[Run]:
    stop = round(place_of(link) * (_STOPS - 1))
    return [("=" + "·" * stop, _DIM), ("●", _COLOURS[link.relation]), ("·" * (_STOPS - 1 - stop) + "≠", _DIM)]


def _phrases(doc: Document, link: Link) -> list[Run]:
    anaphor, antecedent = (form_of(doc, doc.mentions[n]) for n in (link.anaphor, link.antecedent))
    subtype = [(f" ({subtype_of(link)})", _DIM)] if subtype_of(link) else []
    return [(anaphor, _PLAIN), (" ←", _DIM), (f" {antecedent}", _PLAIN), *subtype]
