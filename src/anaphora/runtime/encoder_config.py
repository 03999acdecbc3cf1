"""An encoder's folder: its files and its config."""

from pydantic import Field

from anaphora.runtime.folder import Config, hash_of
from anaphora.runtime.recipe import Recipe

GRAPH = "encoder.onnx"
TOKENIZER = "tokenizer.json"


class EncoderConfig(Config):
    task: str = "encoder"
    source: str
    width: int = Field(gt=0)
    window: int = Field(ge=32)
    """Subwords in a window, counting those of `opening` and `closing`."""
    opening: list[int]
    closing: list[int]
    unknown: int
    recipe: Recipe | None = None
    """With this, the folder has no graph and no tokenizer: they are made from `source` at first use."""

    @property
    def hash(self) -> str:
        """What a head names its encoder by."""
        return hash_of(self.model_dump(exclude={"source", "version"}, exclude_none=True))
