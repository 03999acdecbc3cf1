"""The shipped tracker and PROPOLIS on ProPara, at its three levels, and their speed.

Exits with 1 if a floor on dev is missed.
"""

import argparse
import sys
import time
import warnings
from pathlib import Path

import anaphora

FLOORS = {"neural": 66, "symbolic": 50}


def row(*cells: object) -> None:
    shown = (
        "" if cell is None else f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells
    )
    print(f"| {' | '.join(shown)} |")


def header(*titles: str) -> None:
    print(f"\n| {' | '.join(titles)} |\n{'|---' * len(titles)}|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("data/propara"))
    parser.add_argument("--model")
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    warnings.simplefilter("ignore", anaphora.EntityWarning)
    tracker = anaphora.Tracker(args.model, threads=args.threads)
    tracker.track("Snow melts into water.", lang="en")
    events = list(anaphora.read(args.data / "sentence-level-events.tsv"))
    reports, speeds = {}, []
    for part in ("dev", "test"):
        key = list(anaphora.read(args.data / part / "grids.jsonl"))
        for method in FLOORS:
            clock, processor = time.perf_counter(), time.process_time()
            answers = list(tracker.pipe(key, method=method))
            spent = time.perf_counter() - clock, time.process_time() - processor
            speeds.append((method, part, *(len(key) / seconds for seconds in spent)))
            grids = anaphora.score(key, answers, task="track", bootstrap=1000)
            reports[method, part] = grids, anaphora.score(events, answers, task="track")

    header("Method", "Part", "P", "R", "F1", "95% interval", "Inputs", "Outputs", "Conversions", "Moves")
    for name, (report, _) in reports.items():
        whole, *questions = report.scores.values()
        interval = "{:.1f} to {:.1f}".format(*whole.interval)
        row(*name, whole.precision, whole.recall, whole.f1, interval, *(score.f1 for score in questions))
    header("Method", "Part", "Cat-1", "Cat-2", "Cat-3", "Macro", "Micro")
    for name, (_, report) in reports.items():
        row(*name, *report.figures.values())
    header("Method", "Part", "Category", "Decisions", "With a location", "Action", "Location", "Both")
    for name, (report, _) in reports.items():
        for category, cells in report.tables["decision"].items():
            row(*name, category, *cells.values())
    header("Method", "Part", "Paragraphs a second", "For each second of one core")
    for speed in speeds:
        row(*speed)
    if missed := [
        name for name, floor in FLOORS.items() if reports[name, "dev"][0].scores["document"].f1 < floor
    ]:
        sys.exit(f"below the floor on dev: {', '.join(missed)}")


if __name__ == "__main__":
    main()
