"""`anaphora train trace`: events and arguments first, from any corpus that has them, and then the graph."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from anaphora.document import Document
from anaphora.evaluation import score
from anaphora.procedure.trace.config import TraceConfig
from anaphora.procedure.trace.decoding import decode
from anaphora.procedure.trace.model import read
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.folder import hash_of
from anaphora.runtime.heads import model_folder, open_model
from anaphora.training.fitting import Run, fit, publish
from anaphora.training.loop import schedule
from anaphora.training.trace.corpora import Loaded, Text, load
from anaphora.training.trace.loss import loss
from anaphora.training.trace.network import Network
from anaphora.training.trace.plan import Plan

_RATE, _TUNING_RATE = 2e-3, 5e-4
_STEP_TOKENS = 500
_REHEARSED = 0.8
"""While it is tuned, the head sees this many tokens of the first corpora for each of the main ones."""
_HELD_OUT = 10


def train(plan: Plan, run: Run) -> dict[str, float]:
    """Train, or go on from the checkpoints in `run.work`, and return the dev scores of what is saved."""
    encoder = (
        open_model(plan.init, "trace", TraceConfig, run.threads)[2]
        if plan.init
        else Encoder(threads=run.threads)
    )
    main, dev, first = corpora(plan, encoder, run)
    if not dev and plan.hold_out:
        dev = [text for own in main for text in own.texts[_HELD_OUT - 1 :: _HELD_OUT] if text.doc.events]
        main = [replace(own, texts=[t for n, t in enumerate(own.texts, 1) if n % _HELD_OUT]) for own in main]
        if not dev:
            run.progress.console.print("Too few documents to hold some out, so nothing is scored; give --dev")
    main += [load(source, encoder, run) for source in plan.also]
    network = tuned(started(plan, encoder, main, first, run), plan, main, first, dev, run)
    scores = scores_of(network, dev)
    card = _card(plan, encoder, [*main, *first], scores, run.command)
    publish(run, network.save, TraceConfig(encoder=encoder.hash), encoder, card)
    return scores


def corpora(plan: Plan, encoder: Encoder, run: Run) -> tuple[list[Loaded], list[Text], list[Loaded]]:
    """The main corpora, the dev texts, and the first corpora without any text that is in the other two."""
    main = [load(source, encoder, run) for source in plan.train]
    dev = [text for source in plan.dev for text in load(source, encoder, run).texts]
    known = [text.doc for text in (*dev, *(text for own in main for text in own.texts))]
    first = [load(source, encoder, run, known) for source in plan.first]
    return main, dev, [own for own in first if own.texts]


def started(
    plan: Plan, encoder: Encoder, main: Sequence[Loaded], first: Sequence[Loaded], run: Run
) -> Network:
    """A new head or that of `plan.init`, after the first corpora if there are any."""
    torch.manual_seed(plan.seed)
    network = Network(encoder.config.width)
    if plan.init:
        network.load(model_folder(plan.init, "trace"))
    else:
        sample = np.concatenate(
            [t.vectors[:100] for own in first or main for t in own.texts[:100]], dtype=np.float32
        )
        network.tagger.mean.copy_(torch.from_numpy(sample.mean(axis=0)))
        network.tagger.spread.copy_(torch.from_numpy(sample.std(axis=0) + 1e-3))
    if not first:
        return network
    shares = [(own.examples, own.source.share) for own in first]
    epochs = schedule(shares, plan.first_epochs, plan.seed, _STEP_TOKENS)
    fingerprint = _fingerprint([plan.init, plan.first_epochs, plan.seed], first)
    return fit(
        network, loss, epochs, run, rate=_RATE, fingerprint=fingerprint, seed=plan.seed, stage="first-"
    )


def tuned(
    network: Network,
    plan: Plan,
    main: Sequence[Loaded],
    first: Sequence[Loaded],
    dev: Sequence[Text],
    run: Run,
    stage: str = "",
) -> Network:
    """A copy of the head, trained on the main corpora."""

    def size(corpora: Sequence[Loaded]) -> float:
        return sum(len(text.tokens) * own.source.share for own in corpora for text in own.texts)

    part = min(1.0, _REHEARSED * size(main) / size(first)) if first else 0.0
    shares = [(own.examples, own.source.share) for own in main]
    shares += [(own.examples, own.source.share * part) for own in first]
    return fit(
        copy.deepcopy(network),
        loss,
        schedule(shares, plan.epochs, plan.seed, _STEP_TOKENS),
        run,
        rate=plan.learning_rate or (_TUNING_RATE if plan.init or first else _RATE),
        fingerprint=_fingerprint([plan.model_dump_json()], [*main, *first]),
        seed=plan.seed,
        evaluate=lambda averaged: scores_of(averaged, dev),
        stage=stage,
    )


def _fingerprint(options: list[object], corpora: Sequence[Loaded]) -> str:
    seen = [(len(e), int(e.tags.sum()), int(e.right.sum())) for own in corpora for e in own.examples]
    return hash_of({"options": options, "shares": [own.source.share for own in corpora], "data": seen})


def answers(network: Network, texts: Sequence[Text]) -> list[Document]:
    stages = network.stages()
    return [decode(text.doc, text.tokens, read(text.tokens, text.vectors, *stages)) for text in texts]


def scores_of(network: Network, dev: Sequence[Text]) -> dict[str, float]:
    if not dev:
        return {}
    numbered = [replace(text, doc=replace(text.doc, id=str(number))) for number, text in enumerate(dev)]
    report = score([text.doc for text in numbered], answers(network, numbered), task="trace")
    names = ("input edges", "events") if "input edges" in report.scores else ("written inputs", "events")
    return {name: report.scores[name].f1 for name in names if name in report.scores}


def _card(
    plan: Plan, encoder: Encoder, used: Sequence[Loaded], scores: dict[str, float], command: str
) -> str:
    start = f", starting from the model `{plan.init}`, whose terms apply too" if plan.init else ""
    rows = "".join(
        f"| `{own.source.path.as_posix()}` | {len(own.texts):,} | {own.source.terms} |\n" for own in used
    )
    figures = ", ".join(f"{name} {value:.1f}" for name, value in scores.items()) or "none was held out"
    return (
        f"# Tracing model\n\nFinds a procedure's events, their arguments and its process graph, in English. "
        f"A head on `{encoder.config.source}`{start}.\n\n    {command}\n\n"
        f"| Data | Documents | Terms |\n|---|---|---|\n{rows}\nF1 on dev: {figures}.\n"
    )
