"""What holds of every document, so that nothing downstream has to check it."""

from collections.abc import Sequence
from itertools import pairwise
from operator import lt
from typing import TYPE_CHECKING

from anaphora.document.layers import Entity, Event, Mention

if TYPE_CHECKING:
    from anaphora.document.model import Document


def check(doc: "Document") -> None:
    """Raise `ValueError` at the first record that breaks an invariant."""
    if not isinstance(doc.text, str):
        raise TypeError(f"a document's text is a str, not {type(doc.text).__name__}")
    _check_words(doc)
    numbered: dict[str, Sequence[Mention | Entity | Event]]
    numbered = {"mention": doc.mentions, "entity": doc.entities, "event": doc.events}
    for name, layer in numbered.items():
        for position, record in enumerate(layer):
            if record.id != position:
                raise ValueError(f"{name} {position} has the id {record.id}; ids count from 0, in order")
    for mention in doc.mentions:
        _check_mention(doc, mention)
    for entity in doc.entities:
        _refers(f"entity {entity.id}", "entity", entity.members, len(doc.entities))
    for number, link in enumerate(doc.links):
        _refers(f"link {number}", "mention", (link.antecedent, link.anaphor), len(doc.mentions))
    for event in doc.events:
        _inside(doc, f"event {event.id}", event.start, event.end)
        _refers(f"event {event.id}", "entity", event.inputs + event.outputs, len(doc.entities))
        for argument in event.arguments:
            _inside(doc, f"an argument of event {event.id}", argument.start, argument.end)
            if argument.mention is not None:
                _refers(f"event {event.id}", "mention", (argument.mention,), len(doc.mentions))
    for number, section in enumerate(doc.sections):
        _inside(doc, f"section {number}", section.start, section.end)
    for number, state in enumerate(doc.states):
        _refers(f"state {number}", "entity", (state.entity,), len(doc.entities))
    for number, turn in enumerate(doc.turns):
        _inside(doc, f"turn {number}", turn.start, turn.end)
    for speaker in {turn.speaker for turn in doc.turns} | {sentence.speaker for sentence in doc.sentences}:
        if not isinstance(speaker, str | None):
            raise ValueError(f"the speaker {speaker!r} is not a string; give a name or None")
    for start, end in doc.protected:
        _inside(doc, "a protected range", start, end)
    if any(a.end > b.start for a, b in pairwise(doc.turns)):
        raise ValueError("turns overlap or are out of order")


def _check_words(doc: "Document") -> None:
    count, size, previous = len(doc.words), len(doc.text), 0
    for number, word in enumerate(doc.words):
        if not 0 <= word.start <= word.end <= size:
            _inside(doc, f"word {number}", word.start, word.end)
        if not word.empty:
            if word.start < previous:
                raise ValueError(f"word {number} starts before the word that it follows")
            previous = word.start
        if word.parent is not None and word.parent != -1:
            _refers(f"word {number}", "word", (word.parent,), count)
        if word.deps:
            _refers(f"word {number}", "word", tuple(p for p, _ in word.deps if p != -1), count)
    following = 0
    for number, sentence in enumerate(doc.sentences):
        if sentence.first != following or sentence.last < sentence.first:
            raise ValueError(f"sentence {number} is empty or doesn't start at word {following}")
        following = sentence.last + 1
    if following != count:
        raise ValueError(f"the sentences hold {following} words, but there are {count}")
    for token in doc.multiword_tokens:
        _refers(f"token {token.form!r}", "word", (token.first, token.last), count)


def _check_mention(doc: "Document", mention: Mention) -> None:
    # A task checks each mention many times, so the usual one passes before any message is prepared.
    words, size = mention.words, len(doc.text)
    if (
        words
        and 0 <= mention.start < mention.end <= size
        and 0 <= mention.head[0] <= mention.head[1] <= size
        and 0 <= mention.entity < len(doc.entities)
        and 0 <= mention.confidence <= 1
        and mention.kind not in ("zero", "result")
        and 0 <= words[0] <= words[-1] < len(doc.words)
        and mention.head_word in words
        and (len(words) == 1 or all(map(lt, words, words[1:])))
    ):
        return
    name = f"mention {mention.id}"
    _inside(doc, name, mention.start, mention.end)
    _inside(doc, f"the head of {name}", *mention.head)
    _refers(name, "entity", (mention.entity,), len(doc.entities))
    if not 0 <= mention.confidence <= 1:
        raise ValueError(f"{name} has the confidence {mention.confidence}, which is not between 0 and 1")
    if mention.kind in ("zero", "result") and not mention.hidden:
        raise ValueError(f"{name} is a {mention.kind}, so it can't have text")
    if mention.head_word is not None:
        _refers(name, "word", (mention.head_word,), len(doc.words))
    if mention.words:
        if any(a >= b for a, b in pairwise(mention.words)):
            raise ValueError(f"the words of {name} are out of order")
        _refers(name, "word", (mention.words[0], mention.words[-1]), len(doc.words))
        if mention.head_word not in mention.words:
            raise ValueError(f"the head of {name} is not among its words")


def _inside(doc: "Document", name: str, start: int, end: int) -> None:
    if not 0 <= start <= end <= len(doc.text):
        raise ValueError(f"{name} runs from {start} to {end}, in a text of {len(doc.text)} characters")


def _refers(name: str, layer: str, targets: tuple[int, ...], count: int) -> None:
    for target in targets:
        if not 0 <= target < count:
            raise ValueError(f"{name} refers to {layer} {target}, which doesn't exist")
