"""PROPOLIS (Rajaby Faghihi, Kordjamshidi, Teng and Allen 2023): tracking by rules over a semantic parse."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from anaphora.document import State
from anaphora.procedure.track.abstraction import Cast, Place, happenings
from anaphora.procedure.track.frames import Parse
from anaphora.procedure.track.places import trails
from anaphora.procedure.track.repair import Life, lives_of
from anaphora.procedure.track.rules import Proposal, proposals


class Conversion(NamedTuple):
    step: int
    trigger: int
    """The token of the verb."""
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]


class Decisions(NamedTuple):
    rows: list[list[State]]
    """For each participant, its state at the start and after each step."""
    conversions: list[Conversion]


def decide(parse: Parse, names: Sequence[str]) -> Decisions:
    """Track the participants with these names. Each of `parse.tokens.sentence` is a step.

    One that the text never names has unknown states.
    """
    steps = parse.tokens.sentence[-1] + 1 if parse.tokens else 0
    cast = Cast(parse, names)
    local: list[list[Proposal]] = [[] for _ in names]
    events = list(happenings(cast))
    for proposal in (proposal for happening in events for proposal in proposals(happening)):
        local[proposal.entity].append(proposal)
    lives = lives_of(cast, events, local)
    found = trails(cast, lives, local, steps)
    rows = [
        [_state(parse, entity, step, lives[entity], *own) for step, own in enumerate(found[entity])]
        if entity in lives
        else [State(entity=entity, step=step, action="none", exists=None) for step in range(steps + 1)]
        for entity in range(len(names))
    ]
    return Decisions(rows, list(_conversions(lives)))


def _state(
    parse: Parse, entity: int, step: int, life: Life, place: Place | None, why: Proposal | None
) -> State:
    reason = why and (f"{parse.shown(why.frame)}: {why.rule}" if why.frame else why.rule)
    return State(
        entity=entity,
        step=step,
        action=why.action if why else "none",
        exists=life.exists(step),
        location=place.words if place else None,
        reason=reason or None,
    )


def _conversions(lives: Mapping[int, Life]) -> Iterator[Conversion]:
    ends: dict[int, list[Proposal]] = {}
    for proposal in (own for life in lives.values() for own in life.turns.values()):
        ends.setdefault(proposal.step, []).append(proposal)
    for step, own in sorted(ends.items()):
        made, gone = ([p for p in own if p.action == action] for action in ("create", "destroy"))
        if made and gone and (frame := next((p.frame for p in made + gone if p.frame), None)):
            yield Conversion(
                step, frame.predicate, tuple(p.entity for p in gone), tuple(p.entity for p in made)
            )
