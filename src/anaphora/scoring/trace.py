"""Process graphs: input edges, joins, events, the seven relations, and events' written arguments.

Both graphs are put in the key's terms, as sets, and compared. A node goes by its source: the event that
made it, or else its first mention. So names, hidden mentions and numbering make no difference.
"""

from bisect import bisect_right
from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from anaphora.document import Argument, Document, Event
from anaphora.document.process import GRADES, Action, Phrase, process_of, relation_of
from anaphora.errors import InputError
from anaphora.scoring.metrics import Counts
from anaphora.scoring.pairing import pair_up
from anaphora.scoring.tasks import TaskReport, score_of, signature
from anaphora.scoring.trace_matching import Matcher, Range

CHANGES = ("transformation", "aggregation", "separation")
"""Coreference under transformation. The other four relations are coreference under identity."""
ROLES = {
    "input": "written inputs",
    "result": "written results",
    "place": "places",
    "tool": "tools",
    "amount": "amounts",
    "time": "times",
    "temperature": "temperatures",
}
_RELATIONS = (*GRADES, "fine", "coarse identity", "coarse transformation", "coarse")
_SHARED = " among shared"
_DROPPED = ("dropped", 0)

Name = tuple[str, int]
"""An event or a mention of the key, by its position; one that only the response has is negative."""


class _Link(NamedTuple):
    source: Name
    target: Name
    output: int
    """A separation has a link to each of its results."""
    relation: str


class _Graph(NamedTuple):
    edges: set[tuple[Name, Name]]
    joins: set[tuple[Name, Name]]
    links: set[_Link]


def score(
    key: Sequence[Document], response: Sequence[Document], *, bootstrap: int = 0, seed: int = 0
) -> TaskReport:
    events = [event for doc in key for event in doc.events]
    if not events:
        raise InputError("the key has no events; check its path and its format")
    has_graph = any(event.inputs for event in events)
    known = {
        argument.role for event in events for argument in event.arguments if argument.start < argument.end
    }
    roles = [role for role in ROLES if role in known]
    tallies = []
    for ours, theirs in zip(key, pair_up(key, response), strict=True):
        matcher = Matcher(ours, theirs)
        own, given = ([e for e in doc.events if e.outputs or not has_graph] for doc in (ours, theirs))
        pairs = matcher.pairs(_ranges(own), _ranges(given))
        tally = _event_counts(matcher, own, given, pairs, roles)
        if has_graph:
            ids = {given[n].id: own[partner].id for n, partner in pairs.items()}
            tally = _graph_counts(matcher, ours, theirs, ids) | tally
        tallies.append(tally)
    shown = [name for name in tallies[0] if not name.endswith(_SHARED)]
    first = [name for name in ("input edges", "joins", "events") if name in shown]
    columns = {name: [tally[name] for tally in tallies] for name in (*first, *tallies[0])}
    scores = {name: score_of(own, bootstrap, seed) for name, own in columns.items() if name in shown}
    shared = {name: score_of(columns[name + _SHARED]) for name in _RELATIONS if has_graph}
    table = {name: {"F1": found.f1 if found.applies else None} for name, found in shared.items()}
    empty = not any(doc.events for doc in response)
    return TaskReport(
        task="trace",
        signature=signature("trace", {"match": "first-token"}, bootstrap, seed),
        documents=len(key),
        scores=scores,
        counts={n: (int(sum(c[2] for c in columns[n])), int(sum(c[1] for c in columns[n]))) for n in scores},
        tables={"relations among shared mentions": table} if table else {},
        warnings=("the response has no events; check that it is the output of trace",) if empty else (),
    )


def _ranges(spans: Sequence[Event | Argument | Phrase]) -> list[Range]:
    return [(span.start, span.end) for span in spans]


def _compared(key: Collection[Hashable], response: Collection[Hashable]) -> Counts:
    return len(set(key) & set(response)), len(set(response)), len(set(key))


