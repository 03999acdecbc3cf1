"""What the encoder's own attention heads make of a pair of mentions.

Some of a pretrained encoder's heads already look from a pronoun to what it means. Their queries and keys
carry far more text than any labelled corpus has, so they are handed to the scorers as they are.
"""

import torch
from torch import Tensor, nn

_SCALE = 0.5
"""Brings the attention's logits to about the size of the scorers' other facts."""


class Attention(nn.Module):
    centre: Tensor
    """The mean query and key. Taking it from the antecedents moves all of an anaphor's logits alike."""

    def __init__(self, heads: int, width: int) -> None:
        super().__init__()
        self.heads, self.width = heads, width
        self.register_buffer("centre", torch.zeros(2 * heads * width))

    def sides(self, projections: Tensor, anaphors: Tensor) -> tuple[Tensor, Tensor]:
        """[A, 2 * heads, width] and [P, 2 * heads, width]: queries that face keys, then the reverse."""
        own, their = projections[anaphors], projections - self.centre
        own, their = (x.detach().reshape(x.shape[0], 2 * self.heads, -1) for x in (own, their))
        scale = _SCALE * self.width**-0.5
        return own * scale, torch.cat([their[:, self.heads :], their[:, : self.heads]], 1)


class RoughAttention(Attention):
    """A sum of the heads' logits, which each anaphor weighs in its own way; [A, P]."""

    def __init__(self, heads: int, width: int, known: int) -> None:
        super().__init__(heads, width)
        self.weights = nn.Linear(known, 2 * heads)

    def forward(self, known: Tensor, projections: Tensor, anaphors: Tensor) -> Tensor:
        own, their = self.sides(projections, anaphors)
        weights: Tensor = (1 + self.weights(known[anaphors])) / (2 * self.heads)
        return (own * weights[:, :, None]).flatten(1) @ their.flatten(1).T


class FineAttention(Attention):
    """Each head's logit for a pair, alone and against the anaphor's other antecedents; [A, K, pair]."""

    def __init__(self, heads: int, width: int, pair: int) -> None:
        super().__init__(heads, width)
        self.mix = nn.Linear(6 * heads, pair)
        nn.init.normal_(self.mix.weight, std=0.12)

    def forward(self, projections: Tensor, anaphors: Tensor, antecedents: Tensor, real: Tensor) -> Tensor:
        own, their = self.sides(projections, anaphors)
        pairs = own.transpose(0, 1) @ their.permute(1, 2, 0)
        logits = pairs.gather(2, antecedents.expand(2 * self.heads, -1, -1))
        shares = (logits / _SCALE).masked_fill(~real, -100).log_softmax(2)
        facts = torch.cat([logits.clamp(-6, 6), shares.clamp(min=-8) / 2 + 2, shares.exp() * 4])
        return self.mix(facts.permute(1, 2, 0))  # type: ignore[no-any-return]
