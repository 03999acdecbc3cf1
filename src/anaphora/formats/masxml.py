"""Phrase Detectives' MAS-XML: words, markables, and what the players said of each markable.

A markable is an `am` that names its words (the DALI variant) or an `ne` around them (the inline one).
Its `PDante` holds an `anchor` for each judgment, or one with counts for each interpretation. An
interpretation is a `type` and a set of antecedents. Markables that the game's keepers hid are left out.

Chains are the file's own `chain` elements, or else follow the experts' favoured antecedents.
`meta["pairs"]` has each anaphor and antecedent that players proposed, by their offsets, with how many
agreed and how many disagreed. These are opinions, many of them wrong, so they are not links.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from anaphora.document import Document, Mention, Sentence, Word, mention_over, with_chains
from anaphora.errors import InputError
from anaphora.formats.lines import id_from, malformed, quoted
from anaphora.formats.words import TREEBANK_ESCAPES
from anaphora.text import find_head, join_tokens, kind_of

_ENTITY = re.compile(r"<!ENTITY\s[^>]*|&(?!(?:amp|lt|gt|quot|apos);)[^\W\d][\w.:-]*;")
_PREFIX = re.compile(r"^(am|ne)")
_CHAINS = ("gold", "silverMPA", "silverMV")
_ANAPHORIC = ("DO", "PR")


def scan(text: str, name: str) -> Iterator[Document]:
    # Under an external DTD, the parser would drop an unknown entity from a word without saying so.
    if entity := _ENTITY.search(text):
        problem = f"{quoted(entity[0])}: XML entities are never expanded; write the characters themselves"
        raise malformed(name, text.count("\n", 0, entity.start()) + 1, problem)
    try:
        root = fromstring(text.lstrip())
    except ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(text.lstrip()))
        cause = str(error).rpartition(": line")[0]
        raise malformed(name, line, f"not well-formed XML ({cause}); correct it") from None
    try:
        yield _document(root, id_from(name))
    except ValueError as error:
        raise InputError(f"{name}: {error}") from None


def _document(root: Element, id: str) -> Document:
    doc, numbers = _words(root)
    markables = _markables(root, doc, numbers)
    verdicts = {_key(verdict.get("id", "")): verdict for verdict in root.iter("PDante")}
    for key, verdict in verdicts.items():
        named = {key, *(ante for anchor in verdict.iter("anchor") for ante in _antecedents(anchor))}
        if unknown := sorted(named - markables.keys()):
            raise ValueError(
                f"PDante {quoted(verdict.get('id', ''))} refers to the markable {quoted(unknown[0])}, "
                "which is not in the file; correct the id"
            )
    hidden = {key for key, verdict in verdicts.items() if verdict.get("visibility") == "hidden"}
    markables = {key: mention for key, mention in markables.items() if key not in hidden}
    verdicts = {key: verdict for key, verdict in verdicts.items() if key not in hidden}
    meta: dict[str, Any] = {"pairs": list(_pairs(verdicts, markables))}
    if title := root.findtext(".//titleStmt/title", "").strip():
        meta = {"title": title, **meta}
    return with_chains(replace(doc, id=id, meta=meta), _chained(verdicts, markables))


def _words(root: Element) -> tuple[Document, dict[Element, int]]:
    openers = {next(paragraph.iter("W"), None) for paragraph in root.iter("p")}
    # An `s` may hold a list of others, and a list item may have words and no `s`.
    holders = {w: holder for holder in root.iter() if holder.tag in ("s", "item") for w in holder.iter("W")}
    groups: list[list[Element]] = []
    for element in root.iter("W"):
        if not (element.text or "").strip():
            continue
        if not groups or holders.get(element) is not holders.get(groups[-1][-1]):
            groups.append([])
        groups[-1].append(element)
    if not groups:
        raise ValueError("no words (<W>); is this MAS-XML?")
    pieces: list[str] = []
    words: list[Word] = []
    sentences = []
    offset = 0
    for group in groups:
        forms = [(element.text or "").strip() for element in group]
        piece, ranges = join_tokens([TREEBANK_ESCAPES.get(form, form) for form in forms])
        gap = "" if not words else "\n\n" if group[0] in openers else " "
        offset += len(gap)
        sentences.append(Sentence(len(words), len(words) + len(group) - 1, group[0] in openers))
        for element, form, (start, end) in zip(group, forms, ranges, strict=True):
            words.append(Word(form, offset + start, offset + end, xpos=element.get("Lpos") or None))
        pieces += [gap, piece]
        offset += len(piece)
    numbers = {element: number for number, element in enumerate(w for group in groups for w in group)}
    return Document("".join(pieces), lang="en", words=tuple(words), sentences=tuple(sentences)), numbers


def _markables(root: Element, doc: Document, numbers: Mapping[Element, int]) -> dict[str, Mention]:
    by_id = {element.get("id"): number for element, number in numbers.items()}

    def named(span: str) -> list[int]:
        found: set[int] = set()
        for part in re.split(r"[,\s]+", span.strip()):
            first, _, last = part.partition("..")
            if first not in by_id or (last or first) not in by_id or by_id[first] > by_id[last or first]:
                raise ValueError(f"the span {quoted(span)} names no words of the file; correct it")
            found.update(range(by_id[first], by_id[last or first] + 1))
        return sorted(found)

    def under(element: Element | None) -> list[int]:
        return [] if element is None else [numbers[w] for w in element.iter("W") if w in numbers]

    spans = [(ne, under(ne), under(ne.find("nphead"))) for ne in root.iter("ne")]
    for nh in root.iter("nh"):
        heads = named(nh.attrib["head"]) if nh.get("head") else []
        spans += [(am, named(am.get("span", "")), heads) for am in nh.iter("am")]
    markables = {}
    for position, (element, span, heads) in enumerate(spans):
        if span:
            head = find_head(doc.words, [n for n in heads if n in span] or span, "en")
            mention = mention_over(doc.words, span, head, entity=0, kind=kind_of(doc.words, head, "en"))
            markables[_key(element.get("id") or f" {position}")] = mention
    return markables


def _key(id: str) -> str:
    """The DALI variant renamed `ne12` to `am12`, but not where it is an antecedent."""
    return _PREFIX.sub("ne", id)


def _antecedents(anchor: Element) -> tuple[str, ...]:
    return tuple(sorted({_key(id) for id in re.findall(r"[^\s,;]+", anchor.get("ante", ""))}))


def _pairs(verdicts: Mapping[str, Element], markables: Mapping[str, Mention]) -> Iterator[dict[str, Any]]:
    """Where several interpretations propose one pair, that which most players agreed with speaks for it."""
    best: dict[tuple[int, int, int, int], tuple[int, int, str]] = {}
    for key, verdict in verdicts.items():
        votes: defaultdict[tuple[str, tuple[str, ...]], Counter[bool]] = defaultdict(Counter)
        for anchor in verdict.iter("anchor"):
            if anchor.get("type") in _ANAPHORIC and anchor.get("mode") != "e":
                votes[anchor.attrib["type"], _antecedents(anchor)].update(_votes(anchor, verdict))
        for (kind, antecedents), own in votes.items():
            for ante in filter(None, map(markables.get, antecedents)):
                place = (markables[key].start, markables[key].end, ante.start, ante.end)
                if place[:2] != place[2:] and own.total():
                    best[place] = min(best.get(place, (1, 0, "")), (-own[True], own[False], kind))
    for place, (agree, disagree, kind) in sorted(best.items()):
        yield {
            "antecedent": list(place[2:]),
            "anaphor": list(place[:2]),
            "type": kind,
            "agree": -agree,
            "disagree": disagree,
        }


def _votes(anchor: Element, verdict: Element) -> dict[bool, int]:
    if anchor.get("agree") in ("y", "n"):
        return {anchor.get("agree") == "y": 1}
    counts = [anchor.get(name, "") for name in ("ann", "agr", "disagr")]
    if not all(map(str.isdecimal, counts)):
        raise ValueError(
            f"a player's anchor in PDante {quoted(verdict.get('id', ''))} has no judgment; "
            'give it agree="y" or "n", or the counts ann, agr and disagr'
        )
    return {True: int(counts[0]) + int(counts[1]), False: int(counts[2])}


def _chained(verdicts: Mapping[str, Element], markables: Mapping[str, Mention]) -> Iterator[Mention]:
    stated = {chain.get("type") for verdict in verdicts.values() for chain in verdict.iter("chain")}
    kind = next((kind for kind in _CHAINS if kind in stated), None)
    parents: dict[str, str] = {}

    def root(key: str) -> str:
        while key in parents:
            key = parents[key]
        return key

    for key, verdict in verdicts.items():
        if kind:
            own = (chain for chain in verdict.iter("chain") if chain.get("type") == kind)
            targets = [f"chain {chain.get('chainID') or chain.get('entityID')}" for chain in own]
        else:
            favoured = (
                a for a in verdict.iter("anchor") if (a.get("favoured"), a.get("type")) == ("y", "DO")
            )
            targets = [antes[0] for antes in map(_antecedents, favoured) if len(antes) == 1]
        if targets and root(targets[0]) != root(key):
            parents[root(key)] = root(targets[0])
    entities: dict[str, int] = {}
    seen = set()
    for key, mention in markables.items():
        if mention.words not in seen:
            seen.add(mention.words)
            yield replace(mention, entity=entities.setdefault(root(key), len(entities)))
