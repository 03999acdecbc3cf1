"""`anaphora train relate`."""

from pathlib import Path
from typing import Annotated

import typer

from anaphora.cli import options, train_options
from anaphora.document import Document


def relate(
    corpora: Annotated[
        list[Path],
        typer.Argument(metavar="PATH", help="Files or folders with graded links, or an annotation project."),
    ],
    output: train_options.Folder,
    dev: train_options.Dev = None,
    source: options.From = None,
    init: train_options.Init = None,
    nouns: Annotated[
        Path | None,
        typer.Option(metavar="FILE", exists=True, dir_okay=False, help="A table of nouns, else the model's."),
    ] = None,
    epochs: Annotated[int, typer.Option(metavar="N", min=1, help="Passes over the pairs.")] = 4,
    learning_rate: Annotated[
        float | None, typer.Option(metavar="RATE", min=0, help="0.002 unless given, or 0.0003 with --init.")
    ] = None,
    seed: train_options.Seed = 0,
    work: train_options.Work = None,
    cache: train_options.Cache = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
) -> None:
    """Train a model that grades links. After an interruption, the same command goes on where it stopped."""
    from anaphora.formats import read
    from anaphora.formats.project import is_project

    def documents(paths: list[Path]) -> list[Document]:
        return [doc for path in paths for doc in read(path, source)]

    if init is None and any(map(is_project, corpora)):
        init = "default"
    with train_options.running(output, work, cache, threads, device) as run:
        from anaphora.training.relate.train import Settings, train

        settings = Settings(init, nouns, epochs, learning_rate, seed)
        scores = train(documents(corpora), documents(dev or []), settings, run)
    if scores:
        print("F1 on dev:", ", ".join(f"{name} {f1:.1f}" for name, f1 in scores.items()))
    train_options.say_written(output)
