"""The questions that `anaphora trace` can be asked, answered in words or in JSON."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from anaphora.cli.files import text_output
from anaphora.document import Document, Entity, Event, Mention
from anaphora.errors import InputError

if TYPE_CHECKING:
    from anaphora.procedure.trace.questions import ProcessGraph

Answer = dict[str, Any]


class Questions(NamedTuple):
    contents: Sequence[str]
    fates: Sequence[str]
    before: Sequence[str]
    relation: Sequence[str]

    def each(self) -> Iterator[tuple[str, Sequence[str]]]:
        for name, asked in zip(("what-is-in", "what-became-of", "before"), self, strict=False):
            yield from ((name, [words]) for words in asked)
        if self.relation:
            yield "relation", self.relation


def send_answers(
    docs: Iterable[Document],
    questions: Questions,
    as_json: bool,
    output: Path | None,
    on_error: Callable[[InputError], object],
) -> None:
    """With JSON, a line for each document. A question that can't be answered is reported, and left out."""
    from anaphora.formats.json_writer import encode
    from anaphora.procedure.trace.questions import ProcessGraph
    from anaphora.render.layout import printable

    shown = []
    for doc in docs:
        graph, answers = ProcessGraph(doc), []
        for question, about in questions.each():
            try:
                answers.append({"question": question, "about": about} | _answer(doc, graph, question, about))
            except InputError as error:
                on_error(error)
        if answers and as_json:
            shown.append((doc.id, encode({"id": doc.id, "answers": answers}, doc, Counter())))
        elif answers:
            shown.append((doc.id, "\n\n".join("\n".join(map(printable, _worded(own))) for own in answers)))
    if not shown:
        return
    with text_output(output) as stream:
        for number, (id, text) in enumerate(shown):
            heading = "" if as_json or len(shown) == 1 else "\n" * bool(number) + f"== {printable(id)}\n"
            print(heading + text, file=stream)


def _answer(doc: Document, graph: "ProcessGraph", question: str, about: Sequence[str]) -> Answer:
    def entity(own: Entity) -> Answer:
        return {"id": own.id, "name": own.name}

    def mention(own: Mention) -> Answer:
        said = doc.text_of(own) or doc.entities[own.entity].name
        return {"id": own.id, "start": own.start, "end": own.end, "text": said, "entity": own.entity}

    def events(some: Iterable[Event]) -> list[Answer]:
        return [
            {
                "id": own.id,
                "step": own.step,
                "verb": doc.text[own.start : own.end],
                "relation": own.relation,
                "inputs": [entity(doc.entities[id]) for id in own.inputs],
                "outputs": [entity(doc.entities[id]) for id in own.outputs],
            }
            for own in some
        ]

    if question == "what-is-in":
        contents = graph.contents(about[0])
        return {"entity": entity(contents.entity), "ingredients": list(map(entity, contents.ingredients))}
    if question == "what-became-of":
        fate = graph.fate(about[0])
        results = list(map(entity, fate.results))
        return {"entity": entity(fate.entity), "events": events(fate.events), "results": results}
    if question == "before":
        return {"events": events(graph.prerequisites(about[0]))}
    relation = graph.relation(*about)
    mentions = [mention(relation.first), mention(relation.second)]
    return {"mentions": mentions, "relation": relation.name, "events": events(relation.events)}


def _worded(answer: Answer) -> Iterator[str]:
    def named(entity: Answer) -> str:
        return f"{entity['name']} (e{entity['id']})"

    question, events = answer["question"], answer.get("events", [])
    if question == "what-is-in":
        yield f"What is in {named(answer['entity'])}:"
        yield from (f"  {named(own)}" for own in answer["ingredients"])
    elif question == "what-became-of":
        yield f"What became of {named(answer['entity'])}:{'' if events else ' no event takes it.'}"
    elif question == "before":
        step = f"step {asked}" if (asked := answer["about"][0]).isdecimal() else asked
        yield f"Before {step}:{'' if events else ' nothing needs to be done.'}"
    else:
        first, second = (f"{' '.join(own['text'].split())} (m{own['id']})" for own in answer["mentions"])
        yield f"{first} and {second}: {answer['relation'] or 'no relation'}"
    for event in events:
        results = " + ".join(map(named, event["outputs"]))
        yield f"  step {event['step']}: {' '.join(event['verb'].lower().split())}{results and ' → '}{results}"
