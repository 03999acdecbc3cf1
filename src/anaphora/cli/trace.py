"""`anaphora trace`."""

from typing import Annotated

import typer

from anaphora.cli import batch, files, language_model_options, options, trace_output
from anaphora.cli.messages import Failures
from anaphora.cli.trace_answers import Questions, send_answers
from anaphora.cli.work import Job
from anaphora.formats.names import takes_folder


def trace(
    inputs: options.Inputs = None,
    from_: options.From = None,
    to: Annotated[
        str | None,
        typer.Option(
            "--to", metavar="FORMAT", help=f"{', '.join(trace_output.TARGETS)}; else by -o's extension."
        ),
    ] = None,
    output: options.Output = None,
    contents: Annotated[
        list[str] | None,
        typer.Option(
            "--what-is-in", metavar="THING", help='Ask for its ingredients. A thing is "the dough" or an id.'
        ),
    ] = None,
    fates: Annotated[
        list[str] | None,
        typer.Option("--what-became-of", metavar="THING", help="Ask for the events that it goes through."),
    ] = None,
    before: Annotated[
        list[str] | None,
        typer.Option("--before", metavar="STEP", help="Ask what must be done before this number or verb."),
    ] = None,
    relation: Annotated[
        tuple[str, str] | None,
        typer.Option("--relation", metavar="THING THING", help="Ask for their relation, and the events."),
    ] = None,
    retrace: Annotated[
        bool, typer.Option("--retrace", help="Replace the graph of a document that has one already.")
    ] = False,
    llm: language_model_options.Name = None,
    llm_url: language_model_options.Url = None,
    llm_timeout: language_model_options.Timeout = None,
    lang: Annotated[
        str | None, typer.Option("--lang", metavar="CODE", help="en skips the check that it is English.")
    ] = None,
    column: options.Column = None,
    id_column: options.IdColumn = None,
    processes: options.Processes = None,
    resume: options.Resume = False,
    ray: options.Ray = None,
    model: options.Model = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
    max_steps: options.MaxSteps = 1000,
    max_characters: options.MaxCharacters = 5_000_000,
) -> None:
    """Draw a recipe's or a protocol's process graph: what goes into each step, and what comes out."""
    questions = Questions(contents or (), fates or (), before or (), relation or ())
    target = trace_output.target_of(to, output)
    if any(questions) and target not in ("view", "text", "json"):
        raise typer.BadParameter(f"answers are text or json, not {target}", param_hint="'--to'")
    asked = language_model_options.language_model(llm, llm_url, llm_timeout)
    files.check_output(
        output, folder=takes_folder(target, output) or trace_output.fills_folder(target, output)
    )
    keywords = {"lang": lang, "retrace": retrace, "max_steps": max_steps}
    naming = {"llm": llm, "llm_url": llm_url, "llm_timeout": asked.timeout} if asked else {}
    unanswered = Failures()
    batch.run(
        Job("trace", keywords | naming, None, model, device, max_characters),
        batch.Corpus(inputs or [files.STANDARD], from_, column, id_column),
        batch.Means(threads, processes, ray, resume),
        output,
        lambda lines: (
            send_answers(trace_output.documents(lines), questions, target == "json", output, unanswered)
            if any(questions)
            else trace_output.send(lines, target, output)
        ),
    )
    unanswered.exit_if_any()
