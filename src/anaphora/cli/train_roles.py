"""`anaphora train roles`."""

from pathlib import Path
from typing import Annotated

import typer

from anaphora.cli.options import Device, Threads
from anaphora.cli.train_options import Cache, Folder, Init, Seed, Work, running


def roles(
    data: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="Holds propbank, up-english-ewt, risec and r2vq.")
    ],
    output: Folder,
    epochs: Annotated[int, typer.Option(metavar="N", min=1, help="Passes over the sentences.")] = 10,
    init: Init = None,
    seed: Seed = 0,
    work: Work = None,
    cache: Cache = None,
    threads: Threads = None,
    device: Device = "cpu",
) -> None:
    """Train the semantic-role labeller that `track` parses with."""
    with running(output, work, cache, threads, device) as run:
        from anaphora.training.roles.train import train

        train(data, run, epochs=epochs, seed=seed, init=init)
    print(f"Wrote {output}; docs/parses.md says how to use it")
