"""PROPOLIS's global reasoning: from one participant's local decisions to a life that holds together."""

from collections.abc import Sequence
from dataclasses import dataclass

from anaphora.procedure.track.rules import Proposal


@dataclass
class Life:
    """It is created at most once, and destroyed at most once and later."""

    seen: list[int]
    """The steps that speak of it."""
    birth: Proposal | None = None
    death: Proposal | None = None

    def exists(self, step: int) -> bool:
        return (not self.birth or step >= self.birth.step) and (not self.death or step < self.death.step)


def life_of(own: Sequence[Proposal], seen: list[int]) -> Life:
    """What is already there can't be created, and what is spoken of again was not destroyed."""
    life = Life(seen)
    life.birth = next((p for p in own if p.action == "create" and p.step <= seen[0]), None)
    born = life.birth.step if life.birth else 0
    life.death = next((p for p in own if p.action == "destroy" and born < p.step >= seen[-1]), None)
    return life
