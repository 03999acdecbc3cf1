"""Short runs of `anaphora train coref` on some entries of plans/coref.toml, kept in runs/short/."""

import tomllib
from pathlib import Path

from corpora import DATA
from rich.progress import Progress

from anaphora.training.coref import train
from anaphora.training.fitting import Run
from anaphora.training.plan import Plan

RUNS = DATA.parent / "runs"


def add_options(parser):
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--threads", type=int, default=2)


def trained(names, options, heads="conjunction"):
    """The folder of a model that learnt from these corpora, and was chosen on their dev sets."""
    folder = RUNS / "short" / "-".join((*names, heads, str(options.epochs)))
    if not folder.exists():
        shipped = tomllib.loads((DATA.parent / "plans/coref.toml").read_text("utf-8"))
        corpora = {
            split: [entry for entry in shipped[split] if Path(entry["path"]).parts[1] in names]
            for split in ("train", "dev")
        }
        work = folder.with_suffix(".work")
        run = Run(folder, work, RUNS / "cache", options.threads, "cpu", "a benchmark", Progress())
        run.begin()
        train(Plan(**corpora, epochs=options.epochs, heads=heads), run)
    return folder
