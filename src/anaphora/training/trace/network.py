"""The tracing head, as the two graphs that inference runs. N tokens, I items, P pairs."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding

from anaphora.coref.features import rows
from anaphora.procedure.trace.config import LINKER_GRAPH, TAGGER_GRAPH
from anaphora.procedure.trace.features import FACTS, SHAPE, TAGS, TRAITS, WORDS, Tag
from anaphora.procedure.trace.model import Stage
from anaphora.runtime.graph import Array
from anaphora.training.dropout import drop
from anaphora.training.export import load_graph_weights, save_half
from anaphora.training.tracing import trace

_TOKEN, _WORD, _ITEM, _PAIR = 256, 48, 192, 96


class Tagger(nn.Module):
    """Reads the tokens in context, and tags the triggers and the phrases."""

    INPUTS = ("vectors", "shape", "words", "rows", "places")
    OUTPUTS = ("tags", "context")
    mean: Tensor
    spread: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        self.project = nn.Linear(width, _TOKEN)
        self.words = nn.Embedding(WORDS, _WORD)
        nn.init.normal_(self.words.weight, std=0.05)
        self.shape = nn.Linear(SHAPE + _WORD, _TOKEN)
        self.lstms = nn.ModuleList(nn.LSTM(_TOKEN, _TOKEN // 2, bidirectional=True) for _ in range(2))
        self.norms = nn.ModuleList(nn.LayerNorm(_TOKEN) for _ in range(2))
        self.tags = nn.Sequential(nn.Linear(_TOKEN, 128), nn.ReLU(), nn.Linear(128, TAGS))

    def forward(
        self, vectors: Tensor, shape: Tensor, words: Tensor, rows: Tensor, places: Tensor
    ) -> tuple[Tensor, Tensor]:
        known = self.words(words) * drop(torch.ones_like(shape[:, :1]), 0.3, self.training) * 3
        own = self.project(drop((vectors - self.mean) / self.spread, 0.3, self.training))
        own = own + self.shape(torch.cat([shape, known], 1))
        x = torch.cat([own, torch.zeros_like(own[:1])])[rows.T]
        for lstm, norm in zip(self.lstms, self.norms, strict=True):
            x = norm(x + drop(lstm(drop(x, 0.2, self.training))[0], 0.15, self.training) * 2)
        context = drop(x.transpose(0, 1).reshape(-1, _TOKEN)[places], 0.2, self.training)
        return self.tags(context), context


class Linker(nn.Module):
    """Scores each phrase against events, as an input and as a result, and each item's antecedents."""

    INPUTS = ("context", "items", "traits", "chooser", "chosen", "facts")
    OUTPUTS = ("scores", "flags")

    def __init__(self) -> None:
        super().__init__()
        self.describe = nn.Linear(2 * _TOKEN, _ITEM)
        self.kind = nn.Embedding(len(Tag), _ITEM)
        nn.init.normal_(self.kind.weight, std=0.5)
        self.traits = nn.Linear(TRAITS, _ITEM)
        self.chooser = nn.Linear(_ITEM, 3 * _PAIR)
        self.chosen = nn.Linear(_ITEM, 3 * _PAIR)
        self.product = nn.Linear(2 * _PAIR, _PAIR)
        self.facts = nn.Linear(FACTS, _PAIR)
        nn.init.normal_(self.facts.weight, std=0.3)
        self.scores = nn.Sequential(nn.ReLU(), nn.Linear(_PAIR, _PAIR), nn.ReLU(), nn.Linear(_PAIR, 2))
        self.flags = nn.Linear(_ITEM, 2)

    def forward(
        self, context: Tensor, items: Tensor, traits: Tensor, chooser: Tensor, chosen: Tensor, facts: Tensor
    ) -> tuple[Tensor, Tensor]:
        ends = torch.cat([context[items[:, 0]], context[items[:, 1]]], 1)
        x = (self.describe(ends) + self.kind(items[:, 2]) + self.traits(traits) * 2).relu()
        x = drop(x, 0.2, self.training)
        shift, query = torch.split(embedding(chooser, self.chooser(x)), [_PAIR, 2 * _PAIR], 1)
        their_shift, key = torch.split(embedding(chosen, self.chosen(x)), [_PAIR, 2 * _PAIR], 1)
        hidden = shift + their_shift + self.product(query * key) + self.facts(facts)
        return self.scores(hidden), self.flags(x)


class Network(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.tagger = Tagger(width)
        self.linker = Linker()

    def stages(self) -> tuple[Stage, Stage]:
        """Both halves as inference calls them, without exporting them first."""

        def stage(module: Tagger | Linker) -> Stage:
            def run(inputs: Mapping[str, Array]) -> dict[str, Array]:
                with torch.no_grad():
                    outputs = module(*(torch.from_numpy(inputs[name]) for name in module.INPUTS))
                return {name: own.numpy() for name, own in zip(module.OUTPUTS, outputs, strict=True)}

            return run

        return stage(self.tagger), stage(self.linker)

    def save(self, folder: Path) -> None:
        count, numbers = 20, np.zeros(7, np.int64)
        tokens = [np.zeros((count, len(self.tagger.mean)), np.float32), np.zeros((count, SHAPE), np.float32)]
        tokens += [np.zeros(count, np.int64), *rows(count).values()]
        items = [np.zeros((count, _TOKEN), np.float32), np.zeros((3, 3), np.int64)]
        items += [
            np.zeros((3, TRAITS), np.float32),
            numbers,
            numbers.copy(),
            np.zeros((7, FACTS), np.float32),
        ]
        for module, arrays, name in ((self.tagger, tokens, TAGGER_GRAPH), (self.linker, items, LINKER_GRAPH)):
            inputs = dict(zip(module.INPUTS, map(torch.from_numpy, arrays), strict=True))
            free = {name: (0, 1) if name == "rows" else (0,) for name in inputs}
            save_half(trace(module, inputs, module.OUTPUTS, free), folder / name)

    def load(self, folder: Path) -> None:
        load_graph_weights(self.tagger, folder / TAGGER_GRAPH)
        load_graph_weights(self.linker, folder / LINKER_GRAPH)
