"""Where, around an event's verb, English has room for a dropped argument and for a result."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from anaphora.document import Argument, Document, Event, Mention
from anaphora.procedure.paraphrase.prefixes import boiling
from anaphora.text.grammar import listed
from anaphora.text.verbs import lemma, participle

_REACH = 400
_JOINT = r"(?:[,;:]|\b(?:and|then|or|but|until|till|while|before|after|when|once|so|by|if|as)\b)"
_LAST_JOINT = re.compile(rf"(?s).*({_JOINT})", re.IGNORECASE)
_LOOSE_END = re.compile(rf"(?:{_JOINT}|\b(?:to|just)\b|[\s.!?(–—-])$", re.IGNORECASE)
_STOP = re.compile(r";|[.!?](?=\s+[A-Z]|\s*$)|\n\s*\n")
_GOVERNOR = re.compile(
    r"\b(bring|return|reduce|let|allow|leave|set|give)( (?:back |up )?to( an?| the)?( \w+)?| an?)? $", re.I
)
_AS_NOUN = re.compile(r"\bto (?:an?|the)(?: \w+)? $", re.IGNORECASE)
"""As in "reduce the heat to a simmer"."""
_CONDITION = re.compile(r"\b(until|till|when|once|if)(?: (?:\w+ly|just|well|golden))* $", re.IGNORECASE)
_INTO = listed("stir mix whisk beat fold blend pour add toss throw drop put sprinkle work knead cut rub tip")
_PARTICLES = listed("up off out together down away back")
_PREPOSITION = re.compile(
    r"\b(with|in|into|to|on|onto|over|under|for|from|at|through|among|between|using|until|till|so|when)\b"
)
_ONWARD = re.compile(r"\b(with|in|into|to(?! taste)|on|onto|over(?! \S+ heat))\b")
_OBJECT = re.compile(r" (the|your|each|an?(?! (few|little|bit|couple|further|minute|hour|while|second)\b)) ")
"""An object that is no input, as in "cover the pan"."""
_PHASES = listed("start begin continue keep finish stop repeat proceed")
_TOWARDS = dict.fromkeys(listed("add return transfer apply"), "to") | dict.fromkeys(
    listed("pour sprinkle drizzle spread spoon scatter ladle squeeze grate brush sift"), "over"
)
_TOWARDS |= dict.fromkeys(listed("remove discard skim take extract decant aspirate separate"), "from")


@dataclass(frozen=True, slots=True)
class Clause:
    event: Event
    start: int
    end: int
    """Before any punctuation or conjunction that follows."""
    sentence: int
    """The same number for clauses of one sentence."""
    modifies: bool
    """Whether the trigger only describes a noun, as in "the chopped nuts"."""
    shares_object: bool
    """Whether an earlier verb has its object: "peel and chop the pears", "bring the milk to a boil"."""
    groups: tuple[Mention, ...]
    """Its phrases for several inputs at once, such as "the remaining ingredients"."""


def clauses(doc: Document) -> Iterator[Clause]:
    """One for each event, in the order of the events."""
    modifiers = {event.id for event in doc.events if _modifies(doc, event)}
    triggers = sorted(event.start for event in doc.events if event.id not in modifiers)
    ends = sorted({*(doc.words[s.last].end for s in doc.sentences), *(s.end for s in doc.sections)})
    groups: dict[int, set[Mention]] = defaultdict(set)
    for mention in doc.mentions:
        for member in doc.entities[mention.entity].members:
            groups[member].add(mention)
    reach = 0
    for event in doc.events:
        sentence = bisect_left(ends, event.end)
        limit = min([len(doc.text), event.end + _REACH, *ends[sentence : sentence + 1]])
        following = min([len(doc.text), *triggers[(n := bisect_right(triggers, event.start)) : n + 1]])
        own = max([event.end, *(a.end for a in event.arguments if a.end <= min(limit, following))])
        if stop := _STOP.search(doc.text, own, limit):
            limit = stop.start()
        if following < limit:
            joint = _LAST_JOINT.match(doc.text, own, following)
            limit = joint.start(1) if joint else own
        while limit > own and (loose := _LOOSE_END.search(doc.text, max(own, limit - 8), limit)):
            limit = loose.start()
        governor = _before(_GOVERNOR, doc, event)
        start = governor.start() if governor else event.start
        phrases = {m for entity in event.inputs for m in groups[entity] if start <= m.start < m.end <= limit}
        own_groups = tuple(sorted(phrases, key=lambda mention: mention.start))
        yield Clause(event, start, limit, sentence, event.id in modifiers, reach > event.end, own_groups)
        reach = max([reach, *(a.start for a in _written(event) if a.start < event.end + 60)])
        if event.inputs and (phrase := boiling(doc, event)):
            reach = max(reach, phrase.end() + 1)


def room_for_input(doc: Document, clause: Clause, plural: bool) -> tuple[int, str, str]:
    """The offset at which a dropped input goes, and the words that go before and after it."""
    event, text = clause.event, doc.text
    trigger = text[event.start : event.end].lower()
    verb = lemma(trigger).partition(" ")[0]
    phrases: list[Argument | Mention] = [*_written(event), *clause.groups]
    written = sorted(
        (a for a in phrases if event.end <= a.start and a.end <= clause.end), key=lambda a: a.start
    )
    if not phrases:
        if governor := _before(_GOVERNOR, doc, event):
            return governor.end(1), " ", ""
        if (condition := _before(_CONDITION, doc, event)) and trigger != verb:
            return condition.end(1), " ", " are" if plural else " is"
    first = trigger.partition(" ")[0]
    inflected = first != verb and (first == participle(verb) or first.endswith("s"))
    objectless = clause.modifies or inflected or _before(_AS_NOUN, doc, event)
    if objectless or any(a.start < event.start for a in _written(event)):
        return clause.end, " (with " if _written(event) else " (", ")"
    between = text[event.end : written[0].start].lower().split() if written else []
    particle = between[:1] == ["in"] and verb in _INTO and not _PREPOSITION.search(" ".join(between[1:]))
    if written and (particle or not _PREPOSITION.search(" ".join(between))):
        # The verb has an object, so what was dropped is what the object is put with.
        onward = _ONWARD.search(text, written[0].end, clause.end)
        if verb == "add" and onward and onward[1] not in ("to", "into"):
            onward = None
        plain = not (particle or onward or " " in trigger or _PARTICLES & set(between))
        joint = _TOWARDS.get(verb, "with") if plain else "together with" if onward else "with"
        return written[-1].end, f" {joint} ", ""
    for result in event.arguments:
        if result.role == "result" and text[event.end : result.start].lower().split() in ([], ["a"], ["the"]):
            return max(event.end, result.end), " from ", ""
    if verb in _PHASES:
        doing = re.compile(r" (\w+ing|to \w+)\b").match(text, event.end, clause.end)
        return (doing.end(), " ", "") if doing else (event.end, " with ", "")
    tool = any(a.role in ("place", "tool") and a.start == event.end + 1 for a in event.arguments)
    if _OBJECT.match(text, event.end, clause.end) or (tool and not _PREPOSITION.match(text, event.end + 1)):
        return clause.end, " (from " if _TOWARDS.get(verb) == "from" else " (with ", ")"
    return event.start + len(first), " ", ""


def _written(event: Event) -> list[Argument]:
    return [
        argument for argument in event.arguments if argument.role == "input" and argument.start < argument.end
    ]


def _before(pattern: re.Pattern[str], doc: Document, event: Event) -> re.Match[str] | None:
    return pattern.search(doc.text, max(0, event.start - 40), event.start)


def _modifies(doc: Document, event: Event) -> bool:
    trigger = doc.text[event.start : event.end].lower()
    if trigger == lemma(trigger) or trigger.endswith(("ing", "s")):
        return False
    return any(a.start <= event.end + 1 < a.end for a in _written(event))
