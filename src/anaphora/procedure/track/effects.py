"""The deeper layer: what a predicate does to things, and what each of its roles means.

The verb's sense comes from a table that plans/effect_table.py computes from VerbNet, SemLink and PropBank.
A role's preposition is surer than the number that the labeller gives it, so it has the last word.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from anaphora.procedure.track.frames import EFFECTS, Effect, Frame, Meaning, Role
from anaphora.text.grammar import listed
from anaphora.text.verbs import lemma

_LETTERS: dict[str, Meaning] = {
    "g": "agent",
    "a": "affected",
    "r": "result",
    "s": "source",
    "d": "destination",
    "l": "location",
}
_PHYSICAL: dict[tuple[Effect | None, str], str] = {
    ("move", "gas--"): "release exhale breathe_out filter_out excrete vent",
    ("move", "gad--"): "add circulate store spray inject pump blow wash drain force sink diffuse recycle",
    (
        "move",
        "-a-sd",
    ): "flow settle seep run swim soak leak migrate accumulate collect build_up come_out erupt",
    (
        "move",
        "das--",
    ): "absorb inhale breathe breathe_in take_in take_up pick_up soak_up suck swallow receive "
    "capture catch eat drink ingest get obtain",
    ("move", "asd--"): "leave exit escape",
    ("move", "da---"): "fill_with",
    ("move", "ad---"): "fill",
    ("create", "gr---"): "emit give_off secrete lay start",
    ("change", "gara-"): "turn convert divide split break_down develop hatch",
    ("change", "aaar-"): "react fuse merge bond",
    ("change", "ga---"): "compress digest wear_down wear_away chew",
    ("destroy", "ga---"): "consume use_up",
    (None, "ga---"): "use call hit",
}
"""Verbs whose first sense in the lexicons, which were made for newspapers, is not that of a process."""
_PARTICLES = listed("up down out off away in over apart together back")
_FROM = listed("from off out")
_TO = listed("to into onto toward towards")
_AT = listed("in on at inside within under underneath beneath near underground")
_ALONG = listed("through throughout down up along across over around via")
_SPATIAL = ("ARG1", "ARG2", "ARG3", "ARG4", "ARGM-LOC", "ARGM-DIR", "ARGM-GOL")


class Sense(NamedTuple):
    roleset: str | None
    effect: Effect | None
    meanings: str
    """Of ARG0 to ARG4, as `_LETTERS`."""


@cache
def _senses() -> dict[str, Sense]:
    """Each verb's first sense. A verb with a particle is written "break_down"."""
    senses: dict[str, Sense] = {}
    for line in Path(__file__).with_name("effects.tsv").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            verbs, roleset, effect, meanings = line.split("\t")
            for verb in verbs.split(","):
                senses.setdefault(
                    verb, Sense(roleset, next((e for e in EFFECTS if e == effect), None), meanings)
                )
    for (physical, meanings), verbs in _PHYSICAL.items():
        senses |= {verb: Sense(None, physical, meanings) for verb in verbs.split()}
    return senses


def frame_of(forms: Sequence[str], predicate: int, roles: Sequence[Role]) -> Frame:
    """The frame with its effect and its roles' meanings. `forms` are the text's tokens in lower case."""
    verb, sense = _sense(forms, predicate, roles)
    openings = [_preposition(forms, role) if role.first > predicate else "" for role in roles]
    effect = sense.effect
    if effect is None and verb != "be":
        # The construction tells a motion that the verb doesn't: "water trickles into the soil".
        ways = (word for word, role in zip(openings, roles, strict=True) if role.label in _SPATIAL)
        effect = "move" if {"into", "onto", "through"}.intersection(ways) else None
    if verb == "turn" and not _TO.intersection(openings):
        effect = None
    if any(role.label == "ARGM-NEG" for role in roles):
        effect = None
    meant = [
        replace(role, meaning=_meaning(role, word or _fronted(forms, role), effect, sense))
        for role, word in zip(roles, openings, strict=True)
    ]
    return Frame(predicate, verb.replace("_", " "), tuple(meant), sense.roleset, effect)


def _sense(forms: Sequence[str], predicate: int, roles: Sequence[Role]) -> tuple[str, Sense]:
    senses, verb = _senses(), lemma(forms[predicate])
    # A particle follows the verb, or its object: "breaks the rock down".
    after = [role.last + 1 for role in roles if role.first == predicate + 1 and role.label == "ARG1"]
    for place in (predicate + 1, *after):
        word = "".join(forms[place : place + 1])
        if (word in _PARTICLES or word == "with") and (sense := senses.get(f"{verb}_{word}")):
            # The lexicons' "go up" and "come in" are about prices and races.
            moves = senses.get(verb, sense).effect == "move"
            if sense.roleset is None or (sense.effect and not moves and word != "in"):
                return f"{verb}_{word}", sense
    return verb, senses.get(verb, Sense(None, None, "ga---"))


def _preposition(forms: Sequence[str], role: Role) -> str:
    """The one that rules the role: "into" of "back up into the air"."""
    found = ""
    for word in forms[role.first : role.last + 1]:
        if word in _FROM | _TO | _AT | _ALONG | {"by", "with", "as"}:
            found = word
        elif word not in _PARTICLES and word not in ("deep", "further", "high") and not word.endswith("ly"):
            break
    return found


def _fronted(forms: Sequence[str], role: Role) -> str:
    return word if (word := forms[role.first]) in _AT | _FROM else ""


def _meaning(role: Role, preposition: str, effect: Effect | None, sense: Sense) -> Meaning | None:
    number = role.label[3:]
    listed_as = _LETTERS.get(sense.meanings[int(number)]) if number.isdigit() else None
    if preposition == "by" and role.label in ("ARG0", "ARGM-MNR", "ARG2"):
        return "destination" if sense.meanings[0] == "d" else "agent"
    if role.label not in (*_SPATIAL, "ARG0", "ARGM-PRD", "ARGM-MNR"):
        return None
    if preposition in _TO:
        return "result" if effect in ("change", "create") else "destination"
    if preposition in _FROM:
        return "source"
    if preposition in _AT:
        return "destination" if effect == "move" and role.label != "ARGM-MNR" else "location"
    if preposition in _ALONG:
        return "location"
    if preposition == "with":
        return "affected" if listed_as == "affected" or sense.meanings.count("a") > 1 else None
    return (
        "location" if role.label == "ARGM-LOC" else "destination" if role.label == "ARGM-GOL" else listed_as
    )
