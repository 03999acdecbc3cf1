"""R2VQ (Tu et al. 2022): recipes' events, their written and hidden participants, and chains.

The task's own file has a token on each line: number, form, lemma, tag, entity, the verb that it takes part
in, the verb whose result it is, hidden participants, chain, and then semantic roles. The same layers may
come as JSON rows, as in CUTL's recipes.jsonl. A chain keeps a thing whole through its changes, so the
events here have arguments and no process graph.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from anaphora.document import Argument, Document, Event, Mention, mention_over, with_chains
from anaphora.document.layers import Role
from anaphora.errors import InputError
from anaphora.formats.cutl_recipe import Recipe
from anaphora.formats.lines import Outcome, lines_of, malformed
from anaphora.formats.rows import Row
from anaphora.formats.words import Finder
from anaphora.text.grammar import listed
from anaphora.text.verbs import lemma

_COLUMNS = {"tokens": 1, "entity": 4, "part": 5, "result": 6, "hidden": 7, "coref": 8}
_HIDDEN: dict[str, Role] = {
    "drop": "input",
    "shadow": "input",
    "result": "result",
    "tool": "tool",
    "habitat": "place",
}
_PLACES = listed("""
    oven broiler grill stove burner heat flame fire pan skillet pot saucepan wok griddle dish sheet tray tin
    mold mould bowl plate platter rack board casserole cooker ramekin surface blender processor mixer fridge
    refrigerator freezer microwave container jar bag glass kettle colander strainer sieve steamer fryer towel
    frypan stockpot crockpot boiler basket bottle pitcher mug sink counter paper foil
""")
"""Copies without entity tags don't tell a place from an ingredient."""


def scan(text: str, name: str) -> Iterator[Outcome]:
    rows = _json_rows if text.lstrip("\ufeff \t\r\n").startswith("{") else _column_rows
    for number, row in rows(lines_of(text), name):
        try:
            yield _document(row)
        except ValueError as error:
            yield malformed(name, number, str(error))


