"""Which link of a response answers which of the key, by where their mentions are."""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import NamedTuple

from anaphora.document import Document, Link, Mention
from anaphora.scoring.offsets import carrier


class Aligned(NamedTuple):
    answers: list[Link | None]
    """For each link of the key."""
    others: list[Link]
    """The response's links that answer none, but for those of identity that the key's chains bear out."""


def align_links(key: Document, response: Document) -> Aligned:
    """First links between the same two mentions, in either order; then of one anaphor to the same entity.

    A system that starts from raw text may tie an anaphor to any mention of the right antecedent's chain.
    """
    counterparts = _counterparts(key, response)
    own = {mention.id: mention for mention in key.mentions}
    answers: list[Link | None] = [None] * len(key.links)
    left = list(response.links)
    stages: tuple[Callable[[Mention, Mention], Hashable], ...] = (
        lambda antecedent, anaphor: (_place(antecedent), _place(anaphor)),
        lambda antecedent, anaphor: frozenset((_place(antecedent), _place(anaphor))),
        lambda antecedent, anaphor: (antecedent.entity, _place(anaphor)),
    )
    for stage in stages:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for number, link in enumerate(key.links):
            if answers[number] is None:
                waiting[stage(own[link.antecedent], own[link.anaphor])].append(number)
        unused = []
        for link in left:
            first, second = counterparts.get(link.antecedent), counterparts.get(link.anaphor)
            if first and second and (asked := waiting[stage(first, second)]):
                answers[asked.popleft()] = link
            else:
                unused.append(link)
        left = unused

    def in_one_chain(link: Link) -> bool:
        first, second = counterparts.get(link.antecedent), counterparts.get(link.anaphor)
        return first is not None and second is not None and first.entity == second.entity

    return Aligned(answers, [link for link in left if link.relation != "identity" or not in_one_chain(link)])


def _place(mention: Mention) -> Hashable:
    """Writers differ on which side of its verb a hidden mention stands."""
    return (mention.kind, mention.head) if mention.hidden else (mention.start, mention.end)


def _counterparts(key: Document, response: Document) -> dict[int, Mention]:
    """By id of the response's mention: the key's in its place, else the closest that shares its head."""
    carry = carrier(response.text, key.text, key.id)
    linked = {number for link in key.links for number in (link.antecedent, link.anaphor)}
    places = {_place(m): m for m in sorted(key.mentions, key=lambda m: m.id in linked)}
    written = sorted((m for m in key.mentions if not m.hidden), key=lambda m: m.head)
    heads = [m.head[0] for m in written]
    found = {}
    for number in {number for link in response.links for number in (link.antecedent, link.anaphor)}:
        given = response.mentions[number]
        start, end = carry(given.start, given.end)
        mention = replace(given, start=start, end=end, head=carry(*given.head))
        # Conventions differ on which word of a name is its head, so each need only hold the other's.
        near = [
            other
            for other in written[bisect_left(heads, start) : bisect_right(heads, end - 1)]
            if other.start <= mention.head[0] < other.end
        ]
        near.sort(key=lambda m: (m.head != mention.head, abs(m.start - start) + abs(m.end - end)))
        if counterpart := places.get(_place(mention)) or next(iter(near), None):
            found[number] = counterpart
    return found
