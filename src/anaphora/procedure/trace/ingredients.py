"""Tying an ingredient list to the graph that the model found in the steps.

An item's name becomes the first mention of the entity that uses it. An item that is used in several parts,
and a phrase for several items, is a group: an entity that no event takes, whose `members` events do take.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from anaphora.document import Document, Link
from anaphora.document.process import Phrase, with_process
from anaphora.procedure.trace.collectives import Collective, collectives_in
from anaphora.procedure.trace.draft import Draft
from anaphora.procedure.trace.items import Item, fit, items_of
from anaphora.procedure.trace.terms import stem, stems, terms

_ALREADY_IN = re.compile(
    r"\b(?:until|till|when|once|remove|discard|take out|fish out)\b[^,;]*$", re.IGNORECASE
)
"""What is named after these words is in the pot, and is not being added."""
_GOOD_FIT, _EXACT_FIT = 2, 4
_MADE = stems("sauce dough batter paste mix mixture juice liquid solution syrup dressing soup stock broth")
"""Steps make these as often as lists have them: "the sauce" is seldom the listed soy sauce."""


def with_ingredients(doc: Document, text: str) -> Document:
    """`text` is the traced document's, without markup."""
    items = items_of(doc, text) if doc.events else []
    if not items:
        return doc
    tying = _Tying(Draft(doc), items, text)
    collectives = list(collectives_in(doc, text, items))
    tying.set_aside(collectives)
    tying.match()
    tying.recover()
    tying.reclaim(collectives)
    # "The dry ingredients" have first claim, even on "the remaining ingredients" of an earlier step.
    general = [own for own in collectives if not (own.place or own.part)]
    for collective in [own for own in collectives if own.place or own.part] + general:
        tying.resolve(collective, last=not general or collective is general[-1])
    return tying.finished()


