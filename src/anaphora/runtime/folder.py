"""A model is a folder: graphs, a card, and a versioned `config.json` that lists each file's hash."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from anaphora.errors import InputError, ModelError

SHIPPED = Path(__file__).parent.parent / "models"
VERSION = 1
CONFIG = "config.json"
CARD = "README.md"
_REMEDY = "copy or train the model again"


class Config(BaseModel):
    model_config = ConfigDict(frozen=True)

    version: int = VERSION
    task: str
    files: dict[str, str] = {}
    """The SHA-256 of each file that inference reads."""


C = TypeVar("C", bound=Config)


def read_config(folder: Path, kind: type[C]) -> C:
    """The folder's config, once its files are known to be whole."""
    if not folder.is_dir():
        names = "default, large" if kind.model_fields["task"].default == "coref" else "default"
        raise ModelError(f"{folder}: no such model folder; give {names} or one that `anaphora train` wrote")
    try:
        fields = json.loads((folder / CONFIG).read_bytes())
    except OSError as error:
        raise ModelError(f"{folder / CONFIG}: {error.strerror}; is this a model folder?") from None
    except ValueError as error:
        raise ModelError(f"{folder / CONFIG}: damaged ({error}); {_REMEDY}") from None
    config = _validated(fields, folder / CONFIG, kind)
    for name, digest in config.files.items():
        if not (folder / name).is_file():
            raise ModelError(f"{folder / name}: missing; {_REMEDY}")
        if file_hash(folder / name) != digest:
            raise ModelError(f"{folder / name}: damaged, as its hash is not that in {CONFIG}; {_REMEDY}")
    return config


def _validated(fields: Any, path: Path, kind: type[C]) -> C:
    task = kind.model_fields["task"].default
    try:
        common = Config.model_validate(fields)
        if common.version > VERSION:
            raise ModelError(f"{path}: version {common.version} is newer than this release; upgrade anaphora")
        if common.task != task:
            raise ModelError(f"{path}: this folder holds a model for {common.task!r}; give one for {task!r}")
        return kind.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the file"
        raise ModelError(f"{path}: damaged ({place}: {first['msg']}); {_REMEDY}") from None


def write_config(folder: Path, config: Config) -> None:
    """Seal a folder: record the hash of each file in it but the card."""
    names = sorted(p.name for p in folder.iterdir() if p.is_file() and p.name not in (CONFIG, CARD))
    sealed = config.model_copy(update={"files": {name: file_hash(folder / name) for name in names}})
    (folder / CONFIG).write_text(sealed.model_dump_json(indent=2) + "\n", encoding="utf-8")


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def hash_of(fields: Mapping[str, Any]) -> str:
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()


def check_replaceable(folder: Path) -> None:
    """Refuse a place that holds anything but a model of ours, since saving replaces all of it."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    try:
        config = Config.model_validate_json((folder / CONFIG).read_bytes())
    except (OSError, ValueError):
        raise InputError(f"{folder}: exists and is not a model folder; give a new or empty one") from None
    if others := {p.name for p in folder.iterdir()} - {*config.files, CONFIG, CARD, "encoder"}:
        raise InputError(f"{folder}: holds {min(others)}, which is no part of a model; give another folder")


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """A folder to fill, which takes the place of `folder` only once it is whole."""
    check_replaceable(folder)
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=f".{folder.name}-", dir=folder.parent))
    try:
        (scratch / "new").mkdir()
        yield scratch / "new"
        if folder.exists():
            folder.rename(scratch / "old")
        (scratch / "new").rename(folder)
    finally:
        shutil.rmtree(scratch)
