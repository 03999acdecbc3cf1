"""The one network behind the NCET-style and CGLI-style trackers.

Shapes: B entities, P texts, N tokens, S steps and the start, C candidate locations, V nodes.
"""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphora.coref.config import TAGS as PARTS_OF_SPEECH
from anaphora.procedure.track.config import TAGS, Design
from anaphora.procedure.track.features import (
    ASKS,
    NO_EDGE,
    QUESTION,
    REACH,
    SPAN_MARKS,
    STEP_MARKS,
    TOKEN_MARKS,
    WORDS,
)

REDUCED = 256
_WIDTH, _KEY = 64, 32
_VECTOR_DROPOUT, _DROPOUT, _WORD_DROPOUT = 0.3, 0.25, 0.3
_HEADS, _STEP_REACH = 4, 3
_NEVER = -1e4


class Scores(NamedTuple):
    emissions: Tensor
    """[B, S, tags]; the row of the start is not used."""
    transitions: Tensor
    """[tags + 1, tags], the last row for the first step."""
    arrivals: Tensor
    """[B, S, C]: for the location that the entity has after the step, if that is new."""
    departures: Tensor
    """[B, S, C]: for the one that it has before the step, if it moves or is destroyed there."""


def picked(rows: Tensor, places: Tensor) -> Tensor:
    """[B, K, width]: from each of B rows, those at its K places."""
    starts = torch.arange(rows.shape[0], device=rows.device)[:, None] * rows.shape[1]
    return functional.embedding(places + starts, rows.flatten(0, 1))


class RowDropout(nn.Dropout):
    """One mask for all of a row's tokens, since drawing one for each costs as much as the layer after it."""

    def forward(self, input: Tensor) -> Tensor:
        return input * super().forward(torch.ones_like(input[:, :1])) if self.training else input


