"""How an encoder's graph is made from a Hugging Face model, for one too big to be shipped."""

from pydantic import BaseModel, ConfigDict

WEIGHTS = "model.safetensors"
STATISTICS = "statistics.npz"


class Design(BaseModel):
    """A BERT-like model's shape, and what is read from it. Layers and heads count from 1."""

    model_config = ConfigDict(frozen=True)

    layers: int
    heads: int
    width: int
    epsilon: float
    first_position: int
    mix: list[int] = []
    """The layers whose mean is a token's vector; else the last."""
    attention: list[tuple[int, int]] = []
    """The layer and number of each attention head whose queries and keys follow that vector."""

    @property
    def head_width(self) -> int:
        return self.width // self.heads

    @property
    def output_width(self) -> int:
        return self.width + 2 * len(self.attention) * self.head_width


class Recipe(BaseModel):
    model_config = ConfigDict(frozen=True)

    design: Design
    downloads: dict[str, str]
    """The SHA-256 of each of the model's files that is needed."""
    megabytes: int
    """Their size."""