def _json_rows(lines: list[str], name: str) -> Iterator[tuple[int, Row]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                row = json.loads(line)
            except (ValueError, RecursionError):
                row = None
            if not isinstance(row, dict):
                raise malformed(name, number, "this is no JSON object; write one recipe on each line")
            yield number, row


def _column_rows(lines: list[str], name: str) -> Iterator[tuple[int, Row]]:
    rows: list[tuple[int, dict[str, Any]]] = []
    sentence: dict[str, Any] | None = None
    for number, line in enumerate(lines, 1):
        key, _, value = (part.strip() for part in line.strip().partition("="))
        if key == "# newdoc id":
            rows.append((number, {"id": value, "ingredients": [], "sentences": []}))
        elif key == "# sent_id" and rows:
            sentence = {"id": value, **{layer: [] for layer in _COLUMNS}}
            rows[-1][1]["sentences"] += [sentence] if "::step" in value else []
        elif key == "# text" and sentence is not None:
            sentence["text"] = value
            rows[-1][1]["ingredients"] += [value] if "::ingredients" in sentence["id"] else []
        elif line.strip() and not key.startswith("#"):
            cells = line.strip().split("\t")
            if sentence is None or len(cells) <= max(_COLUMNS.values()):
                raise malformed(name, number, "this is no R2VQ token; it needs a sent_id and tabbed columns")
            for layer, column in _COLUMNS.items():
                sentence[layer].append(cells[column])
    if not rows:
        raise InputError(f"{name}: no recipe starts with '# newdoc id'; check the format")
    return iter(rows)


def _document(row: Row) -> Document:
    for sentence in row["sentences"] if isinstance(row.get("sentences"), list) else ():
        if isinstance(sentence, dict) and sentence.get("text", "") is None:
            del sentence["text"]
    recipe = Recipe(row)
    doc, finder = recipe.doc, Finder(recipe.doc.words)
    tags, chains, verbs, parts, results, hidden, plain = (
        recipe.layer(name)
        for name in ("entity", "coref", "part_verb", "part", "result", "hidden", "hidden_plain")
    )
    triggers = [n for n, tag in enumerate(tags) if tag == "B-EVENT"]
    firsts = [
        n
        for n, tag in enumerate(tags)
        if tag[:2] != "I-" and tag != "B-EVENT" and (tag[:2] == "B-" or {chains[n], verbs[n]} != {"_"})
    ]
    unwritten = {n: list(_hidden(hidden[n] if hidden[n] != "_" else plain[n])) for n in triggers}
    habitats = {chain for own in unwritten.values() for role, chain in own if role == "place"}
    sentence_of = [s for s in doc.sentences for _ in range(s.first, s.last + 1)]
    mentions: list[Mention] = []
    uses: list[tuple[int, Role, Mention]] = []
    entities: dict[str, int] = {}

    def add(mention: Mention, chain: str, role: Role, trigger: int | None) -> None:
        entity = entities.setdefault(chain, len(entities))
        marks = (("role", role), ("use", str(len(mentions))))
        mentions.append(replace(mention, id=len(mentions), entity=entity, attributes=marks))
        uses.extend([] if trigger is None else [(trigger, role, mentions[-1])])

    starts = {*triggers, *firsts}
    for n in firsts:
        span, own = finder.touching(*recipe.mention("", n, starts)), sentence_of[n]
        chain = chains[n] if chains[n] != "_" else "_".join(doc.words[m].form.lower() for m in span)
        stated = next((cell for cell in (parts[n], results[n]) if cell.isdecimal()), None)
        named = [
            m
            for m in range(own.first, own.last + 1)
            if m in unwritten and (m == own.first + int(stated) - 1 if stated else _is_verb(doc, m, verbs[n]))
        ]
        head = re.sub("e?s$", "", doc.words[span[-1]].form.lower())
        placed = tags[n] == "_" and (chain in habitats or bool({head, head + "e", head + "ss"} & _PLACES))
        role: Role = "result" if results[n].isdecimal() else "input"
        role = "tool" if tags[n] == "B-TOOL" else "place" if tags[n] == "B-HABITAT" or placed else role
        trigger = min(named, key=lambda m: (m > n, abs(m - n)), default=None)
        add(mention_over(doc.words, span, span[-1], entity=0), chain, role, trigger)
    spans = {n: recipe.trigger("", n) for n in triggers}
    for n, participants in unwritten.items():
        for role, chain in participants:
            end = spans[n][1]
            mention = Mention(id=0, start=end, end=end, head=spans[n], kind="zero", entity=0, head_word=n)
            add(replace(mention, kind="result") if role == "result" else mention, chain, role, n)
    doc = with_chains(doc, mentions, {number: chain for chain, number in entities.items()})
    return _with_events(doc, spans, uses)


def _with_events(
    doc: Document, spans: dict[int, tuple[int, int]], uses: list[tuple[int, Role, Mention]]
) -> Document:
    ids = {mention.attributes: mention.id for mention in doc.mentions}
    arguments: dict[int, list[Argument]] = {trigger: [] for trigger in spans}
    for trigger, role, mention in uses:
        argument = Argument(role=role, start=mention.start, end=mention.end, mention=ids[mention.attributes])
        arguments[trigger].append(argument)
    events = (
        Event(
            id=number,
            start=start,
            end=end,
            step=sum(section.start <= start for section in doc.sections),
            arguments=tuple(arguments[trigger]),
        )
        for number, (trigger, (start, end)) in enumerate(spans.items())
    )
    names = (re.sub(r"(\.[0-9]+){3}$", "", entity.label or "").replace("_", " ") for entity in doc.entities)
    return replace(
        doc,
        mentions=tuple(replace(mention, attributes=mention.attributes[:1]) for mention in doc.mentions),
        entities=tuple(replace(entity, name=name) for entity, name in zip(doc.entities, names, strict=True)),
        events=tuple(events),
    )


def _is_verb(doc: Document, word: int, verb: str) -> bool:
    return verb != "_" and lemma(verb) == lemma(doc.words[word].form)


def _hidden(cell: str) -> Iterator[tuple[Role, str]]:
    """From `Drop=oil.1.1.2:leek.1.1.4|Tool=spoon.2.1.1`, or from `drop : oil , leek # tool : spoon`."""
    for item in re.split(r"[|#]", cell):
        kind, *chains = (part.strip() for part in re.split("[=:,]", item))
        if kind.lower() in _HIDDEN:
            yield from ((_HIDDEN[kind.lower()], chain.replace(" ", "_")) for chain in chains if chain)
