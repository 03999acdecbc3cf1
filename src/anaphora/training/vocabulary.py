"""A Hugging Face tokenizer cut down to the subwords that we need."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from tokenizers import Tokenizer

from anaphora.errors import InputError
from anaphora.runtime.subwords import subwords
from anaphora.text.tokens import Tokens

_CHARACTER = re.compile(r"▁?[\x21-\u024f\u0386-\u03ce\u0410-\u044f\u2010-\u2122]?")
_OUR_ALPHABETS = re.compile(r"▁?[A-Za-zÀÁÈÉÍÒÓÚàáèéíïòóúüçñ]+")


def prune(tokenizer: Tokenizer, texts: Iterable[Tokens], size: int) -> tuple[Tokenizer, list[int]]:
    """The tokenizer with `size` subwords, and the id that each had before.

    Single characters stay, so that any word still splits into known pieces. Then come the subwords
    that the texts use most, then the likeliest others in our languages' letters.
    """
    spec: dict[str, Any] = json.loads(tokenizer.to_str())
    if spec["model"]["type"] != "Unigram":
        raise InputError("only a SentencePiece vocabulary, such as XLM-R's, can be pruned; give no size")
    vocabulary, unknown = spec["model"]["vocab"], spec["model"]["unk_id"]
    used = Counter(n for tokens in texts for ids in subwords(tokenizer, tokens, unknown) for n in ids)
    special = {token["id"] for token in spec["added_tokens"]}

    def rank(number: int) -> tuple[bool, int, bool, float]:
        piece, score = vocabulary[number]
        needed = number in special or _CHARACTER.fullmatch(piece) is not None
        return needed, used[number], _OUR_ALPHABETS.fullmatch(piece) is not None, score

    kept = sorted(sorted(range(len(vocabulary)), key=rank, reverse=True)[:size])
    spec["model"] |= {"vocab": [vocabulary[n] for n in kept], "unk_id": kept.index(unknown)}
    spec["added_tokens"] = [token | {"id": kept.index(token["id"])} for token in spec["added_tokens"]]
    return Tokenizer.from_str(json.dumps(spec)), kept
