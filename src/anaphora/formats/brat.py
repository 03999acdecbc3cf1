"""brat standoff: NAME.txt has the text and NAME.ann the annotations.

Every `T` span but an event's trigger is a mention, with its type as the attribute `etype`. Equivalences
(`*`) and relations (`R`) with a name for coreference make chains. `Arg1` is the anaphor of a relation.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from anaphora.document import Document, Mention
from anaphora.errors import InputError
from anaphora.formats import graph, losses
from anaphora.formats.brackets import digest
from anaphora.formats.lines import kept, lines_of, malformed, quoted
from anaphora.formats.words import Range, written_runs

_SPAN = re.compile(r"(T\S*)\s+(\S+) +([0-9]{1,12} +[0-9]{1,12}(?:; ?[0-9]{1,12} +[0-9]{1,12})*)(?:\s(.*))?")
_LINE = re.compile(r"[^\r\n]+")
_UNTYPED = "Mention"
_HELD = ("gaps in mentions", "attributes of mentions", "bridging links", "split antecedents")

Span = tuple[int, str, list[Range], str | None]
"""A `T` line's number, its type, its ranges and the text that it quotes."""


def spans_in(standoff: str, name: str, text: str) -> tuple[str, list[tuple[int, str]], dict[str, Span]]:
    """The text with the line ends that the offsets count, the numbered lines, and the spans by their ids."""
    lines = [(number, line) for number, line in enumerate(lines_of(standoff), 1) if line.strip()]
    spans: dict[str, Span] = {}
    for number, line in lines:
        if line[0] == "T":
            if not (match := _SPAN.fullmatch(line)):
                raise malformed(
                    name, number, "this is no span; write T1, a tab, Type 0 3, a tab and the text"
                )
            if match[1] in spans:
                raise malformed(name, number, f"{quoted(match[1])} is given twice; renumber it")
            ranges = [(int(a), int(b)) for a, b in (piece.split() for piece in match[3].split(";"))]
            spans[match[1]] = (number, match[2], ranges, match[4])
    # Git and editors change a text's line ends after it was annotated.
    unix = text.replace("\r\n", "\n")
    candidates = (text, unix, unix.replace("\n", "\r\n"))
    text = next((t for t in candidates if all(_fits(t, *span[2:]) for span in spans.values())), text)
    for key, (number, _, ranges, said) in spans.items():
        if not _fits(text, ranges, said):
            raise malformed(name, number, f"{quoted(key)} is not at its offsets in the text; correct them")
    return text, lines, spans


def parse(standoff: str, name: str, text: str, id: str) -> Document:
    text, lines, spans = spans_in(standoff, name, text)
    attributes = {key: {} if span[1] == _UNTYPED else {"etype": span[1]} for key, span in spans.items()}
    edges = _relations(lines, attributes, name)
    markables = {key: graph.Markable(spans[key][2], own) for key, own in attributes.items()}
    try:
        doc = graph.annotate(Document(text, id=id), markables, edges)
    except ValueError as error:
        raise InputError(f"{name}: {error}") from None
    source = {"format": "brat", "before": [line for _, line in lines], "digest": digest(list(_lines(doc)))}
    return replace(doc, source=source)


def _fits(text: str, ranges: list[Range], said: str | None) -> bool:
    if not all(start < end <= len(text) for start, end in ranges):
        return False
    return not said or "".join(said.split()) == "".join("".join(text[a:b] for a, b in ranges).split())


