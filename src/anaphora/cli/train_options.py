"""What the commands under `anaphora train` share."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from anaphora.errors import AnaphoraError

if TYPE_CHECKING:
    from anaphora.training.fitting import Run

Folder = Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="The model folder to write.")]
Dev = Annotated[
    list[Path] | None,
    typer.Option(metavar="PATH", help="Choose the epoch on this; else on a tenth held out."),
]
Init = Annotated[
    str | None,
    typer.Option(
        metavar="MODEL", help="Start from a folder's head, or a shipped model's by name, as 'default'."
    ),
]
Seed = Annotated[
    int, typer.Option(metavar="N", min=0, max=2**32 - 1, help="Seeds the weights and the order.")
]
Work = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="For checkpoints; else the output's name plus .work.")
]
Cache = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="For the encoder's vectors; else in the work folder.")
]


def require_extra() -> None:
    for module in ("torch", "transformers", "onnx", "safetensors"):
        if find_spec(module) is None:
            raise AnaphoraError(
                f'training needs {module}; in a clone of anaphora, run: pip install ".[train]"'
            )


@contextmanager
def running(
    output: Path, work: Path | None, cache: Path | None, threads: int | None, device: str
) -> Iterator["Run"]:
    """A run that has passed its checks, with progress bars if there is a terminal."""
    require_extra()
    from rich.console import Console
    from rich.progress import Progress

    from anaphora.runtime.graph import thread_count
    from anaphora.training.fitting import Run

    work = work or Path(f"{output.resolve()}.work")
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    command = shlex.join(["anaphora", *sys.argv[1:]])
    progress = Progress(console=console, transient=True)
    run = Run(output, work, cache or work / "cache", thread_count(threads), device, command, progress)
    run.begin()
    with progress if console.is_terminal else nullcontext():
        yield run


def say_written(output: Path) -> None:
    print(f"Wrote {output}; use it with --model {shlex.quote(str(output))}")
