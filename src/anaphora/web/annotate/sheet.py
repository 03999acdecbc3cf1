"""What an annotation is while it is worked on: marks on a text, and the patches that change them.

Marks are plain JSON, `{layer: {key: record}}`. A key is made from the span that it marks, so two people
who mark the same words use the same key. A record is replaced and never changed in place.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Hashable, Mapping
from typing import Any, NamedTuple

from anaphora.document import Document, Mention, hidden_mention, mention_over
from anaphora.errors import InputError
from anaphora.text.heads import find_head, kind_of

Record = dict[str, Any]
Marks = dict[str, dict[str, Record]]
Patch = dict[str, dict[str, Record | None]]
Labels = dict[Hashable, str]
"""What agreement is measured on: each item's label."""

_QUOTED = 48


class Reading(NamedTuple):
    """What one annotation says of one mention, event or pair. Two agree if their `sense` is equal."""

    spans: list[tuple[int, int]]
    """The first is the thing itself, and the others are what it is tied to."""
    sense: Hashable
    lines: list[str]


class Text:
    """A prepared document, with its words by offset."""

    def __init__(self, doc: Document) -> None:
        self.doc = doc
        self._written = [number for number, word in enumerate(doc.words) if word.start < word.end]
        self._starts = [doc.words[number].start for number in self._written]
        self._ends = [doc.words[number].end for number in self._written]

    def covering(self, start: int, end: int) -> list[int]:
        return self._written[bisect_right(self._ends, start) : bisect_left(self._starts, end)]

    def span(self, start: int, end: int) -> Record:
        if not 0 <= start < end <= len(self.doc.text) or not self.covering(start, end):
            raise InputError(f"there is no word from {start} to {end}; select some words")
        return {"start": start, "end": end}

    def quote(self, span: Record) -> str:
        words = " ".join(self.doc.text[span["start"] : span["end"]].split())
        words = words if len(words) <= _QUOTED else words[: _QUOTED - 1] + "…"
        return f"the dropped subject of “{words}”" if span.get("hidden") else f"“{words}”"

    def mention(self, span: Record) -> Mention:
        """The mention of a span that the document didn't come with."""
        words, covered = self.doc.words, self.covering(span["start"], span["end"])
        if span.get("hidden"):
            return hidden_mention(words, covered[0], entity=0)
        head = find_head(words, covered, self.doc.lang)
        return mention_over(words, covered, head, entity=0, kind=kind_of(words, head, self.doc.lang))


class Sheet:
    """Marks being changed. It leaves those that it was given as they are."""

    def __init__(self, text: Text, marks: Marks) -> None:
        self.text = text
        self.marks = {layer: dict(records) for layer, records in marks.items()}

    def __getitem__(self, layer: str) -> dict[str, Record]:
        return self.marks.setdefault(layer, {})

    def get(self, layer: str, key: str) -> Record:
        if key not in self[layer]:
            raise InputError(f"{key!r} is not among the {layer}; choose one that is")
        return self[layer][key]

    def update(self, layer: str, key: str, **changes: object) -> None:
        self[layer][key] = self.get(layer, key) | changes

    def add(self, layer: str, record: Record) -> str:
        if (key := key_of(record)) in self[layer]:
            raise InputError(f"{self.text.quote(record)} is marked already")
        self[layer][key] = record
        return key

    def apply(self, patch: Patch) -> None:
        for layer, records in patch.items():
            for key, record in records.items():
                if record is None:
                    self[layer].pop(key, None)
                else:
                    self[layer][key] = record


def patch_between(old: Marks, new: Marks) -> Patch:
    patch: Patch = {}
    for layer in old.keys() | new.keys():
        before, after = old.get(layer, {}), new.get(layer, {})
        changed = {
            key: now for key, now in after.items() if (was := before.get(key)) is not now and was != now
        }
        if records := dict.fromkeys(before.keys() - after.keys()) | changed:
            patch[layer] = records
    return patch


def key_of(span: Mapping[str, Any], taken: Container[str] = ()) -> str:
    """A corpus may mark one span twice, and then the second key is not among those `taken`."""
    key = f"{'z' if span.get('hidden') else ''}{span['start']}-{span['end']}"
    while key in taken:
        key += "+"
    return key


def span_of(mention: Mention) -> Record:
    """A hidden mention is marked on its verb."""
    if mention.hidden:
        return {"start": mention.head[0], "end": mention.head[1], "hidden": True}
    return {"start": mention.start, "end": mention.end}


def keyed(doc: Document) -> dict[str, Mention]:
    mentions: dict[str, Mention] = {}
    for mention in doc.mentions:
        mentions[key_of(span_of(mention), mentions)] = mention
    return mentions


def range_of(span: Record) -> tuple[int, int]:
    return span["start"], span["end"]


def text_order(span: Record) -> tuple[int, bool, int]:
    return span["start"], not span.get("hidden"), -span["end"]
