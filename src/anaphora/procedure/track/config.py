"""A tracker's folder: its graphs, the configuration of its network, and the meaning of its outputs."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from anaphora.runtime.heads import HeadConfig

STATES_GRAPH = "states.onnx"
PARTICIPANTS_GRAPH = "participants.onnx"

TAGS = ("unborn", "create", "stay", "move", "destroy", "gone")
"""What a step is to an entity. "unborn" and "gone" are its absence before and after it exists."""
UNBORN, CREATE, STAY, MOVE, DESTROY, GONE = range(len(TAGS))
START = len(TAGS)
FOLLOWERS = {
    UNBORN: (UNBORN, CREATE),
    **dict.fromkeys((CREATE, STAY, MOVE), (STAY, MOVE, DESTROY)),
    **dict.fromkeys((DESTROY, GONE), (GONE, CREATE)),
    START: (UNBORN, CREATE, STAY, MOVE, DESTROY),
}
"""No other tag may follow, so nothing moves or is destroyed unless it exists."""


class Design(BaseModel):
    """Which of the trackers the one network is."""

    model_config = ConfigDict(frozen=True)

    backbone: Literal["ncet", "cgli"] = "ncet"
    graph: Literal["none", "roles", "deep"] = "deep"
    edge_labels: bool = True
    propolis: bool = True
    members: int = Field(default=1, ge=1)
    """Networks, trained apart, whose scores are averaged."""
    context: int = Field(default=1, ge=0)
    """The steps on each side that CGLI's encoder reads with a step."""


class Biases(BaseModel):
    """Added to the network's scores; chosen on dev."""

    model_config = ConfigDict(frozen=True)

    create: float = 0.0
    move: float = 0.0
    destroy: float = 0.0
    conversion: float = 0.0
    """For a creation in a step that destroys something else, and the reverse."""
    unknown: float = 0.0
    participant: float = 0.0


class TrackConfig(HeadConfig):
    task: str = "track"
    design: Design
    biases: Biases = Biases()