class _Tying:
    def __init__(self, draft: Draft, items: Sequence[Item], text: str) -> None:
        self._draft, self._items, self._text = draft, items, text
        self._uses: list[list[int]] = [[] for _ in items]
        """The nodes that each item goes into the process as."""
        self._groups: dict[tuple[int, int], list[int]] = {}
        self._unread = bytearray(len(text))
        """Marks the characters in which no use of an item is looked for."""
        self._first_collective = len(text)

    def set_aside(self, collectives: Sequence[Collective]) -> None:
        """What follows "except" is named so as not to be used."""
        for own in collectives:
            self._first_collective = min(self._first_collective, own.start)
            self._mark(own.start, own.exceptions[1] if own.exceptions else own.end)
            for key in self._draft.overlapping(own.end, own.exceptions[1]) if own.exceptions else ():
                if key in self._draft.phrases and self._draft.phrases[key].start >= own.end:
                    self._draft.drop(key)

    def match(self) -> None:
        """Give each of the graph's raw inputs the item that it names best."""
        draft, guesses = self._draft, []
        for node in list(draft.user):
            phrase = next((own for own in draft.phrases_of(node) if own.relation == "identity"), None)
            if node in draft.maker or phrase is None or not self._adds(phrase.start, phrase.end):
                continue
            said = terms(self._text[phrase.start : phrase.end])
            fits = {n: own for n, item in enumerate(self._items) if (own := fit(said, item))}
            if fits and max(fits.values()) >= _GOOD_FIT:
                self._uses[self._best(fits, phrase)].append(node)
            elif fits:
                guesses.append((node, phrase, fits))
        # "The chicken" is the chicken stock only if no step names the stock.
        claimed = {n for n, uses in enumerate(self._uses) if uses}
        for node, phrase, fits in guesses:
            if free := {n: own for n, own in fits.items() if n not in claimed}:
                self._uses[self._best(free, phrase)].append(node)

    def _best(self, fits: dict[int, float], phrase: Phrase) -> int:
        """Among items that fit alike, as when one is listed twice: by the amount, then the first unused."""
        amount = self._figures(phrase.amount)

        def rank(n: int) -> tuple[int, bool, bool, float, int]:
            same = bool(amount) and amount == self._figures(self._items[n].amount)
            exact = fits[n] == _EXACT_FIT or not self._uses[n]
            return int(fits[n]), same and not self._uses[n], exact, fits[n] - bool(self._uses[n]) / 10, -n

        return max(fits, key=rank)

    def _figures(self, amount: tuple[int, int] | None) -> list[str]:
        return re.findall(r"[^\W\d_a-zA-Z]|\d+", self._text[slice(*amount)]) if amount else []

    def recover(self) -> None:
        """Find the uses that the model missed: the list says that these words are ingredients."""
        draft, doc = self._draft, self._draft.doc
        for action in draft.actions:
            self._mark(action.start, action.end)
            for detail in action.details:
                self._mark(detail.start, detail.end)
        wanted = defaultdict(list)
        for n, item in enumerate(self._items):
            for head in item.heads:
                wanted[head].append(n)
        steps = [section for section in doc.sections if section.kind == "step"]
        starts = [step.start for step in steps]
        for at, word in enumerate(doc.words):
            unused = [n for n in wanted.get(stem(word.form), ()) if not self._uses[n]]
            step = bisect_right(starts, word.start) - 1
            if not unused or step < 0 or word.end > steps[step].end or not self._adds(word.start, word.end):
                continue
            number, item = draft.action_at(word.start), self._items[unused[0]]
            if number is None or not draft.actions[number].outputs or draft.overlapping(word.start, word.end):
                continue
            first = last = at
            while first and stem(doc.words[first - 1].form) in item.terms and self._is_bare(first - 1):
                first -= 1
            while last + 1 < len(doc.words) and stem(doc.words[last + 1].form) in item.terms:
                last += 1
            start, end, node = doc.words[first].start, doc.words[last].end, draft.new_node()
            draft.feed(number, node)
            draft.add(Phrase(start=start, end=end, node=node, action=number))
            self._mark(start, end)
            self._uses[unused[0]].append(node)

    def reclaim(self, collectives: Sequence[Collective]) -> None:
        """An item that nothing has used yet is not a result, though the model may take its name for one."""
        draft = self._draft
        excepted = {
            term
            for own in collectives
            if own.exceptions
            for term in terms(self._text[slice(*own.exceptions)])
        }
        unused = [n for n, uses in enumerate(self._uses) if not uses]
        for key, phrase in list(draft.phrases.items()):
            if phrase.node not in draft.maker or not self._adds(phrase.start, phrase.end):
                continue
            said = terms(self._text[phrase.start : phrase.end])
            if phrase.start > self._first_collective and excepted.isdisjoint(said):
                continue
            least = _EXACT_FIT if _MADE.intersection(said) else _GOOD_FIT
            fits = {n: own for n in unused if (own := fit(said, self._items[n])) >= least}
            number = draft.action_at(phrase.start) if phrase.action is None else phrase.action
            if fits and number is not None and draft.actions[number].outputs:
                best, node = self._best(fits, phrase), draft.new_node()
                draft.drop(key)
                draft.feed(number, node)
                draft.add(replace(phrase, node=node, relation="identity", action=number))
                self._uses[best].append(node)
                unused.remove(best)

    def _is_bare(self, number: int) -> bool:
        word = self._draft.doc.words[number]
        return not self._unread[word.start] and not self._draft.overlapping(word.start, word.end)

    def _mark(self, start: int, end: int) -> None:
        self._unread[start:end] = b"\1" * (end - start)

    def _adds(self, start: int, end: int) -> bool:
        """Whether words here could bring an item in."""
        before = self._text[max(self._draft.sentence_at(start)[0], start - 80) : start]
        return not self._unread[end - 1] and not (
            start > self._first_collective and _ALREADY_IN.search(before)
        )

    def resolve(self, collective: Collective, *, last: bool) -> None:
        draft, items = self._draft, self._items
        keys = draft.overlapping(collective.start, collective.end)
        owners = (draft.phrases[key].action for key in keys)
        number = next((own for own in owners if own is not None), draft.action_at(collective.start))
        if number is None:
            return
        used = [n for n, uses in enumerate(self._uses) if any(draft.user[node] <= number for node in uses)]
        reached = max((items[n].line for n in used), default=-1)
        scope = collective.scope(items, reached, self._text)
        fresh = [n for n in scope if not self._uses[n]]
        if fresh and not (last or collective.part or collective.place):
            # A later phrase will take the other parts of the list.
            fresh = [n for n in fresh if items[n].part == items[fresh[0]].part]
        if collective.vague and not last and used:
            fresh = []
        earlier = [] if collective.remaining else [node for n in scope for node in self._uses[n]]
        states = dict.fromkeys(draft.free_state(node, number) for node in earlier)
        members = [node for node in states if node is not None and draft.maker.get(node, -1) < number]
        if not fresh and all(node in draft.user for node in members):
            return
        for key in keys:
            if key in draft.phrases:
                draft.drop(key)
        for n in fresh:
            self._uses[n].append(draft.new_node())
            members.append(self._uses[n][0])
            draft.add(self._listed(n, members[-1]))
        for node in members:
            if node not in draft.user:
                draft.feed(number, node)
        span = collective.start, collective.end
        draft.drop_details(number, *span)
        if len(members) == 1:
            draft.add(Phrase(start=span[0], end=span[1], node=members[0], action=number))
        else:
            draft.add(Phrase(start=span[0], end=span[1], node=draft.new_node()))
            self._groups[span] = members

    def _listed(self, n: int, node: int) -> Phrase:
        item = self._items[n]
        return Phrase(start=item.name[0], end=item.name[1], node=node, head=item.head, amount=item.amount)

    def finished(self) -> Document:
        draft = self._draft
        for n, uses in enumerate(self._uses):
            if len(uses) > 1:
                self._groups[self._items[n].name] = uses
            if len(uses) != 1:
                draft.add(self._listed(n, draft.new_node()))
            elif (phrase := self._listed(n, uses[0])) not in draft.phrases_of(uses[0]):
                draft.add(phrase)
        doc = with_process(draft.doc, draft.actions, draft.phrases.values())
        entity_of = {
            node: entity
            for action, event in zip(draft.actions, doc.events, strict=True)
            for node, entity in zip(action.inputs, event.inputs, strict=True)
        }
        groups = {span: [entity_of[node] for node in nodes] for span, nodes in self._groups.items()}
        return _with_groups(doc, groups)


def _with_groups(doc: Document, groups: dict[tuple[int, int], list[int]]) -> Document:
    entities, links, chains = list(doc.entities), list(doc.links), doc.chains()
    for mention in doc.mentions:
        if members := groups.get((mention.start, mention.end)):
            names = tuple(entities[member].name for member in members)
            entities[mention.entity] = replace(
                entities[mention.entity], members=tuple(members), member_names=names
            )
            for member in members:
                first, second = sorted((mention, chains[member][0]), key=lambda own: own.start)
                links.append(
                    Link(antecedent=first.id, anaphor=second.id, relation="bridging", subtype="member")
                )
    links.sort(key=lambda link: (link.anaphor, link.antecedent))
    return replace(doc, entities=tuple(entities), links=tuple(links))
