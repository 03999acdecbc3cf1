"""PROPOLIS (Rajaby Faghihi, Kordjamshidi, Teng and Allen 2023): tracking by rules over a semantic parse."""

from collections.abc import Sequence
from typing import NamedTuple

from anaphora.document import State
from anaphora.procedure.track.abstraction import Cast, Place, happenings
from anaphora.procedure.track.frames import Parse
from anaphora.procedure.track.repair import Life, life_of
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
    for happening in happenings(cast):
        for proposal in proposals(happening):
            local[proposal.entity].append(proposal)
    rows = []
    lives = {}
    for entity, runs in enumerate(cast.mentions):
        if not runs:
            rows.append([State(entity=entity, step=n, action="none", exists=None) for n in range(steps + 1)])
            continue
        life = lives[entity] = life_of(local[entity], sorted({cast.step(run[0]) for run in runs}))
        rows.append(_row(parse, entity, life, local[entity], steps))
    conversions = []
    for step in range(1, steps + 1):
        ins = [life.death for life in lives.values() if life.death and life.death.step == step]
        outs = [life.birth for life in lives.values() if life.birth and life.birth.step == step]
        if ins and outs and (h := outs[0].happening):
            conversions.append(
                Conversion(
                    step, h.frame.predicate, tuple(p.entity for p in ins), tuple(p.entity for p in outs)
                )
            )
    return Decisions(rows, conversions)


def _row(parse: Parse, entity: int, life: Life, own: Sequence[Proposal], steps: int) -> list[State]:
    row = []
    place: Place | None = None
    for step in range(steps + 1):
        action, why = "none", None
        if life.birth and life.birth.step == step:
            action, why, place = "create", life.birth, life.birth.place
        elif life.death and life.death.step == step:
            action, why = "destroy", life.death
        elif life.exists(step):
            for p in own:
                if p.step == step and p.action == "move" and p.place and p.place != place:
                    action, why, place = "move", p, p.place
        exists = life.exists(step)
        reason = f"{parse.shown(why.happening.frame)}: {why.rule}" if why and why.happening else None
        row.append(
            State(
                entity=entity,
                step=step,
                action=action,
                exists=exists,
                location=place.words if place and exists else None,
                reason=reason,
            )
        )
    return row
