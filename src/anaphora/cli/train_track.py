"""`anaphora train track`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from anaphora.cli.options import Device, Threads
from anaphora.cli.train_options import Cache, Folder, Init, Seed, Work, running, say_written
from anaphora.formats.project import is_project


def track(
    corpora: Annotated[
        list[Path], typer.Argument(metavar="PATH", help="ProPara's grids, or our JSON with states.")
    ],
    output: Folder,
    dev: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Choose the biases on this; else on a tenth held out."),
    ] = None,
    labellers: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also learn from ProPara's sentence-level-events.tsv.")
    ] = None,
    backbone: Annotated[
        Literal["ncet", "cgli"] | None,
        typer.Option(help="cgli encodes each step once for each entity, and is slower. Else ncet."),
    ] = None,
    graph: Annotated[
        Literal["none", "roles", "deep"] | None,
        typer.Option(help="The semantic graph to attend over. Else deep."),
    ] = None,
    edge_labels: Annotated[
        bool | None, typer.Option("--edge-labels/--no-edge-labels", help="Read the graph's labels. Else yes.")
    ] = None,
    propolis: Annotated[
        bool | None,
        typer.Option("--propolis/--no-propolis", help="Take the rules' decisions as features. Else yes."),
    ] = None,
    members: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Average so many networks. Else 1.")
    ] = None,
    context: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="Steps on each side that cgli's encoder reads. Else 1."),
    ] = None,
    epochs: Annotated[int, typer.Option(metavar="N", min=1, help="Passes over the paragraphs.")] = 8,
    init: Init = None,
    seed: Seed = 0,
    work: Work = None,
    cache: Cache = None,
    threads: Threads = None,
    device: Device = "cpu",
) -> None:
    """Train the network that `track` uses, in any of its configurations."""
    options = {"backbone": backbone, "graph": graph, "edge_labels": edge_labels, "propolis": propolis}
    given = {
        name: value
        for name, value in (options | {"members": members, "context": context}).items()
        if value is not None
    }
    if init is None and not given and any(map(is_project, corpora)):
        init = "default"
    if init and given:
        option = f"--{next(iter(given)).replace('_', '-')}"
        raise typer.BadParameter(
            f"that model has its own configuration; leave out {option}", param_hint="'--init'"
        )
    with running(output, work, cache, threads, device) as run:
        from anaphora.procedure.track.config import Design, TrackConfig
        from anaphora.runtime.folder import read_config
        from anaphora.runtime.heads import model_folder
        from anaphora.training.track.train import Plan, train

        design = (
            read_config(model_folder(init, "track"), TrackConfig).design
            if init
            else Design.model_validate(given)
        )
        train(corpora, dev or [], labellers, Plan(design, epochs, seed, init), run)
    say_written(output)
