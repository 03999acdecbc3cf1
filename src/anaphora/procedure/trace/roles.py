"""What each line of a procedure is.

Headings decide where there are some. Elsewhere the look of each line does, and of its neighbours.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from anaphora.procedure.trace import cues
from anaphora.procedure.trace.lines import Line
from anaphora.procedure.trace.sentences import sentences_in

Role = Literal["title", "heading", "part", "ingredient", "step", "aside"]


def roles_of(lines: Sequence[Line], texts: Sequence[str]) -> list[Role]:
    zones = [
        None if line.mark == "bullet" or (own.endswith(".") and own.islower()) else cues.zone_of(own)
        for line, own in zip(lines, texts, strict=True)
    ]
    roles: list[Role] = []
    zone: cues.Zone | None = None
    listed: Line | None = None
    announced = zones.index("steps") if "steps" in zones else 0
    for number, (line, own) in enumerate(zip(lines, texts, strict=True)):
        following = lines[number + 1] if number + 1 < len(lines) else None
        if number == 0 and following and zones[0] in (None, "steps") and _is_title(lines, texts, zones):
            roles.append("title")
        elif zones[number]:
            zone, listed = zones[number], None
            roles.append("heading")
        elif cues.is_aside(own):
            roles.append("aside")
        elif following and _is_part(line, own, following):
            zone = None if zone in ("notes", "equipment") and line.mark == "heading" else zone
            roles.append("part")
        elif zone in ("ingredients", "equipment") and number < announced and cues.is_finished(own):
            roles.append("ingredient" if zone == "ingredients" and not cues.is_instruction(own) else "aside")
        elif zone in ("ingredients", "equipment") and (
            number < announced or not _ends_list(line, own, listed)
        ):
            listed = line
            roles.append("ingredient" if zone == "ingredients" and len(own) <= 2000 else "aside")
        elif zone == "notes" and not (line.mark == "number" and "step" not in roles[-200:]):
            roles.append("aside")
        else:
            zone = "steps" if zone == "steps" else None
            roles.append("step")
    _find_lists(lines, texts, roles)
    _drop_chatter(lines, texts, roles, zones)
    return roles


def _is_title(lines: Sequence[Line], texts: Sequence[str], zones: Sequence[cues.Zone | None]) -> bool:
    (line, following), (own, below) = lines[:2], texts[:2]
    if line.mark in ("bullet", "number") or len(own.split()) > 16 or cues.is_aside(own):
        return False
    if zones[0]:
        return own.lower().startswith("how to") and len(own.split()) > 4
    if line.stressed:
        return True
    if ". " in own and cues.is_instruction(own):
        return False
    if own.endswith(":"):
        return not cues.is_instruction(own) and not own.lower().startswith("for ")
    if cues.is_finished(own) and not (zones[1] and not cues.is_instruction(own)):
        return False
    apart = bool(following.mark or zones[1] or cues.is_aside(below) or cues.names_part(below))
    if cues.has_quantity(own):
        return apart or (following.spaced and own.istitle())
    if cues.is_instruction(own):
        listing = cues.has_quantity(below) and cues.is_item(below)
        named = len(own.split()) > 1 and own.istitle() and not below.istitle()
        return apart or listing or named or (following.spaced and cues.is_finished(below))
    return (
        apart
        or following.spaced
        or cues.has_quantity(below)
        or cues.is_finished(below)
        or not cues.is_item(below)
    )


def _is_part(line: Line, own: str, following: Line) -> bool:
    if line.mark == "number":
        # "2. Cell lysis" above "2.1 Add the buffer".
        titles = line.stressed or (following.deep and not line.deep)
        return (
            titles
            and following.mark == "number"
            and bool(own)
            and not cues.is_finished(own)
            and _is_label(own)
        )
    if line.mark == "bullet":
        return own.endswith(":") and cues.names_part(own)
    shouted = own.isupper() and len(own.split()) <= 4 and line.spaced and not cues.has_quantity(own)
    if line.stressed or (shouted and not cues.is_instruction(own) and following.mark != ""):
        return not cues.is_finished(own) or line.mark == "heading"
    return cues.names_part(own)


def _is_label(own: str) -> bool:
    return not cues.is_instruction(own) or cues.ANNOUNCES.match(own) is not None


def _ends_list(line: Line, own: str, listed: Line | None) -> bool:
    """Whether the steps begin here, with no heading of their own."""
    if line.mark == "number" and (not own or (listed is not None and listed.mark != "number")):
        return True
    if cues.is_instruction(own):
        # "Mix of herbs" and "Wash buffer with ethanol" can be items, if they are set as the others are.
        alike = listed is None or (line.mark == listed.mark and not line.spaced)
        return not alike or cues.is_finished(own) or (not line.mark and len(own.split()) > 2)
    return listed is not None and not line.mark and cues.is_finished(own) and not cues.is_item(own)


def _find_lists(lines: Sequence[Line], texts: Sequence[str], roles: list[Role]) -> None:
    """Make ingredients of the runs of items that have no heading."""
    items = [
        role == "step" and bool(own) and cues.is_item(own) for role, own in zip(roles, texts, strict=True)
    ]
    for n in range(1, len(lines) - 1):
        # A wordy line is an item too, if the list is on both sides of it or ends with it.
        inside = items[n - 1] and not lines[n].spaced and lines[n].mark == lines[n - 1].mark
        closed = items[n + 1] or (lines[n + 1].spaced and n > 1 and items[n - 2])
        items[n] |= inside and closed and roles[n] == "step" and not _commands(texts[n])
    begun = False
    for is_run, group in groupby(range(len(lines)), key=items.__getitem__):
        run = list(group)
        if not is_run:
            begun = begun or any(roles[n] == "step" and cues.is_instruction(texts[n]) for n in run)
            continue
        above = roles[run[0] - 1] if run[0] else None
        if above == "step" and (texts[run[0] - 1].endswith(":") or not texts[run[0] - 1]) and begun:
            continue
        measured = sum(cues.has_quantity(texts[n]) for n in run)
        unfinished = not any(cues.is_finished(texts[n]) for n in run)
        numbered = any(lines[n].mark == "number" for n in run)
        if begun:
            listing = measured > (0 if above == "part" else 1) and not numbered
        else:
            plain = unfinished and len(run) > 1 and not numbered and above != "heading"
            listing = measured > 0 or (plain and run[-1] < len(lines) - 1)
        if listing:
            for n in run:
                roles[n] = "ingredient"


def _drop_chatter(
    lines: Sequence[Line], texts: Sequence[str], roles: list[Role], zones: Sequence[cues.Zone | None]
) -> None:
    """What comes before the procedure proper is no step, unless it commands; nor are bare sub-headings."""
    announced = next((n for n, zone in enumerate(zones) if zone == "steps" and roles[n] == "heading"), 0)
    if "step" not in roles[announced:]:
        announced = 0
    marked = (n for n, line in enumerate(lines) if roles[n] == "ingredient" or line.mark == "number")
    first = next(marked, 0)
    if first > 3 and roles[first] != "ingredient" and roles[:first].count("step") > 2:
        first = 0  # these are steps too, and the numbers belong to a part
    for n, (line, own) in enumerate(zip(lines, texts, strict=True)):
        if roles[n] != "step" or line.mark == "number":
            continue
        if n < max(announced, first) and (n < min(announced, first or announced) or not _commands(own)):
            roles[n] = "aside"
        elif not line.mark and line.spaced and n + 1 < len(lines) and lines[n + 1].mark == "number":
            roles[n] = "part" if cues.is_item(own) and not cues.is_finished(own) else "step"


def _commands(paragraph: str) -> bool:
    return any(cues.is_instruction(paragraph[a:b]) for a, b in sentences_in(paragraph, 0, len(paragraph)))
