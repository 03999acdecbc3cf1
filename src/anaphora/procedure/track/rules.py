"""PROPOLIS's local decisions: what one frame says of the participants in its roles."""

from collections.abc import Iterator
from dataclasses import dataclass

from anaphora.document.grid import Action
from anaphora.procedure.track.abstraction import Happening, Place
from anaphora.text.grammar import listed

_ENDING = listed(
    "burn combust decay decompose digest disintegrate dissolve evaporate melt rot vaporize condense freeze "
    "liquefy solidify combine mix react fuse merge germinate hatch"
) | {"break down"}
"""Changes after which a thing is something else, even if the text doesn't say what."""


@dataclass(frozen=True, slots=True)
class Proposal:
    entity: int
    step: int
    action: Action
    rule: str
    happening: Happening | None = None
    source: Place | None = None
    """Where the entity was before the step."""
    place: Place | None = None
    """Where it is after the step, or where it ends."""


def proposals(happening: Happening) -> Iterator[Proposal]:
    h, frame = happening, happening.frame

    def said(
        who: frozenset[int],
        action: Action,
        rule: str,
        source: Place | None = None,
        place: Place | None = None,
    ) -> list[Proposal]:
        return [Proposal(entity, h.step, action, rule, h, source, place) for entity in sorted(who)]

    role = "affected" if frame.meaning("affected") or h.affected else "agent"
    theme = h.affected if role == "affected" else h.agent
    here = h.location or h.destination
    if frame.effect == "move":
        yield from said(theme, "move", f"the {role} is moved", h.source, h.destination or h.location)
    elif frame.effect == "destroy":
        yield from said(theme, "destroy", f"the {role} is destroyed", h.location)
    elif frame.effect == "create":
        if frame.meaning("result"):
            yield from said(h.result, "create", "the result is created", place=here)
            yield from said((h.affected | h.origin) - h.result, "destroy", "the material is used up")
        else:
            yield from said(theme, "create", f"the {role} is created", place=here)
    elif frame.effect == "change" and frame.meaning("result") and h.result:
        yield from said(h.result - theme, "create", "the result of a change is created", place=h.location)
        yield from said(theme - h.result, "destroy", f"the {role} of a change is destroyed", h.location)
    elif frame.effect == "change" and frame.lemma in _ENDING:
        yield from said(theme, "destroy", f"the {role} does not outlast this change", h.location)
    elif h.location:
        yield from said(theme, "none", f"the {role} is at the location", place=h.location)
