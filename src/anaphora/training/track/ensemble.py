"""What a tracker's folder holds: the members behind one projection, and the finder of participants."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphora.procedure.track.config import PARTICIPANTS_GRAPH, STATES_GRAPH, Design
from anaphora.procedure.track.features import WORDS
from anaphora.procedure.track.finding import CANDIDATE_MARKS
from anaphora.runtime.graph import Array
from anaphora.training.export import save_half
from anaphora.training.tracing import trace
from anaphora.training.track.network import REDUCED, Member, Scores

_FIXED = {
    "vectors": 2,
    "questions": 2,
    "spans": 2,
    "nodes": 2,
    "token_marks": 2,
    "step_marks": 2,
    "span_marks": 2,
}
"""The axis of each input that has one size."""


class Ensemble(nn.Module):
    mean: Tensor
    projection: Tensor

    def __init__(self, design: Design, width: int) -> None:
        super().__init__()
        self.design, self.names = design, list[str]()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("projection", torch.zeros(width, REDUCED))
        self.members = nn.ModuleList(Member(design) for _ in range(design.members))

    def adapt(self, sample: Array) -> None:
        """Project on the principal components, half whitened: a corpus this small can't teach more."""
        rows = torch.from_numpy(sample).float()
        mean, spread = rows.mean(0), rows.std(0, correction=0) + 1e-3
        rows = (rows - mean) / spread
        values, vectors = (
            part.flip(-1)[..., :REDUCED] for part in torch.linalg.eigh(rows.T @ rows / len(rows))
        )
        projection = vectors / values.clamp(min=1e-2) ** 0.25
        projection = projection / (rows @ projection).std().clamp(min=1e-2) / spread[:, None]
        # Rounded now as they will be stored.
        self.mean, self.projection[:, : len(values)] = mean.half().float(), projection.half().float()

    def reduced(self, given: Mapping[str, Tensor]) -> dict[str, Tensor]:
        wide = [name for name in ("vectors", "questions") if name in given]
        return {**given, **{name: (given[name] - self.mean) @ self.projection for name in wide}}

    def scores(self, given: Mapping[str, Tensor]) -> Scores:
        """`given` is reduced."""
        each = [member(given)[0] for member in self.members]
        return Scores(*(torch.stack(parts).mean(0) for parts in zip(*each, strict=True)))

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.scores(self.reduced(dict(zip(self.names, inputs, strict=True)))))


class Finder(nn.Module):
    """Scores each noun phrase as a participant, mostly by its place and role, as the topic is any."""

    mean: Tensor
    spread: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        self.vector, self.word = nn.Linear(width, 16), nn.Embedding(WORDS, 8)
        self.hidden, self.mark = nn.Linear(2 * 16 + 3 * 8, 48), nn.Linear(CANDIDATE_MARKS, 48)
        self.out, self.drop = nn.Linear(48, 1), nn.Dropout(0.4)
        nn.init.normal_(self.word.weight, std=0.1)
        nn.init.normal_(self.mark.weight, std=0.3)

    def adapt(self, sample: Array) -> None:
        rows = torch.from_numpy(sample).float()
        self.mean, self.spread = rows.mean(0), 2 * rows.std(0, correction=0) + 1e-2

    def forward(self, vectors: Tensor, ends: Tensor, words: Tensor, marks: Tensor) -> Tensor:
        tokens = self.vector((vectors - self.mean) / self.spread)
        own = torch.cat([functional.embedding(ends, tokens).flatten(1), self.word(words).flatten(1)], 1)
        scores: Tensor = self.out(self.drop(functional.gelu(self.hidden(self.drop(own)) + self.mark(marks))))
        return scores[:, 0]


def tensors(arrays: Mapping[str, Array], device: torch.device | None = None) -> dict[str, Tensor]:
    return {name: torch.from_numpy(np.ascontiguousarray(array)).to(device) for name, array in arrays.items()}


def save_graphs(
    ensemble: Ensemble, finder: Finder, samples: Sequence[Mapping[str, Array]], folder: Path
) -> None:
    """`samples` are an input for each of the two."""
    passage, candidates = map(tensors, samples)
    ensemble.names = list(passage)
    free = {name: [n for n in range(own.dim()) if n != _FIXED.get(name)] for name, own in passage.items()}
    graphs = {
        STATES_GRAPH: trace(ensemble, passage, Scores._fields, free),
        PARTICIPANTS_GRAPH: trace(finder, candidates, ("scores",), dict.fromkeys(candidates, (0,))),
    }
    for name, model in graphs.items():
        # The exporter's names for nodes and values would outweigh a member's weights.
        inner = (value for node in model.graph.node for value in node.output if value.startswith("/"))
        short = {value: f"{number:x}" for number, value in enumerate(inner, 0xA0000)}
        for node in model.graph.node:
            node.ClearField("name")
            node.input[:], node.output[:] = (
                [short.get(v, v) for v in own] for own in (node.input, node.output)
            )
        save_half(model, folder / name)
