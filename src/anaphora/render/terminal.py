"""A document for a terminal or a pipe: its text with each mention in numbered brackets, then its entities.

The escapes are written here, and not by a markup library, so that nothing in a text is ever interpreted.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from anaphora.document import Document
from anaphora.render.layout import Close, Hidden, Open, Piece, Speaker, marked_text
from anaphora.render.wording import ZERO, forms_of, name_of, one_line, summary

Run = tuple[str, str]
"""Some text, and the parameters of the escape that styles it."""

_PLAIN, _BOLD, _DIM = "", "1", "2"
# Middle tones of the 256-colour palette, which can be read on a light and on a dark background.
_COLOURS = tuple(f"38;5;{n}" for n in (33, 166, 35, 170, 136, 37, 204, 99, 70, 131))
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_ESCAPE = re.compile(r"\x1b\[[\d;]*m")


def terminal_text(doc: Document, *, colour: bool = False, width: int | None = None) -> str:
    """The view, ending in a line break. Lines are wrapped between words only if `width` is given."""

    draw = partial(drawn, colour=colour, width=width)
    title = [(one_line(doc.id, 200), _BOLD), ("  ", _PLAIN)] if doc.id else []
    text = bracketed(doc, _colour, _number)
    blocks = [draw([*title, (summary(doc), _DIM)]), draw(text).strip("\n").rstrip()]
    digits = len(str(len(doc.entities)))
    rows = []
    for entity, chain in zip(doc.entities, doc.chains(), strict=True):
        row = [(f"{entity.id + 1:>{digits}}  {name_of(entity)}", f"{_BOLD};{_colour(entity.id)}")]
        for number, form in enumerate(forms_of(doc, entity, chain)):
            row += [(" ·" if number else ":", _DIM), (f" {form}", _PLAIN)]
        rows.append(draw(row, indent=digits + 2))
    return "\n\n".join(filter(None, [*blocks, "\n".join(rows)])) + "\n"


def drawn(runs: Iterable[Run], indent: int = 0, *, colour: bool, width: int | None) -> str:
    text = "".join(f"\x1b[{style}m{run}\x1b[0m" if colour and style else run for run, style in runs)
    if width is None:
        return text
    return "\n".join(_wrap(line, width, indent) for line in text.split("\n"))


def bracketed(doc: Document, style: Callable[[int], str], label: Callable[[int], str]) -> Iterator[Run]:
    """The text with its mentions in brackets, each in its entity's style and followed by its label."""
    marks = list(marked_text(doc))
    crossing = _crossing([mark for mark in marks if isinstance(mark, Open | Close)])
    inside: dict[Piece, str] = {}
    for mark in marks:
        match mark:
            case str():
                yield mark, next(reversed(inside.values()), _PLAIN)
            case Speaker(name):
                yield f"{one_line(name)}: ", _DIM
            case Hidden(mention, trails):
                sign = f"[{ZERO}]{label(mention.entity)}"
                yield f" {sign}" if trails else f"{sign} ", style(mention.entity)
            case Open(piece):
                inside[piece] = style(piece.mention.entity)
                number = label(piece.mention.entity) if piece in crossing else ""
                yield f"[{number}{'' if piece.first else '…'}", inside[piece]
            case Close(piece):
                yield f"{'' if piece.last else '…'}]{label(piece.mention.entity)}", inside.pop(piece)


def _crossing(brackets: list[Open | Close]) -> set[Piece]:
    """The pieces that close out of turn. Their opening brackets need a number to be told from the others."""
    crossing = set()
    inside: dict[Piece, None] = {}
    for bracket in brackets:
        if isinstance(bracket, Open):
            inside[bracket.piece] = None
            continue
        innermost = next(reversed(inside))
        if innermost is not bracket.piece:
            crossing |= {innermost, bracket.piece}
        del inside[bracket.piece]
    return crossing


def _wrap(line: str, width: int, indent: int) -> str:
    from rich.cells import cell_len

    first, *words = line.split(" ")
    parts, column = [first], cell_len(_ESCAPE.sub("", first))
    for word in words:
        size = cell_len(_ESCAPE.sub("", word))
        if size and column > indent and column + 1 + size > width:
            parts += ["\n" + " " * indent, word]
            column = indent + size
        else:
            parts += [" ", word]
            column += 1 + size
    return "".join(parts)


def _colour(entity: int) -> str:
    return _COLOURS[entity % len(_COLOURS)]


def _number(entity: int) -> str:
    return str(entity + 1).translate(_SUBSCRIPTS)
