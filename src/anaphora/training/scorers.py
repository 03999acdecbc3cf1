"""The rough scorer, over all pairs of mentions, and the fine one, over each anaphor's best."""

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding

from anaphora.coref.config import TRAITS
from anaphora.coref.features import Column
from anaphora.training.attention import FineAttention, RoughAttention

MASKED = -1e4
MENTION = 256
SKETCH = 160
_TRAITS = sum(map(len, TRAITS.values()))
_KNOWN = MENTION + _TRAITS
_SKETCHED = _KNOWN + 2 * SKETCH
"""After these columns of a mention come the attention heads' queries and keys, if the encoder gives any."""
_PAIR = 128
_FACTS = 32
_FARTHEST = 1500
"""Training sees no longer distances, in tokens, so all longer ones are treated as this."""


def _same(a: Tensor, b: Tensor) -> Tensor:
    return (a == b) & (a != 0)


def _log(distance: Tensor, most: int) -> Tensor:
    return (distance.clamp(0, most).float() + 1).log()


def _bucket(distance: Tensor, most: int) -> Tensor:
    """Small distances apart, then ever wider steps; below 24."""
    return (_log(distance, most) * 3).long()


class RoughScorer(nn.Module):
    """Bilinear, plus cheap facts that each anaphor weighs in its own way."""

    def __init__(self, heads: int, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(_KNOWN, _PAIR + 6)
        self.key = nn.Linear(_KNOWN, _PAIR)
        self.attention = RoughAttention(heads, width, _KNOWN) if heads else None

    def forward(self, mentions: Tensor, table: Tensor, anaphors: Tensor) -> Tensor:
        query, weights = self.query(mentions[anaphors, :_KNOWN]).split([_PAIR, 6], 1)
        scores: Tensor = query @ self.key(mentions[:, :_KNOWN]).T * _PAIR**-0.5 + weights[:, :1]
        own = table[anaphors]
        word, their_word = own[:, Column.WORD, None], table[:, Column.WORD]
        words, their_words = own[:, Column.WORDS :].abs(), table[:, Column.WORDS :].abs()
        shared = _same(word, table[:, Column.ACRONYM]) | _same(own[:, Column.ACRONYM, None], their_word)
        for place in range(4):
            shared = shared | _same(word, their_words[:, place]) | _same(words[:, place, None], their_word)
        sketches = mentions[:, _KNOWN:_SKETCHED].detach()
        facts = (
            _same(own[:, Column.STEM, None], table[:, Column.STEM]).float(),
            _same(own[:, Column.STRING, None], table[:, Column.STRING]).float(),
            shared.float(),
            sketches[anaphors] @ sketches.T,
            -_log(own[:, Column.HEAD, None] - table[:, Column.HEAD], _FARTHEST),
        )
        for number, fact in enumerate(facts, 1):
            scores = scores + (1 + weights[:, number, None] * 0.5) * fact
        if self.attention:
            scores = scores + self.attention(mentions[:, :_KNOWN], mentions[:, _SKETCHED:], anaphors)
        return scores


class FineScorer(nn.Module):
    """A small network over each pair, then a second look that knows the anaphor's other antecedents."""

    def __init__(self, heads: int, width: int) -> None:
        super().__init__()
        self.anaphor = nn.Linear(_KNOWN, 2 * _PAIR)
        self.antecedent = nn.Linear(_KNOWN, 2 * _PAIR)
        self.pair = nn.Linear(_PAIR + _TRAITS, _PAIR)
        self.facts = nn.Linear(_FACTS, _PAIR)
        nn.init.normal_(self.facts.weight, std=0.3)
        self.distances = nn.Parameter(torch.randn(4 * 24, _PAIR) * 0.1)
        self.first = nn.Linear(_PAIR, 1)
        self.rivals = nn.Linear(_PAIR, _PAIR // 2)
        self.hidden = nn.Linear(_PAIR, _PAIR // 2)
        self.second = nn.Linear(_PAIR // 2, 1)
        self.attention = FineAttention(heads, width, _PAIR) if heads else None

    def forward(
        self, mentions: Tensor, table: Tensor, anaphors: Tensor, antecedents: Tensor, rough: Tensor
    ) -> Tensor:
        own, their = table[anaphors, None], table[antecedents]  # [A, 1, columns], [A, K, columns]
        known, traits = mentions[:, :_KNOWN], mentions[:, MENTION:_KNOWN].detach()
        shift, query = self.anaphor(known[anaphors])[:, None].split(_PAIR, 2)
        their_shift, key = (embedding(antecedents, half) for half in self.antecedent(known).split(_PAIR, 1))
        product = torch.cat([query * key, traits[anaphors, None] * traits[antecedents] * 2], 2)
        sketches = mentions[:, _KNOWN:_SKETCHED].detach().chunk(2, 1)
        cosines = [(sketch[anaphors] @ sketch.T).gather(1, antecedents) * 2 for sketch in sketches]
        gaps = own - their
        # How many of the anaphor's other antecedents are nearer than this one.
        order = their[:, :, Column.ORDER].masked_fill(rough < MASKED / 2, -1)
        rank = (order[:, None, :] > order[:, :, None]).long().sum(2)
        buckets = [
            _bucket(gaps[:, :, Column.HEAD], _FARTHEST),
            _bucket(gaps[:, :, Column.SENTENCE], 50) + 24,
            _bucket(rank, 50) + 48,
            gaps[:, :, Column.TURN].clamp(0, 4) + 72,
        ]
        marks = torch.zeros_like(product[:, :, :96]).detach().scatter(2, torch.stack(buckets, 2), 1.0)
        facts = torch.stack([fact.float() for fact in (*_facts(own, their), *cosines)], 2)
        x = shift + their_shift + self.pair(product) + self.facts(facts) + marks @ self.distances
        if self.attention:
            x = x + self.attention(mentions[:, _SKETCHED:], anaphors, antecedents, rough > MASKED / 2)
        x = x.relu()
        first = self.first(x)[:, :, 0]
        attention = (first + rough.detach()).softmax(1)
        rivals = self.rivals(attention[:, None] @ x)
        return first + self.second((self.hidden(x) + rivals).relu())[:, :, 0]  # type: ignore[no-any-return]


def _facts(own: Tensor, their: Tensor) -> list[Tensor]:
    """What the words, the nesting and the speakers say of each pair; all [A, K]."""
    own = own.expand_as(their)
    a, b = own.unbind(2), their.unbind(2)
    words, their_words = own[:, :, Column.WORDS :], their[:, :, Column.WORDS :]
    keys, their_keys = words.abs(), their_words.abs()
    matches = keys[:, :, :, None] == their_keys[:, :, None, :]
    shared = (keys != 0) & (matches.float().sum(3) > 0)
    their_shared = (their_keys != 0) & (matches.float().sum(2) > 0)

    def count(flags: Tensor) -> Tensor:
        return flags.float().sum(2)

    unshared = [count((words > 0) & ~shared), count((their_words > 0) & ~their_shared)]
    unshared_names = [count((words < 0) & ~shared), count((their_words < 0) & ~their_shared)]
    same_word = _same(a[Column.WORD], b[Column.WORD])
    nearer = b[Column.ORDER][:, None, :] > b[Column.ORDER][:, :, None]
    nearer = nearer & (b[Column.ORDER] < a[Column.ORDER])[:, None, :]
    spoken = (a[Column.SPEAKER] != 0) & (b[Column.SPEAKER] != 0)
    return [
        same_word,
        same_word & (count(nearer & same_word[:, None, :]) == 0),
        _same(a[Column.STEM], b[Column.STEM]),
        _same(a[Column.STRING], b[Column.STRING]),
        _same(a[Column.ACRONYM], b[Column.WORD]) | _same(a[Column.WORD], b[Column.ACRONYM]),
        _same(a[Column.ACRONYM], b[Column.ACRONYM]),
        shared[:, :, 0],
        their_shared[:, :, 0],
        count(shared).clamp(max=3) / 2,
        count(shared & (words < 0)).clamp(max=2),
        *(number.clamp(max=3) / 2 for number in unshared),
        *(number > 0 for number in unshared_names),
        (unshared_names[0] > 0) & (unshared_names[1] > 0),
        (count(shared) > 0) & (unshared[0] + unshared_names[0] == 0),
        (count(shared) > 0) & (unshared[1] + unshared_names[1] == 0),
        b[Column.END] >= a[Column.HEAD],
        a[Column.START] <= b[Column.HEAD],
        a[Column.START] == b[Column.END] + 1,
        a[Column.START] == b[Column.END] + 2,
        a[Column.START] == b[Column.END] + 3,
        spoken & (a[Column.SPEAKER] == b[Column.SPEAKER]),
        spoken & (a[Column.SPEAKER] != b[Column.SPEAKER]),
        (a[Column.SPEAKER_NAME] != 0) & (count(a[Column.SPEAKER_NAME][:, :, None] == their_keys) > 0),
        (b[Column.SPEAKER_NAME] != 0) & (count(b[Column.SPEAKER_NAME][:, :, None] == keys) > 0),
        _same(a[Column.QUOTE], b[Column.QUOTE]),
        a[Column.QUOTE] != 0,
        b[Column.QUOTE] != 0,
        a[Column.HEAD] == b[Column.HEAD],
    ]