class BothWays(nn.Module):
    """A bidirectional LSTM that padding doesn't reach. Packed sequences are slow on a CPU."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.onward = nn.LSTM(inputs, outputs // 2, batch_first=True)
        self.backward = nn.LSTM(inputs, outputs // 2, batch_first=True)

    def forward(self, rows: Tensor, lengths: Tensor) -> Tensor:
        places = torch.arange(rows.shape[1], device=rows.device)[None]
        mirrored = torch.where(places < lengths[:, None], lengths[:, None] - 1 - places, places)
        back = picked(self.backward(picked(rows, mirrored))[0], mirrored)
        return torch.cat([self.onward(rows)[0], back], 2)


class GraphAttention(nn.Module):
    """One layer of Veličković et al.'s attention. An edge's label sways its weight and joins its message."""

    def __init__(self, width: int, labelled: bool) -> None:
        super().__init__()
        self.message, self.weights = nn.Linear(width, width), nn.Linear(width, 2 * _HEADS)
        self.label_weight = nn.Embedding(ASKS + 1, _HEADS) if labelled else None
        self.label_message = nn.Linear(ASKS + 1, width, bias=False) if labelled else None
        self.out = nn.Linear(width, width)
        if self.label_weight and self.label_message:
            nn.init.zeros_(self.label_weight.weight)
            nn.init.normal_(self.label_message.weight, std=1.0)

    def forward(self, nodes: Tensor, edges: Tensor) -> Tensor:
        count, size, width = nodes.shape
        target, source = self.weights(nodes).transpose(1, 2).split(_HEADS, 1)
        scores = functional.leaky_relu(target[..., None] + source[:, :, None], 0.2)  # [B, heads, V, V]
        if self.label_weight:
            scores = scores + self.label_weight(edges).permute(0, 3, 1, 2)
        weights = scores.masked_fill((edges == NO_EDGE)[:, None], _NEVER).softmax(3)
        messages = self.message(nodes).reshape(count, size, _HEADS, -1).transpose(1, 2)
        heard = (weights @ messages).transpose(1, 2).reshape(count, size, width)
        if self.label_message:
            shares = nodes.new_zeros(count, size, ASKS + 1).scatter_add(2, edges, weights.mean(1))
            heard = heard + self.label_message(shares)
        updated: Tensor = nodes + self.out(functional.gelu(heard))
        return updated


class GraphEncoder(nn.Module):
    def __init__(self, width: int, labelled: bool) -> None:
        super().__init__()
        self.label = nn.Embedding(QUESTION + 1, width)
        self.layers = nn.ModuleList(GraphAttention(width, labelled) for _ in range(2))
        self.norm = nn.LayerNorm(width)

    def forward(self, tokens: Tensor, table: Tensor, edges: Tensor, question: Tensor | None) -> Tensor:
        """For each token, the mean of the nodes that cover it."""
        nodes = picked(tokens, table[..., 2])
        if question is not None:
            nodes = torch.cat([question[:, None], nodes[:, 1:]], 1)
        nodes = nodes + self.label(table[..., 3])
        for layer in self.layers:
            nodes = layer(nodes, edges)
        places = torch.arange(tokens.shape[1], device=tokens.device)[None, :, None]
        covers = ((table[:, None, :, 0] <= places) & (places <= table[:, None, :, 1])).float()
        mean: Tensor = covers @ self.norm(nodes) / covers.sum(2, keepdim=True).clamp(min=1)
        return mean


class Member(nn.Module):
    def __init__(self, design: Design) -> None:
        super().__init__()
        width, key = _WIDTH, _KEY
        self.vector = nn.Linear(REDUCED, width)
        self.question = nn.Linear(REDUCED, width) if design.backbone == "cgli" else None
        self.tag, self.word = nn.Embedding(len(PARTS_OF_SPEECH), width), nn.Embedding(WORDS, 16)
        self.widen = nn.Linear(16, width, bias=False)
        self.distance, self.token_mark = nn.Embedding(2 * REACH + 2, width), nn.Linear(TOKEN_MARKS, width)
        self.graph = None if design.graph == "none" else GraphEncoder(width, design.edge_labels)
        self.tokens = BothWays(width, width)
        self.attention = nn.Linear(width, 2)
        self.step, self.step_mark = nn.Linear(3 * width, width), nn.Linear(STEP_MARKS, width)
        self.steps = BothWays(width, width)
        self.guess = nn.Linear(2 * width, len(TAGS))
        self.heard = nn.Linear(3 * len(TAGS), width)
        self.state = nn.Linear(3 * width, width)
        self.emission, self.direct = nn.Linear(width, len(TAGS)), nn.Linear(STEP_MARKS, len(TAGS))
        self.transitions = nn.Parameter(torch.zeros(len(TAGS) + 1, len(TAGS)))
        self.first, self.last = nn.Linear(width, width), nn.Linear(2 * width, width)
        self.span_mark = nn.Linear(SPAN_MARKS, width)
        offsets = 2 * _STEP_REACH + 3
        self.key = nn.Linear(width, key + 2 * offsets)
        self.query = nn.Linear(width, 2 * (key + offsets + 1))
        self.drop, self.row_drop, self.vector_drop = (
            nn.Dropout(_DROPOUT),
            RowDropout(_DROPOUT / 2),
            RowDropout(_VECTOR_DROPOUT),
        )
        for table, spread in ((self.tag, 0.3), (self.distance, 0.3), (self.word, 0.1)):
            nn.init.normal_(table.weight, std=spread)
        for marks in (self.token_mark, self.step_mark, self.span_mark):
            nn.init.normal_(marks.weight, std=0.4)

    def forward(self, given: Mapping[str, Tensor]) -> tuple[Scores, Tensor]:
        """The scores, and a first guess at the tags, made without regard to the other entities."""
        steps, marks, peers = given["steps"], given["token_marks"], given["peers"]
        tokens = self.vector(self.vector_drop(given["vectors"])).index_select(
            0, given["texts"]
        )  # [B, N, width]
        words = given["words"]
        if self.training:
            words = words * (torch.rand(words.shape, device=words.device) > _WORD_DROPOUT)
        tokens = tokens + self.tag(given["tags"]) + self.widen(self.word(words))
        tokens = tokens + self.distance(given["distances"]) + self.token_mark(marks)
        lengths = steps.max(1).values + 1
        asked = (
            self.question(self.vector_drop(given["questions"])) if self.question else None
        )  # [B, S, width]
        if self.graph:
            question = None if asked is None else asked[:, 1]
            tokens = tokens + self.graph(tokens, given["nodes"], given["edges"], question)
        tokens = self.tokens(self.row_drop(tokens), (steps > 0).sum(1))

        numbers = torch.arange(given["step_marks"].shape[1], device=steps.device)
        inside = ((steps[:, None] == numbers[None, :, None]) & (steps[:, None] > 0)).float()  # [B, S, N]
        weights = (3 * self.attention(tokens)).clamp(-15, 15).exp()
        shares = [inside * share[:, None] for share in (*weights.unbind(2), marks[..., :3].max(2).values)]
        pooled = [share @ tokens / (share.sum(2, keepdim=True) + 1e-7) for share in shares]
        local = self.step(self.drop(torch.cat(pooled, 2))) * 2 + self.step_mark(given["step_marks"])
        local = functional.gelu(local if asked is None else local + asked)
        states = torch.cat([local, self.steps(self.drop(local), lengths)], 2)  # [B, S, 2 × width]

        # What happens to the others in this step and the two beside it, since conversions take two.
        guess = self.guess(self.drop(states))
        real = (numbers[None] > 0) & (numbers[None] < lengths[:, None])
        told = (peers @ (guess.softmax(2) * real[..., None]).flatten(1)).reshape(guess.shape).tanh()
        edge = torch.zeros_like(told[:, :1])
        around = [torch.cat([edge, told[:, :-1]], 1), told, torch.cat([told[:, 1:], edge], 1)]
        states = functional.gelu(
            self.state(self.drop(torch.cat([states, 2 * self.heard(torch.cat(around, 2))], 2)))
        )
        emissions = guess + self.emission(states) + self.direct(given["step_marks"])
        return Scores(emissions, 5 * self.transitions, *self._located(given, tokens, states)), guess

    def _located(self, given: Mapping[str, Tensor], tokens: Tensor, states: Tensor) -> tuple[Tensor, Tensor]:
        spans, marks, peers = given["spans"], given["span_marks"], given["peers"]
        known = 1 - marks[..., :1]
        common = (peers @ tokens.flatten(1)).reshape(tokens.shape) / peers.sum(1).clamp(min=1)[:, None, None]
        ends = picked(self.first(tokens), spans[..., 0])
        ends = ends + picked(self.last(torch.cat([tokens, common], 2)), spans[..., 1])
        keys = self.key(
            self.row_drop(functional.gelu(2 * ends * known + self.span_mark(marks)))
        )  # [B, C, ...]
        numbers = torch.arange(states.shape[1], device=states.device)[None, :, None]
        offsets = (given["steps"].gather(1, spans[..., 1])[:, None] - numbers).clamp(
            -_STEP_REACH, _STEP_REACH
        )
        # How many steps away the candidate is; the start and the unknown location have classes of their own.
        offsets = torch.where(numbers > 0, offsets + _STEP_REACH, 2 * _STEP_REACH + 1)
        offsets = torch.where(known.transpose(1, 2) > 0, offsets, 2 * _STEP_REACH + 2)  # [B, S, C]
        classes = 2 * _STEP_REACH + 3
        key, *by_key = keys.split([_KEY, classes, classes], 2)
        scores = []
        for queries, own in zip(self.query(states).split(_KEY + classes + 1, 2), by_key, strict=True):
            query, by_query, trust = queries.split([_KEY, classes, 1], 2)
            score = query @ key.transpose(1, 2) + 3 * by_query.gather(2, offsets) + trust * given["hints"]
            scores.append(score + 2 * own.transpose(1, 2).gather(1, offsets))
        return scores[0], scores[1]
