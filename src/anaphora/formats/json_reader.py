"""Reading our JSON, and the schema that describes it."""

import json
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from anaphora.document import (
    Document,
    Entity,
    Event,
    Link,
    Mention,
    MultiwordToken,
    Section,
    Sentence,
    State,
    Turn,
    Word,
)
from anaphora.formats.json_writer import VERSION


class Source(BaseModel):
    """What a reader keeps so that the file can be written back. Only `format` is meant for other programs."""

    model_config = ConfigDict(extra="allow")

    format: str = ""
    fields: list[str] = Field(default=[], min_length=1)
    before: list[str] = []
    after: list[str] = []
    blank: str = ""
    joiner: str = ""
    unnamed: bool = False
    digest: int = 0
    spellings: dict[str, str] = {}
    row: dict[str, Any] = {}
    origins: list[tuple[int, int, str]] = []
    labellers: list[list[tuple[int, str, Literal["create", "move", "destroy"], str, str]]] = []


class File(BaseModel):
    """A text and what is known of it. Offsets count code points in `text` and are half-open."""

    model_config = ConfigDict(title="anaphora document", use_attribute_docstrings=True)

    version: Literal[1]
    id: str | int | None = None
    lang: str | None = None
    text: str
    mentions: tuple[Mention, ...] = ()
    entities: tuple[Entity, ...] = ()
    links: tuple[Link, ...] = ()
    events: tuple[Event, ...] = ()
    states: tuple[State, ...] = ()
    words: tuple[Word, ...] = ()
    multiword_tokens: tuple[MultiwordToken, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    turns: tuple[Turn, ...] = ()
    sections: tuple[Section, ...] = ()
    protected: tuple[tuple[int, int], ...] = ()
    meta: dict[str, Any] = {}
    """The caller's own fields."""
    source: Source = Source()


def from_row(row: Mapping[str, Any], default_id: str) -> Document:
    version = row.get("version")
    if version is None:
        raise ValueError('the document has no "version"; for plain rows use the format jsonl')
    if isinstance(version, int | float) and version > VERSION:
        raise ValueError(
            f"the document is version {version}, and this reads up to {VERSION}; upgrade anaphora"
        )
    try:
        file = File.model_validate(row)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in first["loc"])
        raise ValueError(f"{place[1:]}: {first['msg']}; correct it") from None
    values = dict(file)
    del values["version"]
    values["id"] = default_id if file.id is None else str(file.id)
    values["meta"] = {key: value for key, value in row.items() if key not in File.model_fields} | file.meta
    values["source"] = row.get("source", {})
    try:
        return Document(**values)
    except ValueError as error:
        raise ValueError(f"{error}; correct it") from None


def schema() -> str:
    """The content of document.schema.json."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | File.model_json_schema(), indent=2) + "\n"
