"""The encoder's vectors on disk, so that a corpus is encoded once."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from anaphora.runtime.encoder import Encoder
from anaphora.runtime.graph import Array
from anaphora.text.tokens import Tokens

_TEXTS_AT_ONCE = 16


def cached_vectors(encoder: Encoder, texts: Sequence[Tokens], folder: Path) -> Iterator[Array]:
    """Each text's vectors. A file is named by the encoder and its input, so none can be stale."""
    folder.mkdir(parents=True, exist_ok=True)
    for first in range(0, len(texts), _TEXTS_AT_ONCE):
        group = texts[first : first + _TEXTS_AT_ONCE]
        keys = [encoder.identity + repr([(w.ids, w.sizes) for w in encoder.windows(text)]) for text in group]
        paths = [folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.npy" for key in keys]
        missing = list({path: n for n, path in enumerate(paths) if not path.exists()}.values())
        for number, vectors in zip(missing, encoder.encode([group[n] for n in missing]), strict=True):
            partial = paths[number].with_suffix(f".{os.getpid()}.npy")
            np.save(partial, vectors)
            partial.replace(paths[number])
        yield from (np.load(path) for path in paths)
