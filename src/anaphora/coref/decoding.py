"""From a reading to the document: its mentions, links, entities and tags."""

from collections.abc import Mapping
from dataclasses import replace
from math import exp, log
from typing import NamedTuple

from anaphora.coref.agreement import agreement, with_duals
from anaphora.coref.cataphora import anticipated, towards_their_names
from anaphora.coref.chains import tree_links
from anaphora.coref.clustering import Clusters, cluster
from anaphora.coref.config import CorefConfig
from anaphora.coref.constraints import Constraints
from anaphora.coref.groups import with_members
from anaphora.coref.head import Reading
from anaphora.coref.hints import Hints
from anaphora.coref.mentions import found_mentions, given_mentions, tagged_words, with_owners
from anaphora.coref.names import named
from anaphora.document import Document, with_chains
from anaphora.text.tokens import Tokens

SUREST_DOUBT = 5e-4
"""Calibration treats probabilities nearer than this to 0 or 1 alike."""


class Choices(NamedTuple):
    clusters: Clusters
    known: dict[int, str]
    """The name of each entity that hints know."""


def choose(
    doc: Document,
    tokens: Tokens,
    reading: Reading,
    config: CorefConfig,
    hints: Hints | None = None,
    settled: Choices | None = None,
) -> Choices:
    """Each candidate's entity. Those that were `settled` for the text's beginning stay as they are."""
    constraints = Constraints(hints, reading.hinted, doc.id or "the text") if hints else None
    scores = with_duals(doc.lang, tokens, reading) + config.link_bias
    rules = agreement(doc, tokens, reading)
    towards_their_names(anticipated(doc.lang, tokens, reading), reading, scores)
    clusters = cluster(reading.antecedents, scores, rules, constraints, settled.clusters if settled else None)
    if constraints is None:
        return Choices(clusters, {})
    entities = {group: int(clusters.entities[number]) for number, group in constraints.groups.items()}
    return Choices(
        clusters, {entities[group]: name for group, name in constraints.names.items() if group in entities}
    )


def decode(
    doc: Document,
    tokens: Tokens,
    reading: Reading,
    config: CorefConfig,
    choices: Choices | None = None,
    *,
    tag: bool = False,
) -> Document:
    """The document with its mentions and named entities, singletons included.

    A mention's confidence is that of its link or, if it opens its entity, of its being a mention.
    With `tag`, the words get their predicted parts of speech, and heads their gender and number.
    """
    found = reading.candidates
    clusters, known = choices or choose(doc, tokens, reading, config)
    if reading.given is None:
        mentions = found_mentions(doc, tokens, found, clusters.entities)
    else:
        mentions = given_mentions(doc, found, clusters.entities, reading.given)
    antecedents, probabilities = clusters.antecedents.tolist(), clusters.probabilities.tolist()
    kinds = {mention.id: mention.kind for mention in mentions}
    chosen = {
        number: (antecedent, calibrated(probabilities[number], config.calibration.get(kinds.get(number, ""))))
        for number, antecedent in enumerate(antecedents)
        if antecedent != number
    }
    mentions, links = tree_links(mentions, chosen)
    mentions = with_owners(doc, mentions, links)
    if tag:
        doc = replace(doc, words=tagged_words(doc, tokens, reading.tags, mentions))
    people = {m.head for m in mentions if m.id < len(found) and found.trait(m.id, "type") == "person"}
    doc = _as_known(named(with_chains(doc, mentions, known, links), tokens, reading.tags), known)
    return with_members(doc, people)


def calibrated(probability: float, line: tuple[float, float] | None) -> float:
    if line is None or probability == 1:
        return round(probability, 3)
    slope, intercept = line
    odds = min(max(probability, SUREST_DOUBT), 1 - SUREST_DOUBT)
    return round(1 / (1 + exp(-slope * log(odds / (1 - odds)) - intercept)), 3)


def _as_known(doc: Document, known: Mapping[int, str]) -> Document:
    """Entities that hints name carry that name, so far as their label."""
    if not known:
        return doc
    return replace(doc, entities=tuple(replace(e, name=e.label or e.name, label=None) for e in doc.entities))
