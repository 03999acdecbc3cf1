"""What to train a tracing head on, and how."""

from pydantic import BaseModel, ConfigDict, Field

from anaphora.training.plan import Corpus


class Source(Corpus):
    foreign: bool = False
    """Its events or phrases follow other conventions than CUTL's, which the head is then told."""
    prose: bool = False
    """It has no procedure in it, and shows the head what to leave alone."""


class Plan(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    train: list[Source] = Field(min_length=1)
    dev: list[Source] = []
    first: list[Source] = []
    """Learnt before `train`, and then mixed in with it so that they aren't forgotten."""
    also: list[Source] = []
    """Trained on beside `train`, but never held out."""
    init: str | None = None
    first_epochs: int = Field(8, gt=0)
    epochs: int = Field(10, gt=0)
    hold_out: bool = True
    """Without `dev`, choose the epoch on every tenth document. If false, the last epoch is kept."""
    learning_rate: float | None = Field(None, gt=0)
    seed: int = Field(0, ge=0, lt=2**32)
