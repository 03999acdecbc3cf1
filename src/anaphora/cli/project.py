"""`anaphora project`: what the annotator's own pages do, for scripts. It works while the app runs."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from anaphora.cli import files, options
from anaphora.cli.convert import target_format
from anaphora.cli.messages import say
from anaphora.formats import WRITABLE, write
from anaphora.formats.names import takes_folder
from anaphora.formats.project import FILE

if TYPE_CHECKING:
    from anaphora.web.annotate.importing import Imported

project = typer.Typer(
    help="Set up an annotation project, follow it and export it.", no_args_is_help=True, rich_markup_mode=None
)
Folder = Annotated[Path, typer.Argument(metavar="FOLDER", help="The project's folder.")]
Task = Annotated[
    Literal["chains", "process", "pairs"] | None,
    typer.Option("--task", help="What is marked; else the app asks."),
]
Blind = Annotated[
    bool | None,
    typer.Option("--blind/--no-blind", show_default=False, help="Start from bare text, with no suggestions."),
]


def configure(folder: Path, **given: object) -> None:
    """Start the project if there is none, and change the settings that aren't None."""
    from anaphora.web.annotate.settings import apply_settings
    from anaphora.web.annotate.store import create
    from anaphora.web.annotate.suggestions import Suggester

    create(folder)
    if changes := {name: value for name, value in given.items() if value is not None}:
        apply_settings(folder, changes, Suggester(1))


def report(outcome: "Imported") -> None:
    for error in outcome.errors:
        say(error)
    if outcome.added or outcome.known:
        known = f"; it had {outcome.known:,} already" * bool(outcome.known)
        say(f"imported {outcome.added:,} document{'s' * (outcome.added != 1)}{known}")


@project.command("import")
def import_documents(
    folder: Folder,
    inputs: options.Inputs = None,
    from_: options.From = None,
    task: Task = None,
    blind: Blind = None,
    column: options.Column = None,
    id_column: options.IdColumn = None,
) -> None:
    """Add documents in any format that can be read. A new folder becomes a project."""
    from anaphora.web.annotate.importing import Imported, add_documents, from_folder

    configure(folder, task=task, blind=blind)
    outcome = Imported()
    for source in inputs or [files.STANDARD]:
        if from_ is None and Path(source).resolve() == folder.resolve():
            docs = from_folder(folder, outcome.refuse)
        else:
            docs = files.read_inputs(
                [source],
                from_,
                max_characters=5_000_000,
                on_error=outcome.refuse,
                column=column,
                id_column=id_column,
            )
        add_documents(folder, docs, outcome)
    report(outcome)
    if outcome.errors:
        raise typer.Exit(1)


@project.command("set")
def change_settings(
    folder: Folder,
    task: Task = None,
    blind: Blind = None,
    model: Annotated[
        str | None,
        typer.Option("--model", metavar="NAME_OR_FOLDER", help="The model that suggests, or 'default'."),
    ] = None,
    lang: Annotated[
        Literal["en", "es", "ca"] | None,
        typer.Option("--lang", help="Of all documents; else it is detected."),
    ] = None,
    people_per_document: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=20, help="How many annotate each document.")
    ] = None,
) -> None:
    """Change settings, and print them all."""
    from anaphora.web.annotate.store import settings_of, transaction

    configure(folder, task=task, blind=blind, model=model, lang=lang, people_per_document=people_per_document)
    with transaction(folder, writing=False) as db:
        print(json.dumps(settings_of(db).model_dump()))


@project.command()
def person(
    folder: Folder,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    role: Annotated[
        Literal["annotator", "manager", "both", "none"] | None,
        typer.Option(help="Else annotator, and both for the first person. With none they can't log in."),
    ] = None,
) -> None:
    """Add a person, or give one a new password or, with --role, a new role.

    The password is asked for, or read from standard input. The first person turns logins on.
    """
    from anaphora.web.annotate import people
    from anaphora.web.annotate.assignment import assign
    from anaphora.web.annotate.store import transaction

    configure(folder)
    with transaction(folder, writing=False) as db:
        known = people.find(db, name) if people.logins_are_on(db) else None
    password = "" if known and role else people.hashed(_password())
    roles = {"annotates": role in (None, "annotator", "both"), "manages": role in ("manager", "both")}
    with transaction(folder) as db:
        if known is None:
            people.add(db, name, password, **roles)
        elif role:
            people.set_roles(db, known, **roles)
        else:
            people.set_password(db, known, password)
        assign(db)
        now = people.named(db, name)
    does = " and ".join(verb for verb in ("annotates", "manages") if getattr(now, verb))
    say(f"{now.name} {does or 'can no longer log in'}")


def _password() -> str:
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().rstrip("\r\n")


@project.command()
def status(
    folder: Folder, to: Annotated[Literal["text", "json"], typer.Option("--to", help="The output.")] = "text"
) -> None:
    """Print each person's progress, and the agreement between each two."""
    from anaphora.web.annotate.agreement import agreement
    from anaphora.web.annotate.progress import standings
    from anaphora.web.annotate.store import settings_of, transaction

    with transaction(folder, writing=False) as db:
        task, rows = settings_of(db).task, standings(db)
        pairs = agreement(db) if task else []
    if to == "json":
        found = {
            "task": task,
            "documents": [r._asdict() for r in rows],
            "agreement": [p._asdict() for p in pairs],
        }
        print(json.dumps(found))
        return
    flagged, gold = sum(bool(row.flags) for row in rows), sum(row.gold == "finished" for row in rows)
    print(f"{task or 'No task yet'}. Documents: {len(rows):,}; adjudicated: {gold:,}; flagged: {flagged:,}")
    for name in sorted({name for row in rows for name in row.people}):
        states = [row.people[name] for row in rows if name in row.people]
        print(f"{name}: {states.count('finished'):,} of {len(states):,} finished")
    for pair in pairs:
        print(f"\n{' and '.join(pair.people)}. Documents in common: {pair.documents:,}")
        for name, f1 in pair.f1.items():
            print(f"  {name + ' F1':<24}{'-' if f1 is None else f'{f1:.1f}':>6}")
        if pair.kappa is not None:
            print(f"  {'kappa':<24}{pair.kappa:>6.2f}")


@project.command()
def export(
    folder: Folder,
    to: Annotated[
        str | None,
        typer.Option("--to", metavar="FORMAT", help=f"{', '.join(WRITABLE)}; else by -o's extension."),
    ] = None,
    output: options.Output = None,
    annotator: Annotated[
        str | None, typer.Option(metavar="NAME", help="This person's own work, in place of the gold version.")
    ] = None,
) -> None:
    """Write the finished documents: the gold version of each, where there is one."""
    from anaphora.web.annotate import exporting
    from anaphora.web.annotate.store import transaction

    target = target_format(to, output) if to or output else "json"
    files.check_output(output, folder=takes_folder(target, output))
    files.protect_inputs(output, [folder / FILE])
    with transaction(folder, writing=False) as db:
        docs, notes = exporting.export(db, annotator)
    files.report_losses(write(docs, output or sys.stdout, target), target)
    for note in notes:
        say(f"warning: {note[0].lower()}{note[1:]}")
