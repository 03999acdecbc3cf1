"""`anaphora resolve`."""

from typing import Annotated, Literal

import typer

from anaphora.cli import batch, files, options, views
from anaphora.cli.steering import read_hints
from anaphora.cli.work import Job
from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats.names import takes_folder


def resolve(
    inputs: options.Inputs = None,
    from_: options.From = None,
    to: Annotated[
        str | None,
        typer.Option("--to", metavar="FORMAT", help=f"{', '.join(views.TARGETS)}; else by -o's extension."),
    ] = None,
    output: options.Output = None,
    lang: options.Lang = None,
    singletons: Annotated[
        bool, typer.Option("--singletons", help="Also list the entities that are mentioned only once.")
    ] = False,
    scheme: Annotated[
        Literal["ontonotes", "semeval"] | None,
        typer.Option("--scheme", help="Convert the chains to this corpus's conventions."),
    ] = None,
    gold_mentions: Annotated[
        bool, typer.Option("--gold-mentions", help="Keep the input's mentions, and only link them.")
    ] = False,
    hints: options.Hints = None,
    column: options.Column = None,
    id_column: options.IdColumn = None,
    processes: options.Processes = None,
    resume: options.Resume = False,
    ray: options.Ray = None,
    model: options.Model = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
    max_characters: options.MaxCharacters = 5_000_000,
) -> None:
    """Find the mentions in each text, and the entities that they refer to."""
    target = views.target_of(to, output)
    if hints and gold_mentions:
        raise typer.BadParameter("hints add mentions, so leave out --gold-mentions", param_hint="'--hints'")
    files.check_output(output, folder=takes_folder(target, output))
    keywords = {"lang": lang, "singletons": singletons, "scheme": scheme, "gold_mentions": gold_mentions}
    batch.run(
        Job("resolve", keywords, read_hints(hints, output), model, device, max_characters),
        batch.Corpus(inputs or [files.STANDARD], from_, column, id_column),
        batch.Means(threads, processes, ray, resume),
        output,
        lambda lines: views.send(lines, target, output),
        _check_annotated if gold_mentions else None,
    )


def _check_annotated(doc: Document) -> None:
    # A corpus's document may happen to have no mentions, and a scorer still needs it in the response.
    if not doc.mentions and not doc.words:
        raise InputError(f"{doc.id}: this is raw text, with no mentions to link; leave out --gold-mentions")
