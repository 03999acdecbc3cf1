"""Coreference chains.

One layer, `mentions`: `{start, end, chain}`, and `hidden` for a dropped subject, whose span is its verb.
A chain is a number from 1 that stays the same while it is worked on.
"""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Annotated

from pydantic import Field

from anaphora.document import Document, with_chains
from anaphora.errors import InputError
from anaphora.web.annotate.sheet import (
    Labels,
    Marks,
    Reading,
    Sheet,
    Text,
    keyed,
    range_of,
    span_of,
    text_order,
)

Chain = Annotated[int, Field(ge=1, le=10**9)]
RELATIONS = ("identity",)


def marks_of(doc: Document) -> Marks:
    numbers = _numbers(doc)
    return {"mentions": {key: span_of(m) | {"chain": numbers[m.entity]} for key, m in keyed(doc).items()}}


def _numbers(doc: Document) -> dict[int, int]:
    """Each entity's chain. Singletons come last, as the others' numbers are shown and typed."""
    chains = doc.chains()
    entities = sorted(range(len(chains)), key=lambda entity: len(chains[entity]) < 2)
    return {entity: number for number, entity in enumerate(entities, 1)}


def document_of(text: Text, marks: Marks) -> Document:
    """Mentions that are still as they came keep their heads, gaps, attributes and bridging links."""
    doc, given = text.doc, keyed(text.doc)
    mentions, ids = [], {}
    for number, (key, span) in enumerate(marks["mentions"].items()):
        if key in given:
            ids[given[key].id] = number
        mention = given.get(key) or text.mention(span)
        mentions.append(replace(mention, id=number, entity=span["chain"], confidence=1.0))
    links = [
        replace(link, antecedent=ids[link.antecedent], anaphor=ids[link.anaphor])
        for link in doc.links
        if link.relation not in ("identity", "description") and {link.antecedent, link.anaphor} <= ids.keys()
    ]
    # with_chains renumbers the entities, and a label is what survives that.
    done = with_chains(doc, mentions, {m.entity: str(m.entity) for m in mentions}, links)
    numbers, by_chain = _numbers(doc), {int(entity.label or 0): entity.id for entity in done.entities}
    pairs = ((doc.mentions[old].entity, mentions[new].entity) for old, new in ids.items())
    kept = {entity: by_chain[chain] for entity, chain in pairs if numbers[entity] == chain}
    entities = [replace(entity, label=None) for entity in done.entities]
    for old, new in kept.items():
        was = doc.entities[old]
        members = tuple(kept[member] for member in was.members) if kept.keys() >= {*was.members} else ()
        names = was.member_names if members else ()
        entities[new] = replace(entities[new], label=was.label, members=members, member_names=names)
    return replace(done, entities=tuple(entities))


def add(sheet: Sheet, *, start: int, end: int, chain: Chain | None = None, hidden: bool = False) -> str:
    """With `hidden`, the dropped subject of the verb that is selected."""
    span = sheet.text.span(start, end) | ({"hidden": True} if hidden else {})
    sheet.add("mentions", span | {"chain": chain or _unused(sheet)})
    return f"Marked {sheet.text.quote(span)}"


def remove(sheet: Sheet, *, mention: str) -> str:
    span = sheet.get("mentions", mention)
    del sheet["mentions"][mention]
    return f"Removed {sheet.text.quote(span)}"


def resize(sheet: Sheet, *, mention: str, start: int, end: int) -> str:
    span = sheet.get("mentions", mention) | sheet.text.span(start, end)
    del sheet["mentions"][mention]
    sheet.add("mentions", span)
    return f"Changed the span to {sheet.text.quote(span)}"


def link(sheet: Sheet, *, mention: str, chain: Chain) -> str:
    sheet.update("mentions", mention, chain=chain)
    return f"Linked {sheet.text.quote(sheet.get('mentions', mention))} to chain {chain}"


