"""Process graphs from raw text: CUTL in five folds, and the shipped model on the wet-lab protocols.

    python benchmarks/tracing.py folds      # trains, and goes on after an interruption
    python benchmarks/tracing.py wet-lab
    python benchmarks/tracing.py speed

Each fold's model is the shipped one's plan without that fold's recipes. The first stage has no CUTL recipe
in it, so the folds share it, and so does a later `train trace` with the same work folder.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

from trace_rules import by_rule

import anaphora
from anaphora.document import Document

ROOT = Path(__file__).parent.parent
FOLDS = 5
HEADLINES = ("input edges", "joins")


def recipes():
    return sorted(anaphora.read(ROOT / "data/cutl", "cutl"), key=lambda doc: doc.id)


def bare(doc):
    return Document(doc.text, id=doc.id, lang="en")


def fold_models(options):
    from rich.progress import Progress

    from anaphora.procedure.trace.config import TraceConfig
    from anaphora.runtime.encoder import Encoder
    from anaphora.runtime.folder import new_folder, write_config
    from anaphora.training.fitting import Run
    from anaphora.training.plan import make_plan
    from anaphora.training.trace.corpora import load
    from anaphora.training.trace.plan import Plan
    from anaphora.training.trace.training import corpora, started, tuned

    plan, encoder = make_plan(options.plan, {}, Plan), Encoder(threads=options.threads)
    run = Run(ROOT / "runs/trace", options.work, ROOT / "runs/cache", options.threads, "cpu", "", Progress())
    run.begin()
    (cutl,), _, first = corpora(plan, encoder, run)
    start = started(plan, encoder, [cutl], first, run)
    also = [load(source, encoder, run) for source in plan.also]
    texts = sorted(cutl.texts, key=lambda text: text.doc.id)
    for fold in range(FOLDS):
        rest = replace(cutl, texts=[text for n, text in enumerate(texts) if n % FOLDS != fold])
        network = tuned(start, plan, [rest, *also], first, [], run, stage=f"fold{fold}-")
        with new_folder(options.work / f"fold{fold}") as folder:
            network.save(folder)
            write_config(folder, TraceConfig(encoder=encoder.hash))
        yield options.work / f"fold{fold}"


def with_gold_mentions(folder, docs):
    """The graphs that a model makes of the key's own triggers and phrases."""
    from anaphora.procedure.trace.config import LINKER_GRAPH, TAGGER_GRAPH
    from anaphora.procedure.trace.decoding import decode
    from anaphora.procedure.trace.features import Item, Tag, step_tokens
    from anaphora.procedure.trace.model import read
    from anaphora.runtime.encoder import Encoder
    from anaphora.runtime.graph import Graph
    from anaphora.training.cache import cached_vectors
    from anaphora.training.trace.examples import example_of

    stages, texts = (
        [Graph(folder / name, 1) for name in (TAGGER_GRAPH, LINKER_GRAPH)],
        list(map(step_tokens, docs)),
    )
    for doc, tokens, vectors in zip(
        docs, texts, cached_vectors(Encoder(), texts, ROOT / "runs/cache"), strict=True
    ):
        marked = example_of(doc, tokens, vectors, set(Tag)).pairs.items.tolist()
        items = [Item(first, last, Tag(tag)) for first, last, tag in marked]
        yield decode(doc, tokens, read(tokens, vectors, *stages, items))


def show(columns):
    """One row for each score, and for each system its precision, recall and F1."""
    first = next(iter(columns.values()))
    print("| | Gold |", " | ".join(f"{name}: P / R / F1" for name in columns), "|")
    print("|---" * (len(columns) + 2) + "|")
    for row in first.scores:
        cells = (report.scores[row] for report in columns.values())
        shown = " | ".join(f"{own.precision:.1f} / {own.recall:.1f} / {own.f1:.1f}" for own in cells)
        print(f"| {row} | {first.counts[row][0]} | {shown} |")


def folds(options):
    from anaphora.training.trace.silver import with_silver_graph

    key, answers, given = recipes(), [], []
    for fold, folder in enumerate(fold_models(options)):
        answers += anaphora.Tracer(folder, threads=options.threads).pipe(map(bare, key[fold::FOLDS]))
        given += with_gold_mentions(folder, key[fold::FOLDS])
    anaphora.write(answers, options.work / "answers.json")
    annotated = anaphora.read(ROOT / "data/cutl/recipes.jsonl", "r2vq")
    systems = {
        "Ours": answers,
        "Ours, gold mentions": given,
        "Rules": [by_rule(bare(doc)) for doc in key],
        "Rules over R2VQ's gold layers": [with_silver_graph(doc) for doc in annotated],
    }
    reports = {name: anaphora.score(key, own, task="trace", bootstrap=1000) for name, own in systems.items()}
    show(reports)
    for name, report in reports.items():
        intervals = ("{} {:.1f} to {:.1f}".format(row, *report.scores[row].interval) for row in HEADLINES)
        print(f"{name}, 95% intervals:", "; ".join(intervals))


def wet_lab(options):
    tracer = anaphora.Tracer(options.model, threads=options.threads)
    for split in options.splits:
        key = list(anaphora.read(ROOT / "data/wet-lab-protocols" / split, "wet-lab"))
        systems = {"Ours": list(tracer.pipe(map(bare, key))), "Rules": [by_rule(bare(doc)) for doc in key]}
        print(f"\nWet-lab {split}, {len(key)} protocols")
        show({name: anaphora.score(key, own, task="trace") for name, own in systems.items()})


def speed(options):
    texts = [doc.text for doc in recipes()]
    tracer = anaphora.Tracer(options.model, threads=options.threads)
    tracer.trace(texts[0])
    start = time.perf_counter()
    words = sum(len(doc.words) for doc in tracer.pipe(texts))
    seconds = time.perf_counter() - start
    print(f"{len(texts) / seconds:.1f} recipes a second ({words / len(texts):.0f} words each)")


if __name__ == "__main__":
    parts = {"folds": folds, "wet-lab": wet_lab, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--plan", type=Path, default=ROOT / "plans/trace.toml")
    parser.add_argument("--work", type=Path, default=ROOT / "runs/trace.work")
    parser.add_argument("--model")
    parser.add_argument("--splits", nargs="+", default=["dev", "test"])
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    parts[arguments.part](arguments)
