"""Writing our JSON: one document a line, in pieces, so that a long one is never held twice."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import MISSING, fields
from operator import attrgetter
from typing import Any

from anaphora.document import Document, Event, Link, Mention, State
from anaphora.errors import InputError

VERSION = 1

_ALWAYS = ("mentions", "entities", "links", "events", "states")
_IF_FILLED = ("words", "multiword_tokens", "sentences", "turns", "sections")
_AT_DEFAULT_TOO = {
    Mention: ("confidence",),
    Link: ("confidence",),
    Event: ("inputs", "outputs"),
    State: ("location",),
}
_BATCH = 2000
_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False)
# Surrogates have no UTF-8, and the others end a line for some readers or steer a terminal.
_TO_ESCAPE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_SPLIT_PAIR = re.compile("(?<=[\ud800-\udbff])[\udc00-\udfff]")


def dump(docs: Iterable[Document], lost: Counter[str]) -> Iterator[str]:
    for doc in docs:
        # Encoded first, so that a failure leaves no half line.
        meta = encode(dict(doc.meta), doc, lost)
        source = f', "source": {encode(dict(doc.source), doc, lost)}' if doc.source else ""
        yield encode({"version": VERSION, "id": doc.id, "lang": doc.lang, "text": doc.text}, doc, lost)[:-1]
        for name in _ALWAYS + _IF_FILLED:
            layer = getattr(doc, name)
            if layer or name in _ALWAYS:
                yield f', "{name}": ['
                for first in range(0, len(layer), _BATCH):
                    records = encode(_plain(layer[first : first + _BATCH]), doc, lost)[1:-1]
                    yield ", " + records if first else records
                yield "]"
        if doc.protected:
            yield f', "protected": {encode(doc.protected, doc, lost)}'
        yield f', "meta": {meta}{source}}}\n'


def _plain(records: Sequence[Any]) -> list[dict[str, Any]]:
    """Records of one type, without the fields that are at their default."""
    specs = fields(records[0])
    names = [spec.name for spec in specs]
    always = _AT_DEFAULT_TOO.get(type(records[0]), ())
    defaults = [MISSING if spec.name in always else spec.default for spec in specs]
    return [
        {
            name: _plain(value) if name == "arguments" else value
            for name, value, default in zip(names, values, defaults, strict=True)
            if value != default
        }
        for values in map(attrgetter(*names), records)
    ]


def encode(value: object, doc: Document, lost: Counter[str]) -> str:
    """One line of JSON for a part of the document."""
    try:
        line = _ENCODER.encode(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"document {doc.id}: {error}; use only JSON's own types in meta") from None
    if not _TO_ESCAPE.search(line):
        return line
    # Every JSON reader makes one character of two such escapes, which would shift all later offsets.
    line, count = _SPLIT_PAIR.subn("\ufffd", line)
    lost["lone surrogates"] += count
    return _TO_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
