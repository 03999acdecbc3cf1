"""The T5 baseline for `relate`: fine-tuning it to answer the paper's question, and grading with it."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor

from anaphora.document import Document, Link
from anaphora.document.layers import Relation
from anaphora.errors import InputError, ModelError
from anaphora.runtime.folder import CARD, Config, hash_of, new_folder, read_config, write_config
from anaphora.runtime.quoting import brief
from anaphora.scalar.baselines.question import ANSWERS, questions
from anaphora.training.fitting import Run, fit

Example = tuple[str, Relation]
Place = tuple[int, int]
"""The number of a document, and of a link in it."""

_BATCH = 8
_SORTED_TOGETHER = 32 * _BATCH
"""Questions of like length share a batch, or padding would take a third of the time."""
_LONGEST = 512
_GRADED_TOGETHER = 1024


class T5Config(Config):
    task: str = "relate-t5"
    reach: int
    """The words of context on either side of a phrase."""


def train(
    docs: Sequence[Document],
    run: Run,
    *,
    base: str,
    pairs: int | None,
    reach: int,
    epochs: int,
    rate: float,
    seed: int,
) -> str:
    """Write the fine-tuned model's folder, and say what it was trained on."""
    chance = random.Random(seed)
    examples = _examples(docs, drawn(docs, pairs, chance), reach)
    if not examples:
        raise InputError("the documents have no graded links; give documents with links")
    tokenizer, network = _load(base, dropout=epochs > 1)  # a single pass can't learn its pairs by heart
    _first_tokens(tokenizer, base)
    # The tables of subwords are nearly half of a small T5, and a few thousand pairs teach them nothing.
    for table in (network.get_input_embeddings(), network.get_output_embeddings()):
        table.requires_grad_(False)

    def loss(network: Any, batch: Sequence[Example], device: torch.device) -> Tensor:
        answers = tokenizer([ANSWERS[grade] for _, grade in batch], padding=True, return_tensors="pt")
        labels = answers["input_ids"].masked_fill(answers["attention_mask"] == 0, -100).to(device)
        inputs = _encoded(tokenizer, [question for question, _ in batch]).to(device)
        value: Tensor = network(**inputs, labels=labels, use_cache=False).loss
        return value

    steps = [_batches(examples, chance) for _ in range(epochs)]
    fingerprint = hash_of({"steps": steps, "base": base, "rate": rate})
    fit(network, loss, steps, run, rate=rate, fingerprint=fingerprint, seed=seed)
    counts = Counter(grade for _, grade in examples)
    seen = (
        f"{len(examples):,} of {sum(len(doc.links) for doc in docs):,} pairs "
        f"({', '.join(f'{grade} {counts[grade]:,}' for grade in ANSWERS)})"
    )
    with new_folder(run.output) as folder:
        network.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        # Our own config takes the name that transformers gives its.
        (folder / "config.json").rename(folder / "network.json")
        card = f"# T5 baseline for relate\n\n`{base}`, fine-tuned on {seen}. Epochs: {epochs}.\n"
        terms = "The terms of that model and of the pairs' texts apply."
        (folder / CARD).write_text(f"{card}{terms}\n\n    {run.command}\n", "utf-8")
        write_config(folder, T5Config(reach=reach))
    for name in ("checkpoint", "best"):
        (run.work / f"{name}.safetensors").unlink()
    return seen


def drawn(docs: Iterable[Document], most: int | None, chance: random.Random) -> list[Place]:
    """Taken from the grades in turn, and within a grade from the genres, so that a part is balanced."""
    cells: defaultdict[Relation, defaultdict[str, list[Place]]] = defaultdict(lambda: defaultdict(list))
    for number, doc in enumerate(docs):
        for place, link in enumerate(doc.links):
            cells[link.relation][str(doc.meta.get("genre"))].append((number, place))
    grades = [
        _in_turn([chance.sample(own, len(own)) for own in genres.values()]) for genres in cells.values()
    ]
    return list(islice(_in_turn(grades), most))


def _in_turn(groups: Sequence[Iterable[Place]]) -> Iterator[Place]:
    return filter(None, chain.from_iterable(zip_longest(*groups)))


def _examples(docs: Sequence[Document], places: Sequence[Place], reach: int) -> list[Example]:
    asked = {number: list(questions(docs[number], reach)) for number in dict(places)}
    return [(asked[number][place], docs[number].links[place].relation) for number, place in places]


