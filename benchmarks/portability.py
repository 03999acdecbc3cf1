"""SemEval-2010's question of portability: trained on English, on Spanish and on both, scored on all three.

    python benchmarks/portability.py

Three short runs of `anaphora train coref` on the GUM and AnCora entries of plans/coref.toml, kept in
runs/portability/. Each is chosen on the dev set of its own languages and scored on test, from raw text.
"""

import argparse
import tomllib
from pathlib import Path

from corpora import CHAINS, DATA, gold
from rich.progress import Progress

from anaphora.coref.head import Head
from anaphora.runtime.encoder import Encoder
from anaphora.training.coref import train
from anaphora.training.corpora import Loaded
from anaphora.training.evaluation import DevSet
from anaphora.training.fitting import Run
from anaphora.training.plan import Corpus, Plan

RUNS = DATA.parent / "runs"
TRAINED_ON = {"English": ("gum",), "Spanish": ("ancora-es",), "both": ("gum", "ancora-es")}


def model(name, epochs, threads):
    folder = RUNS / "portability" / f"{name}-{epochs}"
    if not folder.exists():
        shipped = tomllib.loads((DATA.parent / "plans/coref.toml").read_text("utf-8"))
        corpora = {
            split: [entry for entry in shipped[split] if Path(entry["path"]).parts[1] in TRAINED_ON[name]]
            for split in ("train", "dev")
        }
        command = f"python benchmarks/portability.py --epochs {epochs}"
        run = Run(folder, folder.with_suffix(".work"), RUNS / "cache", threads, "cpu", command, Progress())
        run.begin()
        train(Plan(**corpora, epochs=epochs), run)
    return Head(folder, threads)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    heads = {name: model(name, args.epochs, args.threads) for name in TRAINED_ON}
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
