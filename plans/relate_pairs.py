"""The pairs that `relate` is trained and scored on, drawn from people's labels. The output never varies.

python plans/relate_pairs.py data data/pairs

Writes train.json, dev.json and test.json: whole documents, whose links are the pairs. `meta` has `corpus`,
`genre` (general, recipe or science), `labels` (people or model), and `complete`, which says that every
mention and every bridge is marked. A link's `subtype` says how it was drawn; a random negative's is "random".
"""

import random
import re
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path

from relate_texts import written_pairs

import anaphora
from anaphora.document import Document, Link, Mention, with_chains
from anaphora.document.grid import rows_of, step_ranges

SPLITS = ("train", "dev", "test")
GRADES = {
    **dict.fromkeys(("pronoun", "repeated", "reworded", "zero"), "identity"),
    **dict.fromkeys(("apposition", "predicate", "role", "metonymy"), "description"),
    **dict.fromkeys(("transformation", "aggregation", "separation", "conversion"), "transformation"),
    **dict.fromkeys(("bridge", "meronymy"), "bridging"),
    **dict.fromkeys(("look-alike", "contrast", "random"), "non-identity"),
}
# The most pairs of a kind from one document. Of a kind that isn't listed, all are taken.
GUM = {
    "pronoun": 4,
    "repeated": 5,
    "reworded": 3,
    "apposition": 3,
    "predicate": 3,
    "look-alike": 6,
    "random": 3,
}
ANCORA = dict.fromkeys(GRADES, 1) | {"role": 2}
RECIPES = {"pronoun": 2, "repeated": 2, "transformation": 3, "aggregation": 2, "look-alike": 2, "random": 1}
RECIPES |= {"metonymy": 3, "meronymy": 4}
PROPARA = {"repeated": 1, "conversion": 4, "random": 1}
TERMS = {
    "gum": "GUM (Zeldes et al.): annotation CC BY 4.0; five genres' texts are non-commercial",
    "ancora": "AnCora 3.0.1 (CLiC, University of Barcelona): ODbL",
    "cutl": "CUTL (Rim et al.): GPL-3.0; its texts, from R2VQ, are treated as non-commercial",
    "reciperef": "RecipeRef (Fang et al.): published for research, no licence stated",
    "chop-and-change": "Chop & Change (Oguz et al.): MIT",
    "propara": "ProPara (Dalvi et al.): Apache-2.0",
}
NEAR = 500
"""Characters between the phrases of a pair that we choose, so that no grade is the distant one."""
CONTRAST = re.compile(r"\b(another|other|others|different)\b", re.IGNORECASE)
ARTICLE = r"(?:\b(?:the|an?|this|these) )?"


def head_of(doc, mention):
    return doc.text[slice(*mention.head)].lower().removesuffix("s")


def near(a, b):
    return a.end <= b.start <= a.end + NEAR


def same_kind(doc, a, b):
    if b.kind in ("pronoun", "zero"):
        return b.kind
    return "repeated" if head_of(doc, b) in doc.text_of(a).lower() else "reworded"


def chained(doc):
    """Identity and description, from chains."""
    for chain in doc.chains():
        chain = [m for m in chain if dict(m.attributes).get("link") != "disc" and not is_clause(doc, m)]
        for place, b in enumerate(chain):
            earlier = [a for a in chain[:place] if not a.hidden and near(a, b)]
            plain = [a for a in earlier if a.kind != "pronoun" and not a.role]
            names = [a for a in earlier if a.kind == "name"]
            if b.role:
                if earlier and "nominal" in (earlier[-1].kind, b.kind) and b.kind != "pronoun":
                    yield b.role, earlier[-1], b
            elif b.kind == "nominal" and names:
                kind = same_kind(doc, names[-1], b)
                yield "role" if kind == "reworded" else kind, names[-1], b
            elif b.kind == "name":
                yield from ((same_kind(doc, a, b), a, b) for a in names[-1:])
            elif plain and dict(b.attributes).get("phrase") != "relatiu":
                yield same_kind(doc, plain[-1], b), plain[-1], b


def is_clause(doc, mention):
    return not mention.hidden and doc.words[mention.head_word].upos in ("VERB", "AUX")


def bridged(doc):
    """GUM's bridges. It counts "another study" as one, which on the scale is non-identity."""
    chains = doc.chains()
    for link in doc.links:
        b, chain = doc.mentions[link.anaphor], chains[doc.mentions[link.antecedent].entity]
        earlier = [a for a in chain if a.end <= b.start and not a.hidden]
        if link.relation == "bridging" and earlier and not b.hidden:
            a = ([a for a in earlier if a.kind != "pronoun" and near(a, b)] or earlier)[-1]
            contrast = CONTRAST.search(doc.text[b.start : b.head[1]])
            yield "contrast" if contrast else "bridge", a, b


