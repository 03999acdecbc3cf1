"""From the head's scores to graded links."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import log

import numpy as np

from anaphora.document import Document, Link
from anaphora.runtime.graph import Array
from anaphora.scalar.candidates import look_alikes, searches
from anaphora.scalar.config import GRADES
from anaphora.scalar.features import Phrases
from anaphora.scalar.head import Head
from anaphora.text.language import grammar_of
from anaphora.text.tokens import Tokens

# The head is trained on grades that are equally common. These log odds, in the order of the scale, add
# what is known of a pair from the way it was found.
_CHAINED = np.array([0, -0.5, -1.5, -2, -0.7])
_PRONOUN = np.array([0, -6, -0.5, -4, -4])
_ROLE = np.array([0, 4, 0, 0, 0])
_SOUGHT = np.array([-2, -1, 0, 0, -1])
_ALIKE = np.array([-1, -1, 0, 0, 0])
_AGREEING = np.array([6, 0, 0, 0, 0])
"""In the pair set two pronouns only ever meet as a random negative, but two that agree are mostly one."""
_SAME_THING = np.array([1, 1, 1, 0, 0])
_SUREST = 0.99


class Grading:
    """Grades pairs of one document's mentions."""

    def __init__(self, head: Head, doc: Document, tokens: Tokens, vectors: Array) -> None:
        self._head, self._doc, self._vectors = head, doc, vectors
        self._phrases = list(map(Phrases(tokens, doc.lang, head.nouns).of, doc.mentions))

    def given(self) -> list[Link]:
        """The document's own pairs, graded by their text alone."""
        pairs = [(link.antecedent, link.anaphor) for link in self._doc.links]
        return [_graded(*pair, scores) for pair, scores in zip(pairs, self._scores(pairs), strict=True)]

    def traced(self) -> list[Link]:
        """A process graph's links keep their grades, which come from its events. The head adds doubt."""
        links = []
        pairs = [(link.antecedent, link.anaphor) for link in self._doc.links]
        for link, scores in zip(self._doc.links, self._scores(pairs), strict=True):
            shares = np.exp(scores) * (1 - max(link.confidence, 0.51))
            shares[GRADES.index(link.relation)] += 1 - shares.sum()
            own = _graded(link.antecedent, link.anaphor, np.log(shares + 1e-9))
            links.append(replace(link, probabilities=own.probabilities, scale=own.scale))
        return links

    def within_entities(self) -> Iterator[Link]:
        """A link for each mention but the first of its chain."""
        mentions, chained = self._doc.mentions, list(_chain_links(self._doc))
        pairs = [(antecedent, anaphor) for antecedent, anaphor, _ in chained]
        for (antecedent, anaphor, confidence), scores in zip(chained, self._scores(pairs), strict=True):
            mention, sure = mentions[anaphor], min(max(confidence, 0.3), _SUREST)
            prior = _CHAINED + _SAME_THING * log(sure / (1 - sure))
            prior += _ROLE if mention.role else _PRONOUN if mention.kind in ("pronoun", "zero") else 0
            link = _graded(antecedent, anaphor, scores + prior)
            if _SAME_THING[GRADES.index(link.relation)]:
                link = replace(link, confidence=round(link.confidence * confidence, 3))
            yield replace(link, subtype=mention.role) if link.relation == "description" else link

    def between_entities(self, threshold: float) -> Iterator[Link]:
        """Bridges, transformations and look-alikes: at most one for each mention that opens its chain."""
        sought = list(searches(self._doc, self._phrases))
        best = self._head.antecedents(sought, self._phrases, self._vectors)
        likely = {
            (antecedent, search.anaphor): share
            for search, (antecedent, share) in zip(sought, best, strict=True)
            if share >= threshold
        }
        linked = set()
        for (pair, share), scores in zip(likely.items(), self._scores(list(likely)), strict=True):
            link = _graded(*pair, scores + _SOUGHT)
            if link.relation in ("bridging", "transformation") and share * link.confidence >= threshold:
                linked.add(link.anaphor)
                yield replace(link, confidence=round(share * link.confidence, 3))
        alike = [pair for pair in look_alikes(self._doc, self._phrases) if pair[1] not in linked]
        for pair, scores in zip(alike, self._scores(alike), strict=True):
            link = _graded(*pair, scores + _ALIKE)
            if link.relation in ("non-identity", "transformation") and link.confidence >= threshold:
                yield link

    def _scores(self, pairs: Sequence[tuple[int, int]]) -> Array:
        # A cataphor is linked to a later phrase, but the head reads the two in the order of the text.
        phrases = [sorted((self._phrases[a], self._phrases[b]), key=lambda p: p.first) for a, b in pairs]
        scores = self._head.grades([(a, b) for a, b in phrases], self._vectors)
        scores += np.outer([self._agreement(*pair) for pair in pairs], _AGREEING)
        scores -= np.logaddexp.reduce(scores, 1, keepdims=True)
        return scores

    def _agreement(self, *pair: int) -> int:
        """1 for pronouns of one person, number and gender, -1 for those of two genders, else 0."""
        doc, pronouns = self._doc, grammar_of(self._doc.lang).pronouns
        a, b = (pronouns.get(doc.text_of(doc.mentions[number]).lower()) for number in pair)
        if a is None or b is None:
            return 0
        return -1 if a.gender and b.gender and a.gender != b.gender else int(a[:3] == b[:3])


def _chain_links(doc: Document) -> Iterator[tuple[int, int, float]]:
    """Antecedent, anaphor and confidence. "The mayor" says nothing of "she", so nouns skip pronouns."""
    known = {
        link.anaphor: link
        for link in doc.links
        if doc.mentions[link.antecedent].entity == doc.mentions[link.anaphor].entity
    }
    for chain in doc.chains():
        full = None
        for earlier, mention in pairwise(chain):
            full = earlier if earlier.kind in ("name", "nominal") and not earlier.role else full
            link = known.get(mention.id)
            antecedent = doc.mentions[link.antecedent] if link else earlier
            weak = antecedent.hidden or (mention.kind in ("name", "nominal") and not mention.role)
            if full and weak and (antecedent.kind not in ("name", "nominal") or antecedent.role):
                antecedent = full
            yield antecedent.id, mention.id, link.confidence if link else mention.confidence


def _graded(antecedent: int, anaphor: int, scores: Array) -> Link:
    shares = np.exp(scores - np.logaddexp.reduce(scores.astype(np.float64)))
    best = int(shares.argmax())
    probabilities = {grade: round(float(share), 4) for grade, share in zip(GRADES, shares, strict=True)}
    # Rounded so that they still add up to 1.
    probabilities[GRADES[best]] = round(probabilities[GRADES[best]] + 1 - sum(probabilities.values()), 4)
    return Link(
        antecedent=antecedent,
        anaphor=anaphor,
        relation=GRADES[best],
        subtype="transformation" if GRADES[best] == "transformation" else None,
        confidence=probabilities[GRADES[best]],
        probabilities=probabilities,
        scale=round(float(shares @ np.linspace(0, 1, len(GRADES))), 3),
    )
