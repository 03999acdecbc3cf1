"""A trained tracker: from a parse and its vectors to each participant's states."""

from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from typing import NamedTuple

from anaphora.document import State
from anaphora.document.grid import Action
from anaphora.procedure.track.config import (
    CREATE,
    DESTROY,
    MOVE,
    PARTICIPANTS_GRAPH,
    STATES_GRAPH,
    STAY,
    UNBORN,
    Biases,
    Design,
    TrackConfig,
)
from anaphora.procedure.track.decoding import Reading, Row, decode
from anaphora.procedure.track.features import Inputs, Naming, inputs_of, namings, vectors_for
from anaphora.procedure.track.finding import candidates_of, likeliest
from anaphora.procedure.track.frames import Parse
from anaphora.procedure.track.propolis import decide
from anaphora.procedure.track.questions import questioned
from anaphora.procedure.track.spans import Span
from anaphora.runtime.graph import Array, Graph
from anaphora.runtime.heads import open_model

_ACTIONS: Mapping[int, Action] = {CREATE: "create", MOVE: "move", DESTROY: "destroy"}


class Question(NamedTuple):
    """A process and its participants, with what every tracker needs of them."""

    text: str
    parse: Parse
    vectors: Array
    names: Sequence[str]
    namings: list[Naming]
    decisions: list[list[State]]
    """PROPOLIS's."""

    def inputs(self, design: Design) -> Iterator[Inputs]:
        return inputs_of(self.parse, self.namings, design, self.decisions if design.propolis else ())

    def asked(self) -> list[str]:
        """What CGLI's question calls each participant."""
        return [name.split(";")[0].strip() for name in self.names]

    def words(self, first: int, last: int) -> str:
        ranges = self.parse.tokens.ranges
        return " ".join(self.text[ranges[first][0] : ranges[last][1]].split())


def question_of(text: str, parse: Parse, vectors: Array, names: Sequence[str]) -> Question:
    return Question(text, parse, vectors, names, namings(parse, names), decide(parse, names))


class Head:
    def __init__(
        self, model: str | PathLike[str] | None = None, *, threads: int = 1, device: str = "cpu"
    ) -> None:
        folder, self.config, self.encoder = open_model(model, "track", TrackConfig, threads, device)
        self._states = Graph(folder / STATES_GRAPH, 1, device)
        self._participants = Graph(folder / PARTICIPANTS_GRAPH, 1, device)

    def participants(self, parse: Parse, vectors: Array) -> list[tuple[float, Span]]:
        spans, arrays = candidates_of(parse, vectors)
        return likeliest(spans, self._participants(arrays)["scores"]) if spans else []

    def states(self, question: Question) -> list[list[State]]:
        design, tokens, vectors = self.config.design, question.parse.tokens, question.vectors
        if design.backbone == "cgli":
            vectors = questioned(self.encoder, tokens, question.asked(), design.context)
        readings = [
            Reading(inputs, **self._states(inputs.arrays | vectors_for(inputs, vectors, len(tokens))))
            for inputs in question.inputs(design)
        ]
        return states_from(question, readings, self.config.biases)


def states_from(question: Question, readings: Sequence[Reading], biases: Biases) -> list[list[State]]:
    """For each participant, its state at the start and after each step."""
    steps = question.parse.tokens.sentence[-1] + 1
    rows = decode(readings, len(question.names), steps, biases)
    return [
        list(_states(question, entity, row))
        if question.namings[entity].named
        else [State(entity=entity, step=step, action="none", exists=None) for step in range(steps + 1)]
        for entity, row in enumerate(rows)
    ]


def _states(question: Question, entity: int, row: Row) -> Iterator[State]:
    for step, place in enumerate(row.places):
        tag = row.tags[step - 1] if step else UNBORN if row.tags[0] in (UNBORN, CREATE) else STAY
        action, reason = _ACTIONS.get(tag, "none"), None
        if action == "move" and (place and place.key) == ((left := row.places[step - 1]) and left.key):
            action = "none"  # the text names no other place to go to
        if action != "none":
            reason = f"probability {row.probabilities[step - 1]:.2f}"
            rule = question.decisions[entity][step]
            reason += f"; the rules agree: {rule.reason}" if rule.action == action and rule.reason else ""
        location = question.words(place.first, place.last) if place else None
        exists = tag in (CREATE, STAY, MOVE)
        yield State(entity=entity, step=step, action=action, exists=exists, location=location, reason=reason)
