"""The claim of D'Oosterlinck et al. (2023): the same short training with plain and conjunction-aware heads.

    python benchmarks/heads.py

Both are scored on dev and test together, as coordinations are few; neither is chosen by this. A mention in a
chain is recovered if the answer has its exact span, in one entity with the head of another of that chain.
"""

import argparse

from corpora import gold
from resolved_corpora import answers
from short_runs import add_options, trained

from anaphora.scoring import score
from anaphora.text import conjunction_head

CORPORA = ("gum", "ancora-es")


def coordinated(key):
    """Its coordinations that are in chains, and their first members that are."""
    written = [m for m in key.mentions if m.head_word is not None and not m.hidden]
    groups = [
        m for m in written if conjunction_head(key.words, m.words, m.head_word, key.lang) != m.head_word
    ]
    heads = {m.head_word for m in groups}
    members = [m for m in written if m.head_word in heads and m not in groups]
    chained = {m.entity for chain in key.chains() for m in chain[1:]}
    return [[m for m in own if m.entity in chained] for own in (groups, members)]


def recovered(mention, key, answer):
    entities = {m.entity for m in answer.mentions if (m.start, m.end) == (mention.start, mention.end)}
    others = [m for m in key.mentions if m.entity == mention.entity and m is not mention]
    return any(
        m.entity in entities and m.start <= other.head[0] < max(m.end, m.head[1]) and other.start <= m.head[0]
        for m in answer.mentions
        for other in others
        if m.head[0] < max(other.end, other.head[1]) and (m.start, m.end) != (mention.start, mention.end)
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_options(parser)
    args = parser.parse_args()
    models = {heads: trained(CORPORA, args, heads) for heads in ("plain", "conjunction")}
    print("| Corpus | Heads | CoNLL | Coordinations recovered | Their first members |\n|---|---|---|---|---|")
    for name in CORPORA:
        keys = gold(name, "dev") + gold(name, "test")
        wanted = list(map(coordinated, keys))
        for heads, folder in models.items():
            found = answers(keys, folder)
            cells = [f"{score(keys, found, match='head', singletons=False).scores['conll'].f1:.1f}"]
            for side in (0, 1):
                outcomes = [
                    recovered(mention, key, answer)
                    for key, answer, own in zip(keys, found, wanted, strict=True)
                    for mention in own[side]
                ]
                cells.append(f"{sum(outcomes)} of {len(outcomes)}")
            print(f"| {name} | {heads} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
