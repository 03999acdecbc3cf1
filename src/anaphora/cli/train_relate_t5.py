"""`anaphora train relate-t5`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from anaphora import formats
from anaphora.cli.options import Device, From, Threads
from anaphora.cli.train_options import Folder, Seed, Work, running


def relate_t5(
    corpora: Annotated[
        list[Path], typer.Argument(metavar="PATH", help="Files, folders or projects with graded links.")
    ],
    output: Folder,
    base: Annotated[
        str, typer.Option(metavar="NAME_OR_FOLDER", help="The Hugging Face model to start from.")
    ] = "google/flan-t5-small",
    pairs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Take only N pairs, evenly by grade and genre.")
    ] = None,
    context: Annotated[
        int,
        typer.Option(metavar="WORDS", min=1, help="The most on either side of a phrase, in its sentence."),
    ] = 60,
    epochs: Annotated[int, typer.Option(metavar="N", min=1, help="Passes over the pairs.")] = 3,
    learning_rate: Annotated[float, typer.Option(metavar="RATE", help="At its peak.")] = 0.0005,
    source: From = None,
    seed: Seed = 0,
    work: Work = None,
    threads: Threads = None,
    device: Device = "cpu",
) -> None:
    """Fine-tune T5 as a baseline for `relate`. After an interruption, the same command goes on."""
    if not 0 < learning_rate < 1:
        raise typer.BadParameter("give a number between 0 and 1", param_hint="'--learning-rate'")
    docs = [doc for path in corpora for doc in formats.read(path, source)]
    with running(output, work, None, threads, device) as run:
        from anaphora.training.t5 import train

        seen = train(
            docs, run, base=base, pairs=pairs, reach=context, epochs=epochs, rate=learning_rate, seed=seed
        )
    print(f"Trained on {seen}")
    print(f"Wrote {output}; use it with: anaphora baseline t5 --model {shlex.quote(str(output))}")