def unrelated(doc, related, rng):
    """Look-alikes, and for each phrase one random earlier one."""
    written = sorted(
        (m for m in doc.mentions if not m.hidden and not is_clause(doc, m)), key=lambda m: m.start
    )
    for place, b in enumerate(written):
        earlier = [a for a in written[max(0, place - 60) : place] if near(a, b) and not related(a, b)]
        alike = [a for a in earlier if head_of(doc, a) == head_of(doc, b)]
        # The same words for two things are mostly a corpus's convention on generic phrases.
        distinct = [a for a in alike if content(doc, a) != content(doc, b)]
        if distinct and b.kind != "pronoun":
            yield "look-alike", distinct[-1], b
        if others := [a for a in earlier[-12:] if a not in alike]:
            yield "random", rng.choice(others), b


def content(doc, mention):
    return re.sub(f"^{ARTICLE}", "", doc.text_of(mention).lower())


def from_chains(doc, rng):
    tied = {(doc.mentions[link.antecedent].entity, doc.mentions[link.anaphor].entity) for link in doc.links}
    tied |= {(entity.id, member) for entity in doc.entities for member in entity.members}

    def related(a, b):
        return a.entity == b.entity or (a.entity, b.entity) in tied or (b.entity, a.entity) in tied

    return [*chained(doc), *bridged(doc), *unrelated(doc, related, rng)]


def from_recipe(doc, rng):
    """Each written phrase with the last written one that it comes from, past any dropped in between."""
    into, made = defaultdict(list), defaultdict(list)
    for link in doc.links:
        a, b = doc.mentions[link.antecedent], doc.mentions[link.anaphor]
        into[b.id].append(link)
        if a.entity != b.entity:
            made[b.entity].append(link)
    containers = {link.anaphor for link in doc.links if link.subtype == "metonymy"}

    def back(mention, kind, seen):
        for link in made[mention.entity] if mention.kind == "result" else into[mention.id]:
            a = doc.mentions[link.antecedent]
            own = kind if link.relation == "identity" or kind in ("metonymy", "meronymy") else link.subtype
            own = "aggregation" if kind == "aggregation" else own
            if kind == "meronymy" and link.subtype == "aggregation":
                continue  # a part of a mixture is no part of each ingredient
            if a.hidden and a.id not in seen:
                seen.add(a.id)
                yield from back(a, own, seen)
            elif not a.hidden and a.id not in containers:
                yield own, a

    sources = {entity.id: {entity.id} for entity in doc.entities}
    for link in sorted(doc.links, key=lambda link: doc.mentions[link.anaphor].start) * 2:
        sources[doc.mentions[link.anaphor].entity] |= sources[doc.mentions[link.antecedent].entity]
    pairs = [
        (kind or same_kind(doc, a, b), a, b)
        for b in doc.mentions
        if not b.hidden
        for kind, a in back(b, "metonymy" if b.id in containers else None, set())
        if near(a, b) and a.kind != "pronoun" and is_telling(doc, kind, a, b)
    ]
    return pairs + list(unrelated(doc, lambda a, b: sources[a.entity] & sources[b.entity], rng))


def is_telling(doc, kind, a, b):
    """Whether the two phrases show their relation, once the events between them are left out."""
    alike = head_of(doc, a) == head_of(doc, b)
    if kind == "aggregation":
        # Once the garlic is in, "the tomatoes" is the mixture, but nobody would say that garlic became them.
        return alike or all(head_of(doc, m) != head_of(doc, b) for m in doc.mentions if m.end <= b.start)
    # RecipeRef's "member", an unchanged ingredient of a mixture, is aggregation in the other corpora.
    return kind != "member" and not (kind == "meronymy" and alike)


def with_participants(doc):
    """A ProPara paragraph with a mention wherever a participant is named."""
    found = {}
    for entity in doc.entities:
        names = sorted(filter(None, map(str.strip, entity.name.split(";"))), key=len, reverse=True)
        for match in re.finditer(
            rf"{ARTICLE}\b({'|'.join(map(re.escape, names))})\b", doc.text, re.IGNORECASE
        ):
            words = tuple(n for n, word in enumerate(doc.words) if match.start() <= word.start < match.end())
            if words:
                last = doc.words[words[-1]]
                place = {"start": match.start(), "end": match.end(), "head": (last.start, last.end)}
                own = Mention(
                    id=0, kind="nominal", entity=entity.id, words=words, head_word=words[-1], **place
                )
                found.setdefault(match.end(), own)
    return replace(doc, mentions=tuple(replace(m, id=n) for n, m in enumerate(found.values())))


