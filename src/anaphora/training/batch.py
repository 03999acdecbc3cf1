"""Documents laid end to end as one step's tensors, and the loss on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, nll_loss, pad

from anaphora.coref.config import TRAITS
from anaphora.coref.features import Column, Features, mention_table, rows
from anaphora.coref.linking import padded
from anaphora.runtime.graph import Array
from anaphora.training.examples import UNKNOWN, Labels
from anaphora.training.network import Found, Network
from anaphora.training.scorers import MASKED


@dataclass(frozen=True)
class Example:
    vectors: Array
    features: Features
    labels: Labels
    language: int
    partial: bool
    """The corpus marks only some mentions, so an unmarked word may well be one."""

    def __len__(self) -> int:
        return len(self.vectors)

    def pieces(self, longest: int) -> Iterator["Example"]:
        """In even parts, as the rough scorer's cost grows with the square of a document's length."""
        size = -(-len(self.vectors) // -(-len(self.vectors) // longest))
        for first in range(0, len(self.vectors), size):
            own = slice(first, first + size)
            features = {name: array[own] for name, array in vars(self.features).items()}
            features["sums"] = self.features.sums[first : first + size + 1]
            labels = Labels(**{name: array[own] for name, array in vars(self.labels).items()})
            yield replace(self, vectors=self.vectors[own], features=Features(**features), labels=labels)


def loss(network: Network, examples: Sequence[Example], device: torch.device) -> Tensor:
    """The sum of all stages' losses, for each token."""

    def joined(parts: Sequence[Array]) -> Tensor:
        return torch.from_numpy(np.concatenate(parts)).to(device)

    sizes = [len(example.vectors) for example in examples]
    document = joined([np.full(size, number) for number, size in enumerate(sizes)])
    complete = ~torch.tensor([example.partial for example in examples], device=device)[document]
    entity = joined([example.labels.entity for example in examples])
    marked = (entity >= 0).float()
    layout = {name: torch.from_numpy(array).to(device) for name, array in rows(sum(sizes)).items()}
    found: Found = network.finder(
        vectors=joined([example.vectors for example in examples]).float(),
        shape=joined([example.features.shape for example in examples]),
        language=torch.tensor([example.language for example in examples], device=device)[document],
        sentence=joined([example.features.sentence for example in examples]) * len(examples) + document,
        forced=marked + joined([example.features.lenience for example in examples]),
        **layout,
    )
    slots = (found.heads, found.zeros)
    whole = complete[found.heads]
    total = binary_cross_entropy_with_logits(found.scores[complete], marked[complete], reduction="sum")
    total = total + 0.3 * cross_entropy(
        found.tags, joined([e.labels.tags for e in examples]), reduction="sum"
    )
    for scores, side in ((found.starts, "left"), (found.ends, "right")):
        wanted = joined([getattr(example.labels, side) for example in examples])[slots]
        # The cut between two pieces of a document may have put a boundary out of reach.
        reached = scores.gather(1, wanted.clamp(min=0)[:, None])[:, 0] > MASKED / 2
        total = total + 0.5 * cross_entropy(
            scores, wanted.masked_fill(~(whole & reached), UNKNOWN), reduction="sum"
        )
    traits = joined([example.labels.traits for example in examples])[slots]
    for number, group in enumerate(torch.split(found.traits, [len(values) for values in TRAITS.values()], 1)):
        total = total + 0.3 * nll_loss(group, traits[:, number], reduction="sum")

    table = torch.from_numpy(padded(_table(examples, found))).to(device)
    extra = (0, len(table) - len(found.heads))
    entity, whole = pad(entity[slots], extra, value=-1), pad(whole, extra)
    agreed = pad(joined([example.labels.agreed for example in examples])[slots], extra)
    anaphors = (whole | agreed).nonzero()[:, 0]
    if len(anaphors):
        linked = network.linker(pad(found.mentions, (0, 0, *extra)), table, anaphors)
        judged = (whole | (entity >= 0)).expand_as(linked.rough) & (linked.rough > MASKED / 2)
        right = judged & (entity[anaphors, None] == entity) & (entity >= 0)
        first = ~right.any(1)
        total = total + 0.5 * _marginal(linked.rough, judged, right, first)
        chosen = (flags.gather(1, linked.antecedents) for flags in (judged, right))
        total = total + 1.5 * _marginal(linked.scores, *chosen, first=first)  # type: ignore[misc]
    return total / len(document)


def _table(examples: Sequence[Example], found: Found) -> Array:
    """The mentions' table, from the spans that the network itself predicts."""
    heads, zero = found.heads.cpu().numpy(), found.zeros.cpu().numpy().astype(bool)
    left, right = (scores.argmax(1).cpu().numpy() * ~zero for scores in (found.starts, found.ends))
    tables = []
    first = 0
    for number, example in enumerate(examples):
        own = (heads >= first) & (heads < first + len(example.vectors))
        head = heads[own] - first
        tables.append(mention_table(example.features, head, head - left[own], head + right[own], zero[own]))
        tables[-1][:, Column.DOCUMENT] = number
        first += len(example.vectors)
    table = np.concatenate(tables)
    table[:, Column.ORDER] = np.arange(len(table))
    return table


def _marginal(scores: Tensor, judged: Tensor, right: Tensor, first: Tensor) -> Tensor:
    """Minus the log probability of any right antecedent, or of none for an entity's first mention."""
    scores = pad(scores.masked_fill(~judged, MASKED), (1, 0))
    right = torch.cat([first[:, None], right], 1)
    losses = scores.logsumexp(1) - scores.masked_fill(~right, MASKED).logsumexp(1)
    # Where the rough scorer passed on no right antecedent, the fine one has nothing to learn.
    return (losses * right.any(1)).sum()
