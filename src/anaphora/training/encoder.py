"""Making an encoder folder from a Hugging Face model."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import nn

from anaphora.errors import InputError, ModelError
from anaphora.runtime.encoder_config import GRAPH, TOKENIZER, EncoderConfig
from anaphora.runtime.folder import CARD, file_hash, new_folder, write_config
from anaphora.runtime.graph import Array
from anaphora.runtime.quantise import quantised_graph, save_graph
from anaphora.runtime.recipe import STATISTICS, WEIGHTS, Design, Recipe
from anaphora.runtime.subwords import for_tokens, subwords, windows
from anaphora.text.tokens import Tokens
from anaphora.training.plan import Fetched
from anaphora.training.tracing import trace
from anaphora.training.vocabulary import prune

_QUANTISABLE = ("bert", "roberta", "xlm-roberta")
_WINDOW = 256
_SAMPLE_WINDOWS = 32
_WORDS = "embeddings.word_embeddings.weight"


class _LastLayer(nn.Module):
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor) -> Any:
        return self.model(input_ids=ids)[0]


def build_encoder(
    source: str, texts: Sequence[Tokens], folder: Path, *, layers: int | None = None, size: int | None = None
) -> None:
    """Write the first `layers` of a model, named or in a folder, with `size` subwords.

    The texts choose the subwords and calibrate the quantisation. Architectures other than BERT's
    are exported as they are, in floating point.
    """
    model, given = _load(source, layers)
    tokenizer, config = for_tokens(given), _config(source, model, given, _WINDOW)
    if _quantisable(model):
        statistics = _observe(model, tokenizer, config, texts)
        weights = {name: value.numpy() for name, value in model.state_dict().items()}
        if size is not None:
            tokenizer, kept = prune(tokenizer, texts, size)
            weights[_WORDS] = weights[_WORDS][kept]
            ends = {end: [kept.index(n) for n in getattr(config, end)] for end in ("opening", "closing")}
            config = config.model_copy(update={**ends, "unknown": kept.index(config.unknown)})
        graph, precision = quantised_graph(weights, _design(model), config.window, statistics), "int8"
    elif size is not None:
        raise InputError(
            f"{source}: the vocabulary of a {model.config.model_type} can't be pruned; give no size"
        )
    else:
        ids = torch.tensor([given.encode("a").ids * 2] * 2)
        graph, precision = trace(_LastLayer(model), {"ids": ids}, ["hidden"], {"ids": (0, 1)}), "float32"
    with new_folder(folder) as new:
        save_graph(graph, new / GRAPH)
        tokenizer.save(str(new / TOKENIZER), pretty=False)
        (new / CARD).write_text(
            f"# Encoder\n\nThe first {model.config.num_hidden_layers} layers of `{source}`, in {precision}, "
            f"with {tokenizer.get_vocab_size():,} subwords. That model's terms apply.\n",
            encoding="utf-8",
        )
        write_config(new, config)


def build_recipe(
    source: str, texts: Sequence[Tokens], folder: Path, fetched: Fetched, *, layers: int | None = None
) -> None:
    """Write only what it takes to make the encoder from `source` wherever it is first used."""
    from transformers.utils.hub import cached_file

    model, given = _load(source, layers)
    if not _quantisable(model):
        raise InputError(f"{source}: only {', '.join(_QUANTISABLE)} can be fetched; leave out [fetched]")
    design = _design(model).model_copy(update={"mix": fetched.mix, "attention": fetched.attention})
    named = [*fetched.mix, *(layer for layer, _ in fetched.attention)]
    if any(layer > design.layers for layer in named) or any(n > design.heads for _, n in fetched.attention):
        raise InputError(f"{source} has {design.layers} layers of {design.heads} heads; name no others")
    try:
        files = {name: Path(cached_file(source, name) or "") for name in (WEIGHTS, TOKENIZER)}
    except OSError:
        raise ModelError(f"{source}: has no {WEIGHTS} or no {TOKENIZER}; leave out [fetched]") from None
    recipe = Recipe(
        design=design,
        downloads={name: file_hash(path) for name, path in files.items()},
        megabytes=round(sum(path.stat().st_size for path in files.values()) / 1e6),
    )
    config = _config(source, model, given, fetched.window)
    statistics = _observe(model, for_tokens(given), config, texts)
    with new_folder(folder) as new:
        halves: dict[str, Any] = {name: array.astype(np.float16) for name, array in statistics.items()}
        np.savez(new / STATISTICS, **halves)
        (new / CARD).write_text(
            f"# Encoder\n\nThe first {design.layers} layers of `{source}`, whose terms apply. Its files "
            f"({recipe.megabytes:,} MB) are fetched at first use, and converted to int8 "
            "with the statistics here.\n",
            encoding="utf-8",
        )
        write_config(new, config.model_copy(update={"recipe": recipe, "width": design.output_width}))


def _quantisable(model: Any) -> bool:
    return model.config.model_type in _QUANTISABLE and model.config.hidden_act == "gelu"


def _design(model: Any) -> Design:
    return Design(
        layers=model.config.num_hidden_layers,
        heads=model.config.num_attention_heads,
        width=model.config.hidden_size,
        epsilon=model.config.layer_norm_eps,
        # RoBERTa counts positions from just past its padding id.
        first_position=getattr(model.embeddings, "padding_idx", -1) + 1,
    )


def _config(source: str, model: Any, given: Tokenizer, window: int) -> EncoderConfig:
    marked = given.encode("a")
    first, own = marked.special_tokens_mask.index(0), marked.special_tokens_mask.count(0)
    return EncoderConfig(
        source=source,
        width=model.config.hidden_size,
        window=min(window, getattr(model.config, "max_position_embeddings", window + 2) - 2),
        opening=marked.ids[:first],
        closing=marked.ids[first + own :],
        unknown=(given.encode("\U0010fffd", add_special_tokens=False).ids or marked.ids)[-1],
    )


def _observe(
    model: Any, tokenizer: Tokenizer, config: EncoderConfig, texts: Sequence[Tokens]
) -> dict[str, Array]:
    """The mean and the reach of each channel that goes into each linear layer, on a sample of the texts."""
    names: dict[nn.Module, str] = {
        layer: name
        for name, layer in model.encoder.named_modules(prefix="encoder")
        if isinstance(layer, nn.Linear) and not name.endswith(("key", "value"))  # they have the query's input
    }
    seen: dict[str, list[Array]] = {name: [] for name in names.values()}

    def record(layer: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        rows = inputs[0][0]
        seen[names[layer]].append(torch.stack([rows.mean(0), (rows - rows.mean(0)).abs().amax(0)]).numpy())

    hooks = [layer.register_forward_pre_hook(record) for layer in names]
    room = config.window - len(config.opening) - len(config.closing)
    with torch.no_grad():
        for text in random.Random(0).sample(list(texts), min(len(texts), _SAMPLE_WINDOWS)):
            window = next(windows(subwords(tokenizer, text, config.unknown), text.sentence, room))
            model(torch.tensor([config.opening + window.ids + config.closing]))
    for hook in hooks:
        hook.remove()
    return {name: np.mean(rows, axis=0) for name, rows in seen.items()}


def _load(source: str, layers: int | None) -> tuple[Any, Tokenizer]:
    from transformers import AutoConfig, AutoModel, AutoTokenizer
    from transformers.utils import logging

    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        config = AutoConfig.from_pretrained(source)
        if layers is not None:
            if layers > config.num_hidden_layers:
                raise InputError(f"{source} has {config.num_hidden_layers} layers; ask for no more")
            config.num_hidden_layers = layers
        model = AutoModel.from_pretrained(source, config=config, use_safetensors=True, dtype=torch.float32)
        tokenizer = AutoTokenizer.from_pretrained(source).backend_tokenizer
    except InputError:
        raise
    except (OSError, ValueError, AttributeError) as error:
        cause = " ".join(str(error).split())[:200]
        raise ModelError(f"{source}: not a Hugging Face encoder with safetensors weights ({cause})") from None
    return model.eval(), tokenizer
