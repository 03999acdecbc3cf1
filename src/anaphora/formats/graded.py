"""Mentions and chains from graded links, for corpora that give nothing but the links."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from anaphora.document import Document, Link, Mention, with_chains


def with_graded_links(doc: Document, mentions: Sequence[Mention], links: Iterable[Link]) -> Document:
    """The document with these mentions, which the links refer to by position. Identity makes the chains."""
    own = [link for link in dict.fromkeys(links) if link.antecedent != link.anaphor]
    leaders = list(range(len(mentions)))

    def leader(number: int) -> int:
        while leaders[number] != number:
            leaders[number] = leaders[leaders[number]]
            number = leaders[number]
        return number

    for link in own:
        if link.relation == "identity":
            leaders[leader(link.anaphor)] = leader(link.antecedent)
    return with_chains(doc, [replace(m, id=n, entity=leader(n)) for n, m in enumerate(mentions)], links=own)
