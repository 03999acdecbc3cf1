"""Changing a project's settings, and what follows from a change."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from anaphora.errors import InputError
from anaphora.runtime.heads import from_anywhere
from anaphora.web.annotate.assignment import assign
from anaphora.web.annotate.store import Db, Settings, invalid, settings_of, transaction
from anaphora.web.annotate.suggestions import Suggester

_WORKED_ON = "SELECT document FROM annotations WHERE changed IS NOT NULL"


def apply_settings(folder: Path, changes: Mapping[str, Any], suggester: Suggester) -> None:
    """A model is loaded first, so that a wrong one is refused here and not in front of an annotator."""
    changes = dict(changes)
    if isinstance(model := changes.get("model"), str):
        changes["model"] = from_anywhere(model)
    with transaction(folder, writing=False) as db:
        old = settings_of(db)
    new = _changed(old, changes)
    if new.model and (new.model, new.task) != (old.model, old.task):
        suggester.model(new)
    with transaction(folder) as db:
        old = settings_of(db)
        new = _changed(old, changes)
        if new.task != old.task and db.execute(_WORKED_ON).fetchone():
            raise InputError(
                f"this project has work on {old.task}; start one for {new.task} in another folder"
            )
        if new != old.model_copy(update={"people_per_document": new.people_per_document}):
            _start_afresh(db)
        rows = [(name, json.dumps(value)) for name, value in new.model_dump().items()]
        db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)
        assign(db)


def _changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    try:
        return Settings(**(settings.model_dump() | dict(changes)))
    except ValidationError as error:
        raise invalid(error) from None


def _start_afresh(db: Db) -> None:
    """Documents that were at most looked at get their suggestions anew."""
    db.execute(
        f"UPDATE documents SET prepared = NULL WHERE prepared IS NOT NULL AND id NOT IN ({_WORKED_ON})"
    )
    db.execute(f"UPDATE annotations SET marks = NULL WHERE document NOT IN ({_WORKED_ON})")
