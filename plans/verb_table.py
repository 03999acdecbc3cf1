"""Compute the table that anaphora.text.verbs reads: English verbs, and which of them only move a thing.

python plans/verb_table.py data
"""

import sys
from collections import defaultdict
from pathlib import Path

from defusedxml import ElementTree

TABLE = Path(__file__).parent.parent / "src/anaphora/text/verbs.txt"
CREDIT = """\
# English verbs; * marks a change of location. Computed by plans/verb_table.py from the classes of
# VerbNet 3.4 (University of Colorado Boulder) and the verbs of PropBank's frames (CC BY-SA 4.0).
"""
PLACING = ("put-9.1", "pour-9.5", "send-11.1")
"""Classes whose verbs move a thing in a procedure, whatever else they can mean: "set", "pour"."""
MOVING = (
    *("put_spatial-9.2", "funnel-9.3", "put_direction-9.4", "remove-10.1", "banish-10.2", "slide-11.2"),
    *("bring-11.3", "carry-11.4", "keep-15.2", "throw-17.1"),
)
ALTERING = ("10.4", "18.", "21.", "22.", "23.", "26.3", "26.5", "45.1", "45.2", "45.3")
"""Wiping, hitting, cutting, mixing, separating, preparing, kneading, breaking, bending and cooking.

A verb that is also in one of these, as "roll" and "toss" are, has that sense in a procedure.
"""


def main(data: Path) -> None:
    classes: dict[str, set[str]] = defaultdict(set)
    for path in (data / "verbnet/verbnet3.4").glob("*.xml"):
        root = ElementTree.parse(path).getroot()
        for member in root.iter("MEMBER"):
            classes[member.get("name")].add(root.get("ID"))
    for path in (data / "propbank/frames").glob("*.xml"):
        try:
            aliases = ElementTree.parse(path).iter("alias")
        except ElementTree.ParseError:
            continue
        for alias in aliases:
            if alias.get("pos") == "v":
                classes.setdefault(alias.text or "", set())
    lines = []
    for verb, own in sorted(classes.items()):
        if verb.isascii() and verb.isalpha() and verb.islower():
            alters = any(name.partition("-")[2].startswith(ALTERING) for name in own)
            lines.append(verb + "*" * bool(own & {*PLACING} or (own & {*MOVING} and not alters)))
    TABLE.write_text(CREDIT + "\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
