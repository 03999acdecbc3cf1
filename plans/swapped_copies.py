"""Copy English training texts with each person's gender turned: python plans/swapped_copies.py FOLDER

In the corpora most engineers are "he" and most carers "she", and a head learns that as readily as grammar.
In a copy the pronouns and the gendered nouns are exchanged, and each first name gives way to a random one of
the other gender, so that neither a job nor a particular name tells who is meant.
"""

import random
import re
import sys
import tomllib
from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from anaphora import write
from anaphora.text.language import grammar_of
from anaphora.training.corpora import load
from anaphora.training.plan import Corpus

HERE = Path(__file__).parent
TAUGHT = "data/taught/gap.json"
COPIED = {"data/gum/train": 1, "data/litbank/train": 2, "data/gap/gap-development.tsv": 1, TAUGHT: 1}
"""Every how many documents of each corpus are copied."""
PAIRS = """
man:woman men:women boy:girl boys:girls father:mother fathers:mothers dad:mom papa:mamma son:daughter
sons:daughters brother:sister brothers:sisters husband:wife husbands:wives uncle:aunt nephew:niece
king:queen prince:princess duke:duchess emperor:empress lord:lady gentleman:lady gentlemen:ladies sir:madam
mr:mrs male:female grandfather:grandmother grandson:granddaughter boyfriend:girlfriend actor:actress
chairman:chairwoman hero:heroine spokesman:spokeswoman businessman:businesswoman widower:widow
master:mistress baron:baroness lad:lass fiance:fiancee stepfather:stepmother stepson:stepdaughter monk:nun
landlord:landlady he:she himself:herself
"""
OPPOSITE = {b: a for a, b in (pair.split(":") for pair in PAIRS.split())}
OPPOSITE |= dict(pair.split(":") for pair in PAIRS.split())
OPPOSITE |= {"him": "her", "hers": "his", "ms": "mr", "guy": "woman"}
GENDER = dict.fromkeys(("he", "him", "his", "himself"), "masculine")
GENDER |= dict.fromkeys(("she", "her", "hers", "herself"), "feminine")
OTHER = {"masculine": "feminine", "feminine": "masculine"}
GRAMMAR = grammar_of("en")
OWNS_NOTHING = {*GRAMMAR.determiners, *GRAMMAR.prepositions, *GRAMMAR.conjunctions, *GRAMMAR.pronouns}
OWNS_NOTHING |= {
    *GRAMMAR.relatives,
    *re.split(" ", "again away back down here how if not now off once out so"),
}
OWNS_NOTHING |= {
    *re.split(" ", "there then too up was is had has when where while why because until as than")
}
"""Before one of these, or before punctuation, "her" is an object and "his" stands alone."""


def gendered_names(doc):
    """The words of each name whose chain has pronouns of just one gender, and that gender."""
    for chain in doc.chains():
        genders = {GENDER.get(doc.text_of(mention).lower()) for mention in chain} - {None}
        for mention in chain if len(genders) == 1 else ():
            words = doc.text_of(mention).split()
            if len(words) <= 3 and all(word.istitle() and word.isalpha() for word in words):
                yield words, min(genders)


def first_names(docs):
    """The gender of each word that opens people's full names, and is not more often a common word."""
    counts = Counter(word for doc in docs for word in re.findall(r"\w+", doc.text))
    seen = defaultdict(Counter)
    for words, gender in (name for doc in docs for name in gendered_names(doc)):
        if len(words) > 1:
            seen[words[0]][gender] += 1
    listed = tomllib.loads((HERE / "short_texts.toml").read_text("utf-8"))["en"]
    names = {
        word: min(genders)
        for word, genders in seen.items()
        if len(genders) == 1 and counts[word.lower()] < 2 and word.lower() not in {*OPPOSITE, "santa"}
    }
    return (
        names
        | dict.fromkeys(listed["men"].split(), "masculine")
        | dict.fromkeys(listed["women"].split(), "feminine")
    )


def new_names(doc, known, rng):
    """A name of the other gender for each first name in the document."""
    surnames = set(re.findall(r"(?=\b[A-Z]\w*\.? ([A-Z]\w+))", doc.text))
    common = {*re.findall(r"\b[a-z]+", doc.text), *GRAMMAR.pronouns, *OPPOSITE}
    words = re.findall(r"(?<!San )(?<!St\. )\b\w+", doc.text)
    found = {word: known[word] for word in words if word in known}
    for words, gender in gendered_names(doc):
        if len(words) == 1 and words[0] not in surnames and words[0].lower() not in common:
            found[words[0]] = gender
    free = {gender: sorted(n for n in known if known[n] == gender and n not in doc.text) for gender in OTHER}
    return {word: free[OTHER[own]].pop(rng.randrange(len(free[OTHER[own]]))) for word, own in found.items()}


def turned(match, names):
    word = match[0]
    following = re.match(r" (\w+)", match.string[match.end() :])
    owns = following is not None and following[1].lower() not in OWNS_NOTHING
    other = {"her": "his" if owns else "him", "his": "her" if owns else "hers", **OPPOSITE}.get(word.lower())
    if word == "Miss":
        return "Mr"
    return (other.title() if word[0].isupper() else other) if other else names.get(word, word)


def swapped(doc, names):
    def swap(text):
        return text and re.sub(r"[^\W\d_]+", lambda match: turned(match, names), text)

    matches = list(re.finditer(r"[^\W\d_]+", doc.text))
    ends = [match.end() for match in matches]
    shifts = [0, *accumulate(len(turned(match, names)) - len(match[0]) for match in matches)]
    text = swap(doc.text)

    def moved(*offsets):
        return tuple(offset + shifts[bisect_right(ends, offset)] for offset in offsets)

    def word_of(word):
        start, end = moved(word.start, word.end)
        form = text[start:end] if doc.text[word.start : word.end] == word.form else word.form
        feats = word.feats and re.sub("Masc|Fem", lambda m: "Fem" if m[0] == "Masc" else "Masc", word.feats)
        return replace(word, start=start, end=end, form=form, feats=feats)

    def mention_of(mention):
        start, end = moved(mention.start, mention.end)
        gender = OTHER.get(mention.gender, mention.gender)
        return replace(mention, start=start, end=end, head=moved(*mention.head), gender=gender)

    return replace(
        doc,
        id=f"{doc.id}-swapped",
        text=text,
        words=tuple(map(word_of, doc.words)),
        mentions=tuple(map(mention_of, doc.mentions)),
        multiword_tokens=tuple(replace(token, form=swap(token.form)) for token in doc.multiword_tokens),
        sentences=tuple(replace(s, speaker=swap(s.speaker), comments=()) for s in doc.sentences),
        source={},
    )


def main(folder):
    plan = tomllib.loads((HERE / "coref.toml").read_text("utf-8"))
    corpora = {own["path"]: load(Corpus(**own)).docs for own in plan["train"] if own["path"] in COPIED}
    known = first_names([doc for path, docs in corpora.items() if path != TAUGHT for doc in docs])
    rng = random.Random(0)
    folder.mkdir(parents=True, exist_ok=True)
    for path, docs in corpora.items():
        peopled = [doc for doc in docs if _pronouns(doc) > len(doc.text) / 700]
        copies = [swapped(doc, new_names(doc, known, rng)) for doc in peopled[:: COPIED[path]]]
        write(copies, folder / f"{path.split('/')[1]}.json", "json")


def _pronouns(doc):
    return sum(word.lower() in GENDER for word in re.findall(r"\w+", doc.text))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
