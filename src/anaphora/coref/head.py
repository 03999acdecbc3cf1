"""A trained head: from a document's vectors to the scores of its candidates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from anaphora.coref.candidates import Candidates, Passage, find_candidates
from anaphora.coref.config import LINKS_GRAPH, MENTIONS_GRAPH, TAGS, CorefConfig
from anaphora.coref.features import features_of, mention_table
from anaphora.coref.given import Occurrence, Slot, place_given, place_hinted
from anaphora.coref.hints import Hints, Phrase, occurrences
from anaphora.coref.linking import score_antecedents
from anaphora.document import Document
from anaphora.runtime.folder import read_config
from anaphora.runtime.graph import Array, Graph
from anaphora.text.language import detect
from anaphora.text.tokens import Tokens


@dataclass(frozen=True)
class Reading:
    """What the graphs make of a document, before any choice is taken."""

    candidates: Candidates
    tags: list[str]
    antecedents: Array
    scores: Array
    given: dict[Slot, int] | None
    """With gold mentions, the one that each candidate is."""
    hinted: dict[int, list[Phrase]]
    """The phrases of the hints that each candidate is."""


class Head:
    def __init__(self, folder: Path, threads: int = 1, device: str = "cpu") -> None:
        self.config = read_config(folder, CorefConfig)
        self._mentions = Graph(folder / MENTIONS_GRAPH, threads, device)
        self._links = Graph(folder / LINKS_GRAPH, threads, device)

    def read(
        self,
        doc: Document,
        tokens: Tokens,
        passages: Iterable[Array],
        *,
        gold_mentions: bool = False,
        hints: Hints | None = None,
        earlier: Reading | None = None,
        first: int = 0,
    ) -> Reading:
        """Run both graphs over a document that has tokens, one passage's vectors at a time.

        To go on from an `earlier` reading of the text's beginning, give vectors from the token `first`,
        which may lie a little before that reading's end, for context.
        """
        languages = self.config.languages
        lang = doc.lang if doc.lang in languages else detect(doc.text, languages).lang
        features = features_of(tokens, doc.sentences, doc.lang or lang)
        ranges = np.array(tokens.ranges, order="F")
        wanted = list(occurrences(hints, tokens, doc.id or "the text")) if hints else []
        parts, tags = ([earlier.candidates], [*earlier.tags]) if earlier else ([], [])
        known = sum(map(len, parts))
        given: dict[Slot, int] = {}
        placed = []
        for vectors in passages:
            passage = Passage(first, vectors, features, languages.index(lang))
            forced = features.lenience[first : first + len(vectors)].copy()
            forced[:, 1] -= lang not in self.config.dropping
            if gold_mentions:
                forced[:] = -1
                slots = place_given(self._mentions, passage, ranges, doc.mentions)
                given |= slots
                for token, zero in slots:
                    forced[token - first, int(zero)] = 1
            for token, occurrence in place_hinted(self._mentions, passage, wanted):
                forced[token - first, 0] = 1
                placed += [(token, occurrence)] if token >= len(tags) else []
            part, numbers = find_candidates(self._mentions, passage, forced)
            parts.append(part.selected(part.head >= len(tags)))
            tags += [TAGS[number] for number in numbers[len(tags) - first :].tolist()]
            first += len(vectors)
        found = Candidates.joined(parts)
        del parts
        hinted = _apply(found, placed)
        table = mention_table(features, found.head, found.starts[:, 0], found.ends[:, 0], found.zero)
        names = found.having("kind", "name") & ~found.zero
        antecedents, scores = score_antecedents(self._links, found.vectors, table, names, known)
        if earlier:
            antecedents, scores = (
                np.vstack([earlier.antecedents, antecedents]),
                np.vstack([earlier.scores, scores]),
            )
            hinted |= earlier.hinted
        return Reading(found, tags, antecedents, scores, given if gold_mentions else None, hinted)


def _apply(found: Candidates, placed: Sequence[tuple[int, Occurrence]]) -> dict[int, list[Phrase]]:
    """Make each hinted phrase a mention for certain, whose span has at least the phrase's words."""
    hinted: dict[int, list[Phrase]] = {}
    for head, (first, last, phrase) in placed:
        number = int(np.searchsorted(found.head, head, "right")) - 1
        if (
            found.probability[number] <= 0.5
            or found.starts[number, 0] > first
            or found.ends[number, 0] < last
        ):
            found.starts[number], found.ends[number] = first, last
        found.probability[number] = 1
        hinted.setdefault(number, []).append(phrase)
    return hinted
