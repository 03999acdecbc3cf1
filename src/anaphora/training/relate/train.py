"""Training a relate head, from documents with graded links to a model folder."""

import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import one_hot

from anaphora.coref.resolver import Resolver, Stages
from anaphora.document import Document, Link
from anaphora.errors import InputError
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.folder import hash_of
from anaphora.runtime.graph import Array
from anaphora.runtime.heads import open_model
from anaphora.scalar.config import GRADES, GRADES_GRAPH, NOUNS, SEARCH_GRAPH, RelateConfig
from anaphora.scalar.nouns import Nouns
from anaphora.scoring import relate as scorer
from anaphora.text import segment
from anaphora.text.language import detect
from anaphora.text.tokens import tokens_of
from anaphora.training.cache import cached_vectors
from anaphora.training.export import load_graph_weights, save_half
from anaphora.training.fitting import Run, fit, publish
from anaphora.training.layouts import raw
from anaphora.training.loop import schedule
from anaphora.training.relate.card import card
from anaphora.training.relate.examples import Pairs, Searches, Text, is_complete, searches_in
from anaphora.training.relate.network import Grader, Searcher
from anaphora.training.tracing import trace

_BATCH, _SEARCH_BATCH, _SEARCH_EPOCHS = 64, 32, 4
_FEWEST_STEPS = 60
"""A few dozen pairs make one step an epoch, which would teach nothing."""
_SMOOTHING = 0.04
_GRADER_INPUTS = ("vectors", "present", "traits", "meanings", "classes", "comparisons")
_SEARCHER_INPUTS = ("vectors", "traits", "meanings", "classes", "pairs", "comparisons")


@dataclass(frozen=True)
class Settings:
    init: str | None
    nouns: Path | None
    epochs: int
    rate: float | None
    seed: int


