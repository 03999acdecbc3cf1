"""The document, and the ways to make one from a caller's own structure."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Self

from anaphora.document.invariants import check
from anaphora.document.layers import (
    Entity,
    Event,
    Link,
    Mention,
    MultiwordToken,
    Section,
    Sentence,
    State,
    Turn,
    Word,
)


@dataclass(frozen=True, slots=True, repr=False)
class Document:
    """A text and what is known of it. Layers that nothing has filled are empty.

    Making one whose layers contradict each other raises `ValueError`.
    """

    text: str
    _: KW_ONLY
    id: str = ""
    lang: str | None = None
    mentions: tuple[Mention, ...] = ()
    entities: tuple[Entity, ...] = ()
    links: tuple[Link, ...] = ()
    events: tuple[Event, ...] = ()
    states: tuple[State, ...] = ()
    words: tuple[Word, ...] = ()
    multiword_tokens: tuple[MultiwordToken, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    turns: tuple[Turn, ...] = ()
    sections: tuple[Section, ...] = ()
    protected: tuple[tuple[int, int], ...] = ()
    """Ranges, such as code and links, in which no task finds a mention or makes an edit."""
    meta: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The caller's own fields."""
    source: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """What a reader keeps so that the file can be written back: `format`, and that format's own keys."""

    def __post_init__(self) -> None:
        check(self)

    def __repr__(self) -> str:
        text = self.text if len(self.text) <= 40 else self.text[:39] + "…"
        return f"<Document {text!r}: {len(self.mentions)} mentions, {len(self.entities)} entities>"

    def chains(self) -> list[list[Mention]]:
        """Each entity's mentions in the order of the text; `chains()[n]` belongs to `entities[n]`."""
        chains: list[list[Mention]] = [[] for _ in self.entities]
        for mention in sorted(self.mentions, key=lambda m: (m.start, not m.hidden, -m.end)):
            chains[mention.entity].append(mention)
        return chains

    def text_of(self, mention: Mention) -> str:
        """The mention as it is written, which for a hidden one is nothing."""
        return self.text[mention.start : mention.end]

    @classmethod
    def from_tokens(
        cls,
        sentences: Iterable[Sequence[str]],
        *,
        text: str | None = None,
        speakers: Sequence[str | None] | None = None,
        id: str = "",
        lang: str | None = None,
    ) -> Self:
        """A document whose words are these tokens, with one speaker for each sentence if given.

        The tokens are looked up in `text`, in order, and may pass over no letter or digit.
        Without it they are joined by spaces.
        """
        given = list(sentences)
        if any(isinstance(tokens, str) for tokens in given):
            raise ValueError("tokens come as one list for each sentence: [['Ada', 'left', '.'], ...]")
        if speakers is not None and len(speakers) != len(given):
            raise ValueError(f"{len(speakers)} speakers for {len(given)} sentences; give one for each")
        if text is None:
            text = " ".join(token for tokens in given for token in tokens)
        words: list[Word] = []
        spans = []
        end = 0
        for number, tokens in enumerate(given):
            for token in tokens:
                start = text.find(token, end)
                if start < 0 or any(map(str.isalnum, text[end:start])):
                    raise ValueError(f"token {token!r} of sentence {number + 1} is not in the text at {end}")
                end = start + len(token)
                words.append(Word(token, start, end))
            if tokens:
                speaker = speakers[number] if speakers else None
                spans.append(Sentence(len(words) - len(tokens), len(words) - 1, speaker=speaker))
        return cls(text, id=id, lang=lang, words=tuple(words), sentences=tuple(spans))

    @classmethod
    def from_turns(
        cls, turns: Iterable[tuple[str | None, str]], *, id: str = "", lang: str | None = None
    ) -> Self:
        """A document of (speaker, text) turns, joined by blank lines; `turns` has each one's range."""
        texts, ranges = [], []
        start = 0
        for turn in turns:
            if isinstance(turn, str | Mapping) or len(turn) != 2:
                raise ValueError("turns come as (speaker, text) pairs: [('Ada', 'I am late.'), ...]")
            speaker, text = turn
            texts.append(text)
            ranges.append(Turn(start, start + len(text), speaker))
            start += len(text) + 2
        return cls("\n\n".join(texts), id=id, lang=lang, turns=tuple(ranges))
