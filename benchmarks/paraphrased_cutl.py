"""The experiment of Rim et al. (2023): coreference under transformation, over paraphrased recipes.

    python benchmarks/paraphrased_cutl.py
    python benchmarks/paraphrased_cutl.py --method subgraph --llm NAME [--llm-url URL]

Every dropped input and hidden result is written into the text, as "To get Z, do X, Y". Those paraphrases
come from the gold graph, so the figures say nothing of `trace`, which starts from raw text.
"""

import argparse
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from statistics import mean, stdev

import torch
from corpora import DATA
from paraphrased_cutl_head import Example, predicted, trained

from anaphora import Document, read
from anaphora.document.process import GRADES
from anaphora.formats.words import Finder
from anaphora.procedure import paraphrase
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.language_model import LanguageModel
from anaphora.scoring.tasks import score_of
from anaphora.scoring.trace import CHANGES
from anaphora.text import segment
from anaphora.text.tokens import tokens_of
from anaphora.training.cache import cached_vectors

FOLDS = 5
CLASSES = {"coarse": ["transformation"], "fine": [name for name in GRADES if name != "identity"]}
"""What the pair classifier tells apart. All else is left to the antecedent model, as coreference."""
PAPER = {
    ("coarse", "prefixp"): (16.73, 60.29),
    ("coarse", "subgraph"): (19.07, 61.09),
    ("fine", "prefixp"): (20.02, 54.89),
    ("fine", "subgraph"): (20.11, 57.33),
}


def gold_links(doc):
    """(mention, mention, relation). An event links each input, as it is named there, to each result."""
    results = {mention.entity: mention.id for mention in doc.mentions if mention.kind == "result"}
    links = [(link.antecedent, link.anaphor, "meronymy") for link in doc.links if link.subtype == "meronymy"]
    wholes = {part: doc.mentions[whole].entity for whole, part, _ in links}
    containers = {link.anaphor for link in doc.links if link.subtype == "metonymy"}
    for first, *rest in doc.chains():
        links += [(first.id, m.id, "metonymy" if m.id in containers else "identity") for m in rest]
    for event in doc.events:
        named = {}
        inputs = [argument.mention for argument in event.arguments if argument.role == "input"]
        for mention in sorted(inputs, key=lambda m: m in wholes or m in containers):
            named.setdefault(wholes.get(mention, doc.mentions[mention].entity), mention)
        links += [(named[a], results[b], event.relation) for a in event.inputs for b in event.outputs]
    return links


def example(doc, enriched, words, vectors, setting):
    finder = Finder(words.words)
    spans = {m: (own[0], own[-1]) for m, place in enriched.ranges.items() if (own := finder.touching(*place))}
    same, labels = [], {}
    for a, b, relation in gold_links(doc):
        if setting == "coarse":
            relation = "transformation" if relation in CHANGES else "identity"
        if relation == "identity":
            same.append((spans[a], spans[b]))
        else:
            labels[spans[a], spans[b]] = 1 + CLASSES[setting].index(relation)
    sentences = [n for n, s in enumerate(words.sentences) for _ in range(s.first, s.last + 1)]
    vectors = torch.layer_norm(torch.from_numpy(vectors).float(), vectors.shape[1:])
    return Example(vectors, torch.tensor(sentences), sorted(set(spans.values())), closure(same), labels)


def closure(links):
    """Every pair of mentions that the links put in one chain, the earlier first."""
    chains = {}
    for a, b in links:
        joined = chains.get(a, {a}) | chains.get(b, {b})
        chains |= dict.fromkeys(joined, joined)
    return {pair for chain in chains.values() for pair in combinations(sorted(chain), 2)}


def counts(network, own, classes):
    """(right, predicted, gold) for each thing that is reported. A mention must have the gold's very words."""
    mentions, antecedents, labels = predicted(network, own)
    sides = {"mentions": (set(mentions), set(own.mentions)), "coreference": (closure(antecedents), own.same)}
    for name, wanted in {"CuT": CHANGES, **{name: [name] for name in classes}}.items():
        sides[name] = [
            {x for x in side.items() if classes[x[1] - 1] in wanted} for side in (labels, own.labels)
        ]
    return {name: (len(found & gold), len(found), len(gold)) for name, (found, gold) in sides.items()}


def cross_validated(examples, classes, epochs):
    """For each thing that is reported, each fold's counts."""
    folds = defaultdict(list)
    for fold in range(FOLDS):
        network = trained([own for n, own in enumerate(examples) if n % FOLDS != fold], len(classes), epochs)
        found = [counts(network, own, classes) for own in examples[fold::FOLDS]]
        for name in found[0]:
            folds[name].append([tally[name] for tally in found])
    return folds


def cells(folds):
    scores = [score_of(fold) for fold in folds]
    f1 = [score.f1 for score in scores]
    precision, recall = mean(s.precision for s in scores), mean(s.recall for s in scores)
    return f"{precision:.1f} | {recall:.1f} | {mean(f1):.1f} ± {stdev(f1):.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--method", choices=("prefixp", "subgraph"), default="prefixp")
    parser.add_argument("--llm", help="the language model of the subgraph method")
    parser.add_argument("--llm-url")
    parser.add_argument("--epochs", type=int, default=20)
    parser.add_argument("--recipes", type=int, help="only the first so many, for a trial")
    parser.add_argument("--cache", type=Path, default=DATA.parent / "runs" / "cache")
    args = parser.parse_args()
    if (args.method == "subgraph") != bool(args.llm):
        parser.error("--method subgraph and --llm go together")
    torch.set_num_threads(1)
    docs = sorted(read(DATA / "cutl", "cutl"), key=lambda doc: doc.id)[: args.recipes]
    model = args.llm and LanguageModel(args.llm, url=args.llm_url)
    docs = [paraphrase.named_by(doc, model) if model else paraphrase.prefixed(doc) for doc in docs]
    texts = [paraphrase.enriched(doc, "paper") for doc in docs]
    # A blank line ends a sentence, and a step may lack its full stop. These two keep the offsets.
    words = [segment(Document(own.text.replace("\n", "\u2029"), lang="en")) for own in texts]
    vectors = list(cached_vectors(Encoder(), [tokens_of(own) for own in words], args.cache))
    rows = ["| Setting | Links | P | R | F1 | The paper's F1 |", "|---|---|---|---|---|---|"]
    for setting, classes in CLASSES.items():
        examples = [example(*own, setting) for own in zip(docs, texts, words, vectors, strict=True)]
        folds = cross_validated(examples, classes, args.epochs)
        for name, published in zip(("coreference", "CuT"), PAPER[setting, args.method], strict=True):
            rows.append(f"| {setting} | {name} | {cells(folds[name])} | {published:.1f} |")
    print(*rows, "", "| Fine, folds pooled | Gold | P | R | F1 |", "|---|---|---|---|---|", sep="\n")
    for name in ("mentions", "coreference", *classes):
        pooled = [own for fold in folds[name] for own in fold]
        score, size = score_of(pooled), sum(own[2] for own in pooled)
        print(f"| {name} | {size} | {score.precision:.1f} | {score.recall:.1f} | {score.f1:.1f} |")


if __name__ == "__main__":
    main()