def train(
    docs: Sequence[Document], dev: Sequence[Document], settings: Settings, run: Run
) -> dict[str, float]:
    """Write the model, and give its F1 on `dev`, which if empty is every tenth document."""
    docs = [doc for doc in docs if doc.links and any(map(str.isalnum, doc.text))]
    if not docs:
        raise InputError("no document has a graded link; give files with links, or an annotation project")
    if not (dev := [doc for doc in dev if doc.links]):
        docs, dev = [doc for number, doc in enumerate(docs, 1) if number % 10], docs[9::10]
    missing = set(GRADES) - {link.relation for doc in docs for link in doc.links}
    if missing and settings.init is None:
        raise InputError(
            f"no link has the grade {min(missing)}, so a new model could never give it; "
            "add such pairs, or start from a model with --init default"
        )
    if settings.init is None and settings.nouns is not None:
        folder, encoder = None, Encoder(threads=run.threads)
    else:
        folder, _, encoder = open_model(settings.init, "relate", RelateConfig, run.threads)
    table = settings.nouns or Path(folder or "") / NOUNS
    nouns = Nouns(table)
    texts, held = _texts(docs, encoder, run), _texts(dev, encoder, run)
    pairs, held_pairs = Pairs(texts, nouns), Pairs(held, nouns) if held else None
    torch.manual_seed(settings.seed)
    grader, searcher = Grader(encoder.config.width), Searcher(encoder.config.width)
    if settings.init is not None and folder is not None:
        load_graph_weights(grader, folder / GRADES_GRAPH)
        load_graph_weights(searcher, folder / SEARCH_GRAPH)
    else:
        sample = torch.from_numpy(pairs.vectors[:: len(pairs.vectors) // 20_000 + 1]).float()
        grader.standard.adapt(sample)
        searcher.standard.adapt(sample)
    rate = settings.rate or (3e-4 if settings.init else 2e-3)
    labels = [
        (doc.text, [(link.antecedent, link.anaphor, link.relation) for link in doc.links]) for doc in docs
    ]
    fingerprint = hash_of({"labels": labels, "settings": repr(settings)})

    weights = torch.from_numpy(_weights(pairs.links))
    grades = torch.from_numpy(pairs.grades)

    def loss(network: Grader, numbers: Array, device: torch.device) -> Tensor:
        wanted = one_hot(grades[numbers], len(GRADES)) * (1 - _SMOOTHING) + _SMOOTHING / len(GRADES)
        given: Tensor = network(**_tensors(pairs.inputs(numbers), device))
        return -(given * (wanted * weights[numbers, None]).to(device)).sum(1).mean()

    def evaluate(network: Grader) -> dict[str, float]:
        return {"macro F1": _scores(network, dev, held_pairs)["macro"]} if held_pairs else {}

    rng = np.random.default_rng(settings.seed)
    rounds = max(1, _FEWEST_STEPS * _BATCH // (len(pairs) * settings.epochs))
    orders = (rng.permutation(len(pairs) * rounds) % len(pairs) for _ in range(settings.epochs))
    epochs = [np.array_split(order, -(-len(order) // _BATCH)) for order in orders]
    grader = fit(
        grader, loss, epochs, run, rate=rate, fingerprint=fingerprint, seed=settings.seed, evaluate=evaluate
    )

    # Marked pairs say nothing of the phrases that have no link, and would only unsettle a trained search.
    searched = [text for text in texts if settings.init is None or is_complete(text.doc)]
    searches = _searches(searched, encoder, nouns, run)
    if any(own.right.any() for own in searches):
        steps = schedule([(searches, 1.0)], _SEARCH_EPOCHS, settings.seed, _SEARCH_BATCH)
        searcher = fit(
            searcher,
            _search_loss,
            steps,
            run,
            rate=rate,
            fingerprint=fingerprint,
            seed=settings.seed,
            stage="search-",
        )

    def save(place: Path) -> None:
        _export(grader, searcher, pairs.inputs(np.zeros(3, np.int64)), place)
        shutil.copyfile(table, place / NOUNS)

    scores = _scores(grader, dev, held_pairs) if held_pairs else {}
    text = card(docs, scores, settings.init, encoder, run.command)
    publish(run, save, RelateConfig(encoder=encoder.hash), encoder, text)
    return scores


def _texts(docs: Sequence[Document], encoder: Encoder, run: Run) -> list[Text]:
    docs = [doc if doc.lang else replace(doc, lang=detect(doc.text).lang) for doc in docs]
    tokens = [tokens_of(segment(raw(doc))) for doc in docs]
    vectors = run.progress.track(
        cached_vectors(encoder, tokens, run.cache), len(docs), description="Encoding"
    )
    return [Text(*parts) for parts in zip(docs, tokens, vectors, strict=True)]


def _weights(links: Sequence[tuple[Document, Link]]) -> Array:
    """Each grade weighs the same in all, and within a corpus nearly so, so that genre is a poor guide."""
    cells = [(str(doc.meta.get("corpus")), link.relation) for doc, link in links]
    sizes, corpora = Counter(cells), Counter(corpus for corpus, _ in cells)
    weights = np.array([min(3, (corpora[cell[0]] / sizes[cell] / len(GRADES)) ** 0.5) for cell in cells])
    # Free sentences are few, and unlike a template each teaches something new.
    weights *= [
        {"sentence": 3, "template": 0.7, "random": 1.5}.get(link.subtype or "", 1) for _, link in links
    ]
    grades = np.array([GRADES.index(grade) for _, grade in cells])
    weights /= np.bincount(grades, weights)[grades]
    return np.array(weights / weights.mean(), np.float32)


def _searches(texts: Sequence[Text], encoder: Encoder, nouns: Nouns, run: Run) -> list[Searches]:
    """Where a text doesn't mark all its mentions, the shipped resolver finds them, as it will in use."""
    stages = Stages(Resolver(threads=run.threads))
    searches: list[Searches] = []
    for text in run.progress.track(texts, description="Finding mentions"):
        if is_complete(text.doc):
            searches += searches_in(text, text.doc, nouns)
        elif stages.encoder.hash == encoder.hash and _is_worth_resolving(text.doc):
            found = stages.chained(segment(raw(text.doc)), text.tokens, [text.vectors], tag=False)
            searches += searches_in(text, found, nouns)
    return searches


def _is_worth_resolving(doc: Document) -> bool:
    """Templates are many and alike, so those of even length stand for all."""
    if doc.links[0].subtype == "template" and len(doc.text) % 2:
        return False
    wanted = ("bridging", "transformation", *["non-identity"] * (len(doc.links) == 1))
    return any(link.relation in wanted for link in doc.links)


def _search_loss(network: Searcher, batch: list[Searches], device: torch.device) -> Tensor:
    """Any right antecedent will do, and where there is none the score of 0 should win."""
    firsts = np.cumsum([0, *(len(own.inputs["vectors"]) for own in batch)])
    inputs = {name: np.concatenate([own.inputs[name] for own in batch]) for name in _SEARCHER_INPUTS}
    inputs["pairs"] = np.concatenate([own.inputs["pairs"] + n for own, n in zip(batch, firsts, strict=False)])
    sizes = torch.tensor([size for own in batch for size in own.sizes], device=device)
    used = torch.arange(int(sizes.max()), device=device) < sizes[:, None]
    scores = torch.full(used.shape, -1e4, device=device).masked_scatter(
        used, network(**_tensors(inputs, device))
    )
    linked = torch.from_numpy(np.concatenate([own.right for own in batch])).to(device)
    right = torch.zeros_like(used).masked_scatter(used, linked)
    scores = torch.cat([scores, torch.zeros_like(scores[:, :1])], 1)
    right = torch.cat([right, ~right.any(1, keepdim=True)], 1)
    return (scores.logsumexp(1) - scores.masked_fill(~right, -1e4).logsumexp(1)).mean()


def _tensors(inputs: dict[str, Array], device: torch.device | str) -> dict[str, Tensor]:
    tensors = {name: torch.from_numpy(own).to(device) for name, own in inputs.items()}
    return tensors | {"vectors": tensors["vectors"].float()}


@torch.no_grad()
def _scores(network: Grader, dev: Sequence[Document], pairs: Pairs) -> dict[str, float]:
    parts = np.array_split(np.arange(len(pairs)), len(pairs) // 256 + 1)
    answers = iter(torch.cat([network(**_tensors(pairs.inputs(part), "cpu")) for part in parts]).argmax(1))
    key = [replace(doc, id=str(number)) for number, doc in enumerate(dev)]
    response = [
        replace(doc, links=tuple(replace(link, relation=GRADES[next(answers)]) for link in doc.links))
        for doc in key
    ]
    return {name: own.f1 for name, own in scorer.score(key, response).scores.items() if own.applies}


def _export(grader: Grader, searcher: Searcher, sample: dict[str, Array], folder: Path) -> None:
    given = _tensors(sample, "cpu")
    inputs = {name: given[name] for name in _GRADER_INPUTS}
    save_half(trace(grader, inputs, ["grades"], dict.fromkeys(inputs, (0,))), folder / GRADES_GRAPH)
    inputs = {name: given[name][:, 0] for name in ("vectors", "traits", "meanings", "classes")}
    inputs["vectors"] = inputs["vectors"][:, :2]
    inputs["pairs"] = torch.zeros(5, 2, dtype=torch.long)
    inputs["comparisons"] = torch.zeros(5, searcher.compare.in_features)
    save_half(trace(searcher, inputs, ["scores"], dict.fromkeys(inputs, (0,))), folder / SEARCH_GRAPH)
