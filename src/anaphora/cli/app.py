"""The commands, one line each. A command's module imports what is heavy inside its function."""

from typing import Annotated

import typer

from anaphora.cli.annotate import annotate
from anaphora.cli.baseline import baseline
from anaphora.cli.chunk import chunk
from anaphora.cli.compare import compare
from anaphora.cli.convert import convert
from anaphora.cli.disagreement import disagreement
from anaphora.cli.fetch import fetch
from anaphora.cli.project import project
from anaphora.cli.relate import relate
from anaphora.cli.resolve import resolve
from anaphora.cli.rewrite import rewrite
from anaphora.cli.score import score
from anaphora.cli.serve import serve
from anaphora.cli.trace import trace
from anaphora.cli.track import track
from anaphora.cli.train import train

app = typer.Typer(
    help="What each phrase in a text refers to, and what became of it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"anaphora {version('anaphora')}")
        raise typer.Exit


@app.callback()
def _common(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


# Commands are listed in the help in this order.
app.command()(resolve)
app.command()(rewrite)
app.command()(chunk)
app.command()(relate)
app.command()(trace)
app.command()(track)
app.command()(score)
app.command()(compare)
app.command()(convert)
app.command()(fetch)
app.command()(serve)
app.command()(annotate)
app.add_typer(project, name="project")
app.add_typer(train, name="train")
app.add_typer(disagreement, name="disagreement")
app.add_typer(baseline, name="baseline")
