"""SemEval-2010's question of portability: trained on English, on Spanish and on both, scored on all three.

    python benchmarks/portability.py

Three short runs, each chosen on the dev set of its own languages and scored on test, from raw text.
"""

import argparse

from corpora import CHAINS, gold
from short_runs import RUNS, add_options, trained

from anaphora.coref.head import Head
from anaphora.runtime.encoder import Encoder
from anaphora.training.corpora import Loaded
from anaphora.training.evaluation import DevSet
from anaphora.training.plan import Corpus

TRAINED_ON = {"English": ("gum",), "Spanish": ("ancora-es",), "both": ("gum", "ancora-es")}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_options(parser)
    args = parser.parse_args()
    heads = {name: Head(trained(corpora, args), args.threads) for name, corpora in TRAINED_ON.items()}
    encoder = Encoder(threads=args.threads)
    tests = [
        DevSet(Loaded(Corpus(path=name), gold(name, "test")), encoder, RUNS / "cache") for name in CHAINS
    ]
    print(f"| Trained on | {' | '.join(CHAINS)} |\n|---|---|---|---|")
    for name, head in heads.items():
        for test in tests:
            test.read(head)
        figures = " | ".join(f"{test.scores(head.config)['conll']:.1f}" for test in tests)
        print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
