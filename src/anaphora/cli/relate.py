"""`anaphora relate`."""

from typing import Annotated

import typer

from anaphora.cli import batch, files, options, views
from anaphora.cli.steering import read_hints
from anaphora.cli.work import Job
from anaphora.document import Document
from anaphora.scalar.marked import with_marked_pair


def relate(
    inputs: options.Inputs = None,
    from_: options.From = None,
    to: Annotated[
        str | None,
        typer.Option("--to", metavar="FORMAT", help=f"{', '.join(views.TARGETS)}; else by -o's extension."),
    ] = None,
    output: options.Output = None,
    lang: options.Lang = None,
    marked: Annotated[
        bool, typer.Option("--marked", help="Grade just the two phrases in [square brackets] in each text.")
    ] = False,
    gold_pairs: Annotated[
        bool, typer.Option("--gold-pairs", help="Grade just the pairs that the input's links join.")
    ] = False,
    threshold: Annotated[
        float | None,
        typer.Option(
            "--threshold",
            metavar="P",
            callback=options.probability,
            help="The least confidence of a link between entities, such as a bridge. Lower finds more.",
        ),
    ] = None,
    singletons: Annotated[
        bool, typer.Option("--singletons", help="Also list the entities with one mention and no link.")
    ] = False,
    hints: options.Hints = None,
    column: options.Column = None,
    id_column: options.IdColumn = None,
    processes: options.Processes = None,
    resume: options.Resume = False,
    ray: options.Ray = None,
    model: options.Model = None,
    coref_model: Annotated[
        str | None,
        typer.Option("--coref-model", metavar="NAME_OR_FOLDER", help="The model that finds the chains."),
    ] = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
    max_characters: options.MaxCharacters = 5_000_000,
) -> None:
    """Grade each link: identity, description, transformation, bridging or non-identity."""
    target = views.target_of(to, output)
    if marked + gold_pairs + bool(hints) > 1:
        raise typer.BadParameter("--marked, --gold-pairs and --hints each say what to link; give only one")
    files.check_output(output, folder=target == "brat")
    keywords = {
        "lang": lang,
        "marked": marked,
        "gold_pairs": gold_pairs,
        "threshold": threshold,
        "singletons": singletons,
    }
    batch.run(
        Job("relate", keywords, read_hints(hints, output), coref_model, device, max_characters, model),
        batch.Corpus(inputs or [files.STANDARD], from_, column, id_column),
        batch.Means(threads, processes, ray, resume),
        output,
        lambda lines: views.send(lines, target, output, "grades"),
        _check_marked if marked else None,
    )


def _check_marked(doc: Document) -> None:
    with_marked_pair(doc)
