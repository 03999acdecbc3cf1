"""A tagger of predicates, under a tagger of roles that reads the sentence once for each predicate.

B sentences of N tokens each, P predicates.
"""

from pathlib import Path

import torch
from torch import Tensor, nn

from anaphora.procedure.track.roles import GRAPH, TAGS
from anaphora.training.dropout import drop
from anaphora.training.export import save_half
from anaphora.training.tracing import trace

_TOKEN = 176
_REACH = 12


class Network(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        self.project = nn.Linear(width, _TOKEN)
        self.lstms = nn.ModuleList(
            nn.LSTM(_TOKEN, _TOKEN // 2, bidirectional=True, batch_first=True) for _ in range(3)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(_TOKEN) for _ in range(3))
        self.predicate = nn.Linear(_TOKEN, 1)
        self.verb = nn.Linear(_TOKEN, _TOKEN)
        self.distance = nn.Embedding(2 * _REACH + 1, _TOKEN)
        nn.init.normal_(self.distance.weight, std=0.5)
        self.pair = nn.Linear(_TOKEN, _TOKEN)
        self.tagger = nn.Sequential(nn.Linear(2 * _TOKEN, _TOKEN), nn.ReLU(), nn.Linear(_TOKEN, TAGS))

    def _drop(self, x: Tensor, rate: float = 0.1) -> Tensor:
        return drop(x, rate, self.training)

    def _layer(self, number: int, x: Tensor) -> Tensor:
        y: Tensor = self.norms[number](x + 2 * self.lstms[number](self._drop(x))[0])
        return y

    def read(self, vectors: Tensor) -> tuple[Tensor, Tensor]:
        """From [B, N, width], the tokens in context, and each one's log odds of being a predicate."""
        context = self._layer(0, self.project(self._drop((vectors - self.mean) / self.spread, 0.2)))
        return context, self.predicate(context)[..., 0]

    def tags(self, context: Tensor, sentences: Tensor, predicates: Tensor) -> Tensor:
        """[P, N, TAGS] as log probabilities, for predicates given by their sentence and their token."""
        distances = torch.arange(context.shape[1], device=context.device) - predicates[:, None]
        verbs = self.verb(context[sentences, predicates])[:, None]
        x = context[sentences] + verbs + self.distance(distances.clamp(-_REACH, _REACH) + _REACH)
        x = self._drop(self._layer(2, self._layer(1, x)))
        # Which number a role has depends on the verb, so the two are multiplied.
        scores: Tensor = self.tagger(torch.cat([x, x * self.pair(verbs).tanh()], 2))
        return scores.log_softmax(2)

    def forward(self, vectors: Tensor, forced: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """One sentence. Its likeliest predicate is always labelled, as the graph can't run with none."""
        context, odds = self.read(vectors[None])
        scores = odds[0].sigmoid() + forced
        predicates = ((scores > 0.5) | (scores >= scores.max())).nonzero()[:, 0]
        return scores, predicates, self.tags(context, torch.zeros_like(predicates), predicates)


def save_graph(network: Network, folder: Path) -> None:
    inputs = {"vectors": torch.zeros(5, len(network.mean)), "forced": torch.ones(5)}
    graph = trace(network, inputs, ("scores", "predicates", "tags"), dict.fromkeys(inputs, (0,)))
    save_half(graph, folder / GRAPH)
