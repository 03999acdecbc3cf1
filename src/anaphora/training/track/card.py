"""A trained tracker's card."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from anaphora.procedure.track.config import Design, TrackConfig

_PROPARA = "ProPara (Dalvi et al. 2018, Allen Institute for AI), labelled by crowd workers; Apache-2.0"


def described(design: Design) -> str:
    parts = [f"{design.backbone.upper()}-style"]
    if design.graph != "none":
        graph = {"roles": "the graph of roles", "deep": "the deep graph"}[design.graph]
        parts.append(f"attention over {graph} {'with' if design.edge_labels else 'without'} edge labels")
    return ", ".join(parts + ["PROPOLIS's decisions as features"] * design.propolis)


def card(
    config: TrackConfig,
    data: Sequence[Path],
    sizes: Mapping[str, int],
    init: str | None,
    scores: Mapping[str, float],
    command: str,
) -> str:
    start = f"the model `{init}`, whose data's terms apply too" if init else "scratch"
    terms = [_PROPARA if "propara" in path.parts else "as you received it" for path in data]
    lines = [
        "# State tracker",
        "",
        f"The network is {described(config.design)}; members averaged: {config.design.members}. It reads the",
        f"frozen encoder (hash `{config.encoder[:12]}`) and the package's semantic parses.",
        f"Trained on {sizes['train']:,} paragraphs, from {start}:",
        "",
        f"    {command}",
        "",
        "## Data",
        "",
        "| File | Terms |",
        "|---|---|",
        *(f"| `{path.as_posix()}` | {own} |" for path, own in zip(data, terms, strict=True)),
        "",
        "Of a file of labellers' events, only the training paragraphs are read.",
        "",
        "## Scores",
        "",
    ]
    if not scores:
        return "\n".join([*lines, "None: there were no dev paragraphs.", ""])
    lines += [
        f"On {sizes['dev']:,} dev paragraphs, on which the biases were chosen if there are 20 or more.",
        "",
        "| Measure | Score |",
        "|---|---|",
        *(f"| {name[0].upper()}{name[1:]} | {value:.1f} |" for name, value in scores.items()),
    ]
    return "\n".join([*lines, ""])
