"""Write English sentences about two people, labelled by construction: python plans/two_people.py OUTPUT.json

Real text rarely sets grammar against a stereotype, so a head learns to guess from the job. Here every job has
each gender as often as the other, and only the sentence's build or its sense says who a pronoun is.
"""

import random
import re
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

from anaphora import write
from anaphora.document import Document, mention_over, with_chains
from anaphora.text import join_tokens

WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
NAMES = tomllib.loads(Path(__file__).with_name("short_texts.toml").read_text("utf-8"))["en"]
TEXTS = 3600
CASES = ("he", "him", "his", "himself")
PRONOUNS = {"men": CASES, "women": ("she", "her", "her", "herself"), "things": ("it", "it", "its", "itself")}


def expanded(template, rng):
    while choice := re.search(r"<(\w+)>|\(([^()]*)\)", template):
        chosen = rng.choice(WORDS["lists"][choice[1]] if choice[1] else choice[2].split("|"))
        template = template[: choice.start()] + chosen + template[choice.end() :]
    return template


def person(gender, rng):
    """The words of a mention, each with its tag; the last is the head."""
    chance = rng.random()
    if chance < 0.15:
        return [(rng.choice(NAMES[gender].split()), "PROPN")]
    nouns = WORDS[gender].split() if chance < 0.22 else WORDS["roles"].split() + WORDS["compounds"]
    noun = rng.choice(nouns).split()
    article = "the" if rng.random() < 0.88 else "an" if noun[0][0] in "aeiou" else "a"
    return [(article, "DET"), *((word, "NOUN") for word in noun)]


def document(id, rng):
    genders = {who: rng.choice(["men", "women"]) for who in "AB"} | {"T": "things"}
    cast = {who: person(genders[who], rng) for who in "AB"}
    while cast["A"][-1] == cast["B"][-1]:
        cast["B"] = person(genders["B"], rng)
    cast["T"] = [(rng.choice(["a", "the"]), "DET"), (expanded("<thing>", rng), "NOUN")]
    tagged, found, opened = [], [], []
    for piece in re.findall(r"[][]|[^][\s]+", expanded("<text>", rng)):
        first = len(tagged)
        if piece == "[":
            opened.append(first)
        elif piece == "]":
            found.append((3 + len(found), range(opened.pop(), first), {}))
        elif piece.startswith("{"):
            who, _, case = piece.strip("{}").partition(":")
            tagged += [(PRONOUNS[genders[who]][CASES.index(case)], "PRON")] if case else cast[who]
            traits = {
                "kind": {"PRON": "pronoun", "PROPN": "name", "NOUN": "nominal"}[tagged[-1][1]],
                "number": "singular",
                "possessive": case == "his",
                "attributes": (("etype", "object" if who == "T" else "person"),),
            }
            found.append(("ABT".index(who), range(first, len(tagged)), traits))
        else:
            tagged.append((piece, None))
    sentences = [[]]
    for form, _ in tagged:
        sentences[-1].append(form if sentences[-1] else form[0].upper() + form[1:])
        sentences += [[]] * (form == ".")
    text = " ".join(join_tokens(words)[0] for words in sentences[:-1])
    doc = Document.from_tokens(sentences, text=text, id=id, lang="en")
    words = tuple(replace(word, upos=tag) for word, (_, tag) in zip(doc.words, tagged, strict=True))
    mentions = [
        replace(mention_over(words, span, span[-1], entity=entity), **traits)
        for entity, span, traits in found
    ]
    return with_chains(replace(doc, words=words), mentions)


if __name__ == "__main__":
    generator = random.Random(0)
    write((document(f"two-people-{number}", generator) for number in range(TEXTS)), sys.argv[1], "json")
