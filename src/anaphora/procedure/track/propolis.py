"""PROPOLIS (Rajaby Faghihi, Kordjamshidi, Teng and Allen 2023): tracking by rules over a semantic parse."""

from collections.abc import Sequence

from anaphora.document import State
from anaphora.procedure.track.abstraction import Cast, Place, happenings
from anaphora.procedure.track.frames import Parse
from anaphora.procedure.track.places import trails
from anaphora.procedure.track.repair import Life, lives_of
from anaphora.procedure.track.rules import Proposal, proposals


def decide(parse: Parse, names: Sequence[str]) -> list[list[State]]:
    """For each participant with one of these names, its state at the start and after each step.

    Each of `parse.tokens.sentence` is a step. A participant that the text never names has unknown states.
    """
    steps = parse.tokens.sentence[-1] + 1 if parse.tokens else 0
    cast = Cast(parse, names)
    local: list[list[Proposal]] = [[] for _ in names]
    events = list(happenings(cast))
    for proposal in (proposal for happening in events for proposal in proposals(happening)):
        local[proposal.entity].append(proposal)
    lives = lives_of(cast, events, local)
    found = trails(cast, lives, local, steps)
    return [
        [_state(parse, entity, step, lives[entity], *own) for step, own in enumerate(found[entity])]
        if entity in lives
        else [State(entity=entity, step=step, action="none", exists=None) for step in range(steps + 1)]
        for entity in range(len(names))
    ]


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
