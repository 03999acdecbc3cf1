"""The encoder that a plan for coreference asks for. What must be made for it is kept in the work folder."""

import random
from collections.abc import Sequence
from pathlib import Path

from anaphora.coref.config import CorefConfig
from anaphora.runtime.encoder import SHARED, Encoder
from anaphora.runtime.encoder_config import GRAPH
from anaphora.runtime.folder import CONFIG, hash_of
from anaphora.runtime.heads import encoder_folder, model_folder, narrow_graph
from anaphora.runtime.recipe import STATISTICS
from anaphora.text import segment
from anaphora.text.tokens import tokens_of
from anaphora.training.corpora import Loaded
from anaphora.training.encoder import build_encoder, build_recipe
from anaphora.training.fitting import Run
from anaphora.training.layouts import raw
from anaphora.training.narrowing import write_narrow
from anaphora.training.plan import Plan

_SAMPLE_DOCUMENTS = 24
"""Of each corpus; a window of each chooses the neurons of a narrow graph."""


def encoder_for(plan: Plan, corpora: Sequence[Loaded], start: CorefConfig | None, run: Run) -> Encoder:
    """`start` is the config of the plan's `init`."""
    folder = _folder(plan, corpora, run.work)
    if plan.narrow is None:
        narrow = narrow_graph(model_folder(plan.init, "coref"), start) if start else None
    else:
        narrow = _narrow(Encoder(folder), corpora, plan.narrow, run.work) if plan.narrow < 1 else None
    return Encoder(folder, run.threads, narrow=narrow)


def _folder(plan: Plan, corpora: Sequence[Loaded], work: Path) -> Path:
    if plan.init:
        return encoder_folder(model_folder(plan.init, "coref"))
    if plan.encoder is None:
        return SHARED
    ours = any((Path(plan.encoder) / name).exists() for name in (GRAPH, STATISTICS))
    if ours and not (plan.layers or plan.fetched):
        return Path(plan.encoder)
    folder = work / f"encoder-{hash_of(plan.model_dump(include={'encoder', 'layers', 'fetched'}))[:12]}"
    if not (folder / CONFIG).exists():
        texts = [tokens_of(segment(doc)) for own in corpora for doc in own.docs[:50]]
        if plan.fetched:
            build_recipe(plan.encoder, texts, folder, plan.fetched, layers=plan.layers)
        else:
            build_encoder(plan.encoder, texts, folder, layers=plan.layers)
    return folder


def _narrow(whole: Encoder, corpora: Sequence[Loaded], share: float, work: Path) -> Path:
    rng, config = random.Random(0), whole.config
    docs = [doc for own in corpora for doc in rng.sample(own.docs, min(len(own.docs), _SAMPLE_DOCUMENTS))]
    windows = [rng.choice(whole.windows(tokens_of(segment(raw(doc))))).ids for doc in docs]
    path = work / f"narrow-{hash_of({'encoder': whole.hash, 'share': share, 'windows': windows})[:12]}.onnx"
    if not path.exists():
        partial = path.with_suffix(".part")
        write_narrow(whole.folder, [config.opening + ids + config.closing for ids in windows], share, partial)
        partial.replace(path)
    return path