def _event_counts(
    matcher: Matcher, key: list[Event], response: list[Event], pairs: Mapping[int, int], roles: Sequence[str]
) -> dict[str, Counts]:
    counts: dict[str, Counts] = {"events": (len(pairs), len(response), len(key))}
    for role in roles:
        ours, theirs = (
            [_ranges([a for a in event.arguments if a.role == role and a.start < a.end]) for event in side]
            for side in (key, response)
        )
        right = sum(len(matcher.pairs(ours[partner], theirs[n])) for n, partner in pairs.items())
        counts[ROLES[role]] = (right, sum(map(len, theirs)), sum(map(len, ours)))
    return counts


def _graph_counts(
    matcher: Matcher, key: Document, response: Document, events: Mapping[int, int]
) -> dict[str, Counts]:
    own, given = _phrases(key), _phrases(response)
    mentions = matcher.pairs(_ranges(own), _ranges(given))
    ours = _graph(key, own, {n: n for n in range(len(key.events))}, {n: n for n in range(len(own))})
    theirs = _graph(response, given, events, mentions)
    counts = {
        "input edges": _compared(ours.edges, theirs.edges),
        "joins": _compared(ours.joins, theirs.joins),
        "mentions": (len(mentions), len(given), len(own)),
    }
    shared = {
        _DROPPED,
        *(("event", n) for n in events.values()),
        *(("mention", n) for n in mentions.values()),
    }
    sides = (ours.links, theirs.links)
    within = [{link for link in side if link.source in shared and link.target in shared} for side in sides]
    for name in _RELATIONS:
        counts[name] = _compared(*(_counted_as(name, side) for side in sides))
        counts[name + _SHARED] = _compared(*(_counted_as(name, side) for side in within))
    return counts


def _counted_as(name: str, links: set[_Link]) -> set[_Link]:
    if not name.startswith("coarse"):
        return {link for link in links if name in (link.relation, "fine")}
    merged = (
        link._replace(relation="coarse transformation" if link.relation in CHANGES else "coarse identity")
        for link in links
    )
    return {link for link in merged if name in (link.relation, "coarse")}


def _phrases(doc: Document) -> list[Phrase]:
    """The written mentions of the steps, in the order of the text."""
    steps = sorted((s.start, s.end) for s in doc.sections if s.kind == "step") or [(0, len(doc.text))]
    nodes = {node for event in doc.events for node in event.inputs + event.outputs}

    def in_a_step(offset: int) -> bool:
        number = bisect_right(steps, (offset, len(doc.text)))
        return number > 0 and offset < steps[number - 1][1]

    return [phrase for phrase in process_of(doc)[1] if phrase.node in nodes and in_a_step(phrase.start)]


def _graph(
    doc: Document, phrases: Sequence[Phrase], events: Mapping[int, int], mentions: Mapping[int, int]
) -> _Graph:
    real = [(event, ("event", events.get(event.id, ~event.id))) for event in doc.events if event.outputs]
    sources: dict[int, Name] = {node: name for event, name in real for node in event.outputs}
    named = [(phrase, ("mention", mentions.get(n, ~n))) for n, phrase in enumerate(phrases)]
    # A container or a part stands for a new input only if nothing names the input itself.
    for phrase, name in sorted(named, key=lambda pair: pair[0].relation != "identity"):
        sources.setdefault(phrase.node, name)
    links = {_Link(sources[p.node], name, 0, p.relation) for p, name in named if sources[p.node] != name}
    # An input that is written, but only outside the steps, is not scored.
    listed = {mention.entity for mention in doc.mentions if not mention.hidden} - sources.keys()
    edges = set()
    for event, name in real:
        relation = event.relation or relation_of(
            Action(start=0, end=0, inputs=event.inputs, outputs=event.outputs)
        )
        for source in (sources.get(node, _DROPPED) for node in event.inputs if node not in listed):
            edges.add((name, source))
            links |= {_Link(source, name, n, relation or "") for n in range(len(event.outputs))}
    adjacent = {(later, earlier) for (_, earlier), (_, later) in pairwise(real)}
    return _Graph(edges, {edge for edge in edges - adjacent if edge[1][0] == "event"}, links)
