"""The two networks: one grades a pair, and a lighter one looks for pairs among many."""

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, logsigmoid

from anaphora.scalar.candidates import POSITIONS
from anaphora.scalar.config import GRADES
from anaphora.scalar.features import AROUND, COMPARISONS, INSIDE, PLACES, TRAITS
from anaphora.scalar.nouns import CLASSES, WIDTH

_CLASS = 12


class _Standard(nn.Module):
    """Evens out the encoder's dimensions, of which a few are far larger than the rest."""

    mean: Tensor
    spread: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))

    def adapt(self, sample: Tensor) -> None:
        self.mean.copy_(sample.mean(0))
        self.spread.copy_(sample.std(0, correction=0) + 0.02)

    def forward(self, vectors: Tensor) -> Tensor:
        return (vectors - self.mean) / self.spread


class _Lexical(nn.Module):
    """A phrase by its traits and by its entry in the table of nouns."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.classes = nn.Embedding(CLASSES, _CLASS)
        self.out = nn.Linear(TRAITS + WIDTH + 2 * _CLASS, size)

    def forward(self, traits: Tensor, meanings: Tensor, classes: Tensor) -> Tensor:
        parts = [2 * traits, dropout(4 * meanings, 0.2, self.training), self.classes(classes).flatten(-2)]
        return self.out(torch.cat(parts, -1))  # type: ignore[no-any-return]


class Grader(nn.Module):
    """Answers the decision tree's four questions in turn: identical, a description, transformed, bridged?

    A grade's probability is that of a no to each earlier question and a yes to its own.
    """

    regions: Tensor

    def __init__(self, width: int, size: int = 64, hidden: int = 256) -> None:
        super().__init__()
        self.standard = _Standard(width)
        # Two readers attend inside the phrase, two before it and two after it.
        region = torch.tensor([0] + [0] * INSIDE + [1] * AROUND + [2] * AROUND)
        self.register_buffer("regions", (region == torch.arange(6)[:, None] // 2).float(), persistent=False)
        self.attend = nn.Linear(width, 6, bias=False)
        self.order = nn.Parameter(0.1 * torch.randn(6, PLACES))
        self.head, self.inside, self.around = (nn.Linear(width, size) for _ in range(3))
        self.lexical = _Lexical(size)
        self.compare = nn.Linear(COMPARISONS + 2, size)
        self.judge = nn.Sequential(
            nn.Linear(21 * size, hidden),
            nn.GELU(),
            nn.Dropout(0.2),
            nn.Linear(hidden, hidden // 2),
            nn.GELU(),
            nn.Linear(hidden // 2, len(GRADES) - 1),
        )

    def forward(
        self,
        vectors: Tensor,  # [pairs, 2, PLACES, width]
        present: Tensor,
        traits: Tensor,
        meanings: Tensor,
        classes: Tensor,
        comparisons: Tensor,
    ) -> Tensor:
        """[pairs, GRADES]: log probabilities."""
        allowed = present[:, :, None] * self.regions  # [pairs, 2, readers, PLACES]
        # Standardising after the sums gives the same result for a quarter of the work.
        scores = (vectors @ (self.attend.weight / self.standard.spread).T).transpose(2, 3) + 4 * self.order
        weights = (scores + 1e4 * (allowed - 1)).softmax(-1)
        read = self.standard(weights @ vectors) * allowed.amax(-1, keepdim=True)
        heads = self.standard(vectors[:, :, 0])
        cosines = [torch.cosine_similarity(v[:, 0], v[:, 1], -1)[:, None] for v in (heads, read[:, :, 0])]
        heads, read = self._thinned(heads[:, :, None]), self._thinned(read)
        lexical = self.lexical(traits, meanings, classes)[:, :, None]
        own = torch.cat([self.head(heads), self.inside(read[:, :, :2]), lexical], 2)
        phrases = dropout(torch.cat([own, self.around(read[:, :, 2:])], 2), 0.15, self.training)
        compared = self.compare(2 * torch.cat([comparisons, *cosines], -1))
        together = torch.cat([phrases.flatten(1), (own[:, 0] * own[:, 1]).flatten(1), 2 * compared], -1)
        answers = self.judge(together)
        passed = logsigmoid(-answers).cumsum(-1)
        return torch.cat(
            [logsigmoid(answers[:, :1]), passed[:, :-1] + logsigmoid(answers[:, 1:]), passed[:, -1:]], -1
        )

    def _thinned(self, parts: Tensor) -> Tensor:
        """Whole vectors go missing in training, so that no grade rests on having seen the very noun."""
        return parts * dropout(torch.ones_like(parts[..., :1]), 0.2, self.training)


class Searcher(nn.Module):
    """Scores each antecedent of a new entity, against a score of 0 for its having none."""

    def __init__(self, width: int, size: int = 48) -> None:
        super().__init__()
        self.standard = _Standard(width)
        self.head, self.opening = nn.Linear(width, size), nn.Linear(width, size // 2)
        self.lexical = _Lexical(size)
        self.anaphor, self.antecedent = nn.Linear(5 * size // 2, size), nn.Linear(5 * size // 2, size)
        self.compare = nn.Linear(COMPARISONS + POSITIONS, size)
        self.judge = nn.Sequential(nn.Linear(4 * size, 2 * size), nn.GELU(), nn.Linear(2 * size, 1))

    def forward(
        self,
        vectors: Tensor,  # [phrases, 2, width]: the head's and the first token's
        traits: Tensor,
        meanings: Tensor,
        classes: Tensor,
        pairs: Tensor,  # [pairs, 2]: the antecedent and the anaphor, among the phrases
        comparisons: Tensor,
    ) -> Tensor:
        # There are few bridges to learn from, and the vectors would let it learn them by heart.
        vectors = (
            0.5 * self.standard(vectors) * dropout(torch.ones_like(vectors[..., :1]), 0.3, self.training)
        )
        parts = [
            self.head(vectors[:, 0]),
            self.opening(vectors[:, 1]),
            self.lexical(traits, meanings, classes),
        ]
        phrases = dropout(torch.cat(parts, -1), 0.3, self.training)
        earlier, later = self.antecedent(phrases)[pairs[:, 0]], self.anaphor(phrases)[pairs[:, 1]]
        together = torch.cat([earlier, later, earlier * later, self.compare(2 * comparisons)], -1)
        return self.judge(together)[:, 0] - 4  # type: ignore[no-any-return]