def from_propara(doc, rng):
    rows, chains, steps = rows_of(doc), doc.chains(), step_ranges(doc)
    pairs, sources = [], {entity: {entity} for entity in rows}
    for step, (start, end) in enumerate(steps, 1):
        gone, new = (
            [e for e, row in rows.items() if row[step].action == act] for act in ("destroy", "create")
        )
        for old, made in product(gone, new):
            sources[made] |= sources[old]
            for b in [m for m in chains[made] if m.start >= start][:2]:
                earlier = [a for a in chains[old] if a.start < end and near(a, b)]
                pairs += [("conversion", a, b) for a in earlier[-1:]]
    for entity, row in rows.items():
        for a, b in pairwise(chains[entity]):
            between = [n for n, (start, end) in enumerate(steps, 1) if a.start < end and start <= b.start]
            if near(a, b) and all(row[n].exists for n in between):
                pairs.append(("repeated", a, b))
    return pairs + list(unrelated(doc, lambda a, b: sources[a.entity] & sources[b.entity], rng))


def drawn(doc, split, corpus, genre, source, most):
    """The document as raw text with its mentions, and a sample of its pairs as links."""
    rng = random.Random(f"{corpus} {doc.id}")
    kinds = defaultdict(list)
    for (a, b), kind in {(a.id, b.id): kind for kind, a, b in source(doc, rng)}.items():
        kinds[kind].append(Link(antecedent=a, anaphor=b, relation=GRADES[kind], subtype=kind))
    if split != "train":
        kinds.pop("zero", None)  # they can't be put in brackets
    links = [
        link for kind, own in kinds.items() for link in rng.sample(own, min(len(own), most.get(kind, 999)))
    ]
    linked = {number for link in links for number in (link.antecedent, link.anaphor)}
    mentions = [
        Mention(id=m.id, start=m.start, end=m.end, head=m.head, kind=m.kind, entity=m.entity)
        for m in doc.mentions
        if m.id in linked or (not m.hidden and not corpus.startswith("ancora"))
    ]
    meta = {"corpus": corpus, "genre": genre, "labels": "people", "complete": corpus == "gum"}
    meta["terms"] = TERMS[corpus]
    bare = Document(doc.text, id=f"{corpus}/{doc.id}", lang=doc.lang or "en", meta=meta)
    return with_chains(bare, mentions, links=links)


def seventh(docs, *remainders):
    return [doc for number, doc in enumerate(docs) if number % 7 in remainders]


def corpora(data):
    """Each corpus with its genre, its source of pairs, their limits, and its documents in each split."""

    def read(path, format=None):
        return sorted(anaphora.read(data / path, format), key=lambda doc: doc.id)

    yield "gum", "general", from_chains, GUM, [read(f"gum/{split}") for split in SPLITS]
    yield "ancora", "general", from_chains, ANCORA, [read(f"ancora-es/{split}")[::2] for split in SPLITS]
    cutl = read("cutl", "cutl")
    yield (
        "cutl",
        "recipe",
        from_recipe,
        RECIPES,
        [seventh(cutl, *range(5)), seventh(cutl, 5), seventh(cutl, 6)],
    )
    yield (
        "reciperef",
        "recipe",
        from_recipe,
        RECIPES,
        [read(f"reciperef/{s}.jsonl", "reciperef") for s in SPLITS],
    )
    train, test = (read(f"chop-and-change/{split}", "chop-and-change") for split in ("train", "test"))
    yield (
        "chop-and-change",
        "recipe",
        from_recipe,
        RECIPES,
        [seventh(train, *range(6)), seventh(train, 6), test],
    )
    paragraphs = [
        [*map(with_participants, read(f"propara/{split}/grids.jsonl", "propara"))] for split in SPLITS
    ]
    yield "propara", "science", from_propara, PROPARA, paragraphs


def shingles(doc):
    words = re.findall(r"\w+", doc.text.lower())
    return {tuple(words[n : n + 6]) for n in range(len(words) - 5)}


def main(data, output):
    sets = defaultdict(list)
    for corpus, genre, source, most, splits in corpora(data):
        for split, docs in zip(SPLITS, splits, strict=True):
            sets[split] += [
                own for doc in docs if (own := drawn(doc, split, corpus, genre, source, most)).links
            ]
    held = set().union(*map(shingles, sets["dev"] + sets["test"]))
    sets["train"] = [doc for doc in sets["train"] if len((own := shingles(doc)) & held) <= 0.3 * len(own)]
    sets["train"] += written_pairs()
    output.mkdir(parents=True, exist_ok=True)
    for split, docs in sets.items():
        anaphora.write(docs, output / f"{split}.json", "json")
        for corpus in dict.fromkeys(doc.meta["corpus"] for doc in docs):
            links = [link for doc in docs if doc.meta["corpus"] == corpus for link in doc.links]
            counts = Counter("random" if link.subtype == "random" else link.relation for link in links)
            print(split, corpus, dict(sorted(counts.items())))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
