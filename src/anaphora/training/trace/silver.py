"""Process graphs for R2VQ's recipes, by rule from their events and chains.

CUTL was annotated on top of R2VQ, so these graphs follow its conventions roughly, for ten times as many
recipes. They are only ever trained on. `benchmarks/tracing.py` scores the rules on CUTL's own recipes.
"""

import re
from dataclasses import dataclass, field, replace

from anaphora.document import Argument, Document, Event, Mention
from anaphora.document.process import Action, Phrase, with_process
from anaphora.text.grammar import listed
from anaphora.text.verbs import lemma

_CONDITION = re.compile(
    r"\b(until|till|til|when|once|as|so|if|because|before|after|sure|that)\b[^,;.:\n]*$", re.IGNORECASE
)
_OUTCOME = re.compile(r"\b(until|till|til)\b[^,;.:\n]*$", re.IGNORECASE)
_NEGATED = re.compile(r"(\bnot|n't|\bnever|\bwithout|\bwill)( to| let[^,;.]*)? $", re.IGNORECASE)
_PURPOSE = re.compile(r"\bto $", re.IGNORECASE)
_STILL_AN_ORDER = re.compile(r"\b(allow|continue|leave|need|want|begin|start|proceed|heat)\b[^,;.]*$", re.I)
_BOILING = re.compile(r"\b(bring(?:ing)?)\b[^,;.]* to (a |the )?(\w+ )?$", re.IGNORECASE)
_PORTION = re.compile(r"\b(remaining|more|another|additional|rest of)\b[^,;.]{0,20}$", re.IGNORECASE)
_MEASURED = re.compile(r"[0-9][^,;.]{0,20}$")
_NO_OBJECT = re.compile(r"( \w+ly)?( (in)?to| (on|over|with|for|until|well|it|them|aside)\b|[.;]|$)")
_SEPARATING = listed("remove drain strain discard separate take lift")
_ADDING = listed("""
    add stir season sprinkle top garnish pour fold serve cover drizzle spread brush dust decorate layer dot
    toss return squeeze fill
""")
_WHOLES = listed("mixture mix dough batter sauce soup stew paste liquid filling salad cake everything")
_FORMS = listed("mixtur piec slic cub thigh breast fillet strip chunk leav wedg ring half halv")
_OPEN_PLACES = listed("oven sink board fridge refrigerator freezer counter broiler grill microwave surface")
_STAPLES = listed("water salt pepper oil ice ingredient")


@dataclass
class _Kitchen:
    """Where each chain is now."""

    doc: Document
    actions: list[Action] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)
    holder: dict[int, int] = field(default_factory=dict)
    """The node that holds each chain of food, or that is in each place."""
    place: dict[int, int] = field(default_factory=dict)
    mixed: set[int] = field(default_factory=set)
    nodes: int = 0

    def new(self) -> int:
        self.nodes += 1
        return self.nodes

    def previous(self) -> int | None:
        return next((action.outputs[0] for action in reversed(self.actions) if action.outputs), None)

    def alike(self, words: str) -> int | None:
        """R2VQ often starts a new chain at a new name: "the turkey", then "the turkey thighs"."""
        stems = [_stem(word) for word in words.split()]
        for chain, node in reversed(self.holder.items()):
            own = [_stem(word) for word in self.doc.entities[chain].name.split()]
            shorter, longer = sorted((own, stems), key=len)
            if own and (own == stems or (shorter == longer[: len(shorter)] and _FORMS & set(longer))):
                return node
            if own and len(stems) == 1 and stems == own[-1:] and stems[0] not in _STAPLES:
                return node
        return None


def with_silver_graph(doc: Document) -> Document:
    steps = [event for event in doc.events if _is_order(doc, event)]
    owners = {a.mention: event.id for event in steps for a in event.arguments}
    uses: dict[int, list[Mention]] = {event.id: [] for event in steps}
    for mention in doc.mentions:
        near = [event.id for event in steps if _share_a_sentence(doc, event, mention)]
        before = [number for number in near if doc.events[number].start < mention.start]
        guess = None if mention.hidden else next(iter(before[-1:] + near), None)
        if (owner := owners.get(mention.id, guess)) is not None:
            uses[owner].append(mention)
    kitchen = _Kitchen(doc)
    for event in steps:
        _carry_out(kitchen, event, uses[event.id])
    return with_process(doc, kitchen.actions, kitchen.phrases)


