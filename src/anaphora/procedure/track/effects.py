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
    "capture catch drink ingest get obtain",
    ("move", "asd--"): "leave exit escape",
    ("move", "da---"): "fill_with",
    ("move", "ad---"): "fill",
    ("create", "gr---"): "emit give_off secrete lay start",
    ("change", "gara-"): "turn convert divide split break_down develop hatch",
    ("change", "aaar-"): "react fuse merge bond",
    ("change", "ga---"): "compress cook digest wear_down wear_away chew",
    ("destroy", "ga---"): "consume use_up eat use",
    (None, "ga---"): "call expose hit sit stand rest",
}
"""Verbs whose first sense in the lexicons, which were made for newspapers, is not that of a process."""
_CAUSATIVE = listed("make cause start get")
_PARTICLES = listed("up down out off away in over apart together back")
_FROM = listed("from off out")
_TO = listed("to into onto toward towards")
_AT = listed("in on at inside within under underneath beneath near underground")
_ALONG = listed("through throughout down up along across over around via")
_INFINITIVE = "to do"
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


def frame_of(forms: Sequence[str], tags: Sequence[str], predicate: int, roles: Sequence[Role]) -> Frame:
    """The frame with its effect and its roles' meanings. `forms` are the text's tokens in lower case."""
    verb, sense = _sense(forms, predicate, roles)
    openings = [_preposition(forms, tags, role) if role.first > predicate else "" for role in roles]
    if not any(role.label == "ARG1" for role in roles) and sense.meanings[2] == "-":
        # A bare object can't be a role that the verb doesn't have.
        roles = [
            replace(role, label="ARG1") if role.label == "ARG2" and role.heads and not word else role
            for role, word in zip(roles, openings, strict=True)
        ]
    effect = sense.effect
    if effect is None and verb != "be":
        # The construction tells a motion that the verb doesn't: "water trickles into the soil".
        ways = (word for word, role in zip(openings, roles, strict=True) if role.label in _SPATIAL)
        effect = "move" if {"into", "onto", "through"}.intersection(ways) else None
    if verb == "turn" and not _TO.intersection(openings):
        effect = None
    causative = verb in _CAUSATIVE and any(_is_clause(tags, role) for role in roles if role.first > predicate)
    if causative or any(role.label == "ARGM-NEG" for role in roles):
        effect = None
    meant = [
        replace(role, meaning=_meaning(role, word or _fronted(forms, role), effect, sense))
        for role, word in zip(roles, openings, strict=True)
    ]
    if not _passive(forms, tags, predicate):
        meant = [
            replace(role, meaning="affected") if _is_theme(role, meant, predicate, sense) else role
            for role in meant
        ]
    return Frame(predicate, verb.replace("_", " "), tuple(meant), sense.roleset, effect)


def _is_clause(tags: Sequence[str], role: Role) -> bool:
    """As in "makes the wheel turn", "makes it hard" and "starts to boil", where nothing is made."""
    if role.label not in ("ARG1", "ARG2"):
        return False
    return not role.heads or tags[role.last] == "ADJ" or "PART" in tags[role.first : role.last]


def _passive(forms: Sequence[str], tags: Sequence[str], predicate: int) -> bool:
    before = [n for n in range(max(0, predicate - 3), predicate) if tags[n] != "ADV"][-1:]
    return not forms[predicate].endswith("ing") and any(lemma(forms[n]) in ("be", "get") for n in before)


def _is_theme(role: Role, roles: Sequence[Role], predicate: int, sense: Sense) -> bool:
    """The labeller gives ARG1 to any lifeless subject, even that of "enter" or of "forms a crust"."""
    if role.label != "ARG1" or role.last > predicate or any(other.label == "ARG0" for other in roles):
        return False
    product = any(other.meaning == "result" and other.first > predicate for other in roles)
    return sense.meanings[0] == "a" or (role.meaning == "result" and product)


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


def _preposition(forms: Sequence[str], tags: Sequence[str], role: Role) -> str:
    """The one that rules the role: "into" of "back up into the air"."""
    found = ""
    for token in range(role.first, role.last + 1):
        word = forms[token]
        if word == "to" and tags[token + 1 : token + 2] in (["VERB"], ["AUX"]):
            return _INFINITIVE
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
    if preposition == _INFINITIVE:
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
