"""The project's file: making it, transactions on it, and its settings."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from anaphora.errors import InputError
from anaphora.formats.project import APPLICATION_ID, FILE, VERSION, connected, is_project
from anaphora.formats.streams import staged

Db = sqlite3.Connection
Task = Literal["chains", "process", "pairs"]
_SYNCHRONOUS = "FULL"
"""A commit waits for the disk, so that it outlasts a power cut too."""


class Forbidden(InputError):
    """This person may not do that."""


class Missing(InputError):
    """There is no such thing, or none that this person may know of."""


class Conflict(InputError):
    """The change was made to an older state than the stored one."""


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    task: Task | None = None
    blind: bool = False
    """Documents start bare, without the model's suggestions or the annotations that they came with."""
    model: str | None = None
    lang: Literal["en", "es", "ca"] | None = None
    people_per_document: int = Field(1, ge=1, le=20)


def create(folder: Path) -> None:
    """Start a project in the folder, unless it has one."""
    if is_project(folder):
        return
    if folder.exists() and not folder.is_dir():
        raise InputError(
            f"{folder}: this is a file; give a folder for the project, and import the file there"
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with staged(folder / FILE) as scratch:
            # It will hold password hashes, and work that annotators may not see of each other.
            os.close(os.open(scratch, os.O_CREAT | os.O_WRONLY, 0o600))
            with closing(sqlite3.connect(scratch)) as db:
                db.executescript(
                    f"BEGIN; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};"
                    + files(__package__).joinpath("schema.sql").read_text("utf-8")
                    + "INSERT INTO people (name, annotates, manages) VALUES ('You', 1, 1); COMMIT;"
                )
    except OSError as error:
        raise InputError(f"{folder}: can't be written ({error.strerror}); give another folder") from error


@contextmanager
def transaction(folder: Path, *, writing: bool = True) -> Iterator[Db]:
    """All of the block is on the disk when it ends or, if it raises, none of it."""
    with connected(folder) as db:
        db.execute("PRAGMA foreign_keys = ON")
        db.execute(f"PRAGMA synchronous = {_SYNCHRONOUS}")
        db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        yield db
        db.execute("COMMIT")


def settings_of(db: Db) -> Settings:
    return Settings(**{name: json.loads(value) for name, value in db.execute("SELECT * FROM settings")})


def task_of(db: Db) -> Task:
    if (task := settings_of(db).task) is None:
        raise InputError("the project has no task yet; choose chains, process or pairs (--task)")
    return task


def invalid(error: ValidationError) -> InputError:
    first = error.errors(include_input=False)[0]
    return InputError(f"{'.'.join(map(str, first['loc'])) or 'the request'}: {first['msg']}; correct it")


def now(later: timedelta = timedelta()) -> str:
    return (datetime.now(UTC) + later).isoformat(timespec="microseconds")


def storable(text: str) -> str:
    """SQLite takes no lone surrogates."""
    return text.encode("utf-8", "replace").decode()
