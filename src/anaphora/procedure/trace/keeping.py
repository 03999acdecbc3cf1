"""Putting back what a document knew before it was traced."""

from dataclasses import replace

from anaphora.document import Document, Mention


def with_earlier_layers(doc: Document, given: Document) -> Document:
    """The traced document with the given one's mentions, chains, links and states too.

    The graph cuts a chain at every event. So a mention that the graph has, or whose head it has, is of the
    graph's entity, and any other is of the entity of its chain's nearest such mention, or keeps its own.
    """
    if not given.mentions and not given.entities:
        return doc
    spans = {(own.start, own.end): own for own in doc.mentions if not own.hidden}
    heads = {own.head: own for own in spans.values()}
    mentions, entities = list(doc.mentions), list(doc.entities)
    mention_ids: dict[int, int] = {}
    entity_ids: dict[int, int] = {}

    def counterpart(mention: Mention) -> Mention | None:
        return None if mention.hidden else spans.get((mention.start, mention.end)) or heads.get(mention.head)

    for entity, chain in zip(given.entities, given.chains(), strict=True):
        state = next((own.entity for own in map(counterpart, chain) if own), len(entities))
        if state == len(entities):
            entities.append(replace(entity, id=state, thing=None))
        entity_ids[entity.id] = state
        for mention in chain:
            own = counterpart(mention)
            state = own.entity if own else state
            if own and (own.start, own.end) == (mention.start, mention.end):
                mention_ids[mention.id] = own.id
            else:
                mention_ids[mention.id] = len(mentions)
                mentions.append(replace(mention, id=len(mentions), entity=state))
    for number in range(len(doc.entities), len(entities)):
        members = tuple(entity_ids[member] for member in entities[number].members)
        entities[number] = replace(entities[number], members=members)
    linked = {(link.antecedent, link.anaphor) for link in doc.links}
    moved = (
        replace(link, antecedent=mention_ids[link.antecedent], anaphor=mention_ids[link.anaphor])
        for link in given.links
    )
    return replace(
        doc,
        mentions=tuple(mentions),
        entities=tuple(entities),
        links=(*doc.links, *(link for link in moved if (link.antecedent, link.anaphor) not in linked)),
        states=tuple(replace(state, entity=entity_ids[state.entity]) for state in given.states),
    )