def _relations(
    lines: list[tuple[int, str]], attributes: dict[str, dict[str, str]], name: str
) -> list[graph.Edge]:
    """The edges between spans. Spans get their attributes, and triggers that no edge joins are taken out."""
    edges = []
    triggers = {}
    rows = [(number, line.split()) for number, line in lines if line[0] != "T"]
    for number, (key, *rest) in rows:
        if key[0] not in "R*EAMN#" or len(rest) < (3 if key[0] in "R*" else 1):
            raise malformed(name, number, f"{quoted(key)} starts no whole brat annotation; correct the line")
        if key[0] == "E":
            triggers[key] = rest[0].rpartition(":")[2]
    for number, (key, type, *rest) in rows:
        if key[0] in "AM" and rest and rest[0] in attributes:
            attributes[rest[0]][type] = " ".join(rest[1:]) or "true"
        elif key[0] in "R*" and graph.is_understood(type):
            ends = [triggers.get(end, end) for end in (argument.rpartition(":")[2] for argument in rest)]
            if missing := [end for end in ends if end not in attributes]:
                raise malformed(name, number, f"there is no span {quoted(missing[0])}; correct the relation")
            edges += [graph.Edge(end, ends[0], type) for end in ends[1:]]
    for trigger in set(triggers.values()) - {end for edge in edges for end in edge[:2]}:
        attributes.pop(trigger, None)
    return edges


def standoff(doc: Document, lost: Counter[str]) -> str:
    """The .ann file: the one that was read, if the coreference is still the same."""
    source = kept(doc, "brat")
    losses.count(doc, lost, held=_HELD)
    lost["mention boundaries inside a word"] += losses.inside_tokens(doc)
    lines = list(_lines(doc))
    if source.get("digest") == digest(lines):
        lines = source.get("before", lines)
    else:
        # They refer to spans that are gone.
        rows = (
            row
            for line in source.get("before", ())
            if len(row := line.split()) > 1 and row[0][0] not in "TAM"
        )
        lost["other brat annotations"] += sum(not graph.is_understood(row[1]) for row in rows)
        hidden = {mention.id for mention in doc.mentions if mention.hidden}
        bridges = (link for link in doc.links if link.relation == "bridging")
        lost["bridging links"] += sum(link.antecedent in hidden or link.anaphor in hidden for link in bridges)
    return "".join(line + "\n" for line in lines)


def _lines(doc: Document) -> Iterator[str]:
    written = [mention for mention in doc.mentions if not mention.hidden]
    keys = {mention.id: f"T{number}" for number, mention in enumerate(written, 1)}
    attributes = []
    for mention in written:
        ranges = _ranges(doc, mention)
        own = {_name(name): _name(value) for name, value in mention.attributes if value.strip()}
        offsets = ";".join(f"{start} {end}" for start, end in ranges)
        said = " ".join(doc.text[start:end] for start, end in ranges)
        said = re.sub(r"[\t\r\n]", " ", said)
        yield f"{keys[mention.id]}\t{own.pop('etype', _UNTYPED)} {offsets}\t{said}"
        attributes += [f"{name} {keys[mention.id]} {value}" for name, value in own.items()]
    chains = [[keys[m.id] for m in chain if m.id in keys] for chain in doc.chains()]
    yield from (f"*\tCoreference {' '.join(chain)}" for chain in chains if len(chain) > 1)
    relations = [
        f"{_name('Bridge ' + (link.subtype or ''))} Arg1:{keys[link.anaphor]} Arg2:{keys[link.antecedent]}"
        for link in doc.links
        if link.relation == "bridging" and link.anaphor in keys and link.antecedent in keys
    ]
    relations += [
        f"SplitAnte Arg1:{chains[group.id][0]} Arg2:{chains[member][0]}"
        for group in doc.entities
        for member in group.members
        if chains[group.id] and chains[member]
    ]
    yield from (f"R{number}\t{relation}" for number, relation in enumerate(relations, 1))
    yield from (f"A{number}\t{attribute}" for number, attribute in enumerate(attributes, 1))


def _ranges(doc: Document, mention: Mention) -> list[Range]:
    """A mention's fragments. brat can't show one that runs over the end of a line."""
    stretches = written_runs(doc.words, mention.words) if mention.words else []
    whole = [(doc.words[first].start, doc.words[last].end) for first, last in stretches]
    whole = whole if len(whole) > 1 else [(mention.start, mention.end)]
    return [found.span() for start, end in whole for found in _LINE.finditer(doc.text, start, end)] or whole


def _name(value: str) -> str:
    return "_".join(value.split())
