"""Fetching an encoder that a model names by its recipe, and making its graph, once."""

import logging
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from anaphora.errors import ModelError
from anaphora.runtime.encoder_config import GRAPH, TOKENIZER, EncoderConfig
from anaphora.runtime.folder import CONFIG, Config, file_hash, new_folder, read_config, write_config
from anaphora.runtime.recipe import STATISTICS, WEIGHTS, Recipe
from anaphora.runtime.subwords import for_tokens

BUILT = "built"
"""The subfolder in which an encoder's folder may carry its graph, and then needs no extra and no cache."""
_EXTRA = ("huggingface_hub", "onnx", "safetensors", "filelock")
_MOVE_CACHE = "set HF_HOME to a folder that can be written and has room"
_log = logging.getLogger("anaphora")


class _Built(Config):
    task: str = "built encoder"


def graph_folder(folder: Path, config: EncoderConfig, downloaded: Path | None = None) -> Path:
    """Where the graph and tokenizer of the encoder in `folder` are; made now if this is its first use.

    `downloaded` is a folder that already has the Hugging Face model's files.
    """
    if config.recipe is None:
        return folder
    built = folder / BUILT
    if built.is_dir():
        read_config(built, _Built)
        return built
    for module in _EXTRA:
        if find_spec(module) is None:
            raise ModelError(
                f"this model fetches its encoder, which needs {module}; "
                'in a clone of anaphora, run: pip install ".[large]"'
            )
    built = _cached(folder, config, config.recipe, downloaded)
    try:
        read_config(built, _Built)
    except ModelError:
        raise ModelError(f"{built}: damaged; delete this folder, and it is made again") from None
    return built


def _cached(folder: Path, config: EncoderConfig, recipe: Recipe, downloaded: Path | None) -> Path:
    from filelock import FileLock
    from huggingface_hub import cached_assets_path

    try:
        try:
            built = Path(cached_assets_path("anaphora", "encoders", config.hash[:16])) / BUILT
        except ValueError:
            raise ModelError(f"the path of Hugging Face's cache runs through a file; {_MOVE_CACHE}") from None
        if not (built / CONFIG).exists():
            with FileLock(built.with_suffix(".lock")):  # workers that start together make it once
                if not (built / CONFIG).exists():
                    files = _files(config.source, recipe, downloaded)
                    _log.warning("Converting %s for the CPU, once, into %s", config.source, built)
                    _build(files, folder / STATISTICS, recipe, config.window, built)
    except OSError as error:
        raise ModelError(f"{error.filename or config.source}: {error.strerror}; {_MOVE_CACHE}") from None
    return built


def _files(source: str, recipe: Recipe, downloaded: Path | None) -> dict[str, Path]:
    if downloaded is None and Path(source).is_dir():
        downloaded = Path(source)
    files = (
        {name: downloaded / name for name in recipe.downloads} if downloaded else _download(source, recipe)
    )
    for name, path in files.items():
        if not path.is_file():
            raise ModelError(f"{path}: missing; copy it there from {source} on Hugging Face")
        if file_hash(path) != recipe.downloads[name]:
            raise ModelError(
                f"{path}: not the file of {source} that this model was trained on; fetch that one"
            )
    return files


def _download(source: str, recipe: Recipe) -> dict[str, Path]:
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    by_hand = (
        f"or put its {' and '.join(recipe.downloads)} in a folder and run: anaphora fetch --source FOLDER"
    )
    known = {name: try_to_load_from_cache(source, name) for name in recipe.downloads}
    if not all(isinstance(path, str) for path in known.values()):
        if constants.HF_HUB_OFFLINE:
            raise ModelError(
                f"{source}: can't be downloaded while HF_HUB_OFFLINE is set; unset it, {by_hand}"
            )
        _log.warning("Downloading %s (%s MB) from Hugging Face, once", source, f"{recipe.megabytes:,}")
    try:
        return {
            name: Path(path if isinstance(path, str) else hf_hub_download(source, name))
            for name, path in known.items()
        }
    except Exception as error:  # the client's errors share no narrower class
        cause = " ".join(str(error).split())[:120]
        raise ModelError(f"{source}: can't be downloaded ({cause}); try again online, {by_hand}") from None


def _build(files: dict[str, Path], statistics: Path, recipe: Recipe, window: int, built: Path) -> None:
    from safetensors.numpy import load_file

    from anaphora.runtime.quantise import quantised_graph, save_graph

    weights = {
        name.removeprefix("roberta.").removeprefix("bert."): array.astype(np.float32, copy=False)
        for name, array in load_file(files[WEIGHTS]).items()
    }
    with np.load(statistics) as known, new_folder(built) as new:
        save_graph(quantised_graph(weights, recipe.design, window, known), new / GRAPH)
        for_tokens(Tokenizer.from_file(str(files[TOKENIZER]))).save(str(new / TOKENIZER), pretty=False)
        write_config(new, _Built())
