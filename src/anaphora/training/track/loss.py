"""The likelihood of the gold tags under the CRF, and of the gold location of each stay in one place."""

from collections.abc import Mapping

import torch
from torch import Tensor
from torch.nn import functional

from anaphora.procedure.track.config import START
from anaphora.procedure.track.decoding import FORBIDDEN
from anaphora.training.track.network import Member, Scores

_GUESS = 0.3


def losses(scores: Scores, given: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
    return _tags(scores, given["gold"], given["weights"]), _locations(scores, given)


def loss(member: Member, given: Mapping[str, Tensor]) -> Tensor:
    scores, guess = member(given)
    tags, locations = losses(scores, given)
    guessed = functional.cross_entropy(
        guess[:, 1:].transpose(1, 2), given["gold"][:, 0], ignore_index=-1, reduction="sum"
    )
    return (tags + 0.5 * locations + _GUESS * guessed) / len(guess)


def _tags(scores: Scores, gold: Tensor, weights: Tensor) -> Tensor:
    """`gold` is [entities, labellers, steps], with -1 past the last step."""
    emissions = scores.emissions[:, 1:]
    transitions = scores.transitions + torch.from_numpy(FORBIDDEN).to(emissions).clamp(min=-1e4)
    real, tags = gold[:, 0] >= 0, gold.clamp(min=0)
    before = functional.pad(tags[..., :-1], (1, 0), value=START)
    path = emissions.gather(2, tags.transpose(1, 2)).transpose(1, 2) + transitions[before, tags]
    total = transitions[START] + emissions[:, 0]
    for step in range(1, emissions.shape[1]):
        onward = (total[:, :, None] + transitions[:START]).logsumexp(1) + emissions[:, step]
        total = torch.where(real[:, step, None], onward, total)
    return (weights * (total.logsumexp(1)[:, None] - (path * real[:, None]).sum(2))).sum()


def _locations(scores: Scores, given: Mapping[str, Tensor]) -> Tensor:
    """A stay is (entity, the step that begins it, the step that ends it or 0); `right` marks its spans."""
    entity, begins, ends = given["stays"].unbind(1)
    both = scores.arrivals[entity, begins] + scores.departures[entity, ends] * (ends > 0)[:, None]
    both = both.masked_fill(given["span_marks"][entity].sum(2) == 0, -1e4)
    each = both.logsumexp(1) - both.masked_fill(given["right"] == 0, -1e4).logsumexp(1)
    return (each * given["stay_weights"]).sum()
