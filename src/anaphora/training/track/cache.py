"""CGLI's vectors on disk, so that a corpus is encoded once and a stopped run goes on."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from anaphora.procedure.track.questions import questioned
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.graph import Array
from anaphora.text.tokens import Tokens


def cached_questions(
    encoder: Encoder, tokens: Tokens, names: Sequence[str], context: int, folder: Path
) -> Array:
    key = repr((encoder.hash, tokens.forms, tokens.spaced, tokens.sentence, list(names), context))
    path = folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.npy"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}.npy")
        np.save(partial, questioned(encoder, tokens, names, context))
        partial.replace(path)
    vectors: Array = np.load(path)
    return vectors
