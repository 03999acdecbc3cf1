"""What a process graph can be asked."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from anaphora.document import Document, Entity, Event, Mention
from anaphora.errors import InputError
from anaphora.formats.lines import quoted
from anaphora.procedure.trace.terms import stems, terms

Thing = str | int | Mention | Entity

_ID = re.compile(r"([em]?)(\d{1,9})")
_IN_STEP = re.compile(r"(.+?)(?:@| in step )(\d{1,9})", re.DOTALL)
_PREHEATS, _NEEDS_HEAT = stems("preheat"), stems("bake roast broil grill")


class Relation(NamedTuple):
    first: Mention
    second: Mention
    name: str | None
    """One of the seven, or None."""
    events: tuple[Event, ...]
    """Those that lead from the earlier to the later."""


class Contents(NamedTuple):
    entity: Entity
    ingredients: tuple[Entity, ...]


class Fate(NamedTuple):
    entity: Entity
    events: tuple[Event, ...]
    results: tuple[Entity, ...]
    """What it is at the end; itself, if no event takes it."""


class ProcessGraph:
    """Answers questions about a traced document.

    A thing is named by its words ("the onions"; "dough@3" for the one in step 3), by an entity's id (3 or
    "e3"), by a mention's ("m7"), or by the record itself. What names nothing raises `InputError`.
    """

    def __init__(self, doc: Document) -> None:
        if not isinstance(doc, Document):
            raise TypeError(f"ProcessGraph takes the document that trace returns, not {type(doc).__name__}")
        self._doc, self._chains = doc, doc.chains()
        self._makers: dict[int, list[Event]] = defaultdict(list)
        self._users: dict[int, list[Event]] = defaultdict(list)
        for event in doc.events:
            for entity in event.outputs:
                self._makers[entity].append(event)
            for entity in event.inputs:
                self._users[entity].append(event)
        self._containers = {link.anaphor for link in doc.links if link.subtype == "metonymy"}
        self._wholes = {
            doc.mentions[link.anaphor].entity: doc.mentions[link.antecedent].entity
            for link in doc.links
            if link.subtype == "meronymy"
        }

    def relation(self, first: Thing, second: Thing) -> Relation:
        """The relation of two mentions, in either order, and the events between them.

        Over several events it is the last aggregation or separation; else a transformation, if there is
        one; else a change of location. Words name their first mention, and the same words again the last.
        """
        a, others = self._find(first)[0], self._find(second)
        b = others[-1] if others[0] == a else others[0]
        if a.entity == b.entity:
            contained = a != b and (a.id in self._containers) != (b.id in self._containers)
            return Relation(a, b, "metonymy" if contained else "identity", ())
        left, right = self._states(a.entity), self._states(b.entity)
        if left & right:
            return Relation(a, b, "meronymy", ())
        between = (self._after(left) & self._before(right)) or (self._after(right) & self._before(left))
        events = self._events(between)
        names = [event.relation or "transformation" for event in events]
        rank = {"change of location": 0, "transformation": 1}
        return Relation(a, b, max(reversed(names), key=lambda name: rank.get(name, 2), default=None), events)

    def contents(self, thing: Thing) -> Contents:
        """What is in this: the raw inputs that it was made from. Words name their last mention."""
        entity = self._find(thing)[-1].entity
        states = self._states(entity)
        inputs = states.union(*(event.inputs for event in self._events(self._before(states))))
        raw = (self._doc.entities[own] for own in sorted(inputs) if own not in self._makers)
        return Contents(self._doc.entities[entity], tuple(raw))

    def fate(self, thing: Thing) -> Fate:
        """What became of that. Words name their first mention, and any other raw input that they fit."""
        first, *others = (mention.entity for mention in self._find(thing))
        raw = (self._states(own) for own in others if own not in self._makers and own not in self._wholes)
        states = self._states(first).union(*raw)
        events = self._events(self._after(states))
        reached = states.union(*(event.outputs for event in events))
        results = (self._doc.entities[own] for own in sorted(reached) if own not in self._users)
        return Fate(self._doc.entities[first], events, tuple(results))

    def prerequisites(self, step: int | str | Event) -> tuple[Event, ...]:
        """What must be done before a step (its number) or an event (itself, or its verb as written).

        These are the events that lead to its inputs, and the light ones that ready their places and tools.
        """
        own = self._asked(step)
        needed = self._before({entity for event in own for entity in event.inputs})
        latest: dict[str, int] = {}
        for event in self._events(needed | {event.id for event in own}):
            latest |= dict.fromkeys(self._equipment(event), event.id)
        for event in self._doc.events:
            if not event.outputs and any(latest.get(name, -1) > event.id for name in self._equipment(event)):
                needed.add(event.id)
        return self._events(needed - {event.id for event in own})

    def _asked(self, step: int | str | Event) -> Sequence[Event]:
        doc = self._graph()
        if isinstance(step, Event):
            return [step]
        if number := re.fullmatch(r"(?:step ?)?(-?\d{1,9})", str(step).strip().lower()):
            steps = sum(section.kind == "step" for section in doc.sections) or len(doc.sentences)
            if not 1 <= int(number[1]) <= max(steps, doc.events[-1].step):
                raise self._error(f"there is no step {number[1]}; the steps run from 1 to {steps}")
            return [event for event in doc.events if event.step == int(number[1])]
        from anaphora.text.verbs import lemma

        verbs = [lemma(doc.text[event.start : event.end].lower()) for event in doc.events]
        wanted = lemma((str(step).lower().split() or [""])[0])
        if wanted not in verbs:
            raise self._error(f"no event is {quoted(str(step))}; give a step's number, or a verb of the text")
        return [doc.events[verbs.index(wanted)]]

    def _equipment(self, event: Event) -> set[str]:
        text = self._doc.text
        phrases = (text[own.start : own.end] for own in event.arguments if own.role in ("place", "tool"))
        holders = (text[own.start : own.end] for own in event.arguments if own.mention in self._containers)
        names = {name for phrase in (*phrases, *holders) for name in terms(phrase)[-1:]}
        heated = set(terms(text[event.start : event.end])) & (_PREHEATS | _NEEDS_HEAT)
        return names | {"oven"} if heated else names

    def _states(self, entity: int) -> set[int]:
        """The entities that events take for this one: a part's whole, a group's members, else itself."""
        return set(self._doc.entities[entity].members) or {self._wholes.get(entity, entity)}

    def _after(self, entities: Iterable[int]) -> set[int]:
        return _reach(entities, self._users, "outputs")

    def _before(self, entities: Iterable[int]) -> set[int]:
        return _reach(entities, self._makers, "inputs")

    def _events(self, ids: Iterable[int]) -> tuple[Event, ...]:
        return tuple(self._doc.events[id] for id in sorted(ids))

    def _find(self, thing: Thing) -> Sequence[Mention]:
        """The mentions that are meant, in the order of the text. There is at least one."""
        doc = self._graph()
        if isinstance(thing, Mention):
            thing = f"m{thing.id}"
        elif isinstance(thing, Entity):
            thing = thing.id
        name = str(thing).strip()
        if numbered := _ID.fullmatch(name):
            layer = [[own] for own in doc.mentions] if numbered[1] == "m" else self._chains
            if int(numbered[2]) >= len(layer) or not layer[int(numbered[2])]:
                kind = "mention" if numbered[1] == "m" else "entity"
                raise self._error(f"there is no {kind} {numbered[2]}; the ids run from 0 to {len(layer) - 1}")
            return layer[int(numbered[2])][:1]
        mentions = sorted(doc.mentions, key=lambda own: own.start)
        words = name
        if placed := _IN_STEP.fullmatch(name):
            words, events = placed[1], self._asked(placed[2])
            ids = {argument.mention for event in events for argument in event.arguments}
            ends = {event.end for event in events}
            mentions = [own for own in mentions if own.id in ids or (own.hidden and own.end in ends)]
        if found := self._named(words, mentions):
            return found
        known = dict.fromkeys(doc.text_of(own).lower() for own in mentions if own.kind == "nominal")
        some = ", ".join(" ".join(own.split()) for own in list(known)[:8]) or "an entity's id"
        raise self._error(f"nothing is called {quoted(name)}; try one of: {some}")

    def _named(self, words: str, mentions: Sequence[Mention]) -> Sequence[Mention]:
        """By the text's own words, then the entities' names, then the title; whole before in part."""
        doc, asked = self._doc, terms(words, states=True)
        if not asked:
            return [own for own in mentions if words and doc.text_of(own).lower() == words.lower()]
        plain = asked == terms(words)
        written = [(own, terms(doc.text_of(own), states=not plain)) for own in mentions if not own.hidden]
        named = [(own, terms(doc.entities[own.entity].name, states=True)) for own in mentions]
        titles = [
            terms(doc.text[own.start : own.end], states=True) for own in doc.sections if own.kind == "title"
        ]
        dish = [own for own in mentions if own.kind == "result"][-1:]
        for candidates, whole in (
            (written, True),
            (named, True),
            ([(own, title) for own in dish for title in titles], True),
            ([pair for pair in written if pair[1][-1:] == asked[-1:]], False),
            ([(own, title) for own in dish for title in titles if title[-1:] == asked[-1:]], False),
            (written, False),
            (named, False),
        ):
            if found := [
                own for own, said in candidates if (said == asked if whole else {*asked} <= {*said})
            ]:
                return found
        return []

    def _graph(self) -> Document:
        if not self._doc.events:
            raise self._error("there is no process graph to ask; trace a text that has a procedure in it")
        return self._doc

    def _error(self, problem: str) -> InputError:
        return InputError(f"{self._doc.id or 'the text'}: {problem}")


def _reach(entities: Iterable[int], events_of: Mapping[int, Sequence[Event]], side: str) -> set[int]:
    reached: set[int] = set()
    pending = list(entities)
    while pending:
        for event in events_of.get(pending.pop(), ()):
            if event.id not in reached:
                reached.add(event.id)
                pending += getattr(event, side)
    return reached