def _before(doc: Document, offset: int) -> str:
    return doc.text[max(0, offset - 80) : offset]


def _is_order(doc: Document, event: Event) -> bool:
    """R2VQ also marks what a step leads to ("until it melts"), participles and purposes."""
    verb, before = doc.text[event.start : event.end].lower(), _before(doc, event.start)
    if _BOILING.search(before):
        return True
    if (lemma(verb) != verb and not verb.endswith("ing")) or _NEGATED.search(before):
        return False
    if condition := _CONDITION.search(before):
        return bool(re.search(r"\b(and|then)( \w+ly)? $", condition[0])) and not verb.endswith("ing")
    return not _PURPOSE.search(before) or bool(_STILL_AN_ORDER.search(before)) or verb == "cool"


def _share_a_sentence(doc: Document, event: Event, mention: Mention) -> bool:
    first, last = sorted((event.start, mention.start))
    return not any(first < doc.words[sentence.first].start <= last for sentence in doc.sentences)


def _stem(word: str) -> str:
    return re.sub("(?<=...)(e?s|e)$", "", word.lower())


def _stems(text: str) -> set[str]:
    return {_stem(word) for word in re.findall(r"[^\W\d]{3,}", text)}


def _carry_out(kitchen: _Kitchen, event: Event, mentions: list[Mention]) -> None:
    doc, number, output = kitchen.doc, len(kitchen.actions), kitchen.new()
    foods, places, tools = (
        [mention for mention in mentions if _role(mention) in roles]
        for roles in (("input", "result"), ("place",), ("tool",))
    )
    inputs, old = _foods(kitchen, foods, output)
    implied = _implied(kitchen, event, inputs, old, places, tools)
    pronoun = re.match(r" (it|them)\b", doc.text[event.end : event.end + 6])
    if pronoun and (dropped := [*implied, *old]):
        start, end = event.end + 1, event.end + pronoun.end()
        kitchen.phrases.append(Phrase(start=start, end=end, node=dropped[0], action=number))
    for place in places:
        held = kitchen.holder.get(place.entity)
        if not place.hidden and held is not None and held in implied and inputs:
            phrase = Phrase(start=place.start, end=place.end, node=held, action=number, relation="metonymy")
            kitchen.phrases.append(phrase)
    inputs = list(dict.fromkeys(inputs + implied))
    if not inputs and any(phrase.node == output for phrase in kitchen.phrases):
        inputs = [kitchen.new()]
    start, end = event.start, event.end
    if boiling := _BOILING.search(before := _before(doc, start)):
        start, end = (start - len(before) + edge for edge in boiling.span(1))
    details = tuple(
        Argument(role="tool" if mention in tools else "place", start=mention.start, end=mention.end)
        for mention in places + tools
        if not mention.hidden
    )
    outputs = (output, kitchen.new()) if _separates(kitchen, event, inputs) else (output,) * bool(inputs)
    kitchen.actions.append(
        Action(start=start, end=end, inputs=tuple(inputs), outputs=outputs, details=details)
    )
    if inputs:
        _move_on(kitchen, foods, places)


def _role(mention: Mention) -> str:
    return dict(mention.attributes)["role"]


