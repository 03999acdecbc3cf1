"""The encoder: one vector for each token."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import groupby, islice
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from anaphora.errors import ModelError
from anaphora.runtime.encoder_config import GRAPH, TOKENIZER, EncoderConfig
from anaphora.runtime.fetching import graph_folder
from anaphora.runtime.folder import SHIPPED, file_hash, read_config
from anaphora.runtime.graph import Array, Graph
from anaphora.runtime.subwords import Window, subwords, windows
from anaphora.text.tokens import Tokens

SHARED = SHIPPED / "encoder"
_BATCH_SUBWORDS = 256
_GROUP_SUBWORDS = 4096


class Encoder:
    def __init__(
        self, folder: Path = SHARED, threads: int = 1, device: str = "cpu", narrow: Path | None = None
    ) -> None:
        """`narrow` is a graph that reads only some of the weights, for nearly the same vectors."""
        self.folder = folder
        self.config = read_config(folder, EncoderConfig)
        self.hash = self.config.hash
        self.narrow = narrow
        self.identity = self.hash + (file_hash(narrow) if narrow else "")
        """Equal only for encoders that give the very same vectors."""
        folder = graph_folder(folder, self.config)
        # Whole windows on separate cores keep them busier than one window split over all.
        self._threads = threads
        stored = (folder / GRAPH).resolve().parent  # ONNX Runtime follows no link out of the weights' folder
        self._graph = Graph(narrow, 1, device, stored) if narrow else Graph(folder / GRAPH, 1, device)
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        except Exception as error:  # tokenizers raises nothing narrower
            raise ModelError(f"{folder / TOKENIZER}: can't be loaded ({error}); copy it again") from None

    def windows(self, tokens: Tokens) -> list[Window]:
        config = self.config
        ids = subwords(self._tokenizer, tokens, config.unknown)
        return list(windows(ids, tokens.sentence, config.window - len(config.opening) - len(config.closing)))

    def encode(self, texts: Sequence[Tokens]) -> list[Array]:
        """For each text, [tokens, width] in half precision: the mean of each token's subwords."""
        cut = [self.windows(tokens) for tokens in texts]
        vectors = self.stream([window for text in cut for window in text])
        empty = np.empty((0, self.config.width), np.float16)
        return [np.concatenate([empty, *islice(vectors, len(text))]) for text in cut]

    def stream(self, given: Iterable[Window]) -> Iterator[Array]:
        """Each window's vectors, which are the same to the bit whatever other windows come with it.

        Encoding runs a bounded way ahead of the caller, and goes on while the caller works and while
        `given` makes its next windows.
        """
        pool = ThreadPoolExecutor(self._threads)
        pending: deque[tuple[Future[list[Array]], int, int]] = deque()
        ahead = 0
        try:
            for group in _groups(given):
                places: dict[int, tuple[Future[list[Array]], int]] = {}
                for batch in sorted(_batches(group)):  # the first texts first, so that the caller can start
                    future = pool.submit(self._run_batch, [group[n] for n in batch])
                    places |= {n: (future, row) for row, n in enumerate(batch)}
                pending.extend((*places[n], len(window.ids)) for n, window in enumerate(group))
                ahead += sum(len(window.ids) for window in group)
                while ahead > _GROUP_SUBWORDS:
                    future, row, size = pending.popleft()
                    ahead -= size
                    yield future.result()[row]
            while pending:
                future, row, _ = pending.popleft()
                yield future.result()[row]
        finally:
            pool.shutdown(cancel_futures=True)

    def _run_batch(self, batch: Sequence[Window]) -> list[Array]:
        opening, closing = self.config.opening, self.config.closing
        ids = np.array([opening + window.ids + closing for window in batch], np.int64)
        vectors = []
        for window, hidden in zip(batch, self._graph({"ids": ids})["hidden"], strict=True):
            sizes = np.array(window.sizes)
            own = hidden[len(opening) : len(opening) + len(window.ids)]
            sums = np.add.reduceat(own, np.cumsum(sizes) - sizes)
            vectors.append((sums / sizes[:, None].astype(np.float32)).astype(np.float16))
        return vectors


def _groups(given: Iterable[Window]) -> Iterator[list[Window]]:
    """Windows that may be batched together. The first groups are small, so that work starts at once."""
    group: list[Window] = []
    size, wanted = 0, _BATCH_SUBWORDS
    for window in given:
        group.append(window)
        size += len(window.ids)
        if size >= wanted:
            yield group
            group, size, wanted = [], 0, min(2 * wanted, _GROUP_SUBWORDS)
    yield group


def _batches(given: Sequence[Window]) -> Iterator[list[int]]:
    """Sorted by length, and only equal lengths together, since padding would change the rounding."""
    lengths = [len(window.ids) for window in given]
    order = sorted(range(len(given)), key=lengths.__getitem__, reverse=True)
    for length, group in groupby(order, key=lengths.__getitem__):
        numbers, step = list(group), max(1, _BATCH_SUBWORDS // length)
        for first in range(0, len(numbers), step):
            yield numbers[first : first + step]
