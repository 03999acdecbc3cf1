"""The tracked document: participants as entities with mentions and states, and conversions as events."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from anaphora.document import Argument, Document, Entity, Event, Kind, Mention, State, mention_over
from anaphora.procedure.track.features import bounds_of
from anaphora.procedure.track.frames import Frame
from anaphora.procedure.track.model import Question


def with_states(
    doc: Document, numbers: Sequence[int], question: Question, rows: Sequence[Sequence[State]]
) -> Document:
    """`rows` are for some of `question.names`, and `numbers` are the places in `doc` of the words read.

    The document keeps its mentions and chains. A participant is the entity that has its name, else the one
    that has most of its mentions, else a new one.
    """
    entities, mentions = list(doc.entities), list(doc.mentions)
    owners = {mention.head: mention.entity for mention in doc.mentions if not mention.hidden}
    by_name = {entity.name: entity.id for entity in reversed(doc.entities)}
    names = {row[0].entity: question.names[row[0].entity] for row in rows}
    reserved = {by_name.get(name) for name in names.values()}
    ids: list[int] = []
    for number, name in names.items():
        own = list(_mentions(doc, numbers, question, number))
        votes = Counter(owners[mention.head] for mention in own if mention.head in owners)
        options = (by_name.get(name), *(n for n, _ in votes.most_common() if n not in reserved))
        id = next((n for n in options if n is not None and n not in ids), len(entities))
        entities[id : id + 1] = [
            replace(entities[id], name=name) if id < len(entities) else Entity(id=id, name=name)
        ]
        ids.append(id)
        fresh = [mention for mention in own if mention.head not in owners or id >= len(doc.entities)]
        mentions += [replace(mention, entity=id) for mention in fresh]
    mentions[len(doc.mentions) :] = sorted(
        mentions[len(doc.mentions) :], key=lambda own: (own.start, -own.end)
    )
    # A process graph from `trace` tells more than conversions do, and they would only cut across it.
    traced = any(mention.kind == "result" for mention in doc.mentions)
    return replace(
        doc,
        mentions=tuple(replace(mention, id=number) for number, mention in enumerate(mentions)),
        entities=tuple(entities),
        states=tuple(replace(state, entity=id) for id, row in zip(ids, rows, strict=True) for state in row),
        events=doc.events if traced else tuple(_conversions(question, rows, ids)),
        source={key: value for key, value in doc.source.items() if key != "origins"},
    )


def _mentions(doc: Document, numbers: Sequence[int], question: Question, entity: int) -> Iterator[Mention]:
    naming, words = question.namings[entity], question.parse.tokens.words
    forms = question.parse.tokens.forms
    for run in (*naming.named, *naming.pronouns):
        head = next((n - 1 for n in run[1:] if forms[n].lower() in ("of", "in", "from")), run[-1])
        span = range(numbers[words[run[0]][0]], numbers[words[run[-1]][-1]] + 1)
        kind: Kind = "nominal" if run in naming.named else "pronoun"
        yield mention_over(doc.words, span, numbers[words[head][0]], entity=entity, kind=kind)


def _conversions(question: Question, rows: Sequence[Sequence[State]], ids: Sequence[int]) -> Iterator[Event]:
    parse, bounds, count = question.parse, bounds_of(question.parse), 0
    frames: dict[int, list[Frame]] = {}
    for frame in parse.frames:
        frames.setdefault(parse.tokens.sentence[frame.predicate] + 1, []).append(frame)
    for step in range(1, len(bounds)):
        gone, made = (
            [n for n, row in enumerate(rows) if row[step].action == a] for a in ("destroy", "create")
        )
        if not (gone and made):
            continue
        tokens = range(bounds[step - 1], bounds[step])
        named = [
            run[0] for n in made for run in question.namings[rows[n][0].entity].named if run[0] in tokens
        ]
        start, end = parse.tokens.ranges[_trigger(question, frames.get(step, []), tokens, named)]
        first, last = parse.tokens.ranges[tokens[0]][0], parse.tokens.ranges[tokens[-1]][1]
        place = rows[made[0]][step].location or ""
        at = question.text.find(place, first, last) if place else -1
        yield Event(
            id=count,
            start=start,
            end=end,
            step=step,
            inputs=tuple(ids[n] for n in gone),
            outputs=tuple(ids[n] for n in made),
            relation={1: "aggregation", -1: "separation"}.get(
                (len(gone) > 1) - (len(made) > 1), "transformation"
            ),
            kind="transformation",
            arguments=(Argument(role="place", start=at, end=at + len(place)),) if at >= 0 else (),
        )
        count += 1


def _trigger(question: Question, frames: Sequence[Frame], tokens: range, products: Sequence[int]) -> int:
    """The verb that makes a product, else one that changes something, else any."""

    def fitness(frame: Frame) -> tuple[bool, ...]:
        takes = any(role.first <= token <= role.last for role in frame.roles for token in products)
        changes = frame.effect in ("create", "change", "destroy")
        return takes and changes, changes, takes

    if frames:
        return max(frames, key=fitness).predicate
    tags = question.parse.tags
    return max(tokens, key=lambda token: (tags[token] == "VERB", tags[token] == "AUX"))
