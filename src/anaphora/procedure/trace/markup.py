"""A text with its markup turned into spaces, one for one, so that offsets hold."""

import re
from collections.abc import Iterator

from anaphora.document import Document

Range = tuple[int, int]

_LINK = re.compile(r"(\[)[^\[\]\n]{1,200}(\]\((?:[^()\n]|\([^()\n]{0,200}\)){0,1000}\)|\]\[\w{0,40}\])")
_OPENING, _CLOSING = re.compile(r"(?:\[|[*_`]+)\Z"), re.compile(r"\]\([^()\n]{0,1000}\)|[*_`]{1,3}")
_TAGS = "a|b|br|div|em|h[1-6]|i|img|li|ol|p|span|strong|sub|sup|u|ul"
_UNREAD = re.compile(
    rf"""
      \A(?:---|\+\+\+)[ \t]*\r?\n\w+\ ?[:=].{{0,5000}}?\n(?:---|\+\+\+)    # front matter
    | !\[[^\[\]\n]{{0,200}}\]\([^()\n]{{0,1000}}\)                         # an image
    | </?(?:{_TAGS})(?:\s[^<>]{{0,500}})?/?> | <!--[^<>]{{0,1000}}-->
    | \[\^\w{{1,20}}\] | ~~[^~\n]{{1,200}}~~ | `+ | \\(?=[.)*_\#-])
    | \x1b\[[\d;]{{0,20}}m | [\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
# A star between spaces is a bullet, and one between digits multiplies.
_EMPHASIS = re.compile(
    r"\*{2,3}|(?<![\w*])\*(?=[^\s*])|(?<=[^\s*])\*(?![\w*])|(?<!\w)_{1,3}(?=[^\W_])|(?<=[^\s_])_{1,3}(?!\w)"
)


def protected_but_labels(doc: Document) -> tuple[Range, ...]:
    """The document's protected ranges, without the words of links: a recipe links its ingredients."""

    def ranges() -> Iterator[Range]:
        for start, end in doc.protected:
            link = _LINK.fullmatch(doc.text, start, end)
            yield from (link.span(1), link.span(2)) if link else [(start, end)]

    return tuple(ranges())


def readable(doc: Document) -> str:
    parts, done = [], 0
    for start, end in sorted(doc.protected):
        if end > (start := max(start, done)):
            parts += [doc.text[done:start], _blank(doc.text[start:end])]
            done = end
    text = _UNREAD.sub(lambda found: _blank(found[0]), "".join([*parts, doc.text[done:]]))
    text = _LINK.sub(lambda link: f" {link[0][1 : -len(link[2])]}{_blank(link[2])}", text)
    return _EMPHASIS.sub(lambda found: _blank(found[0]), text)


def with_its_markup(source: str, text: str, start: int, end: int) -> Range:
    """A range of the readable text, widened so as not to hold half of an emphasis or of a link."""
    own = source[start:end]
    if own == text[start:end]:
        return start, end
    opening = _OPENING.search(source, max(0, start - 3), start)
    closing = _CLOSING.match(source, end)
    if (
        opening
        and text[opening.start() : start].isspace()
        and ("]" if "[" in opening[0] else opening[0]) in own
    ):
        start = opening.start()
    if closing and text[end : closing.end()].isspace() and ("[" if "]" in closing[0] else closing[0]) in own:
        end = closing.end()
    return start, end


def _blank(piece: str) -> str:
    return re.sub(r"[^\r\n]", " ", piece)
