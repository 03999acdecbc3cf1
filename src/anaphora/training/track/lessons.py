"""A corpus of grids, parsed and encoded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from anaphora.document import Document
from anaphora.document.grid import rows_of
from anaphora.errors import InputError
from anaphora.formats import read
from anaphora.procedure.track.config import Design
from anaphora.procedure.track.model import Question, question_of
from anaphora.procedure.track.parsing import Parser
from anaphora.procedure.track.tracker import prepared
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.graph import Array
from anaphora.training.cache import cached_vectors
from anaphora.training.track.cache import cached_questions
from anaphora.training.track.examples import Opinion, opinions_of

_NO_LIMIT = 2**62


@dataclass(frozen=True)
class Lesson:
    doc: Document
    question: Question
    opinions: list[list[Opinion]]

    def vectors(self, design: Design, encoder: Encoder, cache: Path) -> Array:
        own = self.question
        if design.backbone == "ncet":
            return own.vectors
        return cached_questions(encoder, own.parse.tokens, own.asked(), design.context, cache)


def grids(paths: Sequence[Path]) -> list[Document]:
    """The documents that have states, without the entities whose states are unknown."""
    docs = []
    for path in paths:
        own = []
        for doc in read(path):
            unknown = {state.entity for state in doc.states if state.exists is None}
            if states := tuple(state for state in doc.states if state.entity not in unknown):
                own.append(replace(doc, states=states))
        if not any(doc.text for doc in own):
            raise InputError(
                f"{path}: no document has both a text and states; give ProPara's grids or our JSON"
            )
        docs += [doc for doc in own if doc.text]
    return docs


def lessons(
    docs: Sequence[Document], parser: Parser, cache: Path, labellers: Path | None = None
) -> Iterator[Lesson]:
    """Of the `labellers`' file, only the paragraphs with the ids of `docs` are used."""
    others = {doc.id: doc for doc in read(labellers, "propara-events")} if labellers else {}
    jobs = [prepared(doc, None, None, _NO_LIMIT, _NO_LIMIT) for doc in docs]
    for job, vectors in zip(
        jobs, cached_vectors(parser.encoder, [job.tokens for job in jobs], cache), strict=True
    ):
        steps = len(job.steps.sentences)
        for entity, row in rows_of(job.doc).items():
            if not steps or [state.step for state in row] != list(range(steps + 1)):
                raise InputError(
                    f"{job.doc.id}: {job.doc.entities[entity].name!r} has {len(row)} states "
                    f"for {steps} steps; give one for the start and one for each step"
                )
        question = question_of(
            job.doc.text, parser.parse(job.steps, job.tokens, vectors), vectors, job.names or []
        )
        yield Lesson(job.doc, question, opinions_of(job.doc, others.get(job.doc.id)))