def _implied(
    kitchen: _Kitchen,
    event: Event,
    inputs: list[int],
    old: list[int],
    places: list[Mention],
    tools: list[Mention],
) -> list[int]:
    """The inputs that no food stands for: what is in the event's vessel, or else the last result."""
    doc, previous = kitchen.doc, kitchen.previous()
    verb, after = lemma(doc.text[event.start : event.end]), doc.text[event.end : event.end + 20].lower()
    contents = [
        kitchen.holder[place.entity]
        for place in places
        if kitchen.place.get(kitchen.holder.get(place.entity, 0)) == place.entity
        and _OPEN_PLACES.isdisjoint(doc.entities[place.entity].name.split())
    ]
    on_equipment = any(
        re.fullmatch(r"( (an?|the|your|up|down|off))* ", doc.text[event.end : mention.start])
        for mention in places + tools
    )
    if not inputs and (verb == "preheat" or (on_equipment and not contents)):
        return []
    elsewhere = any(not place.hidden and place.entity not in kitchen.holder for place in places)
    adding = (verb in _ADDING or after.startswith(" in ")) and not old and not elsewhere
    follows = kitchen.actions and not re.search(r"[.\n]", doc.text[kitchen.actions[-1].end : event.start])
    if previous and ((follows and _NO_OBJECT.match(after)) or (not contents and (adding or not inputs))):
        return [previous, *contents]
    return contents


def _separates(kitchen: _Kitchen, event: Event, inputs: list[int]) -> bool:
    text = kitchen.doc.text
    whole = re.match(r"[^,;.]* (from|off) (the )?(heat|oven|stove|fire)", text[event.end : event.end + 60])
    verb = lemma(text[event.start : event.end])
    return len(inputs) == 1 and verb in _SEPARATING and inputs[0] in kitchen.mixed and not whole


def _move_on(kitchen: _Kitchen, foods: list[Mention], places: list[Mention]) -> None:
    """What a separation names goes to its first result, and the rest stays where it was."""
    action = kitchen.actions[-1]
    taken, rest = action.outputs[0], action.outputs[-1]
    kitchen.holder |= {chain: rest for chain, node in kitchen.holder.items() if node in action.inputs}
    kitchen.holder |= {place.entity: rest for place in places} | {food.entity: taken for food in foods}
    known = [kitchen.place[node] for node in action.inputs if node in kitchen.place]
    for place in [*(place.entity for place in places), *known][:1]:
        kitchen.place[rest] = place
    if len(action.inputs) > 1 or action.inputs[0] in kitchen.mixed:
        kitchen.mixed.add(rest)
    if taken != rest:
        number = len(kitchen.actions) - 1
        kitchen.phrases = [
            replace(p, node=taken, relation="identity")
            if p.action == number and p.relation != "metonymy"
            else p
            for p in kitchen.phrases
        ]


def _foods(kitchen: _Kitchen, mentions: list[Mention], output: int) -> tuple[list[int], list[int]]:
    """Write an event's phrases. Gives its inputs, and those of them that are earlier results."""
    doc, number = kitchen.doc, len(kitchen.actions)
    listed_stems = _stems(" ".join(doc.meta.get("ingredients", ()))) | _stems(" ".join(_STAPLES))
    inputs: list[int] = []
    old: list[int] = []
    fresh: dict[int, int] = {}
    for mention in mentions:
        node, before = kitchen.holder.get(mention.entity), _before(doc, mention.start)
        if mention.hidden:
            old += [node] if node and mention.kind == "zero" else []
            continue
        words = doc.text_of(mention).lower()
        whole = not _WHOLES.isdisjoint(words.split()[-1:])
        unlisted = bool(doc.meta.get("ingredients")) and listed_stems.isdisjoint(_stems(words))
        shaped = node is None and unlisted and re.search(r"\b(into|form|make)\b[^,;.]{0,25}$", before)
        if _OUTCOME.search(before) or shaped or _role(mention) == "result":
            part = not shaped and not whole and (node in kitchen.mixed or len(inputs + old) > 1 or not node)
            phrase = Phrase(start=mention.start, end=mention.end, node=output, action=number)
            kitchen.phrases.append(replace(phrase, relation="meronymy") if part else phrase)
            continue
        if node is None and not _MEASURED.search(before):
            node = kitchen.alike(words)
        if node is None and unlisted and (whole or before.lower().endswith("the ")):
            node = kitchen.previous()
        if node is None or _PORTION.search(before):
            inputs.append(node := fresh.setdefault(mention.entity, kitchen.new()))
        else:
            old.append(node)
        kitchen.phrases.append(Phrase(start=mention.start, end=mention.end, node=node, action=number))
    return list(dict.fromkeys(old + inputs)), old
