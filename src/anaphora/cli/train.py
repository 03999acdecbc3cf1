"""`anaphora train`: models of your own, and the parts that the shipped ones are made from."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from anaphora.cli import options
from anaphora.cli.train_options import Cache, Dev, Folder, Init, Work, require_extra, running, say_written
from anaphora.cli.train_relate import relate
from anaphora.cli.train_relate_t5 import relate_t5
from anaphora.cli.train_roles import roles
from anaphora.cli.train_trace import trace
from anaphora.cli.train_track import track
from anaphora.formats.project import is_project

train = typer.Typer(help="Train a model.", no_args_is_help=True, rich_markup_mode=None)
Layers = Annotated[int | None, typer.Option(metavar="N", min=1, help="Keep only the encoder's first layers.")]


@train.command()
def coref(
    output: Folder,
    corpora: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH", show_default=False, help="Files or folders with chains."),
    ] = None,
    dev: Dev = None,
    plan: Annotated[Path | None, typer.Option(metavar="FILE", help="Corpora and options, as TOML.")] = None,
    source: options.From = None,
    lang: options.Lang = None,
    init: Init = None,
    encoder: Annotated[
        str | None,
        typer.Option(metavar="NAME_OR_FOLDER", help="A Hugging Face encoder, else the shared one."),
    ] = None,
    layers: Layers = None,
    heads: Annotated[
        Literal["conjunction", "plain"] | None,
        typer.Option(help="Head a coordination by its conjunction (the default) or its first member."),
    ] = None,
    epochs: Annotated[int | None, typer.Option(metavar="N", min=1, help="15 unless given.")] = None,
    learning_rate: Annotated[
        float | None, typer.Option(metavar="RATE", help="0.0015 unless given, or 0.0002 with --init.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", min=0, help="0 unless given.")] = None,
    work: Work = None,
    cache: Cache = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
) -> None:
    """Train a coreference model. After an interruption, the same command goes on where it stopped."""
    if not corpora and plan is None:
        raise typer.BadParameter("give files to train on, or --plan")
    require_extra()
    from anaphora.training import coref as training
    from anaphora.training.plan import Plan, make_plan

    given = {
        name: [{"path": path, "format": source, "lang": lang} for path in paths] if paths else None
        for name, paths in (("train", corpora), ("dev", dev))
    }
    if init is None and encoder is None and plan is None and any(map(is_project, corpora or ())):
        init = "default"
    settings = {"init": init, "encoder": encoder, "layers": layers, "heads": heads, "epochs": epochs}
    chosen = make_plan(plan, {**given, **settings, "learning_rate": learning_rate, "seed": seed}, Plan)
    with running(output, work, cache, threads, device) as run:
        scores = training.train(chosen, run)
    for name, own in scores.items():
        print(
            name,
            "MUC {muc:.1f}, B³ {bcub:.1f}, CEAF-e {ceafe:.1f}, CoNLL {conll:.1f}".format(**own),
            sep=": ",
        )
    say_written(output)


@train.command("encoder")
def make_encoder(
    source: Annotated[str, typer.Argument(metavar="NAME_OR_FOLDER", help="A Hugging Face encoder.")],
    texts: Annotated[
        list[Path], typer.Argument(metavar="PATH", help="Texts that choose subwords and calibrate int8.")
    ],
    output: Folder,
    layers: Layers = None,
    subwords: Annotated[
        int | None, typer.Option(metavar="N", min=2000, help="Prune the vocabulary to this.")
    ] = None,
) -> None:
    """Cut, prune and quantise an encoder, for `train coref --encoder`."""
    require_extra()
    from anaphora.formats import read
    from anaphora.runtime.folder import check_replaceable
    from anaphora.text import segment
    from anaphora.text.tokens import tokens_of
    from anaphora.training.encoder import build_encoder
    from anaphora.training.layouts import raw

    check_replaceable(output)
    tokens = [tokens_of(segment(raw(doc))) for path in texts for doc in read(path)]
    build_encoder(source, tokens, output, layers=layers, size=subwords)
    print(f"Wrote {output}")


@train.command()
def catalan(
    corpus: Annotated[Path, typer.Argument(metavar="PATH", help="A Spanish corpus with syntax, as AnCora.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The JSON file to write.")],
) -> None:
    """Translate a Spanish corpus with Apertium and carry its labels over, as Catalan training data."""
    from anaphora.formats import read, write
    from anaphora.training.catalan import translate

    write(translate(list(read(corpus))), output, "json")


train.command()(trace)
train.command()(track)
train.command()(roles)
train.command()(relate)
train.command("relate-t5")(relate_t5)
