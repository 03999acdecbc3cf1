"""Two corpora whose conventions are not the model's: OntoGUM and LitBank, by CoNLL F1.

    python benchmarks/conventions.py --split dev

OntoGUM is scored as OntoNotes is, by exact match without singletons, under `scheme="ontonotes"`.
LitBank marks six types of entity and we mark all, so it is scored with and without our other mentions.
"""

import argparse

from corpora import gold
from resolved_corpora import answers

from anaphora import Resolver
from anaphora.coref.chains import rechained
from anaphora.scoring import score
from anaphora.training.layouts import raw

METRICS = ("muc", "bcub", "ceafe", "conll")


def row(name, keys, responses, match):
    scores = score(keys, responses, match=match, singletons=False, metrics=METRICS).scores
    print(f"| {name} | {' | '.join(f'{scores[metric].f1:.1f}' for metric in METRICS)} |", flush=True)


def marked(key, answer):
    """The answer without the entities of which the key marks no mention."""
    spans = {(mention.start, mention.end) for mention in key.mentions}
    kept = {mention.entity for mention in answer.mentions if (mention.start, mention.end) in spans}
    return rechained(answer, [mention for mention in answer.mentions if mention.entity in kept])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--model")
    args = parser.parse_args()
    print("| Corpus | MUC | B³ | CEAF-e | CoNLL |\n|---|---|---|---|---|")
    keys = gold("ontogum", args.split)
    row("OntoGUM", keys, list(Resolver(args.model).pipe(map(raw, keys), scheme="ontonotes")), "exact")
    keys = gold("litbank", args.split)
    whole = answers(keys, args.model)
    row("LitBank, all our entities", keys, whole, "exact")
    row("LitBank, those that it marks", keys, list(map(marked, keys, whole)), "exact")


if __name__ == "__main__":
    main()
