"""Choosing pairs to annotate by how much players disagreed on them, and taking the grades back."""

import random
from collections.abc import Iterable
from dataclasses import replace

from anaphora.document import Document, Link, with_chains
from anaphora.document.layers import Relation
from anaphora.errors import InputError
from anaphora.scoring.disagreement import BINS, Pair, bin_of, disagreement_scores

UNGRADED = "ungraded"
"""A link must have a relation, so one that awaits its grade has this subtype, and no confidence."""


def sample(doc: Document, size: int | None, seed: int) -> Document:
    """The document with `size` pairs from each bin as its links, or with all for None.

    It has only their mentions, each an entity of its own, since chains would tell a labeller the answer.
    """
    scores = disagreement_scores(doc)
    chosen: set[Pair] = set()
    for name in BINS:
        pairs = sorted(pair for pair, score in scores.items() if bin_of(score) == name)
        # A document's sample doesn't depend on the other documents, and a larger one holds a smaller.
        random.Random(f"{seed} {doc.id} {name}").shuffle(pairs)
        chosen.update(pairs[:size])
    places = {(mention.start, mention.end): mention for mention in doc.mentions}
    ends = sorted({end for pair in chosen for end in (pair.antecedent, pair.anaphor)})
    if lost := [end for end in ends if end not in places]:
        raise InputError(
            f"document {doc.id!r}: players judged a phrase at {lost[0][0]}, which is no longer a mention; "
            "sample from the corpus's own files"
        )
    waiting = Link(antecedent=0, anaphor=0, relation="identity", subtype=UNGRADED, confidence=0.0)
    links = [
        replace(waiting, antecedent=places[pair.antecedent].id, anaphor=places[pair.anaphor].id)
        for pair in sorted(chosen)
    ]
    kept = [
        {**own, "disagreement": scores[pair]}
        for own in doc.meta["pairs"]
        if (pair := Pair(doc.id, tuple(own["antecedent"]), tuple(own["anaphor"]))) in chosen
    ]
    mentions = [replace(places[end], entity=number) for number, end in enumerate(ends)]
    return with_chains(replace(doc, meta={**doc.meta, "pairs": kept}), mentions, links=links)


def pair_of(doc: Document, link: Link) -> Pair:
    antecedent, anaphor = doc.mentions[link.antecedent], doc.mentions[link.anaphor]
    return Pair(doc.id, (antecedent.start, antecedent.end), (anaphor.start, anaphor.end))


def labels_in(docs: Iterable[Document]) -> dict[Pair, Relation]:
    """The grades of the links, but for those that still await one."""
    return {
        pair_of(doc, link): link.relation
        for doc in docs
        for link in doc.links
        if link.subtype != UNGRADED or link.confidence
    }
