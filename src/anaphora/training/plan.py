"""What to train on and how: the command's options, or the same written as a TOML file."""

import tomllib
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError

from anaphora.errors import InputError


class Corpus(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    path: Path
    format: str | None = None
    lang: str | None = None
    exclude: list[str] = []
    """Patterns, as in a shell, of the ids of documents to leave out."""
    share: float = Field(1.0, gt=0, le=1)
    """The part of it that each epoch draws."""
    partial: bool = False
    """It marks only some mentions. Then only its names' and pronouns' links are learnt."""
    terms: str = "not stated"


class Fetched(BaseModel):
    """The encoder is not copied into the model, but fetched by name wherever the model is first used."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    mix: list[PositiveInt] = []
    """The layers whose mean is a token's vector; else the last."""
    attention: list[tuple[PositiveInt, PositiveInt]] = []
    """The layer and number of attention heads whose view of each pair of mentions the head is told."""
    window: int = Field(256, ge=32)


class Plan(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    train: list[Corpus] = Field(min_length=1)
    dev: list[Corpus] = []
    encoder: str | None = None
    layers: int | None = Field(None, gt=0)
    fetched: Fetched | None = None
    narrow: float | None = Field(None, gt=0, le=1)
    """The share of the encoder's feed-forward neurons that are read; else as in `init`, else all."""
    init: str | None = None
    heads: Literal["conjunction", "plain"] = "conjunction"
    epochs: int = Field(15, gt=0)
    learning_rate: float | None = Field(None, gt=0)
    seed: int = Field(0, ge=0, lt=2**32)


P = TypeVar("P", bound=BaseModel)


def make_plan(path: Path | None, options: dict[str, Any], kind: type[P]) -> P:
    """The plan in a file, if there is one, with the options that were given in place of its own."""
    try:
        written = tomllib.loads(path.read_text("utf-8-sig")) if path else {}
        return kind.model_validate(
            written | {name: value for name, value in options.items() if value is not None}
        )
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path or 'options'}: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    except ValueError as error:
        raise InputError(f"{path}: not TOML ({error})") from None
