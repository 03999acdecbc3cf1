"""Text in which two phrases are marked by square brackets."""

import re

from anaphora.document import Document, Entity, Link, Mention, Turn
from anaphora.errors import InputError

_REMEDY = 'mark exactly two, as in "She bought [a house]. [The door] was red."'


def with_marked_pair(doc: Document) -> Document:
    """The bare text without the brackets, and its two phrases as linked mentions. They may be nested."""
    name = doc.id or "the text"
    places = [match.start() for match in re.finditer(r"[\[\]]", doc.text)]
    opened: list[int] = []
    found = []
    for place in places:
        if doc.text[place] == "[":
            opened.append(place)
        elif opened:
            found.append((opened.pop(), place))
        else:
            raise InputError(f"{name}: the ] {_where(doc, place)} closes no phrase; {_REMEDY}")
    if opened:
        raise InputError(f"{name}: the [ {_where(doc, opened[0])} is never closed; {_REMEDY}")
    if len(found) != 2:
        count = {0: "no phrase is", 1: "only one phrase is"}.get(len(found), f"{len(found):,} phrases are")
        rows = ", and put each of several pairs in its own row of a .jsonl or .csv file" * (len(found) > 3)
        raise InputError(f"{name}: {count} in square brackets; {_REMEDY}{rows}")

    def moved(offset: int) -> int:
        return offset - sum(place < offset for place in places)

    text = doc.text.replace("[", "").replace("]", "")
    spans = []
    for start, end in sorted(found):
        phrase = text[moved(start) : moved(end)]
        if not any(map(str.isalnum, phrase)):
            raise InputError(f"{name}: the brackets {_where(doc, start)} hold no word; {_REMEDY}")
        first = moved(start) + len(phrase) - len(phrase.lstrip())
        spans.append((first, first + len(phrase.strip())))
    if spans[0] == spans[1]:
        raise InputError(f"{name}: the same phrase is marked twice; {_REMEDY}")
    return Document(
        text,
        id=doc.id,
        lang=doc.lang,
        mentions=tuple(
            Mention(id=n, start=start, end=end, head=(start, end), kind="nominal", entity=n)
            for n, (start, end) in enumerate(spans)
        ),
        entities=tuple(Entity(id=n, name=text[start:end]) for n, (start, end) in enumerate(spans)),
        links=(Link(antecedent=0, anaphor=1, relation="non-identity"),),
        turns=tuple(Turn(moved(turn.start), moved(turn.end), turn.speaker) for turn in doc.turns),
        meta=doc.meta,
    )


def _where(doc: Document, offset: int) -> str:
    line, column = doc.text.count("\n", 0, offset) + 1, offset - doc.text.rfind("\n", 0, offset)
    return f"at line {line}, column {column}"
