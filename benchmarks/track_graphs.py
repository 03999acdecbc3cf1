"""Whether semantic parses help: each backbone with and without the graphs, on ProPara.

Trains one network for each row, with no biases, and keeps its answers in the work folder, so a stopped run
goes on. Intervals are from 1,000 draws of the paragraphs; a difference is from the row's own backbone, on
the same draws.
"""

import argparse
from pathlib import Path

import numpy as np

import anaphora
from anaphora.document.grid import changes_of
from anaphora.procedure.track.config import Biases, Design
from anaphora.scoring.processes import judged, overall
from anaphora.training.track.card import described

ROWS = [
    Design(backbone=backbone, graph=graph, edge_labels=labels, propolis=propolis)
    for graph, labels, propolis in (
        ("none", False, False),
        ("deep", True, False),
        ("roles", True, False),
        ("none", False, True),
        ("deep", False, False),
        ("roles", False, False),
    )
    for backbone in ("ncet", "cgli")
]
PARTS = ("dev", "test")


def answers(work: Path, design: Design, epochs: int, part: str) -> Path:
    flags = "-labels" * design.edge_labels + "-propolis" * design.propolis
    return work / f"{design.backbone}-{design.graph}{flags}-{epochs}.{part}.tsv"


def train_missing(data: Path, work: Path, cache: Path, epochs: int) -> None:
    missing = [design for design in ROWS if not answers(work, design, epochs, PARTS[-1]).exists()]
    if not missing:
        return
    from anaphora.cli.train_options import running
    from anaphora.procedure.track.parsing import Parser
    from anaphora.training.track.lessons import grids, lessons
    from anaphora.training.track.train import Plan, fitted_ensemble
    from anaphora.training.track.tuning import answered, readings_of

    parser = Parser()
    taught = list(
        lessons(grids([data / "train/grids.jsonl"]), parser, cache, data / "sentence-level-events.tsv")
    )
    held = {part: list(lessons(grids([data / part / "grids.jsonl"]), parser, cache)) for part in PARTS}
    with running(work / "unused", work, cache, 1, "cpu") as run:
        for design in missing:
            ensemble = fitted_ensemble(taught, Plan(design, epochs), parser.encoder, run)
            for part, own in held.items():
                docs = (
                    answered(one, readings_of(ensemble, one, parser.encoder, cache), Biases()) for one in own
                )
                anaphora.write(docs, answers(work, design, epochs, part), "propara-tsv")


def drawn(key: Path, response: Path) -> np.ndarray:
    """Document F1 on all paragraphs, and then on each draw."""
    given = {doc.id: changes_of(doc) for doc in anaphora.read(response, "propara-tsv")}
    rows = np.array([judged(changes_of(doc), given[doc.id]) for doc in anaphora.read(key)])
    draws = [np.arange(len(rows)), *np.random.default_rng(0).integers(len(rows), size=(1000, len(rows)))]
    return np.array([100 * overall(rows[draw].sum(axis=0).tolist(), len(rows))[2] for draw in draws])


def shown(values: np.ndarray, sign: str = "") -> str:
    low, high = np.percentile(values[1:], [2.5, 97.5])
    return f"{values[0]:{sign}.1f} ({low:{sign}.1f} to {high:{sign}.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("data/propara"))
    parser.add_argument("--work", type=Path, default=Path("runs/track-graphs"))
    parser.add_argument("--cache", type=Path, default=Path("runs/cache"))
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--table-only", action="store_true", help="print the rows that are done")
    args = parser.parse_args()
    if not args.table_only:
        train_missing(args.data, args.work, args.cache, args.epochs)
    print("| Tracker | Dev F1 | Difference | Test F1 | Difference |\n|---|---|---|---|---|")
    plain: dict[tuple[str, str], np.ndarray] = {}
    for design in sorted(
        ROWS,
        key=lambda own: (
            own.backbone == "cgli",
            own.propolis,
            own.graph != "none",
            own.graph == "deep",
            own.edge_labels,
        ),
    ):
        if answers(args.work, design, args.epochs, PARTS[-1]).exists():
            cells = [described(design)]
            for part in PARTS:
                f1 = drawn(args.data / part / "grids.jsonl", answers(args.work, design, args.epochs, part))
                base = plain.setdefault((design.backbone, part), f1)
                cells += [shown(f1), "" if base is f1 else shown(f1 - base, "+")]
            print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
