"""PROPOLIS's graph abstraction: each frame as a move, creation, destruction or change of the participants."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from anaphora.procedure.track.frames import Frame, Parse, Role
from anaphora.procedure.track.participants import loose_mentions_of, participant_mentions
from anaphora.procedure.track.phrases import NOUNS
from anaphora.text.grammar import listed
from anaphora.text.verbs import changes_location

_ANAPHORS = listed("it they them this these")
_RELATIVES = listed("which that")
_HOLDING = listed("in inside within on from")
_NOWHERE = listed("time way form process order result addition turn year day stage")
"""Nouns that follow "in" or "over" and are no place."""


@dataclass(frozen=True, slots=True)
class Place:
    words: str
    stem: str
    """Of its head."""
    entities: frozenset[int] = frozenset()
    """The participants that it is."""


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
        self.whereabouts = dict(self._whereabouts())
        """For a participant and a step, its place as in "the water in the tank"."""

    def step(self, token: int) -> int:
        return self.parse.tokens.sentence[token] + 1

    def modifies(self, token: int) -> bool:
        """Whether the word only modifies a noun, as "water" does in "water pipe"."""
        following = self.parse.tags[token + 1 : token + 2]
        return (
            self.parse.tags[token] in NOUNS
            and following in (("NOUN",), ("PROPN",))
            and self.step(token) == self.step(token + 1)
        )

    def introduced_by(self, run: range) -> str:
        """The word before the mention, past its article and its adjectives."""
        token = run[0] - 1
        while token >= 0 and (self.parse.tags[token] in ("DET", "ADJ") or self.forms[token] == '"'):
            token -= 1
        return self.forms[token] if token >= 0 and self.forms[token - 1] != "such" else ""

    def _whereabouts(self) -> Iterator[tuple[tuple[int, int], Place]]:
        phrases = self.parse.phrases
        for role in (role for frame in self.parse.frames for role in frame.roles):
            for head in role.heads:
                if head + 1 < len(phrases) and phrases[head + 1].last <= role.last:
                    between = self.forms[phrases[head].last + 1 : phrases[head + 1].first]
                    if len(between) == 1 and between[0] in _HOLDING and (place := self.place(head + 1)):
                        yield from (
                            ((entity, self.step(role.first)), place) for entity in self.of_phrase[head]
                        )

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
        first += tags[first] in ("DET", "PRON")
        return Place(
            self.parse.words(first, phrase.last), phrase.stem, frozenset(self._named.get(phrase.last, ()))
        )

    def first_place(self, roles: Sequence[Role]) -> Place | None:
        for role in roles:
            if role.heads and (place := self.place(role.heads[0])):
                return place
            if self.forms[role.last] == "underground":
                return Place(self.parse.words(role.last, role.last), "underground")
        return None


def _shaping(cast: Cast, frame: Frame) -> Frame:
    """To be "pressed into sheets" is a change and no move, if the sheets are a new participant."""
    for role in frame.meaning("destination") if not changes_location(frame.lemma) else ():
        new = any(cast.mentions[entity][0][0] >= role.first for entity in cast.filling([role]))
        if new and cast.forms[role.first] == "into" and cast.forms[role.first + 1] != "the":
            roles = tuple(replace(own, meaning="result") if own is role else own for own in frame.roles)
            return replace(frame, roles=roles, effect="change")
    return frame


def happenings(cast: Cast) -> Iterator[Happening]:
    """In the order of the text. A verb with no subject takes that of the one before it."""
    inside = {token for phrase in cast.parse.phrases for token in range(phrase.first, phrase.last)}
    topic: frozenset[int] = frozenset()
    for frame in cast.parse.frames:
        if frame.predicate in inside:
            continue  # "the melted snow" describes, and tells no event
        frame = _shaping(cast, frame)
        event = Happening(
            cast.step(frame.predicate),
            frame,
            agent=cast.filling(frame.meaning("agent")),
            affected=cast.filling(frame.meaning("affected")),
            result=cast.filling(frame.meaning("result")),
            origin=cast.filling(frame.meaning("source")),
            source=cast.first_place(frame.meaning("source")),
            destination=cast.first_place(frame.meaning("destination")[::-1]),
            location=cast.first_place(frame.meaning("location")),
            maker=cast.first_place(frame.meaning("agent")),
        )
        subject = any(
            r.label in ("ARG0", "ARG1") and r.heads and r.last < frame.predicate for r in frame.roles
        )
        if not subject and not frame.meaning("agent", "affected"):
            event = (
                replace(event, agent=topic) if frame.effect == "create" else replace(event, affected=topic)
            )
        topic = event.affected or event.agent or event.result
        yield event
