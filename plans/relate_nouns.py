"""The relate model's table of English nouns, computed from WordNet 3.0 and a sentence encoder.

python plans/relate_nouns.py /usr/share/wordnet data/pairs/nouns.npz
"""

import re
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from anaphora.scalar.nouns import TIES, WIDTH

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
SENSES = 3
# WordNet's files of artifacts, body parts and foods: everyday things that its frequency counts often miss.
CONCRETE = (6, 8, 13)


class Synset(NamedTuple):
    file: int
    words: list[str]
    pointers: list[tuple[str, str]]
    definition: list[str]


def rows(path):
    return (line for line in path.read_text("latin-1").splitlines() if not line.startswith(" "))


def read_synsets(folder):
    synsets = {}
    for line in rows(folder / "data.noun"):
        fields, gloss = line.split(" | ", 1)
        offset, file, _, count, *rest = fields.split()
        words, links = rest[: 2 * int(count, 16) : 2], rest[2 * int(count, 16) + 1 :]
        pointers = [(links[n], links[n + 1]) for n in range(0, len(links), 4) if links[n + 2] == "n"]
        synsets[offset] = Synset(int(file), words, pointers, re.findall("[a-z]{3,}", gloss.split('"')[0]))
    return synsets


def read_senses(folder, synsets, common):
    """The first senses of each common noun that is frequent, concrete, or one subword of the embedder."""
    senses = {}
    for line in rows(folder / "index.noun"):
        word, _, count, *rest = line.split()
        own = [offset for offset in rest[-int(count) :] if word in synsets[offset].words][:SENSES]
        if own and word.isalpha() and len(word) > 1:
            counted = int(rest[-int(count) - 1]) > 0
            if counted or word in common or synsets[own[0]].file in CONCRETE:
                senses[word] = own
    return senses


def ties(synsets, senses):
    """For each of `TIES`, the pairs of nouns that have it."""

    @cache
    def along(offset, symbols, steps):
        nearest = [to for symbol, to in synsets[offset].pointers if symbol in symbols] if steps else []
        return frozenset([offset]).union(*(along(to, symbols, steps - 1) for to in nearest))

    def names(offsets):
        # "car_door" is a door.
        words = ((offset, word) for offset in offsets for word in synsets[offset].words)
        return {
            word.split("_")[-1] for offset, word in words if "_" in word or offset in senses.get(word, ())
        }

    def parts(offset, symbols):
        kinds = along(offset, ("@",), 4)
        return names(frozenset().union(*(along(kind, symbols, 2) - {kind} for kind in kinds)))

    related = {
        "same": lambda offset: {word for word in synsets[offset].words if offset in senses.get(word, ())},
        "kind": lambda offset: names(along(offset, ("@",), 7) - {offset}),
        "part": lambda offset: parts(offset, ("%p", "%m")),
        "substance": lambda offset: names(along(offset, ("%s",), 1) - {offset}),
        "defined": lambda offset: {w if w in senses else w[:-1] for w in synsets[offset].definition},
    }
    for tie in TIES:
        reach = 2 if tie in ("kind", "defined") else SENSES
        found = {(a, b) for a, own in senses.items() for offset in own[:reach] for b in related[tie](offset)}
        yield tie, [(a, b) for a, b in sorted(found) if b in senses and a != b]


def vectors_of(words, tokenizer, common):
    model, parts = AutoModel.from_pretrained(EMBEDDER).eval(), []
    order = np.argsort([len(ids) for ids in tokenizer(words)["input_ids"]], kind="stable")
    with torch.no_grad():
        for first in range(0, len(words), 256):
            batch = tokenizer(
                [words[n] for n in order[first : first + 256]], padding=True, return_tensors="pt"
            )
            summed = (model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1)
            parts.append(torch.nn.functional.normalize(summed).numpy())
    vectors = np.concatenate(parts)[np.argsort(order)]
    vectors -= vectors.mean(0)
    # The axes come from whole words, as rare ones lie together for their spelling alone.
    whole = vectors[[word in common for word in words]]
    vectors = vectors @ np.linalg.eigh(whole.T @ whole)[1][:, ::-1][:, :WIDTH]
    # Fifteen levels lose little, and halve the compressed file.
    return np.clip(np.round(2.5 * vectors / vectors.std(1, keepdims=True)), -7, 7).astype(np.int8)


def main(folder, output):
    tokenizer = AutoTokenizer.from_pretrained(EMBEDDER)
    synsets = read_synsets(folder)
    senses = read_senses(folder, synsets, common := tokenizer.get_vocab())
    words = sorted(senses)
    number = {word: n for n, word in enumerate(words)}
    plurals = [line.split()[:2] for line in rows(folder / "noun.exc")]
    lines = [*words, *(f"{plural} {word}" for plural, word in plurals if word in number and plural != word)]
    tables = {
        tie: np.array([(number[a], number[b]) for a, b in pairs], np.uint16).T.copy()
        for tie, pairs in ties(synsets, senses)
    }
    output.parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(
        output,
        words=np.frombuffer("\n".join(lines).encode(), np.uint8),
        classes=np.array([[synsets[o].file for o in (senses[w] * 2)[:2]] for w in words], np.uint8),
        vectors=vectors_of(words, tokenizer, common),
        **tables,
    )
    print(len(words), "nouns;", {tie: table.shape[1] for tie, table in tables.items()})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
