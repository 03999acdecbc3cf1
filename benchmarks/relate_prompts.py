"""The prompted baseline under each of the paper's eight settings, on a sample with as many of each grade.

python benchmarks/relate_prompts.py data/pairs --llm NAME [--llm-url URL] [--split dev] [--each 5]
"""

import argparse
import random
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import get_args

import anaphora
from anaphora.runtime.language_model import LanguageModel
from anaphora.scalar.baselines.prompted import graded
from anaphora.scalar.baselines.prompts import Instructions, Shots, examples_for
from anaphora.scoring.relate import GRADES


def sample(docs, each):
    """A document for each pair."""
    chance = random.Random(0)
    pairs = [(doc, link) for doc in docs for link in doc.links if link.subtype != "random"]
    drawn = [pair for g in GRADES for pair in chance.sample([p for p in pairs if p[1].relation == g], each)]
    return [replace(doc, id=str(number), links=(link,)) for number, (doc, link) in enumerate(drawn)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--llm", required=True)
    parser.add_argument("--llm-url")
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--each", type=int, default=5, help="pairs of each grade")
    args = parser.parse_args()
    model = LanguageModel(args.llm, url=args.llm_url)
    key = sample(anaphora.read(args.pairs / f"{args.split}.json"), args.each)
    train = [doc for doc in anaphora.read(args.pairs / "train.json") if doc.lang == "en"]
    print("| Instructions | Examples | Answered | Right | Macro F1 |\n|---|---|---|---|---|")
    for shots, instructions in product(get_args(Shots), get_args(Instructions)):
        examples = examples_for(shots, train, seed=0)
        reasoned = shots == "chain-of-thought"
        response = [graded(doc, model, instructions, examples, reasoned=reasoned) for doc in key]
        report = anaphora.score(key, response, task="relate")
        answered = sum(len(doc.links) for doc in response)
        right = sum(report.tables["confusion"][grade][grade] for grade in GRADES)
        print(
            f"| {instructions} | {shots} | {answered} | {right} | {report.scores['macro'].f1:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
