"""A pair of phrases as a reader is shown it: in square brackets, within their own sentences."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from anaphora.document import Document, Mention
from anaphora.text import segment

_ZERO = "Ø"
_GAP = "..."
_ROUND = str.maketrans("[]", "()")


class Excerpt(NamedTuple):
    antecedent: str
    anaphor: str
    context: str
    """Its only square brackets are those around the two phrases."""


def excerpts(doc: Document, reach: int = 60) -> Iterator[Excerpt]:
    """One for each link, with at most `reach` words of a phrase's sentence on either side of it."""
    if not doc.links:
        return
    doc = segment(doc)
    starts = [word.start for word in doc.words]
    firsts = [sentence.first for sentence in doc.sentences]

    def around(mention: Mention) -> tuple[int, int]:
        if not starts:
            return mention.start, mention.end
        start, end = mention.head if mention.hidden else (mention.start, mention.end)
        first, last = max(bisect_right(starts, start) - 1, 0), max(bisect_left(starts, end) - 1, 0)
        first = max(first - reach, firsts[bisect_right(firsts, first) - 1])
        last = min(last + reach, doc.sentences[bisect_right(firsts, last) - 1].last)
        return min(starts[first], mention.start), max(doc.words[last].end, mention.end)

    for link in doc.links:
        pair = doc.mentions[link.antecedent], doc.mentions[link.anaphor]
        antecedent, anaphor = (_spaced(doc.text_of(m).translate(_ROUND)) or _ZERO for m in pair)
        yield Excerpt(antecedent, anaphor, _context(doc.text, pair, *sorted(map(around, pair))))


def _context(text: str, pair: tuple[Mention, Mention], one: tuple[int, int], other: tuple[int, int]) -> str:
    # At one offset a phrase closes, then a hidden one stands, then a phrase opens.
    marks = [(m.start, m.start, 1, f" [{_ZERO}] ") for m in pair if m.hidden]
    marks += [(m.end, m.end, 0, "]") for m in pair if not m.hidden]
    marks += [(m.start, m.start, 2, "[") for m in pair if not m.hidden]
    if text[one[1] : other[0]].strip():
        marks.append((one[1], other[0], 3, f" {_GAP} "))
    parts, done = [], one[0]
    for start, end, _, mark in sorted(marks):
        parts += [text[done:start].translate(_ROUND), mark]
        done = end
    return _spaced("".join(parts) + text[done : max(one[1], other[1])].translate(_ROUND))


def _spaced(text: str) -> str:
    return " ".join(text.split())
