"""What training any head takes: a resumable run of epochs, and the model folder at its end."""

import shutil
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import TypeVar

import torch
from rich.progress import Progress
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from anaphora.errors import InputError, ModelError
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.folder import CARD, Config, check_replaceable, new_folder, write_config
from anaphora.training.loop import Optimisation

_CHECKPOINT_SECONDS = 60
N = TypeVar("N", bound=nn.Module)
B = TypeVar("B")


@dataclass(frozen=True)
class Run:
    """Where and on what a training is carried out; none of it changes what is learnt."""

    output: Path
    work: Path
    cache: Path
    threads: int
    device: str
    command: str
    progress: Progress

    def begin(self) -> None:
        """Refuse now what would fail only at the end."""
        check_replaceable(self.output)
        for place in (self.work, self.cache):
            if place.resolve().is_relative_to(self.output.resolve()):
                raise InputError(
                    f"{place}: is inside the model's folder, which is replaced whole; give another"
                )
        if self.device == "cuda" and not torch.cuda.is_available():
            raise ModelError(
                "torch finds no CUDA device; install a CUDA build of torch, or use the device cpu"
            )
        torch.set_num_threads(self.threads)


def fit(
    network: N,
    loss: Callable[[N, B, torch.device], Tensor],
    epochs: Sequence[Sequence[B]],
    run: Run,
    *,
    rate: float,
    fingerprint: str,
    seed: int = 0,
    evaluate: Callable[[N], Mapping[str, float]] | None = None,
    stage: str = "",
) -> N:
    """The averaged weights of the best epoch, on the CPU and ready to run; `epochs` lists each one's batches.

    The best has the highest mean of `evaluate`'s scores, and without that it is the last. A checkpoint in
    `run.work` lets the same call go on after an interruption, and returns at once a `stage` that is over.
    `fingerprint` stands for the data and options, so that no other run's checkpoint is taken up.
    """
    run.work.mkdir(parents=True, exist_ok=True)
    checkpoint, best = (run.work / f"{stage}{name}.safetensors" for name in ("checkpoint", "best"))
    total = sum(map(len, epochs))
    optimisation = Optimisation(network, loss, total, rate, seed, run.device)
    if checkpoint.exists():
        optimisation.restore(checkpoint, fingerprint)
        run.progress.console.print(f"Going on from step {optimisation.done}")
    task = run.progress.add_task("Training", total=total, completed=optimisation.done)
    saved, end = time.monotonic(), 0
    for number, steps in enumerate(epochs, 1):
        first, end = end, end + len(steps)
        if optimisation.done >= end:
            continue
        losses = []
        with _without_denormals():
            for batch in steps[optimisation.done - first :]:
                if time.monotonic() - saved > _CHECKPOINT_SECONDS:
                    optimisation.save(checkpoint, fingerprint)
                    saved = time.monotonic()
                losses.append(optimisation.step(batch))
                run.progress.advance(task)
        averaged = optimisation.averaged().eval()
        with torch.no_grad():
            scores = evaluate(averaged) if evaluate else {}
        mean = fmean(scores.values()) if scores else 0.0
        if optimisation.best is None or mean >= optimisation.best:
            optimisation.best = mean
            weights = {name: value.contiguous().clone() for name, value in averaged.state_dict().items()}
            save_file(weights, best.with_suffix(".part"))
            best.with_suffix(".part").replace(best)
        optimisation.save(checkpoint, fingerprint)
        shown = "".join(f", {name} {value:.1f}" for name, value in scores.items())
        run.progress.console.print(f"Epoch {number} of {len(epochs)}: loss {fmean(losses):.3f}{shown}")
    run.progress.remove_task(task)
    network.load_state_dict(load_file(best))
    return network.cpu().eval()


@contextmanager
def _without_denormals() -> Iterator[None]:
    """Vanishing gradients are slow to compute with. The setting is the processor's, so it must end."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


def publish(run: Run, save: Callable[[Path], object], config: Config, encoder: Encoder, card: str) -> None:
    """Write the model folder whole, with the graphs that `save` puts in it, and drop the checkpoints."""
    with new_folder(run.output) as folder:
        save(folder)
        # With its own copy of the encoder, the folder opens whichever one a later release shares.
        shutil.copytree(encoder.folder, folder / "encoder")
        (folder / CARD).write_text(card, "utf-8")
        write_config(folder, config)
    for pattern in ("*checkpoint.safetensors", "*best.safetensors"):
        for path in run.work.glob(pattern):
            path.unlink()
