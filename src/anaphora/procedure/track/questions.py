"""CGLI's encoding: the encoder reads each step once for each entity, after a question about it."""

from collections.abc import Sequence

import numpy as np

from anaphora.runtime.encoder import Encoder
from anaphora.runtime.graph import Array
from anaphora.text.tokens import Tokens
from anaphora.text.words import find_words, plain

_LONGEST_NAME = 12


def questioned(encoder: Encoder, tokens: Tokens, names: Sequence[str], context: int) -> Array:
    """[entities, tokens + steps, width]: each token as read for its own step, then each step's question.

    `tokens.sentence` numbers the steps. The step is set in brackets among `context` steps on each side,
    as a frozen encoder has no embedding that could mark it.
    """
    steps = tokens.sentence[-1] + 1
    bounds = np.searchsorted(tokens.sentence, np.arange(steps + 1)).tolist()
    vectors = np.empty((len(names), len(tokens) + steps, encoder.config.width), np.float16)
    texts, places = [], []
    for entity, name in enumerate(names):
        asked = [plain(name[start:end]) for start, end in find_words(name)][:_LONGEST_NAME] or ["it"]
        for step in range(steps):
            low, first = bounds[max(0, step - context)], bounds[step]
            end, high = bounds[step + 1], bounds[min(steps, step + 1 + context)]
            words = list(zip(tokens.forms[low:high], tokens.spaced[low:high], strict=True))
            opening = [*((form, True) for form in ("Where", "is", *asked)), ("?", False)]
            opening += [*words[: first - low], ("[", True)]
            forms, spaced = zip(
                *opening, *words[first - low : end - low], ("]", True), *words[end - low :], strict=True
            )
            texts.append(Tokens(list(forms), [], list(spaced), [0] * len(forms), []))
            places.append((entity, step, len(asked), len(opening), first, end))
    for (entity, step, size, at, first, end), own in zip(places, encoder.encode(texts), strict=True):
        vectors[entity, first:end] = own[at : at + end - first]
        vectors[entity, len(tokens) + step] = own[2 : 2 + size].astype(np.float32).mean(axis=0)
    return vectors
