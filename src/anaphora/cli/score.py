"""`anaphora score`"""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from anaphora.cli import options
from anaphora.cli import score_options as shared
from anaphora.cli.files import text_output
from anaphora.cli.messages import say
from anaphora.errors import InputError


def score(
    key: shared.Key,
    response: Annotated[
        str, typer.Argument(metavar="RESPONSE", help="A system's answers: a file, a folder or -.")
    ],
    task: Annotated[
        str, typer.Option("--task", metavar="TASK", help="What is scored: coref, trace, track or relate.")
    ] = "coref",
    match: shared.Match = None,
    singletons: shared.Singletons = None,
    zeros: shared.Zeros = "dependency",
    heads: shared.Heads = None,
    scorer: shared.Scorer = None,
    metrics: shared.Metrics = None,
    by: Annotated[
        list[str] | None,
        typer.Option("--by", metavar="kind|language|document", help="Add a breakdown; may be repeated."),
    ] = None,
    bootstrap: Annotated[
        int, typer.Option("--bootstrap", metavar="N", min=0, help="Add 95% intervals, from N samples.")
    ] = 0,
    seed: shared.Seed = 0,
    format: shared.From = None,
    key_format: shared.KeyFrom = None,
    response_format: shared.ResponseFrom = None,
    to: Annotated[
        Literal["text", "json", "html"] | None,
        typer.Option("--to", help="A table, JSON, or a page with every mistake; else by -o's extension."),
    ] = None,
    output: options.Output = None,
    max_characters: options.MaxCharacters = 5_000_000,
) -> None:
    """Score a response against a key, as the official scorers do."""
    sides = [(key, key_format or format), (response, response_format or format)]
    if task != "coref":
        given = {
            "--match": match,
            "--singletons": singletons is not None,
            "--zeros": zeros != "dependency",
            "--heads": heads,
            "--scorer": scorer,
            "--metric": metrics,
            "--by": by,
            "--to html": shared.view(to, output, ("json", "html")) == "html",
        }
        _check_options(task, [option for option, value in given.items() if value])
        _score_task(task, sides, bootstrap, seed, shared.view(to, output, ("json",)), output, max_characters)
        return
    from anaphora.render.errors import errors_page
    from anaphora.render.scores import report_text
    from anaphora.scoring.metrics import chosen
    from anaphora.scoring.report import alignments, breakdowns, summarise
    from anaphora.scoring.settings import settle

    names = chosen(shared.metric_names(metrics))
    try:
        parts = breakdowns(name.strip() for item in by or () for name in item.split(","))
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint="--by") from None
    view = shared.view(to, output, ("json", "html"))
    keys, responses = shared.read_sides(sides, output, max_characters)
    try:
        settings = settle(keys, scorer, match, singletons, zeros, heads)
        aligned = list(alignments(keys, responses, settings))
        report, _ = summarise(aligned, settings, names, parts, bootstrap, seed)
    except InputError as error:
        raise InputError(f"{key} against {response}: {error}") from None
    if not report.key_mentions:
        say(f"warning: {key} has only singletons, and they don't count; add --singletons")
    if not any(doc.mentions for doc in responses):
        say(f"warning: {response} has no mentions; check that it is the system's output, and its format")
    with text_output(output) as stream:
        if view == "json":
            stream.write(json.dumps(report.to_dict(), ensure_ascii=False) + "\n")
        else:
            stream.write(errors_page(report, aligned) if view == "html" else report_text(report))


def _check_options(task: str, for_coreference: list[str]) -> None:
    from anaphora.scoring.tasks import check_task

    try:
        check_task(task)
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint="--task") from None
    if for_coreference:
        raise typer.BadParameter(f"{for_coreference[0]} is only for coref; leave it out", param_hint="--task")


def _score_task(
    task: str,
    sides: list[tuple[str, str | None]],
    bootstrap: int,
    seed: int,
    view: str,
    output: Path | None,
    max_characters: int,
) -> None:
    from anaphora.render.task_scores import task_text
    from anaphora.scoring.tasks import score_task

    keys, responses = shared.read_sides(sides, output, max_characters)
    try:
        report = score_task(task, keys, responses, bootstrap, seed)
    except InputError as error:
        raise InputError(f"{sides[0][0]} against {sides[1][0]}: {error}") from None
    for warning in report.warnings:
        say(f"warning: {warning}")
    with text_output(output) as stream:
        stream.write(
            json.dumps(report.to_dict(), ensure_ascii=False) + "\n" if view == "json" else task_text(report)
        )
