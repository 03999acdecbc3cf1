"""Documents laid end to end as one step's tensors, and the loss on them."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from anaphora.procedure.trace.features import tagger_inputs
from anaphora.runtime.graph import Array
from anaphora.training.trace.examples import UNKNOWN, Example
from anaphora.training.trace.network import Network

_MASKED = -1e4


def loss(network: Network, examples: Sequence[Example], device: torch.device) -> Tensor:
    def joined(parts: Sequence[Array]) -> Tensor:
        return torch.from_numpy(np.concatenate(parts)).to(device)

    features = {name: np.concatenate([e.features[name] for e in examples]) for name in examples[0].features}
    inputs = tagger_inputs(np.concatenate([example.vectors for example in examples]), features)
    tags, context = network.tagger(**{name: joined([array]) for name, array in inputs.items()})
    total = (
        tags.logsumexp(1) - tags.masked_fill(~joined([e.tags for e in examples]), _MASKED).logsumexp(1)
    ).sum()

    starts = np.cumsum([0, *map(len, examples)])
    linked = [(e, e.pairs, start) for e, start in zip(examples, starts, strict=False) if e.pairs is not None]
    if linked:
        firsts = np.cumsum([0, *(len(pairs.items) for _, pairs, _ in linked)])
        every = [(pairs, first) for (_, pairs, _), first in zip(linked, firsts, strict=False)]
        chooser = joined([pairs.chooser + first for pairs, first in every])
        choices = chooser * 2 + joined([pairs.attaching for pairs, _ in every])
        right = joined([example.right for example, _, _ in linked])
        answered = torch.zeros(2 * firsts[-1], dtype=torch.bool, device=device)
        answered[choices[right.any(1)]] = True
        kept = answered[choices]
        scores, flags = network.linker(
            context,
            joined([pairs.items + np.array([start, start, 0]) for _, pairs, start in linked]),
            joined([pairs.traits for pairs, _ in every]),
            chooser[kept],
            joined([pairs.chosen + first for pairs, first in every])[kept],
            joined([pairs.facts for pairs, _ in every])[kept],
        )
        allowed = joined([example.allowed for example, _, _ in linked])[kept]
        odds = scores.clamp(-30, 30).exp()
        sums = [
            torch.zeros(len(answered), device=device).index_add(0, choices[kept], (odds * mask).sum(1))[
                answered
            ]
            for mask in (allowed, right[kept])
        ]
        wanted = joined([example.flags for example, _, _ in linked])
        known = wanted != UNKNOWN
        total = total + (sums[0].log() - sums[1].log()).sum()
        total = total + binary_cross_entropy_with_logits(flags[known], wanted[known], reduction="sum")
    return total / len(tags)  # type: ignore[no-any-return]
