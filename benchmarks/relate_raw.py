"""`relate` on GUM as raw text.

python benchmarks/relate_raw.py dev|test    # bridging at each threshold, and the grades that it gives
python benchmarks/relate_raw.py speed       # its time against `resolve`'s

A bridge is right if its anaphor has the head of one of GUM's, and its antecedent the head of any mention
of that bridge's earlier entity.
"""

import argparse
import time
from collections import Counter, defaultdict, deque

from corpora import gold

from anaphora import Document, Relater, Resolver
from anaphora.scalar.config import THRESHOLD
from anaphora.training.layouts import raw

THRESHOLDS = sorted({0.2, 0.3, 0.4, 0.5, 0.6, 0.7, THRESHOLD})


def bridges(key, response):
    """For each bridge of the response: its confidence, and whether its anaphor and all of it are right."""
    entities, wanted = defaultdict(set), defaultdict(set)
    for mention in key.mentions:
        entities[mention.head].add(mention.entity)
    for link in key.links:
        if link.relation == "bridging":
            wanted[key.mentions[link.anaphor].head].add(key.mentions[link.antecedent].entity)
    for link in response.links:
        if link.relation == "bridging":
            antecedent, anaphor = (response.mentions[n].head for n in (link.antecedent, link.anaphor))
            yield link.confidence, bool(wanted[anaphor]), bool(wanted[anaphor] & entities[antecedent])


def accuracy(relater, split):
    keys = gold("gum", split)
    responses = list(relater.pipe(map(raw, keys), threshold=THRESHOLDS[0]))
    found = [own for pair in zip(keys, responses, strict=True) for own in bridges(*pair)]
    total = sum(link.relation == "bridging" for key in keys for link in key.links)
    print(f"{total} bridges\n| Threshold | Found | P | R | F1 | P of the anaphor alone |")
    for threshold in THRESHOLDS:
        kept = [own for own in found if own[0] >= threshold]
        anaphors, right = (100 * sum(own[n] for own in kept) for n in (1, 2))
        size = len(kept) or 1
        figures = right / size, right / total, 2 * right / (len(kept) + total), anaphors / size
        print(f"| {threshold} | {len(kept)} |", " | ".join(f"{figure:.1f}" for figure in figures), "|")
    within = Counter(
        link.relation
        for doc in responses
        for link in doc.links
        if doc.mentions[link.antecedent].entity == doc.mentions[link.anaphor].entity
    )
    print("within chains:", dict(within))


def seconds(results):
    start = time.process_time()
    deque(results, maxlen=0)
    return time.process_time() - start


def speed(model):
    resolver = Resolver(threads=1)
    relater = Relater(model, resolver=resolver)
    docs = [raw(doc) for doc in gold("gum", "dev")[::5]]
    joined = Document("\n\n".join(doc.text for doc in docs), lang="en")
    short = [Document(line, lang="en") for line in joined.text.split(". ")[:150]]
    for name, texts in (("6 documents", docs), ("the same as one", [joined]), ("150 sentences", short)):
        resolving, relating = seconds(resolver.pipe(texts)), seconds(relater.pipe(texts))
        print(f"| {name} | {resolving:.1f} | {relating:.1f} | {relating / resolving:.2f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=("dev", "test", "speed"))
    parser.add_argument("--model")
    given = parser.parse_args()
    if given.what == "speed":
        speed(given.model)
    else:
        accuracy(Relater(given.model), given.what)


if __name__ == "__main__":
    main()
