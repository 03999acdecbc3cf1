"""PROPOLIS's local decisions: what one frame says of the participants in its roles."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from anaphora.document.grid import Action
from anaphora.procedure.track.abstraction import Happening, Place
from anaphora.procedure.track.frames import Frame
from anaphora.text.grammar import listed

_ENDING = listed(
    "burn combust decay decompose digest disintegrate dissolve evaporate melt rot vaporize condense freeze "
    "liquefy solidify combine mix react fuse merge germinate hatch"
) | {"break down"}
"""Changes after which a thing is something else, even if the text doesn't say what."""
_BEGINNING = listed("release develop grow occur appear emerge sprout hatch bear arise")
"""Verbs that bring a thing into being, unless the text has spoken of it before."""


@dataclass(frozen=True, slots=True)
class Proposal:
    entity: int
    step: int
    action: Action
    rule: str
    frame: Frame | None = None
    source: Place | None = None
    """Where the entity was before the step."""
    place: Place | None = None
    """Where it is after the step."""
    maker: Place | None = None
    converts: bool = False
    """Whether the frame plainly says that one thing comes of another."""

    def because(self, rule: str) -> Self:
        return replace(self, rule=f"{self.rule}; {rule}")


def proposals(event: Happening) -> Iterator[Proposal]:
    """The paper's table of rules, and what a frame tells of where its participants are."""
    frame, location = event.frame, event.location
    results = frame.meaning("result")
    converts = any(role.heads for role in results)

    def said(
        who: frozenset[int],
        action: Action,
        rule: str,
        source: Place | None = None,
        place: Place | None = None,
    ) -> Iterator[Proposal]:
        for entity in sorted(who):
            # Nothing is inside itself.
            start, end, maker = (
                p if p and entity not in p.entities else None for p in (source, place, event.maker)
            )
            yield Proposal(entity, event.step, action, rule, frame, start, end, maker, converts)

    patient = event.affected or frame.meaning("affected")
    role, theme = ("affected", event.affected) if patient else ("agent", event.agent)
    made_at = location or event.destination or (None if event.origin else event.source)
    if frame.lemma in _BEGINNING and not results:
        yield from said(theme, "create", f"the {role} comes into being", place=made_at)
        if frame.effect == "change":
            yield from said(event.origin - theme, "destroy", "the source of a change is destroyed")
    if frame.effect == "move":
        yield from said(theme, "move", f"the {role} is moved", event.source, event.destination or location)
        return
    if frame.effect == "destroy":
        yield from said(theme, "destroy", f"the {role} is destroyed", location)
    elif frame.effect == "create" and results:
        yield from said(event.result, "create", "the result is created", place=made_at)
        material = event.affected | event.origin | (event.agent if frame.lemma == "form" else frozenset())
        yield from said(
            material - event.result, "destroy", "the material of the result is destroyed", location
        )
    elif frame.effect == "create":
        yield from said(theme, "create", f"the {role} is created", place=made_at)
    elif frame.effect == "change" and (converts or event.result):
        yield from said(event.result - theme, "create", "the result of a change is created", place=location)
        yield from said(theme - event.result, "destroy", f"the {role} of a change is destroyed", location)
    elif frame.effect == "change" and frame.lemma in _ENDING:
        yield from said(theme, "destroy", f"the {role} does not outlast this change", location)
    if location:
        yield from said(theme, "none", f"the {role} is at the location", place=location)
