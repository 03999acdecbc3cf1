"""Which event, mention or argument of a response is which of the key's.

CUTL marks only the first token of each, so a response's span answers the key's if it covers that token.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from anaphora.document import Document
from anaphora.scoring.assignment import assign
from anaphora.scoring.offsets import carrier, ink
from anaphora.text import segment

Range = tuple[int, int]

LONGEST = 8
_ARTICLES = ("a", "an", "the")


class Matcher:
    """Pairs spans of one response with spans of its key. Their words may differ, and so may their layout."""

    def __init__(self, key: Document, response: Document) -> None:
        same = ink(key.text) == ink(response.text)
        theirs, ours = (doc.text if same else _steps_alone(doc) for doc in (response, key))
        self._carry = carrier(theirs, ours, key.id)
        self._text = response.text
        self._words = [word for word in segment(key).words if word.start < word.end]
        self._ends = [word.end for word in self._words]
        # Where a corpus marks whole phrases, the article says nothing of which one is meant.
        self._skipped = () if key.source.get("format") == "cutl" else _ARTICLES

    def pairs(self, key: Sequence[Range], response: Sequence[Range]) -> dict[int, int]:
        """For as many of the response's spans as can have one, the position of its own among the key's."""
        anchors = sorted((self._first_token(span), number) for number, span in enumerate(key))
        starts = [token[0] for token, _ in anchors]
        rows = []
        for span in response:
            start, end = self._carry(*span)
            short = len(self._text[span[0] : span[1]].split()) <= LONGEST
            # The number of pairs comes first. Then a span prefers the one that starts, and ends, as it does.
            rows.append(
                {
                    number: 4 * len(response) + 2 * (key[number][0] == start) + (key[number][1] == end)
                    for token, number in anchors[bisect_left(starts, start) : bisect_left(starts, end)]
                    if token[1] <= end and (short or key[number] == (start, end))
                }
            )
        return assign(rows)

    def _first_token(self, span: Range) -> Range:
        first = bisect_right(self._ends, span[0])
        inside = [word for word in self._words[first : first + 2] if word.start < span[1]]
        if not inside:
            return span
        word = inside[-1] if inside[0].form.lower() in self._skipped else inside[0]
        return max(word.start, span[0]), min(word.end, span[1])


def _steps_alone(doc: Document) -> str:
    """The text with spaces for its title, its ingredient list and the numbers of its steps."""
    pieces, done = [], 0
    for start, end in sorted((s.start, s.end) for s in doc.sections if s.kind == "step"):
        pieces += [" " * (start - done), doc.text[max(start, done) : end]]
        done = max(done, end)
    return "".join(pieces) or doc.text
