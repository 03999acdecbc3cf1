"""From a text's vectors to its semantic parse."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike

import numpy as np

from anaphora.coref.config import CorefConfig
from anaphora.coref.decoding import choose
from anaphora.coref.head import Head, Reading
from anaphora.document import Document
from anaphora.errors import ModelError
from anaphora.procedure.track.effects import frame_of
from anaphora.procedure.track.frames import Parse, Phrase, Role
from anaphora.procedure.track.participants import noun_key
from anaphora.procedure.track.phrases import heads_of, mended, noun_phrases
from anaphora.procedure.track.roles import Labeller, RolesConfig
from anaphora.runtime.folder import SHIPPED, read_config
from anaphora.runtime.graph import Array
from anaphora.runtime.heads import open_model
from anaphora.text.tokens import Tokens, tokens_of

_PASSAGE = 2000
"""The coreference head reads about this many tokens at a time."""
_SECOND_OPINION = 0.35
"""What the tagger's word adds to, or takes from, the labeller's belief that a token is a verb."""


class Parser:
    """`model` is the labeller's folder. Parts of speech and chains are the shipped coreference model's."""

    def __init__(
        self, model: str | PathLike[str] | None = None, *, threads: int = 1, device: str = "cpu"
    ) -> None:
        folder, self.config, self.encoder = open_model(model, "roles", RolesConfig, threads, device)
        if read_config(SHIPPED / "coref", CorefConfig).encoder != self.config.encoder:
            raise ModelError(f"{folder}: trained on another encoder than this release's; train it again")
        self._labeller = Labeller(folder, device)
        self._coref = Head(SHIPPED / "coref", threads, device)

    def parse(self, doc: Document, tokens: Tokens | None = None, vectors: Array | None = None) -> Parse:
        """Parse a segmented English document. Give its tokens and `encoder`'s vectors if they are at hand."""
        tokens = tokens or tokens_of(doc)
        if not tokens:
            return Parse(tokens, (), (), ())
        if vectors is None:
            [vectors] = self.encoder.encode([tokens])
        doc = doc if doc.lang == "en" else replace(doc, lang="en")
        reading = self._coref.read(doc, tokens, _passages(vectors, tokens.sentence))
        labelled = self._labeller.label(vectors, tokens.sentence, _opinions(reading.tags, tokens.sentence))
        return assembled(tokens, reading.tags, self._chains(doc, tokens, reading), labelled)

    def _chains(self, doc: Document, tokens: Tokens, reading: Reading) -> dict[int, int]:
        """The chain of each token that heads a mention of something that is mentioned again."""
        entities = choose(doc, tokens, reading, self._coref.config).clusters.entities.tolist()
        sizes = Counter(entities)
        heads = reading.candidates.head.tolist()
        return {head: entity for head, entity in zip(heads, entities, strict=True) if sizes[entity] > 1}


def assembled(
    tokens: Tokens, tags: Sequence[str], chains: Mapping[int, int], labelled: Mapping[int, Sequence[Role]]
) -> Parse:
    """The parse, from what the models say: the chains of head tokens, and the roles of predicates."""
    forms = [form.lower() for form in tokens.forms]
    tags = ["VERB" if token in labelled and tag != "AUX" else tag for token, tag in enumerate(tags)]
    phrases = [
        Phrase(first, last, noun_key(forms[last]), chains.get(last))
        for first, last in noun_phrases(forms, tags, tokens.sentence)
    ]
    frames = []
    for token, found in labelled.items():
        if not _auxiliary(tags, token):
            sentence = tokens.sentence[token]
            whole = [r for r in mended(token, found, phrases, tags) if tokens.sentence[r.last] == sentence]
            roles = [replace(role, heads=heads_of(role, phrases, forms, tags)) for role in whole]
            frames.append(frame_of(forms, tags, token, roles))
    return Parse(tokens, tuple(tags), tuple(phrases), tuple(frames))


def _auxiliary(tags: Sequence[str], token: int) -> bool:
    """The labeller learnt "be" as a copula, and finds it in "is slowly heated" too."""
    following = next((tag for tag in tags[token + 1 : token + 4] if tag not in ("ADV", "PART")), "")
    return tags[token] == "AUX" and following in ("VERB", "AUX")


def _opinions(tags: Sequence[str], sentences: Sequence[int]) -> Array:
    """In a sentence where the tagger sees no verb, it has most likely taken one for a noun."""
    verbal = {sentence for sentence, tag in zip(sentences, tags, strict=True) if tag in ("VERB", "AUX")}
    signs = [
        1 if tag == "VERB" or (tag == "NOUN" and sentence not in verbal) else 0 if tag == "AUX" else -1
        for sentence, tag in zip(sentences, tags, strict=True)
    ]
    return np.array(signs, np.float32) * _SECOND_OPINION


def _passages(vectors: Array, sentences: Sequence[int]) -> Iterator[Array]:
    first = 0
    for token in range(1, len(sentences)):
        if token - first >= (_PASSAGE if sentences[token] != sentences[token - 1] else 2 * _PASSAGE):
            yield vectors[first:token]
            first = token
    yield vectors[first:]
