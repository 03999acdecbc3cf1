"""A process graph while it is being edited. No edit can make it consume a node twice."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import count

from anaphora.document import Document
from anaphora.document.process import Phrase, process_of


class Draft:
    def __init__(self, doc: Document) -> None:
        self.doc = doc
        self.actions, phrases = process_of(doc)
        self.phrases = dict(enumerate(phrases))
        """In the order of the text, but for those added."""
        self.maker = {node: n for n, action in enumerate(self.actions) for node in action.outputs}
        self.user = {node: n for n, action in enumerate(self.actions) for node in action.inputs}
        self.new_node = count(len(doc.entities)).__next__
        self._keys = count(len(phrases))
        self._starts = [phrase.start for phrase in phrases]
        self._of_node: dict[int, list[int]] = {}
        for key, phrase in self.phrases.items():
            self._of_node.setdefault(phrase.node, []).append(key)
        self._triggers = sorted((action.start, n) for n, action in enumerate(self.actions))
        self._sentences = [doc.words[sentence.first].start for sentence in doc.sentences]

    def add(self, phrase: Phrase) -> None:
        key = next(self._keys)
        self.phrases[key] = phrase
        self._of_node.setdefault(phrase.node, []).append(key)

    def phrases_of(self, node: int) -> list[Phrase]:
        return [self.phrases[key] for key in self._of_node.get(node, ()) if key in self.phrases]

    def overlapping(self, start: int, end: int) -> list[int]:
        """The keys of the model's phrases that have text in a range."""
        keys = range(max(0, bisect_left(self._starts, start) - 1), bisect_left(self._starts, end))
        return [key for key in keys if key in self.phrases and self.phrases[key].end > start]

    def drop(self, key: int) -> None:
        """Forget a phrase, and with it an input that nothing else tells of."""
        node = self.phrases.pop(key).node
        if node not in self.maker and all(own.relation == "meronymy" for own in self.phrases_of(node)):
            for own in self._of_node.pop(node):
                self.phrases.pop(own, None)
            self._withdraw(node)

    def drop_details(self, number: int, start: int, end: int) -> None:
        action = self.actions[number]
        kept = tuple(own for own in action.details if own.end <= start or own.start >= end)
        self.actions[number] = replace(action, details=kept)

    def feed(self, number: int, node: int) -> None:
        """Make a node that is free at an action one of its inputs, in place of one that has no name."""
        for unnamed in self.actions[number].inputs:
            if unnamed not in self.maker and not self.phrases_of(unnamed):
                self._withdraw(unnamed)
                break
        action = self.actions[number]
        outputs = action.outputs or (self.new_node(),)
        self.actions[number] = replace(action, inputs=(*action.inputs, node), outputs=outputs)
        self.maker |= dict.fromkeys(outputs, number)
        self.user[node] = number

    def free_state(self, node: int, number: int) -> int | None:
        """What a node has become by an action, if no other action takes that."""
        while self.user.get(node, number) < number:
            node = self.actions[self.user[node]].outputs[0]
        return node if self.user.get(node, number) == number else None

    def sentence_at(self, offset: int) -> tuple[int, int]:
        at = bisect_right(self._sentences, offset)
        following = self._sentences[at] if at < len(self._sentences) else len(self.doc.text)
        return self._sentences[max(0, at - 1)], following

    def action_at(self, offset: int) -> int | None:
        """The action that governs a place: the last before it in its sentence, else the first after it."""
        start, end = self.sentence_at(offset)
        at = bisect_right(self._triggers, (offset, len(self.actions)))
        near = self._triggers[max(0, at - 1) : at + 1]
        return next((number for place, number in near if start <= place < end), None)

    def _withdraw(self, node: int) -> None:
        if (number := self.user.pop(node, None)) is not None:
            action = self.actions[number]
            self.actions[number] = replace(action, inputs=tuple(n for n in action.inputs if n != node))
