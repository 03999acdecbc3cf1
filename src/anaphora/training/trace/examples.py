"""A document's events and graph as labels on the tokens that inference would see."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from anaphora.document import Document
from anaphora.document.process import Action, Phrase, process_of
from anaphora.procedure.trace.features import TAGS, Item, Pairs, Tag, pairs_of, token_features
from anaphora.procedure.trace.tagging import ARTICLES
from anaphora.runtime.graph import Array
from anaphora.text.tokens import Tokens

UNKNOWN = -1.0
ROLE_TAGS = {
    **dict.fromkeys(("input", "result"), Tag.FOOD),
    **{tag.name.lower(): tag for tag in (Tag.PLACE, Tag.TOOL, Tag.AMOUNT, Tag.TIME, Tag.TEMPERATURE)},
}


@dataclass(frozen=True)
class Example:
    vectors: Array
    features: dict[str, Array]
    tags: Array
    """[tokens, TAGS]: the tags that are not wrong."""
    pairs: Pairs | None
    allowed: Array
    right: Array
    """Both [P, 2]. A choice with no right answer is unknown, and takes no loss."""
    flags: Array
    """[I, 2], as `Reading.special` and `Reading.light`."""

    def __len__(self) -> int:
        return len(self.vectors)


class _Marked(NamedTuple):
    item: Item
    action: int | None
    phrase: Phrase | None = None
    is_result: bool = False


def example_of(
    doc: Document, tokens: Tokens, vectors: Array, marked_tags: Collection[Tag], foreign: bool = False
) -> Example:
    """`marked_tags` are those that the corpus has; a `foreign` one has other conventions than CUTL."""
    has_graph = any(event.inputs for event in doc.events)
    actions, phrases = process_of(doc)
    marked = _marked(doc, tokens, actions, phrases if has_graph else None)
    features = token_features(tokens)
    features["shape"][:, -1] = foreign
    tags = _tags(len(tokens), [own.item for own in marked], marked_tags, foreign)
    if not any(own.item.tag == Tag.EVENT for own in marked):
        return Example(vectors, features, tags, None, *np.zeros((3, 0, 2)))
    pairs = pairs_of(tokens, vectors, [own.item for own in marked])
    allowed, right = _attachments(pairs, marked)
    if has_graph:
        _antecedents(pairs, marked, actions, phrases, allowed, right)
    flags = [_flags(own, actions, marked, has_graph and not foreign, has_graph) for own in marked]
    return Example(vectors, features, tags, pairs, allowed, right, np.array(flags, np.float32))


def _marked(
    doc: Document, tokens: Tokens, actions: list[Action], phrases: list[Phrase] | None
) -> list[_Marked]:
    """The triggers and phrases in the order of the text. Of two that overlap, the one listed first stays."""
    starts, ends = [start for start, _ in tokens.ranges], [end for _, end in tokens.ranges]
    free = np.ones(len(tokens), bool)
    marked = []

    def add(start: int, end: int, tag: Tag, action: int | None, *more: object) -> None:
        first, last = bisect_right(ends, start), bisect_left(starts, end) - 1
        while first < last and tag <= Tag.TOOL and tokens.forms[first].lower() in ARTICLES:
            first += 1
        if start < end and first <= last and free[first : last + 1].all():
            free[first : last + 1] = False
            marked.append(_Marked(Item(first, last, tag), action, *more))  # type: ignore[arg-type]

    for number, action in enumerate(actions):
        add(action.start, action.end, Tag.EVENT, number)
    for phrase in phrases or ():
        is_result = phrase.action is not None and phrase.node in actions[phrase.action].outputs
        tag = Tag.PLACE if phrase.relation == "metonymy" else Tag.FOOD
        add(phrase.start, phrase.end, tag, phrase.action, phrase, is_result and tag == Tag.FOOD)
    for event in doc.events:
        for argument in event.arguments:
            tag = ROLE_TAGS[argument.role]
            add(argument.start, argument.end, tag, event.id, None, argument.role == "result")
    return sorted(marked, key=lambda own: own.item)


def _tags(count: int, items: list[Item], marked_tags: Collection[Tag], foreign: bool) -> Array:
    allowed = np.zeros((count, TAGS), bool)
    allowed[:, [0, *(2 * tag + step for tag in Tag if tag not in marked_tags for step in (1, 2))]] = True
    for first, last, tag in items:
        allowed[first : last + 1] = False
        # What one corpus calls a place another calls a tool.
        for own in (Tag.PLACE, Tag.TOOL) if foreign and tag in (Tag.PLACE, Tag.TOOL) else (tag,):
            allowed[first, 2 * own + 1] = allowed[first + 1 : last + 1, 2 * own + 2] = True
    return allowed


def _attachments(pairs: Pairs, marked: list[_Marked]) -> tuple[Array, Array]:
    action = np.array([-1 if own.action is None else own.action for own in marked])
    is_result = np.array([own.is_result for own in marked])[pairs.chooser]
    a, b, none = pairs.chooser, pairs.chosen, pairs.chooser == pairs.chosen
    own = pairs.attaching & np.where(none, action[a] == -1, action[a] == action[b])
    can_be_result = pairs.attaching & ~none & (pairs.items[a, 2] == Tag.FOOD)
    allowed = np.column_stack([np.ones_like(none), can_be_result])
    return allowed, np.column_stack([own & ~is_result, own & is_result & can_be_result])


def _antecedents(
    pairs: Pairs,
    marked: list[_Marked],
    actions: list[Action],
    phrases: list[Phrase],
    allowed: Array,
    right: Array,
) -> None:
    """Any phrase or event that has gone into a node is a right way to point at it."""
    history: dict[int, set[int]] = {}
    for action in actions:
        before = {past for node in action.inputs for past in history.get(node, {node})}
        history |= {node: {node, *before} for node in action.outputs}
    named = {(phrase.action, phrase.node) for phrase in phrases if phrase.relation != "metonymy"}
    nodes = [
        {own.phrase.node} if own.phrase else set(actions[own.action or 0].outputs if is_event else ())
        for own, is_event in zip(marked, pairs.items[:, 2] == Tag.EVENT, strict=True)
    ]
    edges = np.searchsorted(pairs.chooser, np.arange(len(marked) + 1))
    for number, own in enumerate(marked):
        rows = [row for row in range(edges[number], edges[number + 1]) if not pairs.attaching[row]]
        if own.action is None or own.is_result or not (inputs := actions[own.action].inputs):
            continue
        if own.item.tag == Tag.EVENT:
            dropped = [node for node in inputs if node in history and (own.action, node) not in named]
            wanted, optional = dropped or inputs, not dropped
        elif own.phrase:
            wanted, optional = [own.phrase.node], False
        else:
            continue
        sources = {past for node in wanted for past in history.get(node, {node})}
        for row in rows[1:]:
            other = marked[pairs.chosen[row]]
            allowed[row, 0] = other.item.tag != Tag.EVENT or (other.action or 0) < own.action
            right[row, 0] = allowed[row, 0] and bool(nodes[pairs.chosen[row]] & sources)
        new = wanted[0] not in history and not right[rows, 0].any()
        right[rows[:1], 0] = optional or new


def _flags(
    own: _Marked, actions: list[Action], marked: list[_Marked], like_cutl: bool, has_graph: bool
) -> tuple[float, float]:
    if own.item.tag == Tag.EVENT:
        action = actions[own.action or 0]
        has_food = any(other.action == own.action and other.item.tag == Tag.FOOD for other in marked)
        light = float(not action.outputs) if has_graph else 0.0 if has_food else UNKNOWN
        return float(len(action.outputs) > 1) if like_cutl else UNKNOWN, light
    if not like_cutl or own.item.tag > Tag.PLACE:
        return UNKNOWN, UNKNOWN
    return float(own.phrase is not None and own.phrase.relation != "identity"), UNKNOWN
