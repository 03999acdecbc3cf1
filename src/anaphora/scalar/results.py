"""The document around the graded links: which mentions and entities it has."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from anaphora.coref.chains import rechained
from anaphora.document import Document, Link, Mention, with_chains
from anaphora.text import find_head, kind_of


def with_marked_link(doc: Document, link: Link) -> Document:
    """A segmented document with its two mentions filled in. They are one entity if they are one thing."""
    mentions = []
    for mention in doc.mentions:
        words = tuple(n for n, w in enumerate(doc.words) if w.start < mention.end and mention.start < w.end)
        head = find_head(doc.words, words, doc.lang)
        word = doc.words[head]
        mentions.append(
            replace(
                mention,
                head=(max(word.start, mention.start), min(word.end, mention.end)),
                kind=kind_of(doc.words, head, doc.lang),
                entity=0 if link.relation in ("identity", "description") else mention.id,
                words=words,
                head_word=head,
            )
        )
    return with_chains(doc, mentions, links=[link])


def with_others(doc: Document, found: Document) -> Document:
    """The document with, after its own, a mention and an entity for each noun that only `found` opens one at.

    Chains mostly come without their singletons, and a bridging anaphor mostly is one.
    """
    spans = {(m.start, m.end) for m in doc.mentions}
    taken = {m.head[0] for m in doc.mentions if not m.hidden}
    mentions, entities = list(doc.mentions), list(doc.entities)
    for entity, (first, *_) in zip(found.entities, found.chains(), strict=True):
        new = first.head[0] not in taken and (first.start, first.end) not in spans
        if new and first.kind in ("name", "nominal"):
            mentions.append(replace(first, id=len(mentions), entity=len(entities)))
            entities.append(replace(entity, id=len(entities), members=(), label=None))
    return replace(doc, mentions=tuple(mentions), entities=tuple(entities))


def with_links(given: Document, whole: Document, links: Sequence[Link], singletons: bool) -> Document:
    """`whole` with these links, less the lone mentions that have none and that were not `given`."""
    sizes = Counter(mention.entity for mention in whole.mentions)
    linked = {number for link in links for number in (link.antecedent, link.anaphor)}

    def stays(mention: Mention) -> bool:
        return mention.id < len(given.mentions) or mention.id in linked or sizes[mention.entity] > 1

    kept = [mention for mention in whole.mentions if singletons or stays(mention)]
    if given.mentions:
        added = kept[len(given.mentions) :]
        entities = (replace(whole.entities[m.entity], id=n) for n, m in enumerate(added, len(given.entities)))
        mentions = (
            replace(m, id=len(given.mentions) + n, entity=len(given.entities) + n)
            for n, m in enumerate(added)
        )
        doc = replace(given, mentions=(*given.mentions, *mentions), entities=(*given.entities, *entities))
    else:
        doc = rechained(whole, kept)
    ids = {mention.id: number for number, mention in enumerate(kept)}
    moved = [replace(link, antecedent=ids[link.antecedent], anaphor=ids[link.anaphor]) for link in links]
    moved.sort(key=lambda link: (doc.mentions[link.anaphor].start, link.anaphor))
    return replace(doc, links=tuple(moved))
