"""Model-labelled pairs, for training only: the grades that a genre's corpora lack, in short texts.

relate_texts.toml has families of templates. Within a family all grades share the same nouns and frames, so
only the two phrases and what happens to them can tell the grade. relate_sentences.txt has free sentences.
"""

import random
import re
import tomllib
from dataclasses import replace
from pathlib import Path

from anaphora.document import Document, Link, with_chains
from anaphora.scalar.marked import with_marked_pair

HERE = Path(__file__).parent
GRADES = ("identity", "description", "transformation", "bridging", "non-identity")
_OPENING = re.compile(r"(^|[.!?] )([\[\"¿]*)(\w)")


def expanded(template, family, lists, rng):
    """`{list}` is any item, `(a|b)` either, and `{field}` and `{field2}` are fields of two of the rows.

    A field keeps its value throughout a text; `{field*}` draws again.
    """
    bound = {}
    for table, rows in lists["rows"].items():
        if table in family["rows"]:
            names = rows[0].split(" | ")
            for suffix, row in zip(("", "2"), rng.sample(rows[1:], 2), strict=True):
                for name, cell in zip(names, row.split(" | "), strict=True):
                    bound[f"{name}{suffix}*"] = cell.split(", ")
                    bound[name + suffix] = [rng.choice(cell.split(", "))]
    known = lists["lists"] | family.get("lists", {}) | bound
    text, count = template, 1
    while count:
        text, count = re.subn(r"\{([\w*]+)\}", lambda match: rng.choice(known[match[1]]), text)
    while "|" in text:
        text = re.sub(r"\(([^()]*\|[^()]*)\)", lambda match: rng.choice(match[1].split("|")), text)
    text = re.sub(r" +([,.;\]])", r"\1", " ".join(text.split())).replace("[ ", "[")
    if family.get("lang", "en") == "en":
        text = re.sub(r"\ba (?=[aeio]|u[mnpr](?!i))", "an ", text)
    return _OPENING.sub(lambda match: match[1] + match[2] + match[3].upper(), text)


def document(text, grade, id, lang, genre, subtype):
    meta = {"corpus": "written", "genre": genre, "labels": "model", "complete": False}
    meta["terms"] = "Model-written and model-labelled (`plans/relate_texts.py`): MIT"
    doc = with_marked_pair(Document(text, id=f"written/{id}", lang=lang, meta=meta))
    mentions = [replace(m, entity=0) if grade in GRADES[:2] else m for m in doc.mentions]
    return with_chains(doc, mentions, links=[Link(antecedent=0, anaphor=1, relation=grade, subtype=subtype)])


def sentences(path):
    """The marked sentences of a file, each under a line `# grade language`."""
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if line.startswith("# "):
            _, grade, lang = line.split()
        elif line:
            yield document(line, grade, f"{path.stem}-{number}", lang, "general", "sentence")


def written_pairs():
    lists = tomllib.loads((HERE / "relate_texts.toml").read_text("utf-8"))
    lists["rows"] = {name: rows.strip().splitlines() for name, rows in lists["rows"].items()}
    docs, seen = list(sentences(HERE / "relate_sentences.txt")), set()
    for name, family in lists["families"].items():
        for grade in (grade for grade in GRADES if grade in family):
            rng = random.Random(f"{name} {grade}")
            for number in range(family["each"]):
                text = expanded(rng.choice(family[grade]), family, lists, rng)
                if text not in seen:
                    seen.add(text)
                    lang, genre = family.get("lang", "en"), family.get("genre", "general")
                    docs.append(document(text, grade, f"{name}-{grade}-{number}", lang, genre, "template"))
    return docs
