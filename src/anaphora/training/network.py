"""Word-level coreference (Dobrovolskii 2021), as the two graphs that inference runs.

N tokens, M mentions, A anaphors, P mentions in their pool of antecedents, K best antecedents.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphora.coref.config import ANTECEDENTS, CANDIDATE, TAGS, TRAITS
from anaphora.coref.features import SHAPE, Column
from anaphora.training.attention import Attention
from anaphora.training.dropout import drop
from anaphora.training.scorers import MASKED, MENTION, SKETCH, FineScorer, RoughScorer
from anaphora.training.span_predictor import SpanPredictor

LANGUAGES = 8
_TOKEN = 320
_DROPOUT = 0.25


class Found(NamedTuple):
    scores: Tensor  # [N, 2]: does the token head a mention? does it have a dropped subject?
    tags: Tensor  # [N, TAGS]
    heads: Tensor  # [M]
    zeros: Tensor  # [M]
    starts: Tensor  # [M, REACH_LEFT + 1], by distance from the head
    ends: Tensor  # [M, REACH_RIGHT + 1]
    traits: Tensor  # [M, all values of TRAITS], as log probabilities
    mentions: Tensor  # [M, MENTION + traits + 2 * SKETCH + queries and keys]


class Linked(NamedTuple):
    antecedents: Tensor  # [A, K], as places in the pool
    scores: Tensor  # [A, K], against 0 for having no antecedent
    rough: Tensor  # [A, P]


class MentionFinder(nn.Module):
    """Reads tokens in context, picks those that may head a mention, and describes each such mention."""

    mean: Tensor
    spread: Tensor
    sketch: Tensor

    def __init__(self, width: int, projections: int) -> None:
        """Each token's vector has `width` columns of its own, then `projections` for the linker alone."""
        super().__init__()
        self.width, self.projections = width, projections
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        # A fixed projection keeps the encoder's own sense of similarity, for words that training never saw.
        self.register_buffer("sketch", nn.init.orthogonal_(torch.empty(width, SKETCH)))
        self.project = nn.Linear(width, _TOKEN)
        self.shape = nn.Linear(SHAPE, _TOKEN)
        self.language = nn.Embedding(LANGUAGES, _TOKEN)
        nn.init.zeros_(self.language.weight)
        self.lstms = nn.ModuleList(nn.LSTM(_TOKEN, _TOKEN // 2, bidirectional=True) for _ in range(2))
        self.norms = nn.ModuleList(nn.LayerNorm(_TOKEN) for _ in range(2))
        self.tagger = nn.Sequential(nn.Linear(_TOKEN, 160), nn.ReLU(), nn.Linear(160, 2 + len(TAGS)))
        self.spans = SpanPredictor(_TOKEN)
        self.describe = nn.Linear(5 * _TOKEN, MENTION)
        self.zero = nn.Embedding(2, MENTION)
        self.length = nn.Embedding(16, MENTION)
        nn.init.normal_(self.length.weight, std=0.1)
        self.refine = nn.Sequential(nn.LayerNorm(MENTION), nn.Linear(MENTION, MENTION), nn.ReLU())
        self.norm = nn.LayerNorm(MENTION)
        self.traits = nn.Linear(MENTION, sum(map(len, TRAITS.values())))

    def _drop(self, x: Tensor, rate: float = _DROPOUT) -> Tensor:
        return drop(x, rate, self.training)

    def forward(
        self,
        vectors: Tensor,  # [N, width + projections]
        shape: Tensor,  # [N, SHAPE]
        language: Tensor,  # [N]
        sentence: Tensor,  # [N]
        rows: Tensor,
        places: Tensor,
        forced: Tensor,  # [N, 2]: 1 makes a candidate, -1 forbids one
    ) -> Found:
        projections = vectors[:, self.width :]
        vectors = (vectors[:, : self.width] - self.mean) / self.spread
        own = self.project(self._drop(vectors)) + self.shape(shape) + self.language(language)
        x = torch.cat([own, torch.zeros_like(own[:1])])[rows.T]
        for lstm, norm in zip(self.lstms, self.norms, strict=True):
            x = norm(x + self._drop(lstm(self._drop(x, 0.15))[0], 0.15) * 2)
        context = self._drop(x.transpose(0, 1).reshape(-1, _TOKEN)[places], 0.15)
        tagged = self.tagger(context)
        scores = tagged[:, :2]

        # A dropped subject comes before a mention that its verb heads, hence the flip.
        chosen = ((scores.sigmoid() + forced) > CANDIDATE).flip(1).reshape(-1).nonzero()[:, 0]
        heads, zeros = chosen // 2, 1 - chosen % 2
        starts, ends = self.spans(context, sentence, heads)
        left, right = starts.argmax(1) * (1 - zeros), ends.argmax(1) * (1 - zeros)

        # The core is the head with at most four tokens on each side, and so without long modifiers.
        first, last = heads - left.clamp(max=4), heads + right.clamp(max=4) + 1
        both = torch.cat([own, vectors @ self.sketch], 1)
        sums = torch.cat([torch.zeros_like(both[:1]), both.cumsum(0)])
        core = (sums[last] - sums[first]) / (last - first)[:, None]
        parts = [context[heads], context[heads - left], context[heads + right], own[heads], core[:, :_TOKEN]]
        x = self.describe(self._drop(torch.cat(parts, 1), 0.15))
        x = x + self.zero(zeros) + self.length((left + right).clamp(max=15))
        x = self.norm(x + self.refine(x))
        groups = self.traits(x).split([len(values) for values in TRAITS.values()], 1)
        traits = torch.cat([group.log_softmax(1) for group in groups], 1)
        sketches = [functional.normalize(v[:, _TOKEN:].detach(), dim=1) for v in (both[heads], core)]
        passed = [projections[heads]] if self.projections else []
        mentions = torch.cat([self._drop(x, 0.15), traits.exp().detach(), *sketches, *passed], 1)
        return Found(scores, tagged[:, 2:], heads, zeros, starts, ends, traits, mentions)


class Linker(nn.Module):
    """Scores each anaphor against the earlier mentions in a pool, which has at least K rows."""

    def __init__(self, heads: int, head_width: int) -> None:
        super().__init__()
        self.rough = RoughScorer(heads, head_width)
        self.fine = FineScorer(heads, head_width)

    def forward(self, mentions: Tensor, table: Tensor, anaphors: Tensor) -> Linked:
        order, document = table[:, Column.ORDER], table[:, Column.DOCUMENT]
        earlier = (order[anaphors, None] > order) & (document[anaphors, None] == document)
        rough = self.rough(mentions, table, anaphors).masked_fill(~earlier, MASKED)
        best, antecedents = rough.topk(ANTECEDENTS, dim=1)
        return Linked(antecedents, best + self.fine(mentions, table, anaphors, antecedents, best), rough)


class Network(nn.Module):
    def __init__(self, width: int, heads: int = 0, head_width: int = 0) -> None:
        """Vectors end in the queries and keys of as many attention `heads`, which `width` does not count."""
        super().__init__()
        self.finder = MentionFinder(width, 2 * heads * head_width)
        self.linker = Linker(heads, head_width)

    def standardise(self, sample: Tensor) -> None:
        """Learn the mean and spread of the encoder's vectors."""
        own, projections = sample[:, : self.finder.width], sample[:, self.finder.width :]
        self.finder.mean.copy_(own.mean(0))
        self.finder.spread.copy_(own.std(0) + 1e-3)
        for module in self.linker.modules():
            if isinstance(module, Attention):
                module.centre.copy_(projections.mean(0))
