"""What a request may hold: a row of JSON Lines, with the task's options among its fields."""

import json
import math
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.exceptions import HTTPException

from anaphora.coref.rewrite import DEFAULT_THRESHOLD
from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats import recipe
from anaphora.formats.rows import from_row
from anaphora.scalar.config import THRESHOLD

Range = Annotated[list[int], Field(min_length=2, max_length=2)]
Threshold = Annotated[float, Field(ge=0, le=1, description="A pronoun stays if its name is less sure.")]
_EXAMPLE = '{"text": "Ada said she was late."}'


class Fields(BaseModel):
    model_config = ConfigDict(strict=True, use_attribute_docstrings=True)


class Row(Fields):
    """Only describes the row in OpenAPI. It is read by the reader of .jsonl files, so the two agree."""

    model_config = ConfigDict(extra="allow")

    text: str | None = None
    """The text. Give this, `turns` or `tokens`."""
    turns: list[dict[str, str | int | None]] | None = None
    """A dialogue: `[{"speaker": "Ada", "text": "I am late."}]`."""
    tokens: list[list[str]] | None = None
    """Your own words, one list for each sentence. They are looked up in `text`, if that is given too."""
    speakers: list[str | int | None] | None = None
    """With `tokens`, one for each sentence."""
    id: str | int = "1"
    """Comes back in the answer, as a string."""
    lang: str | None = None
    """`en`, `es` or `ca`; else it is detected."""


class Options(Fields):
    hints: dict[str, Any] | None = None
    """What you know: `entities` (each name with its aliases), `must_link` and `cannot_link` (pairs)."""


class ResolveOptions(Options):
    singletons: bool = False
    """Also list the entities that are mentioned only once."""
    scheme: Literal["ontonotes", "semeval"] | None = None
    """Convert the chains to this corpus's conventions."""


class RewriteOptions(Options):
    threshold: Threshold = DEFAULT_THRESHOLD
    descriptions: bool = False
    """Also name phrases such as "the company"."""
    entities: list[str | int] | None = None
    """Name only the entities with these names or ids."""
    protect: list[Range] = []
    """Ranges of characters, `[start, end]`, in which nothing changes."""
    style: Literal["replace", "brackets"] = "replace"
    """`brackets` keeps the pronoun and adds the name: "she [Ada]"."""


class ChunkOptions(Options):
    size: Annotated[int, Field(ge=1)] = 1000
    """The most characters in a passage."""
    overlap: Annotated[int, Field(ge=0)] = 0
    """The most characters that a passage repeats of the one before it."""
    boundaries: list[Range] | None = None
    """Your own splitter's ranges, `[start, end]`, in place of `size` and `overlap`."""
    threshold: Threshold = DEFAULT_THRESHOLD


class RelateOptions(Options):
    marked: bool = False
    """Grade just the two phrases in square brackets."""
    threshold: Annotated[float, Field(ge=0, le=1)] = THRESHOLD
    """The least confidence of a link between entities, such as a bridge."""
    singletons: bool = False
    """Also list the entities with one mention and no link."""


class TraceOptions(Fields):
    """Only English is traced. In place of a row, the body may be a schema.org Recipe."""


class TrackOptions(Fields):
    """Only English is tracked."""

    entities: list[str] | None = None
    """What to track, with `;` between a name's aliases; else the participants are found."""
    method: Literal["neural", "symbolic"] = "neural"
    """The trained network, or PROPOLIS's rules over the semantic parse."""
    reasons: bool = False
    """Say with each change what is behind it."""


Chosen = TypeVar("Chosen", bound=Fields)


def parse(body: bytes, kind: type[Chosen]) -> tuple[Document, Chosen]:
    """The document and the options. Fields that are neither go to the document's `meta`."""
    row = _object(body)
    # Many clients write null for an option that was not set.
    given = {name: value for name in kind.model_fields if (value := row.pop(name, None)) is not None}
    try:
        options = kind.model_validate(given)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        cause = first["msg"].replace("Input should", "should")
        raise InputError(f'"{first["loc"][0]}": {cause[0].lower()}{cause[1:]}') from None
    try:
        if kind is TraceOptions and recipe.is_linked_data(row):
            return _recipe(row), options
        return from_row(row, "1"), options
    except ValueError as error:
        raise InputError(str(error).replace("the row", "the request")) from None


def _recipe(row: dict[str, Any]) -> Document:
    found = list(recipe.recipes_in(row))
    if len(found) != 1:
        raise ValueError(f"the JSON has {len(found)} schema.org recipes; send one a request")
    return recipe.document(found[0], "1")


def _object(body: bytes) -> dict[str, Any]:
    # Not pydantic's parser, which refuses the lone surrogates that a text cut in JavaScript has.
    try:
        row = json.loads(body, parse_float=_finite, parse_constant=_finite, strict=False)
    except UnicodeDecodeError:
        raise HTTPException(400, "the body is not UTF-8, as JSON must be; encode it so") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise HTTPException(400, f"the body is not JSON at {place}; send one object: {_EXAMPLE}") from None
    except (RecursionError, ValueError):
        raise HTTPException(400, "the JSON is nested too deeply or has too long a number") from None
    if not isinstance(row, dict):
        raise InputError(f"the body is not a JSON object; send one document a request: {_EXAMPLE}")
    return row


def _finite(literal: str) -> float | None:
    """Python writes NaN for a missing value, which is no JSON and must not come back in `meta`."""
    return number if math.isfinite(number := float(literal)) else None
