"""From the corpora to the labeller's model folder."""

import random
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from anaphora.errors import InputError
from anaphora.procedure.track.frames import ROLES
from anaphora.procedure.track.roles import GRAPH, TAGS, RolesConfig, best_tags, spans_of
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.folder import hash_of
from anaphora.runtime.heads import open_model
from anaphora.training.export import load_graph_weights
from anaphora.training.fitting import Run, fit, publish
from anaphora.training.roles.corpora import UNNAMED, Span, read_corpora
from anaphora.training.roles.examples import Example, examples_of
from anaphora.training.roles.network import Network, save_graph

_STEP_TOKENS = 600
_RATE = 3e-3
_CORPORA = {
    "propbank": "The short examples of verbs in PropBank's frame files | CC BY-SA 4.0",
    "up-english-ewt": "Universal Propositions for the English Web Treebank, the dev file | CDLA-Sharing-1.0",
    "risec": "RISeC's training recipes | MIT",
    "r2vq": "The first 120 training recipes of R2VQ | Stated as CC BY-SA and as CC BY-NC: non-commercial",
}
Scores = tuple[float, float, float]


def train(data: Path, run: Run, *, epochs: int, seed: int, init: str | None) -> None:
    for name in _CORPORA:
        if not (data / name).is_dir():
            raise InputError(f"{data / name}: no such folder; lay the corpora out as docs/parses.md says")
    start, _, encoder = (
        open_model(init, "roles", RolesConfig, run.threads, run.device) if init else (None,) * 3
    )
    encoder = encoder or Encoder(threads=run.threads, device=run.device)
    try:
        sentences, held = read_corpora(data)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}; docs/parses.md has the layout") from None
    examples = list(examples_of(sentences, encoder, run.cache))
    tests = {name: list(examples_of(own, encoder, run.cache)) for name, own in held.items() if own}
    torch.manual_seed(seed)
    network = Network(encoder.config.width)
    if start:
        load_graph_weights(network, start / GRAPH)
    else:
        sample = np.concatenate([e.vectors for e in examples[:: 1 + len(examples) // 2000]]).astype(
            np.float32
        )
        network.mean.copy_(torch.from_numpy(sample.mean(0)))
        network.spread.copy_(torch.from_numpy(sample.std(0) + 1e-3))
    rng = random.Random(seed)
    steps = [_batches(examples, rng) for _ in range(epochs)]
    fingerprint = hash_of({"data": repr(sentences), "run": [encoder.hash, epochs, seed, init]})
    network = fit(network, loss, steps, run, rate=_RATE, fingerprint=fingerprint, seed=seed)
    scores = {name: evaluate(network, own) for name, own in tests.items()}
    card = _card(run, encoder, len(examples), scores)
    publish(run, lambda folder: save_graph(network, folder), RolesConfig(encoder=encoder.hash), encoder, card)
    run.progress.console.print("\n".join(f"{name}: F1 {own[0][2]:.1f}" for name, own in scores.items()))


def _batches(examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
    """Sentences of one length go together, so that nothing is padded."""
    batches: list[list[Example]] = []
    ordered = sorted(rng.sample(list(examples), len(examples)), key=lambda example: len(example.vectors))
    for length, group in groupby(ordered, key=lambda example: len(example.vectors)):
        size = _STEP_TOKENS
        for example in group:
            if size >= _STEP_TOKENS:
                batches.append([])
                size = 0
            batches[-1].append(example)
            size += length * max(1, len(example.frames))
    rng.shuffle(batches)
    return batches


def _known(spans: Sequence[Span]) -> list[Span]:
    """In our labels: relative pronouns have no role, and rare modifiers count as adverbial."""
    named = [(label.removeprefix("C-"), a, b) for label, a, b in spans if not label.startswith("R-")]
    return [(label if label in (*ROLES, UNNAMED) else "ARGM-ADV", a, b) for label, a, b in named]


def _right_tags(spans: Sequence[Span], length: int) -> np.ndarray:
    """[N, TAGS]: the tags that are right, which for an unnamed role are any role's."""
    right = np.zeros((length, TAGS), bool)
    right[:, 0] = True
    for label, first, last in _known(spans):
        numbers = np.arange(len(ROLES)) if label == UNNAMED else np.array([ROLES.index(label)])
        right[first : last + 1] = False
        right[first, 1 + numbers] = True
        right[first + 1 : last + 1, 1 + len(ROLES) + numbers] = True
    return right


def _forward(
    network: Network, batch: Sequence[Example], device: torch.device
) -> tuple[Tensor, Tensor | None]:
    """The predicates' log odds, and the tags of the given predicates if there are any."""
    context, odds = network.read(torch.from_numpy(np.stack([e.vectors for e in batch])).float().to(device))
    places = [(number, verb) for number, example in enumerate(batch) for verb in example.frames]
    return odds, network.tags(context, *torch.tensor(places, device=device).T) if places else None


def loss(network: Network, batch: Sequence[Example], device: torch.device) -> Tensor:
    odds, tags = _forward(network, batch, device)
    length = odds.shape[1]
    truth = torch.tensor([[float(n in e.frames) for n in range(length)] for e in batch], device=device)
    # Where only some predicates are labelled, the others are no evidence, and these count for less.
    complete = torch.tensor([[e.complete] for e in batch], device=device)
    weights = torch.where(complete, 1.0, 0.1 * truth)
    total = functional.binary_cross_entropy_with_logits(odds, truth, weights, reduction="sum")
    if tags is not None:
        right = np.stack([_right_tags(spans, length) for e in batch for spans in e.frames.values()])
        total = total - tags.masked_fill(~torch.from_numpy(right).to(device), -1e4).logsumexp(2).sum()
    return total / _STEP_TOKENS


def evaluate(network: Network, examples: Sequence[Example]) -> tuple[Scores, Scores | None]:
    """Of the given predicates' labelled spans and, where all are known, of the predicates."""
    roles, verbs = np.zeros(3), np.zeros(3)
    for batch in _batches(examples, random.Random(0)):
        with torch.no_grad():
            odds, tags = _forward(network, batch, torch.device("cpu"))
        keys = [set(_known(spans)) for example in batch for spans in example.frames.values()]
        for key, own in zip(keys, [] if tags is None else best_tags(tags.numpy()), strict=True):
            roles += len(key.intersection(spans_of(own))), len(spans_of(own)), len(key)
        for example, row in zip(batch, odds, strict=True):
            if example.complete:
                found = set((row > 0).nonzero()[:, 0].tolist())
                verbs += len(found & set(example.frames)), len(found), len(example.frames)
    return _scores(*roles), _scores(*verbs) if verbs[2] else None


def _scores(right: float, found: float, wanted: float) -> Scores:
    return 100 * right / max(found, 1), 100 * right / max(wanted, 1), 200 * right / max(found + wanted, 1)


def _card(run: Run, encoder: Encoder, count: int, scores: Mapping[str, tuple[Scores, Scores | None]]) -> str:
    lines = [
        "# Semantic-role labeller\n",
        f"Finds English verbs and their PropBank roles, on the frozen encoder `{encoder.config.source}` "
        f"(hash `{encoder.hash[:12]}`). Trained on {count:,} sentences by:\n",
        f"    {run.command}\n",
        "## Data\n\n| Corpus | Content | Terms |\n|---|---|---|",
        *(f"| `{name}` | {about} |" for name, about in _CORPORA.items()),
        "\n## Scores\n",
        "Roles count if label and span are exact, with the predicates given. The weights are the last "
        "epoch's; nothing was chosen on these sets. The labels and the spans are our own conversions, so "
        "the figures don't compare with published ones.\n",
        "| Set | Precision | Recall | F1 | F1 of finding predicates |\n|---|---|---|---|---|",
    ]
    for name, (roles, verbs) in scores.items():
        cells = [*(f"{value:.1f}" for value in roles), f"{verbs[2]:.1f}" if verbs else ""]
        lines.append(f"| {name} | {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"
