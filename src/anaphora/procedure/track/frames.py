"""A text's semantic parse, and its graph. Positions are those of `Parse.tokens`; `last` is inclusive."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from anaphora.text.tokens import Tokens

Effect = Literal["move", "create", "destroy", "change"]
Meaning = Literal["affected", "result", "agent", "source", "destination", "location"]

ROLES = (
    *("ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARGM-LOC", "ARGM-DIR", "ARGM-GOL", "ARGM-TMP", "ARGM-MNR"),
    *("ARGM-PRP", "ARGM-CAU", "ARGM-PRD", "ARGM-ADV", "ARGM-NEG", "ARGM-MOD"),
)
"""The PropBank roles that the labeller tells apart."""
EFFECTS: tuple[Effect, ...] = get_args(Effect)
MEANINGS: tuple[Meaning, ...] = get_args(Meaning)
NODE_LABELS = ("phrase", "predicate", *EFFECTS)
_RELATIONS = (*ROLES, *MEANINGS, "part")
EDGE_LABELS = (*_RELATIONS, *(f"{name} of" for name in _RELATIONS), "match", "coreference", "next")
"""Each edge has one back. "part" leads from a role's phrase to a thing named in it, "match" joins things
with the same head noun, and "next" joins predicates that follow each other."""


@dataclass(frozen=True, slots=True)
class Phrase:
    """A noun phrase without what follows its head: "the leaf" of "the leaf of a plant"."""

    first: int
    last: int
    stem: str
    """Its head, which is its last token, in lower case and in the singular."""
    chain: int | None = None
    """Shared by phrases that corefer."""


@dataclass(frozen=True, slots=True)
class Role:
    label: str
    first: int
    last: int
    heads: tuple[int, ...] = ()
    """The phrases that fill it, by their place in `Parse.phrases`: two for "into salt and water"."""
    meaning: Meaning | None = None


@dataclass(frozen=True, slots=True)
class Frame:
    """A predicate and its roles. One that tells no change of a thing's existence or place has no effect."""

    predicate: int
    lemma: str
    roles: tuple[Role, ...] = ()
    roleset: str | None = None
    effect: Effect | None = None

    def meaning(self, *wanted: Meaning) -> list[Role]:
        return [role for role in self.roles if role.meaning in wanted]


@dataclass(frozen=True, slots=True)
class Parse:
    """Frames and phrases are in the order of the text."""

    tokens: Tokens
    tags: tuple[str, ...]
    """Each token's part of speech, in Universal Dependencies' terms."""
    phrases: tuple[Phrase, ...]
    frames: tuple[Frame, ...]

    def words(self, first: int, last: int) -> str:
        forms, spaced = self.tokens.forms, self.tokens.spaced
        return "".join(" " * (n > first and spaced[n]) + forms[n] for n in range(first, last + 1))

    def shown(self, frame: Frame) -> str:
        """For example `change: form.01(affected: the lava, result: rock)`."""
        roles = (f"{r.meaning}: {self.words(r.first, r.last)}" for r in frame.roles if r.meaning)
        return f"{frame.effect or 'no effect'}: {frame.roleset or frame.lemma}({', '.join(roles)})"


class Node(NamedTuple):
    first: int
    last: int
    head: int
    label: int
    """Its place in `NODE_LABELS`."""


class Edge(NamedTuple):
    source: int
    target: int
    label: int
    """Its place in `EDGE_LABELS`."""


class SemanticGraph(NamedTuple):
    nodes: list[Node]
    edges: list[Edge]


def semantic_graph(parse: Parse, *, deep: bool = True) -> SemanticGraph:
    """One graph for the text, whose size is in proportion to it. Its first nodes are `parse.phrases`.

    With the roles alone, a predicate leads to each role's whole span by its PropBank label. In the deep
    graph a predicate is labelled by its effect, and leads straight to the things that fill its roles, by
    their meaning where they have one.
    """
    nodes = [Node(phrase.first, phrase.last, phrase.last, 0) for phrase in parse.phrases]
    owners = {token: n for n, node in enumerate(nodes) for token in range(node.first, node.last + 1)}
    links = list(_joins(parse))
    previous = None
    for frame in parse.frames:
        own, at = len(nodes), frame.predicate
        nodes.append(Node(at, at, at, NODE_LABELS.index((deep and frame.effect) or "predicate")))
        links += [] if previous is None else [(previous, own, "next")]
        previous = own
        for role in frame.roles:
            if deep and role.heads:
                links += [(own, head, role.meaning or role.label) for head in role.heads]
                whole = role.heads[0]
            else:
                whole = len(nodes)
                head = parse.phrases[role.heads[0]].last if role.heads else role.last
                nodes.append(Node(role.first, role.last, head, 0))
                links.append((own, whole, (deep and role.meaning) or role.label))
            inside = {owners[token] for token in range(role.first, role.last + 1) if token in owners}
            links += [(whole, n, "part") for n in sorted(inside) if not (deep and n in role.heads)]
    edges = []
    for source, target, name in dict.fromkeys(links):
        back = f"{name} of" if name in _RELATIONS else name
        edges += [
            Edge(source, target, EDGE_LABELS.index(name)),
            Edge(target, source, EDGE_LABELS.index(back)),
        ]
    return SemanticGraph(nodes, edges)


def _joins(parse: Parse) -> Iterator[tuple[int, int, str]]:
    """Each phrase is tied to the one before it that has its head, and to the one before it in its chain."""
    stems: dict[str, int] = {}
    chains: dict[int, int] = {}
    for number, phrase in enumerate(parse.phrases):
        if parse.tags[phrase.last] not in ("PRON", "DET"):
            if phrase.stem in stems:
                yield stems[phrase.stem], number, "match"
            stems[phrase.stem] = number
        if phrase.chain is not None:
            if phrase.chain in chains:
                yield chains[phrase.chain], number, "coreference"
            chains[phrase.chain] = number