def merge(sheet: Sheet, *, chain: Chain, into: Chain) -> str:
    chains = _chains(sheet.marks)
    if missing := {chain, into} - chains.keys():
        raise InputError(f"there is no chain {min(missing)}; choose one from the list")
    for key in chains[chain]:
        sheet.update("mentions", key, chain=into)
    return f"Merged chain {chain} into chain {into}"


def split(sheet: Sheet, *, mention: str, onward: bool = False) -> str:
    """The mention opens a new chain, and with `onward` takes the later ones of its chain along."""
    span = sheet.get("mentions", mention)
    keys, chain = _chains(sheet.marks)[span["chain"]], _unused(sheet)
    moved = keys[keys.index(mention) :] if onward else [mention]
    if len(moved) == len(keys):
        raise InputError(f"{sheet.text.quote(span)} opens its chain, so there is nothing to split it from")
    for key in moved:
        sheet.update("mentions", key, chain=chain)
    return f"Split chain {span['chain']} at {sheet.text.quote(span)}"


ACTIONS = (add, remove, resize, link, merge, split)


def derived(text: Text, marks: Marks) -> dict[str, object]:
    return {"doubts": [] if marks["mentions"] else [{"text": "No mention is marked."}]}


def labels(marks: Marks) -> dict[str, Labels]:
    pairs = (pair for keys in _chains(marks).values() for pair in combinations(keys, 2))
    return {"relations": dict.fromkeys(pairs, "identity"), "mentions": dict.fromkeys(marks["mentions"], "")}


def readings(
    text: Text, marks: Marks, versions: Sequence[Marks], only: Container[str] | None = None
) -> dict[str, Reading]:
    """Each mention by its antecedent among those that all versions mark, so one slip is one difference."""
    mentions, found = marks["mentions"], {}
    for keys in _chains(marks).values():
        common = None
        for earlier, key in zip([None, *keys], keys, strict=False):
            shared = all(key in version["mentions"] for version in versions)
            if only is None or key in only:
                antecedent = common if shared else common or earlier
                shown = antecedent or earlier
                line = f"Same as {text.quote(mentions[shown])}" if shown else "Opens a chain"
                found[key] = Reading([range_of(mentions[k]) for k in (key, shown) if k], antecedent, [line])
            common = key if shared else common
    return found


def take(sheet: Sheet, key: str, version: Marks, versions: Sequence[Marks]) -> None:
    """Mentions that go with this one in both move along, so the differences can be settled in order."""
    gold = sheet["mentions"]
    if key not in version["mentions"]:
        gold.pop(key, None)
        return
    span = version["mentions"][key]
    keys = _chains(version)[span["chain"]]
    earlier, later = keys[: keys.index(key)], keys[keys.index(key) + 1 :]
    shared = {other for other in gold if all(other in marks["mentions"] for marks in versions)}
    antecedents = [other for other in reversed(earlier) if other in shared]
    if key not in shared:
        # It may have been parted from its antecedent on purpose, at an earlier difference.
        if key in gold and any(gold[other]["chain"] == gold[key]["chain"] for other in antecedents):
            return
        anchors = antecedents + [o for o in later if o in shared] + [o for o in earlier if o in gold]
        gold[key] = span | {"chain": gold[anchors[0]]["chain"] if anchors else _unused(sheet)}
        return
    own = _chains(sheet.marks)[gold[key]["chain"]]
    if antecedents or shared.intersection(own[: own.index(key)]):
        chain = gold[antecedents[0]]["chain"] if antecedents else _unused(sheet)
        for other in {key, *later, *(() if antecedents else earlier)}.intersection(own):
            sheet.update("mentions", other, chain=chain)


def _chains(marks: Marks) -> dict[int, list[str]]:
    chains: dict[int, list[str]] = {}
    for key, span in sorted(marks["mentions"].items(), key=lambda item: (text_order(item[1]), item[0])):
        chains.setdefault(span["chain"], []).append(key)
    return chains


def _unused(sheet: Sheet) -> int:
    used: list[int] = [span["chain"] for span in sheet["mentions"].values()]
    return max([len(sheet.text.doc.entities), *used]) + 1
