"""`anaphora train trace`"""

from pathlib import Path
from typing import Annotated

import typer

from anaphora.cli import options
from anaphora.cli.train_options import Cache, Dev, Folder, Init, Work, running, say_written


def trace(
    output: Folder,
    corpora: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH", show_default=False, help="Files, folders or projects with events."),
    ] = None,
    dev: Dev = None,
    plan: Annotated[Path | None, typer.Option(metavar="FILE", help="Corpora and options, as TOML.")] = None,
    source: options.From = None,
    init: Init = None,
    epochs: Annotated[int | None, typer.Option(metavar="N", min=1, help="10 unless given.")] = None,
    learning_rate: Annotated[
        float | None, typer.Option(metavar="RATE", help="0.002 unless given, or 0.0005 with --init.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", min=0, help="0 unless given.")] = None,
    work: Work = None,
    cache: Cache = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
) -> None:
    """Train a model for trace. After an interruption, the same command goes on where it stopped."""
    if not corpora and plan is None:
        raise typer.BadParameter("give files to train on, or --plan")
    from anaphora.formats.project import is_project

    if init is None and any(map(is_project, corpora or ())):
        init = "default"
    with running(output, work, cache, threads, device) as run:
        from anaphora.training.plan import make_plan
        from anaphora.training.trace.plan import Plan
        from anaphora.training.trace.training import train

        given = {
            name: [{"path": path, "format": source} for path in paths] if paths else None
            for name, paths in (("train", corpora), ("dev", dev))
        }
        settings = {"init": init, "epochs": epochs, "learning_rate": learning_rate, "seed": seed}
        scores = train(make_plan(plan, given | settings, Plan), run)
    if scores:
        print("F1 on dev:", ", ".join(f"{name} {value:.1f}" for name, value in scores.items()))
    say_written(output)
