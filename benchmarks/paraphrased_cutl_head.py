"""The model of paraphrased_cutl.py: one head that finds mentions, picks antecedents and labels pairs.

It has the three parts and the joint loss of the paper's model (Fang et al. 2021, after Lee et al. 2017), on
the shared encoder in place of GloVe and ELMo.
"""

import random
from typing import NamedTuple

import torch
from torch import nn
from torch.nn import functional

WIDEST, SIZE, REACH = 16, 72, 12


class Example(NamedTuple):
    """A span is (first, last) tokens. `labels` has the class, from 1, of each ordered pair that has one."""

    vectors: torch.Tensor
    sentences: torch.Tensor
    mentions: list
    same: set
    labels: dict


class Network(nn.Module):
    def __init__(self, width, classes):
        super().__init__()
        self.project = nn.Sequential(nn.Linear(width, SIZE), nn.Dropout(0.2))
        self.context = nn.ModuleList(nn.Linear(3 * SIZE, SIZE) for _ in range(3))
        self.ends, self.widths = nn.Linear(SIZE, 2 * SIZE // 3), nn.Embedding(WIDEST, SIZE // 3)
        self.mention = nn.Linear(SIZE // 3, 1)
        self.span = nn.Sequential(nn.Dropout(0.2), nn.Linear(3 * SIZE, 3 * SIZE))
        self.apart, self.sentences_apart = nn.Embedding(2 * REACH + 1, SIZE), nn.Embedding(7, SIZE)
        self.product = nn.Linear(SIZE, SIZE)
        self.pair = nn.Sequential(nn.ReLU(), nn.Linear(SIZE, SIZE), nn.ReLU(), nn.Linear(SIZE, 2 + classes))

    def spans(self, example):
        """The tokens' states [tokens, SIZE], and each span's score as a mention [first token, length - 1]."""
        states = self.project(example.vectors)
        # Dilated convolutions, spelt out because torch plans its own anew for each length of text.
        for gap, layer in zip((1, 2, 4), self.context, strict=True):
            padded = functional.pad(states, (0, 0, gap, gap))
            states = states + layer(torch.cat([padded[: -2 * gap], states, padded[2 * gap :]], -1)).relu()
        count = len(states)
        lasts = torch.arange(count)[:, None] + torch.arange(WIDEST)
        inside = (lasts < count) & (
            example.sentences[lasts.clamp(max=count - 1)] == example.sentences[:, None]
        )
        first, last = self.ends(states).chunk(2, -1)
        last = functional.embedding(lasts.clamp(max=count - 1), last)
        scores = self.mention((first[:, None] + last + self.widths.weight).relu())[..., 0]
        return states, scores.masked_fill(~inside, -30.0)

    def pairs(self, example, states, spans):
        """Scores of antecedents [anaphor, none and each span] and of classes [source, target, class]."""
        first, last = torch.tensor(spans).T
        sums = functional.pad(states.cumsum(0), (0, 0, 1, 0))
        means = (sums[last + 1] - sums[first]) / (last - first + 1)[:, None]
        a, b, c = self.span(torch.cat([states[first], states[last], means], -1)).chunk(3, -1)
        order, sentence = torch.arange(len(spans)), example.sentences[first]
        scores = self.pair(
            a[:, None]
            + b
            + self.product(c[:, None] * c)
            + self.apart((order[:, None] - order).clamp(-REACH, REACH) + REACH)
            + self.sentences_apart((sentence[:, None] - sentence).clamp(-3, 3) + 3)
        )
        earlier = scores[..., 0].masked_fill(order[:, None] <= order, -1e4)
        return functional.pad(earlier, (1, 0)), scores[..., 1:]


def best_spans(scores):
    """The spans that score above 0, the best first, but for those that overlap a better one."""
    values, places = scores.detach().flatten().topk(len(scores) // 2)
    taken, spans = set(), []
    for first, length in (divmod(place, WIDEST) for place in places[values > 0].tolist()):
        if taken.isdisjoint(tokens := range(first, first + length + 1)):
            taken.update(tokens)
            spans.append((first, first + length))
    return sorted(spans)


def loss(network, example):
    states, scores = network.spans(example)
    wanted = torch.zeros_like(scores)
    for first, last in example.mentions:
        if last - first < WIDEST:
            wanted[first, last - first] = scores[first, last - first].item() > -30
    # The pair scorers also see the spans that are wrongly taken for mentions, as they will when tested.
    spans = sorted({*example.mentions, *best_spans(scores)})
    place = {span: n for n, span in enumerate(spans)}
    antecedents, classes = network.pairs(example, states, spans)
    right = torch.zeros_like(antecedents, dtype=torch.bool)
    for earlier, later in example.same:
        right[place[later], 1 + place[earlier]] = True
    right[:, 0] = ~right.any(1)
    labels = torch.zeros(len(spans), len(spans), dtype=torch.long)
    for (source, target), label in example.labels.items():
        labels[place[source], place[target]] = label
    return (
        functional.binary_cross_entropy_with_logits(scores, wanted, reduction="sum")
        + (antecedents.logsumexp(1) - antecedents.masked_fill(~right, -1e4).logsumexp(1)).sum()
        + functional.cross_entropy(classes.flatten(0, 1), labels.flatten(), reduction="sum")
    )


def trained(examples, classes, epochs):
    torch.manual_seed(0)
    order = random.Random(0)
    network = Network(examples[0].vectors.shape[1], classes)
    optimiser = torch.optim.AdamW(network.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, epochs * len(examples), pct_start=0.1)
    for _ in range(epochs):
        for example in order.sample(examples, len(examples)):
            optimiser.zero_grad()
            loss(network, example).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimiser.step()
            schedule.step()
    return network.eval()


@torch.no_grad()
def predicted(network, example):
    """The mentions, each anaphor's link to its antecedent, and the class of each pair that has one."""
    states, scores = network.spans(example)
    if not (spans := best_spans(scores)):
        return [], [], {}
    antecedents, classes = (own.argmax(-1) for own in network.pairs(example, states, spans))
    links = [(spans[n - 1], span) for span, n in zip(spans, antecedents.tolist(), strict=True) if n]
    return spans, links, {(spans[a], spans[b]): classes[a, b].item() for a, b in classes.nonzero().tolist()}
