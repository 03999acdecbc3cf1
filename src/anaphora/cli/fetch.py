"""`anaphora fetch`."""

import shlex
import shutil
from pathlib import Path
from typing import Annotated

import typer

from anaphora.cli.train_options import say_written
from anaphora.errors import InputError, ModelError


def fetch(
    model: Annotated[
        str, typer.Argument(metavar="MODEL", help="'large', or the folder of a model trained from it.")
    ] = "large",
    source: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            exists=True,
            file_okay=False,
            help="Take the Hugging Face model's files from here, and download nothing.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FOLDER", help="Also write a copy that has all it needs."),
    ] = None,
) -> None:
    """Get the large model's encoder now, so that the model works offline."""
    from anaphora.coref.config import CorefConfig
    from anaphora.runtime.encoder_config import EncoderConfig
    from anaphora.runtime.fetching import BUILT, graph_folder
    from anaphora.runtime.folder import check_replaceable, new_folder, read_config
    from anaphora.runtime.heads import encoder_folder, model_folder

    folder = model_folder(model, "coref")
    head = read_config(folder, CorefConfig)
    encoder = encoder_folder(folder)
    config = read_config(encoder, EncoderConfig)
    if config.hash != head.encoder:
        raise ModelError(f"{model}: lacks the encoder that it was trained on; copy the model again")
    if config.recipe is None:
        raise InputError(f"{model}: has its encoder already, so there is nothing to fetch")
    if output:
        check_replaceable(output)
        if output.resolve().is_relative_to(folder.resolve()):
            raise InputError(f"{output}: is in the model's own folder; give another")
    built = graph_folder(encoder, config, source)
    if output is None:
        print(f"Ready in {built}; use it with --model {shlex.quote(model)}")
        return
    with new_folder(output) as new:
        shutil.copytree(folder, new, dirs_exist_ok=True)
        shutil.copytree(built, new / "encoder" / BUILT, dirs_exist_ok=True)
    say_written(output)
