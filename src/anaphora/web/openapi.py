"""The service's description. The routes read their own bodies, so FastAPI can't infer these schemas."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, create_model

from anaphora.coref.chunk import Chunk
from anaphora.coref.rewrite import Edit
from anaphora.formats.json_reader import File
from anaphora.web.bodies import Fields, Row, TraceOptions, TrackOptions

_EXAMPLE = {"text": "Nadia Okafor opened a bakery. Her bread sells out by noon."}
_PROCEDURE = {"text": "Chop the leeks. Fry them in butter."}
_PROCESS = {"text": "Snow falls on the roof. It melts into water.", "entities": ["snow", "water"]}
_REFUSALS = {
    400: "The body is not JSON.",
    401: "The token is missing or wrong.",
    408: "The body stopped arriving.",
    413: "The request or its text is over the limit.",
    422: "A field is missing or can't be used.",
    503: "The queue is full. Try again after the seconds in `Retry-After`.",
}


class Problem(BaseModel):
    detail: str
    """One line: the cause and the remedy."""


class Health(BaseModel):
    status: str
    version: str
    requests: int
    capacity: int


class Resolved(File):
    model_config = File.model_config | {"title": "Resolved"}

    warnings: tuple[str, ...] = ()


class Rewritten(BaseModel):
    id: str
    text: str
    edits: list[Edit]
    meta: dict[str, Any] = {}
    warnings: list[str] = []


class Chunked(BaseModel):
    id: str
    chunks: list[Chunk]
    meta: dict[str, Any] = {}
    warnings: list[str] = []


def responses(answer: type[BaseModel]) -> dict[int | str, dict[str, Any]]:
    return {
        200: {"model": answer, "description": "The result, with `warnings` if there are any."},
        **{status: {"model": Problem, "description": said} for status, said in _REFUSALS.items()},
    }


def operation(kind: type[Fields], secured: bool) -> dict[str, Any]:
    """The part of a route's description that says what to send."""
    about = "Fields besides these come back under `meta`."
    body = create_model(kind.__name__.replace("Options", "Request"), __base__=(kind, Row), __doc__=about)
    example = _PROCEDURE if kind is TraceOptions else _PROCESS if kind is TrackOptions else _EXAMPLE
    content = {"application/json": {"schema": body.model_json_schema(), "example": example}}
    security: dict[str, Any] = {"security": [{"bearer": []}]} if secured else {}
    return {"requestBody": {"required": True, "content": content}, **security}


def type_of(schema: Mapping[str, Any]) -> str:
    """A field's type in a few words."""
    if "anyOf" in schema:
        return " or ".join(type_of(one) for one in schema["anyOf"] if one.get("type") != "null")
    if "enum" in schema:
        return " or ".join(f'"{value}"' for value in schema["enum"])
    return f"[{type_of(schema['items'])}]" if "items" in schema else str(schema["type"])
