"""The optimisation, which picks up after an interruption exactly where it was."""

import copy
import json
import random
from collections.abc import Callable, Sequence, Sized
from pathlib import Path
from typing import Generic, TypeVar

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from anaphora.errors import InputError

_STEP_TOKENS = 900
_WARM_UP = 0.03
_AVERAGED = 0.05
"""The saved weights are a running average that looks back over about this part of the run."""


N = TypeVar("N", bound=nn.Module)
B = TypeVar("B")
E = TypeVar("E", bound=Sized)


def schedule(
    corpora: Sequence[tuple[Sequence[E], float]], epochs: int, seed: int, tokens: int | None = None
) -> list[list[list[E]]]:
    """Each epoch's steps. An epoch takes the next share of each corpus, so all of it comes round."""
    rng = random.Random(seed)
    queues: list[list[E]] = [[] for _ in corpora]
    result = []
    for _ in range(epochs):
        drawn = []
        for (examples, share), queue in zip(corpora, queues, strict=True):
            for _ in range(max(1, round(len(examples) * share))):
                queue += [] if queue else rng.sample(list(examples), len(examples))
                drawn.append(queue.pop())
        rng.shuffle(drawn)
        steps: list[list[E]] = [[]]
        for example in drawn:
            if sum(map(len, steps[-1])) >= (tokens or _STEP_TOKENS):
                steps.append([])
            steps[-1].append(example)
        result.append(steps)
    return result


class Optimisation(Generic[N, B]):
    def __init__(
        self,
        network: N,
        loss: Callable[[N, B, torch.device], Tensor],
        steps: int,
        rate: float,
        seed: int,
        device: str,
    ) -> None:
        self._loss = loss
        self._device = torch.device(device)
        self._network = network.to(self._device).train()
        self._average = copy.deepcopy(self._network)
        self._steps, self._rate, self._seed = steps, rate, seed
        groups = [
            {"params": [p for p in network.parameters() if p.dim() > 1], "weight_decay": 0.1},
            {"params": [p for p in network.parameters() if p.dim() <= 1], "weight_decay": 0.0},
        ]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        self.done = 0
        self.best: float | None = None

    def step(self, batch: B) -> float:
        # Seeding each step anew leaves no generator's state to save.
        torch.manual_seed(self._seed * 1_000_003 + self.done)
        rising, falling = (self.done + 1) / (_WARM_UP * self._steps), 1 - self.done / self._steps
        for group in self._optimiser.param_groups:
            group["lr"] = self._rate * min(rising, falling)
        value = self._loss(self._network, batch, self._device)
        self._optimiser.zero_grad()
        value.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 1.0)
        self._optimiser.step()
        self.done += 1
        weight = 1 / max(1.0, min(self.done / 5, _AVERAGED * self._steps))
        with torch.no_grad():
            for mean, current in zip(self._average.parameters(), self._network.parameters(), strict=True):
                mean.lerp_(current, weight)
        return value.item()

    def averaged(self) -> N:
        return copy.deepcopy(self._average).cpu()

    def save(self, path: Path, fingerprint: str) -> None:
        tensors = {f"network/{name}": value for name, value in self._network.state_dict().items()}
        tensors |= {f"average/{name}": value for name, value in self._average.state_dict().items()}
        for number, state in self._optimiser.state_dict()["state"].items():
            tensors |= {f"optimiser/{number}/{name}": value for name, value in state.items()}
        notes = {"fingerprint": fingerprint, "progress": json.dumps([self.done, self.best])}
        partial = path.with_suffix(".part")
        save_file({name: value.cpu().contiguous().clone() for name, value in tensors.items()}, partial, notes)
        partial.replace(path)

    def restore(self, path: Path, fingerprint: str) -> None:
        try:
            with safe_open(path, "pt") as file:
                notes = file.metadata() or {}
            tensors = load_file(path)
        except SafetensorError:
            raise InputError(f"{path}: damaged; delete it to start afresh") from None
        if notes.get("fingerprint") != fingerprint:
            raise InputError(
                f"{path}: an unfinished run with other data or options; repeat its command or delete it"
            )
        self.done, self.best = json.loads(notes["progress"])
        for prefix, module in (("network/", self._network), ("average/", self._average)):
            module.load_state_dict({name: tensors[prefix + name] for name in module.state_dict()})
        saved = self._optimiser.state_dict()
        for key, value in tensors.items():
            if key.startswith("optimiser/"):
                _, number, name = key.split("/")
                saved["state"].setdefault(int(number), {})[name] = value
        self._optimiser.load_state_dict(saved)
