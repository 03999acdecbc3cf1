"""Opening a task's trained head, together with the encoder that it was trained on."""

from os import PathLike
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

from anaphora.errors import ModelError
from anaphora.runtime.encoder import SHARED, Encoder
from anaphora.runtime.folder import CONFIG, SHIPPED, Config, read_config

LARGE = "large"
NARROW = "narrow.onnx"
"""A head's folder may have this graph, which reads its encoder's weights faster and less exactly."""
_LOADED: WeakValueDictionary[tuple[str, str | None, int, str], Encoder] = WeakValueDictionary()


class HeadConfig(Config):
    encoder: str
    """The hash of the encoder, which is in the subfolder `encoder` or else is the shared one."""


H = TypeVar("H", bound=HeadConfig)


def model_folder(model: str | PathLike[str] | None, task: str) -> Path:
    """A shipped model's name, or a folder. Users' own folders called `large` came first, and go first."""
    if model == LARGE and task == "coref" and not (Path(LARGE) / CONFIG).exists():
        return SHIPPED / LARGE
    if model == LARGE and not Path(LARGE).exists():
        remedy = "give it as the coreference model (--coref-model)" if task == "relate" else "leave it out"
        raise ModelError(f"{LARGE}: only coreference has this model, and {task} has none; {remedy}")
    return SHIPPED / task if model in (None, "default") else Path(model or "")


def from_anywhere(model: str | None) -> str | None:
    """What means the same model from any folder: None for the default, a name, or a whole path."""
    if model in (None, "", "default"):
        return None
    folder = model_folder(model, "coref")
    return LARGE if folder == SHIPPED / LARGE else str(folder.expanduser().resolve())


def encoder_folder(model: Path) -> Path:
    return model / "encoder" if (model / "encoder").is_dir() else SHARED


def narrow_graph(folder: Path, config: Config) -> Path | None:
    return folder / NARROW if NARROW in config.files else None


def open_encoder(folder: Path, config: HeadConfig, threads: int, device: str, whole: bool = False) -> Encoder:
    """Heads that are in use together share one copy of the package's encoder.

    With `whole`, a head's narrow graph is passed over, so that other heads can read the vectors too.
    """
    place, narrow = encoder_folder(folder), None if whole else narrow_graph(folder, config)
    key = (config.encoder, config.files[NARROW] if narrow else None, threads, device)
    encoder = (_LOADED.get(key) if place == SHARED else None) or Encoder(place, threads, device, narrow)
    if encoder.hash != config.encoder:
        raise ModelError(f"{folder}: trained on another encoder; put that one back in {folder / 'encoder'}")
    if place == SHARED:
        _LOADED[key] = encoder
    return encoder


def open_model(
    model: str | PathLike[str] | None, task: str, kind: type[H], threads: int = 1, device: str = "cpu"
) -> tuple[Path, H, Encoder]:
    """`model` is a folder, or None or "default" for the one in the package."""
    folder = model_folder(model, task)
    config = read_config(folder, kind)
    return folder, config, open_encoder(folder, config, threads, device)
