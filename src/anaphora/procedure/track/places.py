"""Where each participant is after each step, by what the text says and by common sense."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from anaphora.procedure.track.abstraction import Cast, Place
from anaphora.procedure.track.participants import noun_key
from anaphora.procedure.track.repair import Life
from anaphora.procedure.track.rules import Proposal
from anaphora.text.grammar import listed

_CONTAINERS = listed(
    "body cell gland organ heart lung liver kidney stomach pancreas intestine brain mouth muscle plant tree "
    "leaf root flower fruit machine engine generator motor turbine battery reactor furnace oven boiler "
    "factory mill tank pot star sun cloud volcano"
)
"""Things that make something inside themselves. Whatever a text puts something "in" counts as well."""
_INSIDE = listed("in inside within")


class Stop(NamedTuple):
    place: Place | None
    why: Proposal | None = None
    """The decision that created, moved or destroyed the participant in this step."""


def trails(
    cast: Cast, lives: Mapping[int, Life], local: Sequence[Sequence[Proposal]], steps: int
) -> dict[int, list[Stop]]:
    """For each participant, a stop at the start and one after each step."""
    containers = {noun_key(word) for word in _CONTAINERS}
    containers |= {p.stem for p in cast.parse.phrases if p.first and cast.forms[p.first - 1] in _INSIDE}
    told: dict[tuple[int, int], list[Proposal]] = defaultdict(list)
    for proposal in (proposal for own in local for proposal in own):
        told[proposal.entity, proposal.step].append(proposal)
    found = {entity: [Stop(None)] for entity in lives}
    existing = {entity for entity, life in lives.items() if life.exists(0)}
    for step in range(1, steps + 1):
        for entity in existing:
            if start := _start(told.get((entity, step), ()), cast.whereabouts.get((entity, step))):
                _fill_in(found[entity], start)
        turns = {entity: life.turns[step] for entity, life in lives.items() if step in life.turns}
        ending = [entity for entity in turns if entity in existing]
        stated = [p.place for entity in ending for p in told.get((entity, step), ())]
        source = next(filter(None, [*stated, *(found[entity][-1].place for entity in ending)]), None)
        existing ^= set(turns)
        for entity, trail in found.items():
            own = told.get((entity, step), ())
            if entity not in existing:
                trail.append(Stop(None, turns.get(entity)))
            elif entity in turns:
                trail.append(_created(turns[entity], own, source, containers))
            else:
                trail.append(_moved(trail[-1].place, own))
    return found


def _start(own: Sequence[Proposal], described: Place | None) -> Place | None:
    """Where a step finds the participant."""
    staying = () if any(p.action == "move" for p in own) else own
    return next(filter(None, [*(p.source for p in own), described, *(p.place for p in staying)]), None)


def _fill_in(trail: list[Stop], place: Place) -> None:
    """A thing whose place was unknown has been here since the last thing that happened to it."""
    if trail[-1].place:
        return
    since = next((step for step in reversed(range(len(trail))) if trail[step].why), 0)
    left = trail[since - 1].place if since else None
    if not left or left.stem != place.stem:
        trail[since:] = [Stop(place, stop.why) for stop in trail[since:]]


def _created(birth: Proposal, own: Sequence[Proposal], source: Place | None, containers: set[str]) -> Stop:
    if place := next((p.place for p in reversed(own) if p.place), None):
        return Stop(place, birth)
    if source:
        return Stop(source, birth.because("a product is where its source was"))
    if birth.maker and birth.maker.stem in containers:
        return Stop(birth.maker, birth.because("a product is in its maker, which is a container"))
    return Stop(None, birth)


def _moved(current: Place | None, own: Sequence[Proposal]) -> Stop:
    moves = [p for p in own if p.action == "move"]
    for proposal in reversed(moves or own):
        if proposal.place and current and proposal.place.stem == current.stem:
            return Stop(current)
        if proposal.place and moves:
            return Stop(proposal.place, proposal)
        if proposal.place:
            rule = "the participant is found at a new location, so it has moved"
            return Stop(proposal.place, replace(proposal, action="move", rule=rule))
    return (
        Stop(None, moves[0].because("the text doesn't say where to")) if moves and current else Stop(current)
    )
