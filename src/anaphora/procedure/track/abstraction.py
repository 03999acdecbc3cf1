"""PROPOLIS's graph abstraction: each frame as a move, creation, destruction or change of the participants."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from anaphora.procedure.track.frames import Frame, Meaning, Parse, Role
from anaphora.procedure.track.participants import loose_mentions_of, participant_mentions
from anaphora.text.english import GRAMMAR
from anaphora.text.grammar import listed

_ANAPHORS = listed("it they them this these")
_RELATIVES = listed("which that")
_NOWHERE = listed("time way form process order result addition turn year day stage")
"""Nouns that follow "in" or "over" and are no place."""


@dataclass(frozen=True, slots=True)
class Place:
    words: str
    stem: str
    """Of its head."""


@dataclass(frozen=True, slots=True)
class Happening:
    """A frame, with participants by their number in place of its roles."""

    step: int
    frame: Frame
    agent: frozenset[int]
    affected: frozenset[int]
    result: frozenset[int]
    origin: frozenset[int]
    """The participants that are its source."""
    goal: frozenset[int]
    source: Place | None
    destination: Place | None
    location: Place | None
    maker: Place | None
    """Its agent, as a place."""


class Cast:
    """Which participants each phrase of a parse stands for."""

    def __init__(self, parse: Parse, names: Sequence[str]) -> None:
        self.parse = parse
        self.forms = [form.lower() for form in parse.tokens.forms]
        self.mentions = participant_mentions(names, parse.tokens.forms)
        self._named: dict[int, set[int]] = {}
        for entity, runs in enumerate(self.mentions):
            for token in (token for run in runs for token in run):
                self._named.setdefault(token, set()).add(entity)
        self._loose: dict[int, set[int]] = {}
        for entity, name in enumerate(names):
            for run in loose_mentions_of(name, parse.tokens.forms):
                self._loose.setdefault(run[-1], set()).add(entity)
        self.of_phrase: list[frozenset[int]] = []
        self._antecedents: dict[int, int] = {}
        self._resolve()

    def step(self, token: int) -> int:
        return self.parse.tokens.sentence[token] + 1

    def _resolve(self) -> None:
        chains: dict[int, int] = {}
        latest: dict[int, int] = {}
        subjects: dict[int, int] = {}
        for number, phrase in enumerate(self.parse.phrases):
            form, step = self.forms[phrase.last], self.step(phrase.last)
            own = self._outright(number)
            antecedent = None
            if form in _RELATIVES and number and phrase.first - self.parse.phrases[number - 1].last <= 2:
                antecedent = number - 1
            elif form in _ANAPHORS:
                antecedent = chains.get(phrase.chain) if phrase.chain is not None else None
                antecedent = subjects.get(step, subjects.get(step - 1)) if antecedent is None else antecedent
            elif not own and (known := [e for e in self._loose.get(phrase.last, ()) if e in latest]):
                # "The rock" is the kind of rock that was named last.
                own = frozenset({max(known, key=latest.__getitem__)})
            if antecedent is not None:
                own = self.of_phrase[antecedent]
                self._antecedents[number] = self._antecedents.get(antecedent, antecedent)
            self.of_phrase.append(own)
            latest |= dict.fromkeys(own, number)
            subjects.setdefault(step, number)
            if phrase.chain is not None:
                chains[phrase.chain] = number

    def _outright(self, number: int) -> frozenset[int]:
        """By its head; else as in "water molecules" and "some of the water"."""
        phrases = self.parse.phrases
        phrase = phrases[number]
        tokens = [phrase.last, phrase.last - 1] if phrase.first < phrase.last else [phrase.last]
        if self.forms[phrase.last + 1 : phrase.last + 2] == ["of"] and number + 1 < len(phrases):
            tokens.append(phrases[number + 1].last)
        return frozenset(next((self._named[token] for token in tokens if token in self._named), ()))

    def filling(self, roles: Sequence[Role]) -> frozenset[int]:
        found: set[int] = set()
        for role in roles:
            found.update(*(self.of_phrase[head] for head in role.heads))
            if not role.heads:
                found |= self._named.get(role.first, set())
        return frozenset(found)

    def place(self, number: int) -> Place | None:
        phrase = self.parse.phrases[self._antecedents.get(number, number)]
        first, tags = phrase.first, self.parse.tags
        if tags[phrase.last] == "PRON" or self.forms[phrase.last].removesuffix("s") in _NOWHERE:
            return None
        while (
            tags[first] in ("DET", "PRON") or (self.forms[first] in GRAMMAR.determiners and first < phrase.last)
        ):
            first += 1
        return Place(self.parse.words(first, phrase.last), phrase.stem)

    def first_place(self, roles: Sequence[Role]) -> Place | None:
        for role in roles:
            if role.heads and (place := self.place(role.heads[0])):
                return place
            if self.forms[role.last] == "underground":
                return Place(self.parse.words(role.last, role.last), "underground")
        return None


def happenings(cast: Cast) -> Iterator[Happening]:
    """In the order of the text. A verb with no subject takes that of the one before it."""
    parse = cast.parse
    inside = {token for phrase in parse.phrases for token in range(phrase.first, phrase.last)}
    topic: frozenset[int] = frozenset()
    for frame in parse.frames:
        if frame.predicate in inside:
            continue  # "the melted snow" describes; it tells no event
        who = {m: cast.filling(frame.meaning(m)) for m in _PARTICIPATING}
        where = {
            m: cast.first_place(frame.meaning(m)[::-1] if m == "destination" else frame.meaning(m))
            for m in _PLACES
        }
        found = Happening(cast.step(frame.predicate), frame, *who.values(), *where.values())
        if not frame.meaning("agent", "affected") and not any(
            r.last < frame.predicate and r.heads for r in frame.roles if r.label in ("ARG0", "ARG1")
        ):
            found = (
                replace(found, agent=topic) if frame.effect == "create" else replace(found, affected=topic)
            )
        topic = found.affected or found.agent or found.result
        yield found


_PARTICIPATING: tuple[Meaning, ...] = ("agent", "affected", "result", "source", "destination")
_PLACES: tuple[Meaning, ...] = ("source", "destination", "location", "agent")
