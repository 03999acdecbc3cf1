"""Compute the table that anaphora.procedure.track.effects reads: what each verb sense does to its roles.

A PropBank roleset leads to VerbNet's classes by its own links and by SemLink's. The subevents of a class
tell the effect, and its thematic roles the meaning of the numbered ones.

    python plans/effect_table.py data
"""

import json
import re
import sys
from collections import defaultdict
from pathlib import Path
from xml.etree.ElementTree import Element

from defusedxml import ElementTree

TABLE = Path(__file__).parent.parent / "src/anaphora/procedure/track/effects.tsv"
CREDIT = """\
# Verbs, roleset, effect, and the meanings of ARG0 to ARG4 by their first letter (g is the agent).
# Computed by plans/effect_table.py from VerbNet 3.4 and SemLink 2 (University of Colorado Boulder)
# and PropBank's frame files (CC BY-SA 4.0), under whose terms this table is shared.
"""
THEMATIC = {
    "g": "agent causer cause precondition",
    "a": "theme patient co_theme co_patient material initial_state",
    "r": "result product",
    "s": "source initial_location",
    "d": "destination goal recipient",
    "l": "location trajectory",
}
MEANINGS = {role: letter for letter, roles in THEMATIC.items() for role in roles.split()}
FUNCTIONS = {"PAG": "g", "CAU": "g", "PPT": "a", "PRD": "r", "DIR": "s", "SRC": "s", "GOL": "d", "LOC": "l"}
"""PropBank's own tags, for a role that has no link to VerbNet."""
ENDING = {"destroyed", "alive", "disappear"}
BEGINNING = {"emit", "give_birth", "appear"}
ALTERING = {"degradation_material_integrity", "mingled", "cooked", "become", "made_of", "opposition"}
ORDER = ("destroy", "create", "change", "move")


def effect_of(root: Element) -> tuple[str | None, set[str]]:
    """What a class's subevents bring about, and the thematic roles that come into being."""
    holds: dict[str, set[bool]] = defaultdict(set)
    made = set()
    for predicate in root.iter("PRED"):
        name, denied = predicate.get("value"), predicate.get("bool") == "!"
        holds[name].add(not denied)
        if (name == "be" and denied) or name in BEGINNING:
            roles = [
                a.get("value").strip(" ?").lower() for a in predicate.iter("ARG") if a.get("type") != "Event"
            ]
            made.update(roles[1:2] if name in ("emit", "give_birth") else roles[:1])
    turns = {name for name, values in holds.items() if len(values) == 2}
    if ENDING & set(holds):
        return "destroy", set()
    if made:
        return "create", made
    if ALTERING & set(holds):
        return "change", set()
    if {"has_location", "has_possession"} & turns or {"has_location", "motion"} <= set(holds):
        return "move", set()
    return ("change" if {"has_state", "has_physical_form", "attached"} & turns else None), set()


def number_of(name: str) -> str:
    """A class's or a subclass's number: 9.1 for "put-9.1-2" and for "9.1-2"."""
    return "".join(re.findall(r"\d+(?:\.\d+)*", name)[:1])


def row_of(roleset: Element, links: dict, classes: dict, members: dict) -> list[str]:
    verbs = sorted({a.text for a in roleset.iter("alias") if a.get("pos") == "v" and a.text})
    thematic: dict[str, dict[str, str]] = defaultdict(dict)
    for role in roleset.iter("role"):
        for link in role.iter("rolelink"):
            if link.get("resource") == "VerbNet" and link.text:
                thematic[number_of(link.get("class"))][role.get("n")] = link.text.lower().replace("-", "_")
    for name, roles in links.get(roleset.get("id"), {}).items():
        for label, role in roles.items():
            thematic[number_of(name)].setdefault(label[-1], role.replace("-", "_"))
    linked = [name for name in thematic if name in classes]
    if not linked and roleset.get("id").endswith(".01"):
        linked = sorted({name for verb in verbs for name in members[verb]})
    effective = [name for name in linked if classes[name][0]]
    # Of several classes, that effect wins which most of them have; a tie goes to the mildest.
    effects = [classes[name][0] for name in effective]
    best = max(
        effective, key=lambda n: (effects.count(classes[n][0]), ORDER.index(classes[n][0])), default=""
    )
    effect, made = classes.get(best, (None, set()))
    meanings = ["-"] * 5
    for role in roleset.iter("role"):
        if role.get("n") in "01234":
            name = thematic[best].get(role.get("n"), "")
            tagged = FUNCTIONS.get(role.get("f").upper(), "-")
            meanings[int(role.get("n"))] = "r" if name in made else MEANINGS.get(name, tagged)
    if effect == "create" and "r" not in meanings:
        meanings[1] = "r"
    return [",".join(verbs), roleset.get("id"), effect or "-", "".join(meanings)]


def main(data: Path) -> None:
    classes, members = {}, defaultdict(set)
    for path in sorted((data / "verbnet/verbnet3.4").glob("*.xml")):
        root = ElementTree.parse(path).getroot()
        classes[number_of(root.get("ID"))] = effect_of(root)
        for member in root.iter("MEMBER"):
            members[member.get("name")].add(number_of(root.get("ID")))
    links = json.loads((data / "semlink/pb-vn2.json").read_bytes())
    rows = []
    for path in sorted((data / "propbank/frames").glob("*.xml")):
        try:
            rolesets = ElementTree.parse(path).iter("roleset")
        except ElementTree.ParseError:
            continue
        rows += [row for own in rolesets if (row := row_of(own, links, classes, members))[0]]
    rows.sort(key=lambda row: (row[1].rpartition(".")[2], row[1]))
    seen: set[str] = set()
    lines = []
    for row in rows:
        # A verb's later senses matter only if they have an effect.
        if row[2] != "-" or not seen.issuperset(row[0].split(",")):
            lines.append("\t".join(row))
        seen.update(row[0].split(","))
    TABLE.write_text(CREDIT + "\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
