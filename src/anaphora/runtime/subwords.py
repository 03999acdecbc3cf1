"""Tokens as an encoder's subwords, in windows."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from tokenizers import Tokenizer

from anaphora.text.tokens import Tokens

_MOST_PER_TOKEN = 16
"""An address or a hash says nothing more after this many subwords."""


@dataclass(frozen=True, slots=True)
class Window:
    first: int
    """The token that it starts with."""
    ids: list[int]
    sizes: list[int]
    """How many of the subwords each token has."""


def for_tokens(tokenizer: Tokenizer) -> Tokenizer:
    """A copy that neither truncates nor pads, and sees a space before a token only where there is one."""
    spec = json.loads(tokenizer.to_str()) | {"truncation": None, "padding": None, "post_processor": None}
    given = spec["pre_tokenizer"] or {"type": "Sequence", "pretokenizers": []}
    for step in given.get("pretokenizers", [given]):
        if step["type"] == "ByteLevel":
            step["add_prefix_space"] = False
        if step["type"] == "Metaspace":
            spec["pre_tokenizer"] = step | {"prepend_scheme": "never"}
            spec["normalizer"] = None  # it would strip that space, and tokens come normalised
    return Tokenizer.from_str(json.dumps(spec))


def subwords(tokenizer: Tokenizer, tokens: Tokens, unknown: int) -> list[Sequence[int]]:
    """Each token's subwords, of which it has at least one."""
    shown = [" " + form if space else form for form, space in zip(tokens.forms, tokens.spaced, strict=True)]
    known = {
        form: tokenizer.encode(form, add_special_tokens=False).ids[:_MOST_PER_TOKEN] or [unknown]
        for form in set(shown)
    }
    return [known[form] for form in shown]


def windows(ids: Sequence[Sequence[int]], sentences: Sequence[int], size: int) -> Iterator[Window]:
    """Runs of whole sentences with at most `size` subwords; only a longer sentence is cut."""
    window = Window(0, [], [])
    for _, group in groupby(range(len(ids)), key=sentences.__getitem__):
        numbers = list(group)
        needed = sum(len(ids[n]) for n in numbers)
        for number in numbers:
            wanted = needed if number == numbers[0] and needed <= size else len(ids[number])
            if window.ids and len(window.ids) + wanted > size:
                yield window
                window = Window(number, [], [])
            window.ids.extend(ids[number])
            window.sizes.append(len(ids[number]))
    if window.ids:
        yield window
