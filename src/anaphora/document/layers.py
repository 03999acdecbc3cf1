"""The records in a document's layers.

Character offsets count code points in `Document.text` and are half-open. A record refers to a word,
a mention or an entity by its position in that layer, which for mentions and entities is also its `id`.
"""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["name", "nominal", "pronoun", "zero", "result"]
Relation = Literal["identity", "description", "transformation", "bridging", "non-identity"]
Attributes = tuple[tuple[str, str], ...]
EventKind = Literal["transformation", "change of location", "light"]
Role = Literal["input", "result", "place", "tool", "amount", "time", "temperature"]


@dataclass(frozen=True, slots=True)
class Word:
    """A syntactic word, with whatever a corpus or a tagger says of it, in Universal Dependencies' terms.

    The words of a multi-word token divide its range where they spell it (do + n't) and otherwise all
    have the whole of it (de + el). An empty node has `start == end`.
    """

    form: str
    start: int
    end: int
    empty: bool = False
    lemma: str | None = None
    upos: str | None = None
    xpos: str | None = None
    feats: str | None = None
    parent: int | None = None
    """The governing word, or -1 for the root of a sentence."""
    deprel: str | None = None
    deps: tuple[tuple[int, str], ...] = ()
    """Enhanced dependencies as (parent, relation). They are all that attaches an empty node."""
    misc: str | None = None
    columns: tuple[str, ...] = ()
    """The columns of the source file that have no other place here."""


@dataclass(frozen=True, slots=True)
class MultiwordToken:
    """One written token that holds the words `first` to `last`, inclusive."""

    form: str
    first: int
    last: int
    columns: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Sentence:
    """The words `first` to `last`, inclusive."""

    first: int
    last: int
    opens_paragraph: bool = False
    speaker: str | None = None
    comments: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Turn:
    """The range of the text that one speaker says."""

    start: int
    end: int
    speaker: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention:
    """Words and a head among them; `mention_over` and `hidden_mention` derive the offsets.

    A hidden mention has `start == end` and its verb as `head`. It has no words and that verb as
    `head_word`, unless a corpus gave it an empty node, which is then its word and its `head_word`.
    """

    id: int
    start: int
    end: int
    head: tuple[int, int]
    kind: Kind
    entity: int
    confidence: float = 1.0
    words: tuple[int, ...] = ()
    head_word: int | None = None
    person: Literal[1, 2, 3] | None = None
    number: Literal["singular", "plural"] | None = None
    gender: Literal["masculine", "feminine", "neuter"] | None = None
    possessive: bool = False
    role: Literal["apposition", "predicate"] | None = None
    attributes: Attributes = ()
    """What a corpus says of the mention beyond the above, as (name, value) in the corpus's order."""

    @property
    def hidden(self) -> bool:
        return self.start == self.end


@dataclass(frozen=True, slots=True, kw_only=True)
class Entity:
    """One thing. Its mentions are those whose `entity` is its `id`."""

    id: int
    name: str
    label: str | None = None
    """The identifier that it has in a corpus."""
    members: tuple[int, ...] = ()
    """The entities that a group consists of, if the document lists them all."""
    member_names: tuple[str, ...] = ()
    """Their names, which are here even when singletons are left out."""
    thing: int | None = None
    """Shared by entities that are states of one thing."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Link:
    """A grade for two mentions. A link between entities joins a mention of each."""

    antecedent: int
    anaphor: int
    relation: Relation
    subtype: str | None = None
    confidence: float = 1.0
    probabilities: dict[Relation, float] | None = field(default=None, hash=False)
    """Each grade's, where a classifier gave the grade."""
    scale: float | None = None
    """The place on the scale, from 0 for identity to 1 for non-identity."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Argument:
    """A phrase that takes part in an event. An input that is dropped has `start == end`."""

    role: Role
    start: int
    end: int
    mention: int | None = None
    """The mention that an input or a result is, or that an amount measures."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """Something that takes entities in and puts entities out; the offsets are its trigger's."""

    id: int
    start: int
    end: int
    step: int
    inputs: tuple[int, ...] = ()
    outputs: tuple[int, ...] = ()
    relation: str | None = None
    """Of the outputs to the inputs: transformation, aggregation, separation or change of location."""
    kind: EventKind | None = None
    """The class of the verb. A light event, such as preheating, has no inputs and no outputs."""
    arguments: tuple[Argument, ...] = ()
    confidence: float = 1.0


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    """Whether an entity exists after a step, and where. Step 0 is the start."""

    entity: int
    step: int
    action: Literal["create", "move", "destroy", "none"]
    exists: bool | None
    """None if the text doesn't tell, as it never names the entity."""
    location: str | None = None
    reason: str | None = None
    """The frame and the rule behind the decision, where they were asked for."""


@dataclass(frozen=True, slots=True)
class Section:
    """A range of a procedure's text. Its steps are numbered from 1, in the order of the text."""

    kind: Literal["title", "ingredient", "step"]
    start: int
    end: int
