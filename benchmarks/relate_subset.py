"""The pairs that `anaphora train relate-t5 --pairs N` learns from, as a file for `anaphora train relate`.

python benchmarks/relate_subset.py data/pairs/train.json 1400 runs/same-pairs.json
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import anaphora
from anaphora.document import with_chains
from anaphora.training.t5 import drawn


def subset(docs, size, seed):
    """Each document that has some of the pairs, with no other link or mention."""
    chosen = defaultdict(list)
    for number, place in sorted(drawn(docs, size, random.Random(seed))):
        chosen[number].append(docs[number].links[place])
    for number, links in chosen.items():
        linked = sorted({end for link in links for end in (link.antecedent, link.anaphor)})
        yield with_chains(docs[number], [docs[number].mentions[end] for end in linked], links=links)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("size", type=int)
    parser.add_argument("output", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="that of train relate-t5")
    given = parser.parse_args()
    docs = list(subset(list(anaphora.read(given.pairs)), given.size, given.seed))
    anaphora.write(docs, given.output, "json")
    print(f"{sum(len(doc.links) for doc in docs):,} pairs in {len(docs):,} documents")


if __name__ == "__main__":
    main()
