"""What the views say of grades and links, and the mentions that they mark."""

from collections import Counter
from dataclasses import replace

from anaphora.document import Document, Link, with_chains
from anaphora.document.layers import Relation
from anaphora.render.wording import LANGUAGES, counted, one_line

SIGNS: dict[Relation, str] = {
    "identity": "=",
    "description": "≈",
    "transformation": "Δ",
    "bridging": "∩",
    "non-identity": "≠",
}
"""In the order of the scale."""


def linked_only(doc: Document) -> Document:
    """The document with just the mentions that a link joins, each an entity of its own, in text order."""
    linked = {number for link in doc.links for number in (link.antecedent, link.anaphor)}
    mentions = (replace(mention, entity=mention.id) for mention in doc.mentions if mention.id in linked)
    return with_chains(doc, mentions, links=doc.links)


def by_anaphor(doc: Document) -> list[list[Link]]:
    """For each mention, the links of which it is the anaphor."""
    links: list[list[Link]] = [[] for _ in doc.mentions]
    for link in doc.links:
        links[link.anaphor].append(link)
    return links


def counts(doc: Document) -> dict[Relation, int]:
    """How many links have each grade that any has, in the order of the scale."""
    found = Counter(link.relation for link in doc.links)
    return {grade: found[grade] for grade in SIGNS if found[grade]}


def summary(doc: Document) -> str:
    language = [LANGUAGES.get(doc.lang) or one_line(doc.lang)] if doc.lang else []
    return " · ".join([*language, counted(len(doc.links), "link", "links")])


def subtype_of(link: Link) -> str:
    """Nothing where it would only repeat the grade."""
    return "" if link.subtype in (None, link.relation) else one_line(link.subtype or "")


def place_of(link: Link) -> float:
    """From 0 to 1. A link that states no place has that of its grade."""
    if link.scale is None:
        return list(SIGNS).index(link.relation) / (len(SIGNS) - 1)
    return min(max(link.scale, 0.0), 1.0)


def probability_of(link: Link) -> float | None:
    """That of its own grade; None for a person's label."""
    if link.probabilities:
        return link.probabilities.get(link.relation, 0.0)
    return link.confidence if link.confidence < 1 else None
