"""`anaphora disagreement`: choosing pairs to grade by how players disagreed, and what the grades show."""

import json
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from anaphora import formats
from anaphora.cli import files, options
from anaphora.cli.messages import say
from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats.names import suffix_of

disagreement = typer.Typer(
    help="Study the pairs that Phrase Detectives' players disagree on.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@disagreement.command()
def sample(
    corpus: Annotated[list[Path], typer.Argument(metavar="PATH", help="MAS-XML files or folders.")],
    size: Annotated[
        int, typer.Option("--size", metavar="N", min=1, help="Pairs from each bin of each document.")
    ] = 3,
    everything: Annotated[bool, typer.Option("--all", help="Take every pair.")] = False,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="The same seed draws the same pairs.")] = 0,
    to: Annotated[
        Literal["json", "csv"] | None,
        typer.Option("--to", help="Documents, or a table for a spreadsheet; else by -o's extension."),
    ] = None,
    output: options.Output = None,
) -> None:
    """Draw pairs to grade from each document, as many for low, middling and high disagreement."""
    from anaphora.scalar import sampling
    from anaphora.scalar.sheet import write_sheet
    from anaphora.scoring.disagreement import BINS, bin_of, disagreement_scores

    target = _target(to, output, {"": "json", ".json": "json", ".jsonl": "json", ".csv": "csv"})
    files.check_output(output)
    files.protect_inputs(output, corpus)
    docs = _judged(corpus)
    drawn = [sampling.sample(doc, None if everything else size, seed) for doc in docs]
    drawn = [doc for doc in drawn if doc.links]
    if target == "json":
        formats.write(drawn, output or sys.stdout, "json")
    else:
        with files.text_output(output) as stream:
            # Without the mark, Excel takes the file for Windows' own encoding.
            stream.write("\ufeff" if output else "")
            write_sheet(drawn, stream)
    taken, found = (
        Counter(bin_of(score) for doc in side for score in disagreement_scores(doc).values())
        for side in (drawn, docs)
    )
    bins = ", ".join(f"{taken[name]:,} of {found[name]:,} in {name}" for name in BINS)
    say(f"drew {taken.total():,} of {found.total():,} pairs: {bins}")


@disagreement.command()
def report(
    pairs: Annotated[
        Path, typer.Argument(metavar="SAMPLE", help="The sample as JSON, or the corpus itself.")
    ],
    labels: Annotated[
        list[Path],
        typer.Argument(metavar="LABELS", help="A table or documents for each labeller, or a project."),
    ],
    gold: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Adjudicated grades, which overrule the majority.")
    ] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE.svg", help="Draw the grades by bin.")] = None,
    to: Annotated[
        Literal["text", "json"] | None, typer.Option("--to", help="Tables or JSON; else by -o's extension.")
    ] = None,
    output: options.Output = None,
) -> None:
    """Measure agreement between labellers, and how the grades go with the players' disagreement."""
    from anaphora.render.grades.study import findings_svg, findings_text
    from anaphora.scalar.labels import gather
    from anaphora.scoring.disagreement import disagreement_scores, findings

    target = _target(to, output, {"": "text", ".txt": "text", ".json": "json"})
    if plot and (plot.suffix.lower() != ".svg" or plot == output):
        raise typer.BadParameter(
            "the plot is SVG; give a file of its own, ending in .svg", param_hint="'--plot'"
        )
    if suffix_of(pairs) in (".csv", ".tsv"):
        raise InputError(f"{pairs}: a table has no scores; first give the corpus or the sample's JSON")
    for path in (output, plot):
        files.check_output(path)
        files.protect_inputs(path, [pairs, *labels, *filter(None, [gold])])
    scores = {pair: score for doc in _judged([pairs]) for pair, score in disagreement_scores(doc).items()}
    given = gather(labels, gold, scores)
    for warning in given.warnings:
        say(f"warning: {warning}")
    found = findings(scores, given.labellers, given.gold)
    with files.text_output(output) as stream:
        if target == "json":
            print(json.dumps({"labels": given.origin, **asdict(found)}, ensure_ascii=False), file=stream)
        else:
            stream.write(findings_text(found, given.origin))
    if plot:
        with files.text_output(plot) as stream:
            stream.write(findings_svg(found, given.origin))


def _target(to: str | None, output: Path | None, known: dict[str, str]) -> str:
    if target := to or known.get(suffix_of(output or "")):
        return target
    remedy = f"use {' or '.join(filter(None, known))}, or give --to"
    raise typer.BadParameter(f"its extension names no format; {remedy}", param_hint="'-o'")


def _judged(paths: list[Path]) -> list[Document]:
    """One bad file stops all, since a study of the rest would mislead."""
    docs: dict[str, Document] = {}
    for path in paths:
        # The corpus keeps plain copies of its texts beside the XML.
        with_xml = path.is_dir() and any(suffix_of(file) == ".xml" for file in path.rglob("*"))
        for doc in formats.read(path, "masxml" if with_xml else None):
            if "pairs" not in doc.meta:
                raise InputError(f"{path}: no players' judgments; give MAS-XML files, or a sample of them")
            if docs.setdefault(doc.id, doc) is not doc:
                raise InputError(f"{path}: a second document is called {doc.id!r}; give each once")
    if not any(doc.meta["pairs"] for doc in docs.values()):
        raise InputError(f"{paths[0]}: no player proposed a pair; give MAS-XML files with PDante elements")
    return list(docs.values())
