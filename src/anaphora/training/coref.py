"""`anaphora train coref`: from a plan to a model folder."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch

from anaphora.coref.config import CorefConfig
from anaphora.coref.head import Head
from anaphora.errors import InputError, ModelError
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.folder import (
    hash_of,
    new_folder,
    read_config,
    write_config,
)
from anaphora.runtime.heads import NARROW, model_folder
from anaphora.training.batch import Example, loss
from anaphora.training.calibration import fit as calibrate
from anaphora.training.card import card
from anaphora.training.coref_encoder import encoder_for
from anaphora.training.corpora import Loaded, examples_of, load_all
from anaphora.training.evaluation import DevSet, Scores
from anaphora.training.export import load_weights, save_graphs
from anaphora.training.fitting import Run, fit, publish
from anaphora.training.loop import schedule
from anaphora.training.network import LANGUAGES, Network
from anaphora.training.plan import Plan

_RATE, _TUNING_RATE = 1.5e-3, 2e-4
_BIASES = (0.0, -0.3, 0.3, 0.6, 0.9)


def train(plan: Plan, run: Run) -> dict[str, Scores]:
    """Train, or go on from the checkpoint in `run.work`, and return the dev scores of what is saved."""
    if plan.init and plan.encoder:
        raise InputError(
            "a head only fits the encoder that it was trained on; give init or encoder, not both"
        )
    if plan.layers and not plan.encoder:
        raise InputError("layers chooses among a Hugging Face model's; name the model with --encoder")
    if plan.fetched and not plan.encoder:
        raise InputError("[fetched] describes a Hugging Face model; name the model with --encoder")
    start = read_config(model_folder(plan.init, "coref"), CorefConfig) if plan.init else None
    corpora, held = load_all(plan)
    if not held:
        run.progress.console.print("Too few documents to hold some out, so nothing is scored; give --dev")
    run.work.mkdir(parents=True, exist_ok=True)
    encoder = encoder_for(plan, corpora, start, run)
    config = _config(plan, corpora, encoder, start)

    task = run.progress.add_task("Encoding", total=sum(len(own.docs) for own in corpora))
    advance = partial(run.progress.advance, task)
    examples = [examples_of(own, encoder, run.cache, config, start is None, advance) for own in corpora]
    dev = [DevSet(own, encoder, run.cache) for own in held]
    shares = [own.corpus.share for own in corpora]
    epochs = schedule(list(zip(examples, shares, strict=True)), plan.epochs, plan.seed)
    network = _network(plan, encoder, [example for own in examples for example in own])
    rate = plan.learning_rate or (_TUNING_RATE if plan.init else _RATE)
    seen = [
        (len(e.vectors), int(e.labels.entity.sum()), int(e.features.sums[-1]))
        for own in examples
        for e in own
    ]
    fingerprint = hash_of({"plan": plan.model_dump_json(), "encoder": encoder.identity, "data": seen})

    def exported(network: Network) -> Head:
        with new_folder(run.work / "last") as folder:
            save_graphs(network, folder)
            write_config(folder, config)
        return Head(run.work / "last", run.threads)

    def evaluate(network: Network) -> dict[str, float]:
        head = exported(network)
        for own in dev:
            own.read(head)
        return {own.name: own.scores(config)["conll"] for own in dev}

    network = fit(
        network, loss, epochs, run, rate=rate, fingerprint=fingerprint, seed=plan.seed, evaluate=evaluate
    )
    tuned, scores = _tuned(exported(network), dev)
    text = card(plan, tuned, encoder, corpora, scores, run.command)

    def save(folder: Path) -> None:
        save_graphs(network, folder)
        if encoder.narrow:
            shutil.copyfile(encoder.narrow, folder / NARROW)

    publish(run, save, tuned, encoder, text)
    return scores


def _tuned(head: Head, dev: Sequence[DevSet]) -> tuple[CorefConfig, dict[str, Scores]]:
    """The config with the best bias for links and with calibrated confidence, and its scores."""
    for own in dev:
        own.read(head)
    biases = dict.fromkeys((head.config.link_bias, *_BIASES))
    configs = [head.config.model_copy(update={"link_bias": bias, "calibration": {}}) for bias in biases]
    tried = [(config, {own.name: own.scores(config) for own in dev}) for config in configs]
    config, scores = max(tried, key=lambda pair: sum(own["conll"] for own in pair[1].values()))
    calibration = head.config.calibration | calibrate(pair for own in dev for pair in own.answers(config))
    return config.model_copy(update={"calibration": calibration}), scores


def _config(
    plan: Plan, corpora: Sequence[Loaded], encoder: Encoder, start: CorefConfig | None
) -> CorefConfig:
    if start and start.encoder != encoder.hash:
        raise ModelError(f"{plan.init}: trained on another encoder; put that one back in its folder")
    docs = [doc for own in corpora for doc in own.docs]
    languages = [*(start.languages if start else ()), *(doc.lang or "en" for doc in docs)]
    dropping = [doc.lang or "en" for doc in docs if any(mention.kind == "zero" for mention in doc.mentions)]
    if len(set(languages)) > LANGUAGES:
        raise InputError(f"the corpora are in {len(set(languages))} languages; a model holds {LANGUAGES}")
    return CorefConfig(
        encoder=encoder.hash,
        languages=list(dict.fromkeys(languages)),
        dropping=sorted({*dropping, *(start.dropping if start else ())}),
        conjunction_heads=plan.heads == "conjunction",
        # These stand unless there is enough dev data to choose them anew.
        link_bias=start.link_bias if start else 0.0,
        calibration=start.calibration if start else {},
    )


def _network(plan: Plan, encoder: Encoder, examples: Sequence[Example]) -> Network:
    torch.manual_seed(plan.seed)
    design = encoder.config.recipe.design if encoder.config.recipe else None
    network = (
        Network(design.width, len(design.attention), design.head_width)
        if design
        else Network(encoder.config.width)
    )
    if plan.init:
        load_weights(network, model_folder(plan.init, "coref"))
    else:
        sample = np.concatenate(
            [e.vectors[:200] for e in examples[:: 1 + len(examples) // 500]], dtype=np.float32
        )
        network.standardise(torch.from_numpy(sample))
    return network
