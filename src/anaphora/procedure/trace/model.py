"""The trained head: from a procedure's steps to its process graph."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from os import PathLike

import numpy as np

from anaphora.coref.candidates import log_softmax
from anaphora.document import Document
from anaphora.document.process import with_process
from anaphora.procedure.trace.config import LINKER_GRAPH, TAGGER_GRAPH, TraceConfig
from anaphora.procedure.trace.decoding import Reading, decode
from anaphora.procedure.trace.features import (
    Item,
    Pairs,
    Tag,
    pairs_of,
    step_tokens,
    tagger_inputs,
    token_features,
)
from anaphora.procedure.trace.tagging import found_items
from anaphora.runtime.graph import Array, Graph
from anaphora.runtime.heads import open_model
from anaphora.text.tokens import Tokens

Stage = Callable[[Mapping[str, Array]], Mapping[str, Array]]
_BATCH, _PAIRS = 32, 20_000


class Head:
    def __init__(
        self, model: str | PathLike[str] | None = None, *, threads: int = 1, device: str = "cpu"
    ) -> None:
        folder, self.config, self._encoder = open_model(model, "trace", TraceConfig, threads, device)
        self._tagger = Graph(folder / TAGGER_GRAPH, 1, device)
        self._linker = Graph(folder / LINKER_GRAPH, 1, device)

    def traced(self, docs: Iterable[Document]) -> Iterator[Document]:
        """Each segmented document with the graph of its steps, lazily and in order."""
        docs = iter(docs)
        while batch := list(islice(docs, _BATCH)):
            texts = [step_tokens(doc) for doc in batch]
            windows = [self._encoder.windows(tokens) for tokens in texts]
            vectors = self._encoder.stream([window for own in windows for window in own])
            for doc, tokens, own in zip(batch, texts, windows, strict=True):
                if own:
                    encoded = np.concatenate(list(islice(vectors, len(own))))
                    yield decode(doc, tokens, read(tokens, encoded, self._tagger, self._linker))
                else:
                    yield with_process(doc, [], [])


def read(
    tokens: Tokens, vectors: Array, tagger: Stage, linker: Stage, given: Sequence[Item] | None = None
) -> list[Reading]:
    """Run both stages over at least one token. `given` items take the place of the tagger's."""
    tagged = tagger(tagger_inputs(vectors, token_features(tokens)))
    if given is None:
        found = found_items(tokens, np.exp(log_softmax(tagged["tags"])))
    else:
        found = [(item, 1.0) for item in given]
    items = [item for item, _ in found]
    if not any(item.tag == Tag.EVENT for item in items):
        return []
    pairs = pairs_of(tokens, vectors, items)
    linked = _linked(linker, tagged["context"], pairs)
    flags = (1 / (1 + np.exp(-np.clip(linked["flags"], -30, 30)))).tolist()
    edges = np.searchsorted(pairs.chooser, np.arange(len(items) + 1)).tolist()
    return [
        _reading(number, item, probability, pairs, linked["scores"], slice(first, end), own)
        for number, ((item, probability), first, end, own) in enumerate(
            zip(found, edges, edges[1:], flags, strict=False)
        )
    ]


def _linked(linker: Stage, context: Array, pairs: Pairs) -> dict[str, Array]:
    """A bounded number of pairs at a time, which bounds the memory."""
    parts = [
        linker(
            {
                "context": context,
                **pairs._asdict(),
                **{
                    name: getattr(pairs, name)[first : first + _PAIRS]
                    for name in ("chooser", "chosen", "facts")
                },
            }
        )
        for first in range(0, len(pairs.chooser), _PAIRS)
    ]
    return {"scores": np.concatenate([part["scores"] for part in parts]), "flags": parts[0]["flags"]}


def _reading(
    number: int, item: Item, probability: float, pairs: Pairs, scores: Array, own: slice, flags: list[float]
) -> Reading:
    chosen, attaching, scores = pairs.chosen[own], pairs.attaching[own], scores[own]
    event, is_result, antecedents = None, False, {}
    if attaching.any():
        # The first row is no event at all, and only a food can be a result.
        odds = np.exp(scores[attaching] - scores[attaching].max())
        odds[0 if item.tag == Tag.FOOD else slice(None), 1] = 0
        best = int(odds.sum(axis=1).argmax())
        event, is_result = int(chosen[attaching][best]) if best else None, bool(odds[best, 1] > odds[best, 0])
    if not attaching.all():
        probabilities = np.exp(log_softmax(scores[None, ~attaching, 0]))[0]
        antecedents = dict(zip(chosen[~attaching].tolist(), probabilities.tolist(), strict=True))
    return Reading(item, probability, event, is_result, antecedents, *flags)