def _batches(examples: list[Example], chance: random.Random) -> list[list[Example]]:
    shuffled = chance.sample(examples, len(examples))
    batches = []
    for start in range(0, len(shuffled), _SORTED_TOGETHER):
        alike = sorted(shuffled[start : start + _SORTED_TOGETHER], key=lambda example: len(example[0]))
        batches += [alike[first : first + _BATCH] for first in range(0, len(alike), _BATCH)]
    return chance.sample(batches, len(batches))


def graded(docs: Iterable[Document], folder: Path, *, threads: int, device: str) -> Iterator[Document]:
    """The documents with their links graded anew. A grade's probability is that of its first subword."""
    reach = read_config(folder, T5Config).reach
    if device == "cuda" and not torch.cuda.is_available():
        raise ModelError("torch finds no CUDA device; install a CUDA build of torch, or use the device cpu")
    torch.set_num_threads(threads)
    tokenizer, network = _load(str(folder), str(folder / "network.json"))
    network.to(device).eval()
    firsts = _first_tokens(tokenizer, str(folder))
    for group in _groups(docs):
        asked = [question for doc in group for question in questions(doc, reach)]
        order = sorted(set(asked), key=lambda question: (len(question), question))
        odds: dict[str, list[float]] = {}
        for first in range(0, len(order), _BATCH):
            batch = order[first : first + _BATCH]
            start = torch.full((len(batch), 1), network.config.decoder_start_token_id, device=device)
            with torch.inference_mode():
                inputs = _encoded(tokenizer, batch).to(device)
                logits = network(**inputs, decoder_input_ids=start, use_cache=False).logits
            odds |= zip(batch, logits[:, 0, firsts].softmax(-1).tolist(), strict=True)
        answers = (odds[question] for question in asked)
        for doc in group:
            links = tuple(_link(link, next(answers)) for link in doc.links)
            yield replace(doc, links=links, meta={**doc.meta, "labels": "model"})


def _groups(docs: Iterable[Document]) -> Iterator[list[Document]]:
    group, size = [], 0
    for doc in docs:
        group.append(doc)
        size += 1 + len(doc.links)
        if size >= _GRADED_TOGETHER:
            yield group
            group, size = [], 0
    yield group


def _link(link: Link, odds: Sequence[float]) -> Link:
    return Link(
        antecedent=link.antecedent,
        anaphor=link.anaphor,
        relation=list(ANSWERS)[odds.index(max(odds))],
        confidence=round(max(odds), 4),
        probabilities={grade: round(share, 4) for grade, share in zip(ANSWERS, odds, strict=True)},
        scale=round(sum(place * share for place, share in enumerate(odds)) / (len(odds) - 1), 4),
    )


def _load(name: str, config_file: str | None = None, *, dropout: bool = False) -> tuple[Any, Any]:
    logging: Any = transformers.logging
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        config = transformers.AutoConfig.from_pretrained(config_file or name, trust_remote_code=False)
        if not dropout:
            config.dropout_rate = 0.0
        if getattr(config, "dense_act_fn", None) == "gelu_new":
            config.dense_act_fn = "gelu_pytorch_tanh"  # the same function, in one pass
        given: dict[str, Any] = {"config": config, "trust_remote_code": False}
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **given)
        kind = transformers.AutoModelForSeq2SeqLM
        return tokenizer, kind.from_pretrained(name, use_safetensors=True, dtype=torch.float32, **given)
    except Exception as error:  # the hub, the tokenizers and the weights each have errors of their own
        remedy = "give a T5 model on Hugging Face, or a folder with one in safetensors"
        raise ModelError(f"can't load {name} ({brief(error)}); {remedy}") from None


def _first_tokens(tokenizer: Any, name: str) -> list[int]:
    firsts = [ids[0] for ids in tokenizer(list(ANSWERS.values()))["input_ids"]]
    if len(set(firsts)) < len(firsts):
        raise ModelError(f"{name}: two grades start with the same subword in its vocabulary; give a T5 model")
    return firsts


def _encoded(tokenizer: Any, texts: list[str]) -> Any:
    options = {"padding": True, "truncation": True, "max_length": _LONGEST, "return_token_type_ids": False}
    return tokenizer(texts, return_tensors="pt", **options)
