"""A dialogue that is resolved one turn at a time."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from anaphora.coref.decoding import Choices, choose, decode
from anaphora.coref.head import Reading
from anaphora.coref.hints import Hints
from anaphora.coref.resolver import Resolver, _passages, _shipped
from anaphora.coref.rewrite import DEFAULT_THRESHOLD, Edit
from anaphora.coref.rewrite.edits import applied
from anaphora.coref.rewrite.options import options_of
from anaphora.coref.rewrite.plan import Plan
from anaphora.document import Document, Entity, Mention, Turn
from anaphora.errors import InputError
from anaphora.text import segment
from anaphora.text.tokens import Tokens, tokens_of

_CONTEXT = 100
"""The encoder reads a new turn after at most this many tokens of whole earlier sentences."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Utterance:
    """One turn, rewritten. The offsets of its edits and mentions index the turn as it was given."""

    speaker: str | None
    text: str
    edits: tuple[Edit, ...]
    mentions: tuple[Mention, ...]
    entities: dict[int, Entity]
    """The entities of its mentions, by id."""


class Conversation:
    """Resolves and rewrites each new turn against those before it.

    The model reads only the new turn. An entity keeps its id for good and two never merge, though a
    later turn may bring one a better name. `threshold`, `descriptions` and `style` are `rewrite`'s.
    Conversations may share a resolver, but one conversation belongs to one thread at a time.
    """

    def __init__(
        self,
        resolver: Resolver | None = None,
        *,
        lang: str | None = None,
        hints: Hints | None = None,
        threshold: float = DEFAULT_THRESHOLD,
        descriptions: bool = False,
        style: str = "replace",
    ) -> None:
        if hints and not all(
            isinstance(p, str) for pair in (*hints.must_link, *hints.cannot_link) for p in pair
        ):
            raise InputError("hints: a conversation has no fixed text for a range to be in; give strings")
        self._options = options_of(threshold=threshold, descriptions=descriptions, style=style)
        self._resolver = resolver or _shipped()
        self._lang, self._hints = lang, hints
        self._document = Document("")
        self._tokens = Tokens([], [], [], [], [])
        self._reading: Reading | None = None
        self._choices: Choices | None = None

    @property
    def document(self) -> Document:
        """All turns so far, joined by blank lines, with singletons: any of them may be taken up later."""
        return self._document

    def add(self, text: str, *, speaker: str | None = None) -> Utterance:
        """Resolve a new turn. If this raises, the conversation is as it was."""
        doc, tokens = self._extended(Document(text), speaker)
        reading, choices = self._reading, self._choices
        if len(tokens) > len(self._tokens):
            encoder, head = self._resolver._encoder, self._resolver._head
            first = _context_start(tokens, len(self._tokens))
            windows = encoder.windows(tokens.since(first))
            passages = _passages(encoder.stream(windows), len(windows))
            reading = head.read(doc, tokens, passages, hints=self._hints, earlier=reading, first=first)
            choices = choose(doc, tokens, reading, head.config, self._hints, choices)
            doc = _with_stable_ids(
                decode(doc, tokens, reading, head.config, choices, tag=True), self._document
            )
        start = doc.turns[-1].start
        new, edits = applied(
            doc.text, start, len(doc.text), Plan(doc, None, self._options).within(start, len(doc.text))
        )
        self._document, self._tokens, self._reading, self._choices = doc, tokens, reading, choices
        mentions = tuple(
            replace(m, start=m.start - start, end=m.end - start, head=(m.head[0] - start, m.head[1] - start))
            for m in doc.mentions
            if m.start >= start
        )
        return Utterance(
            speaker=speaker,
            text=new,
            edits=tuple(replace(edit, start=edit.start - start, end=edit.end - start) for edit in edits),
            mentions=mentions,
            entities={m.entity: doc.entities[m.entity] for m in mentions},
        )

    def _extended(self, turn: Document, speaker: str | None) -> tuple[Document, Tokens]:
        old = self._document
        text = f"{old.text}\n\n{turn.text}" if old.turns else turn.text
        start, base = len(text) - len(turn.text), len(old.words)
        lang = self._resolver._prepared(Document(text), self._lang).lang
        turn = segment(replace(turn, lang=lang))
        words = (replace(word, start=word.start + start, end=word.end + start) for word in turn.words)
        sentences = (
            replace(s, first=s.first + base, last=s.last + base, speaker=speaker) for s in turn.sentences
        )
        doc = replace(
            old,
            text=text,
            lang=lang,
            words=(*old.words, *words),
            sentences=(*old.sentences, *sentences),
            turns=(*old.turns, Turn(start, len(text), speaker)),
        )
        return doc, tokens_of(doc)


def _context_start(tokens: Tokens, new: int) -> int:
    if new <= _CONTEXT:
        return 0
    return bisect_left(tokens.sentence, tokens.sentence[new - _CONTEXT - 1] + 1)


def _with_stable_ids(doc: Document, before: Document) -> Document:
    """Entities that were there keep their ids; the rest follow, even one whose first mention is old."""
    known = {(m.head, m.hidden): m.entity for m in before.mentions}
    ids = {m.entity: known[m.head, m.hidden] for m in doc.mentions if (m.head, m.hidden) in known}
    for entity in doc.entities:
        ids.setdefault(entity.id, len(ids))
    entities = (
        replace(e, id=ids[e.id], members=tuple(ids[member] for member in e.members)) for e in doc.entities
    )
    return replace(
        doc,
        mentions=tuple(
            m if ids[m.entity] == m.entity else replace(m, entity=ids[m.entity]) for m in doc.mentions
        ),
        entities=tuple(sorted(entities, key=lambda entity: entity.id)),
    )
