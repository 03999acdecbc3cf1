"""`anaphora train track`, from the corpus to the model's folder."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from anaphora.errors import InputError, ModelError
from anaphora.procedure.track.config import PARTICIPANTS_GRAPH, STATES_GRAPH, Biases, Design, TrackConfig
from anaphora.procedure.track.features import vectors_for
from anaphora.procedure.track.finding import candidates_of
from anaphora.procedure.track.parsing import Parser
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.folder import read_config
from anaphora.runtime.graph import Array
from anaphora.runtime.heads import model_folder
from anaphora.training.export import load_graph_weights
from anaphora.training.fitting import Run, fit, publish
from anaphora.training.track import tuning
from anaphora.training.track.card import card
from anaphora.training.track.ensemble import Ensemble, Finder, save_graphs, tensors
from anaphora.training.track.examples import Example, batches, example_of, joined
from anaphora.training.track.lessons import Lesson, grids, lessons
from anaphora.training.track.loss import loss
from anaphora.training.track.network import Member

_BATCH_ENTITIES, _BATCH_TEXTS = 24, 8
_RATE, _FINE_RATE = 4e-3, 1e-3
_FINDER_EPOCHS = 6
_SAMPLE = 30_000


@dataclass(frozen=True)
class Plan:
    """All that decides what is learnt, besides the data."""

    design: Design
    epochs: int
    seed: int = 0
    init: str | None = None


def train(corpora: Sequence[Path], dev: Sequence[Path], labellers: Path | None, plan: Plan, run: Run) -> None:
    docs, held = grids(corpora), grids(dev)
    if not held and len(docs) >= 10:
        docs, held = [doc for number, doc in enumerate(docs) if number % 10], docs[::10]
    parser = Parser(threads=run.threads)
    if (
        plan.init
        and read_config(model_folder(plan.init, "track"), TrackConfig).encoder != parser.encoder.hash
    ):
        raise ModelError(f"{plan.init}: trained on another encoder than this release's; leave out --init")
    taught = list(
        run.progress.track(lessons(docs, parser, run.cache, labellers), len(docs), description="Parsing")
    )
    checked = list(lessons(held, parser, run.cache))
    ensemble = fitted_ensemble(taught, plan, parser.encoder, run)
    finder = fitted_finder(taught, plan, run)
    # A few paragraphs would choose worse biases than those that the first model has.
    biases = read_config(model_folder(plan.init, "track"), TrackConfig).biases if plan.init else Biases()
    biases, scores = tuning.tuned(ensemble, finder, checked, biases, parser.encoder, run.cache)
    for name, value in scores.items():
        run.progress.console.print(f"Dev, {name}: {value:.1f}")
    config = TrackConfig(encoder=parser.encoder.hash, design=plan.design, biases=biases)
    sizes = {"train": len(docs), "dev": len(held)}
    text = card(config, [*corpora, *filter(None, [labellers])], sizes, plan.init, scores, run.command)
    samples = _samples(taught, plan.design, parser.encoder, run.cache)
    publish(run, lambda folder: save_graphs(ensemble, finder, samples, folder), config, parser.encoder, text)


def fitted_ensemble(taught: Sequence[Lesson], plan: Plan, encoder: Encoder, run: Run) -> Ensemble:
    torch.manual_seed(plan.seed)
    design, width = plan.design, encoder.config.width
    ensemble = Ensemble(design, width)
    vectors = [
        lesson.vectors(design, encoder, run.cache)
        for lesson in run.progress.track(taught, description="Encoding")
    ]
    if plan.init:
        load_graph_weights(ensemble, model_folder(plan.init, "track") / STATES_GRAPH)
    else:
        ensemble.adapt(_sample(vectors))
    examples = []
    for lesson, own in zip(taught, vectors, strict=True):
        for inputs in lesson.question.inputs(design):
            wide = tensors(vectors_for(inputs, own, len(lesson.question.parse.tokens)))
            narrow = {name: value.numpy() for name, value in ensemble.reduced(wide).items()}
            examples.append(example_of(inputs, narrow, lesson.opinions))
    if not examples:
        raise InputError("no text names any of its participants; call them as the texts do")

    def batch_loss(member: Member, batch: Sequence[Example], device: torch.device) -> Tensor:
        return loss(member, tensors(joined(batch), device))

    for number, member in enumerate(ensemble.members):
        assert isinstance(member, Member)
        seed = plan.seed * design.members + number
        rng = np.random.default_rng(seed)
        epochs = [list(batches(examples, rng, _BATCH_ENTITIES)) for _ in range(plan.epochs)]
        rate, mark = _FINE_RATE if plan.init else _RATE, _fingerprint(taught, plan)
        stage = f"member-{number + 1}-{mark[:12]}-"
        fit(member, batch_loss, epochs, run, rate=rate, fingerprint=mark, seed=seed, stage=stage)
    return ensemble.eval()


def fitted_finder(taught: Sequence[Lesson], plan: Plan, run: Run) -> Finder:
    torch.manual_seed(plan.seed)
    finder = Finder(taught[0].question.vectors.shape[1])
    if plan.init:
        load_graph_weights(finder, model_folder(plan.init, "track") / PARTICIPANTS_GRAPH)
    else:
        finder.adapt(_sample([lesson.question.vectors for lesson in taught]))
    examples = []
    for lesson in taught:
        spans, arrays = candidates_of(lesson.question.parse, lesson.question.vectors)
        named = {(run[0], run[-1]) for naming in lesson.question.namings for run in naming.named}
        if spans:
            examples.append((arrays, torch.tensor([float(span[:2] in named) for span in spans])))
    if not examples:
        raise InputError("no text has a noun; give English texts")

    def batch_loss(network: Finder, batch: Sequence[int], device: torch.device) -> Tensor:
        scores = torch.cat([network(**tensors(examples[number][0], device)) for number in batch])
        return functional.binary_cross_entropy_with_logits(
            scores, torch.cat([examples[n][1] for n in batch]).to(device)
        )

    rng, count = np.random.default_rng(plan.seed), -(-len(examples) // _BATCH_TEXTS)
    epochs = [
        [own.tolist() for own in np.array_split(rng.permutation(len(examples)), count)]
        for _ in range(min(plan.epochs, _FINDER_EPOCHS))
    ]
    rate, mark = _FINE_RATE if plan.init else _RATE, _fingerprint(taught, plan)
    return fit(
        finder,
        batch_loss,
        epochs,
        run,
        rate=rate,
        fingerprint=mark,
        seed=plan.seed,
        stage=f"finder-{mark[:12]}-",
    )


def _sample(vectors: Sequence[Array]) -> Array:
    rows = [own.reshape(-1, own.shape[-1]) for own in vectors]
    stride = 1 + sum(map(len, rows)) // _SAMPLE
    return np.concatenate([own[::stride] for own in rows])


def _samples(
    taught: Sequence[Lesson], design: Design, encoder: Encoder, cache: Path
) -> list[dict[str, Array]]:
    """Inputs to trace the two graphs with."""
    lesson, inputs = next((own, inputs) for own in taught for inputs in own.question.inputs(design))
    vectors = vectors_for(inputs, lesson.vectors(design, encoder, cache), len(lesson.question.parse.tokens))
    candidates = (candidates_of(own.question.parse, own.question.vectors) for own in taught)
    return [inputs.arrays | vectors, next(arrays for spans, arrays in candidates if spans)]


def _fingerprint(taught: Sequence[Lesson], plan: Plan) -> str:
    data = [
        (own.doc.text, own.question.names, own.opinions, len(own.question.parse.frames)) for own in taught
    ]
    return hashlib.sha256(ascii((plan, data)).encode()).hexdigest()
