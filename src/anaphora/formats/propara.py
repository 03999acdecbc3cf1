"""ProPara's grids (Dalvi et al. 2018): one JSON object a line, each a paragraph.

`sentence_texts` are the steps, `participants` the entities' names with `;` between aliases, and `states`
has a row for each participant with a cell for the start and for each step. A paragraph that is yet to be
tracked may leave out `states`.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from anaphora.document import Document, Entity, Section, Sentence, State, Word
from anaphora.document.grid import UNKNOWN, cell_of, rows_of, states_of, step_ranges
from anaphora.errors import InputError
from anaphora.formats import losses
from anaphora.formats.lines import Outcome, id_from, lines_of, malformed, quoted
from anaphora.text.words import find_words

_FIELDS = ("para_id", "sentence_texts", "participants", "states")


def scan(text: str, name: str) -> Iterator[Outcome]:
    for number, line in enumerate(lines_of(text), 1):
        if not line.strip():
            continue
        try:
            yield _document(json.loads(line), id_from(name, number))
        except json.JSONDecodeError as error:
            yield malformed(name, number, f"not JSON ({error.msg}); give one paragraph's object a line")
        except RecursionError:
            yield malformed(name, number, "nested too deeply; give one paragraph's object a line")
        except ValueError as error:
            yield malformed(name, number, str(error))


def _document(row: Any, id: str) -> Document:
    if not isinstance(row, dict):
        raise ValueError(f"not an object; a paragraph has {', '.join(_FIELDS)}")
    steps = _strings(row.get("sentence_texts"), "sentence_texts")
    names = _strings(row.get("participants", []), "participants")
    grid = row.get("states") or []
    if grid and not (isinstance(grid, list) and len(grid) == len(names)):
        raise ValueError(f"states needs one row for each of the {len(names)} participants")
    states: list[State] = []
    for entity, cells in enumerate(grid):
        if len(_strings(cells, "a row of states")) != len(steps) + 1:
            raise ValueError(
                f"{quoted(names[entity])} has {len(cells)} states for {len(steps)} steps; "
                "give one for the start and one for each step"
            )
        states += states_of(entity, [cell.strip() or UNKNOWN for cell in cells])
    words: list[Word] = []
    sentences, sections = [], []
    start = 0
    for number, step in enumerate(steps, 1):
        own = [Word(step[first:last], start + first, start + last) for first, last in find_words(step)]
        if not own:
            raise ValueError(f"step {number} has no words; remove it and its states")
        sentences.append(Sentence(len(words), len(words) + len(own) - 1, opens_paragraph=number == 1))
        sections.append(Section("step", start, start + len(step)))
        words += own
        start += len(step) + 1
    return Document(
        "\n".join(steps),
        id=str(row.get("para_id", id)),
        lang="en",
        words=tuple(words),
        sentences=tuple(sentences),
        sections=tuple(sections),
        entities=tuple(Entity(id=number, name=name) for number, name in enumerate(names)),
        states=tuple(states),
        meta={key: value for key, value in row.items() if key not in _FIELDS},
        source={"format": "propara"},
    )


def _strings(value: Any, what: str) -> Sequence[str]:
    if not (isinstance(value, list) and all(isinstance(item, str) for item in value)):
        raise ValueError(f"{what} is missing or is not a list of strings; see ProPara's grids")
    return value


def dump(docs: Iterable[Document], lost: Counter[str]) -> Iterator[str]:
    for doc in docs:
        rows = rows_of(doc)
        steps = [doc.text[start:end] for start, end in step_ranges(doc)]
        if not steps or any(len(row) != len(steps) + 1 for row in rows.values()):
            raise InputError(
                f"{doc.id or 'the document'}: a grid needs the text of each step; "
                "write the result of `anaphora track`, or use propara-tsv"
            )
        count_losses(doc, lost, held=("meta fields",))
        lost["moves between unknown locations"] += sum(
            after.action == "move" and cell_of(before) == cell_of(after)
            for row in rows.values()
            for before, after in pairwise(row)
        )
        names = [entity.name for entity in doc.entities if entity.id in rows or not rows]
        grid = [[cell_of(state) for state in row] for row in rows.values()]
        fields = dict(zip(_FIELDS, (doc.id, steps, names, grid), strict=True))
        others = {key: value for key, value in doc.meta.items() if key not in fields}
        yield json.dumps(fields | others, ensure_ascii=False, default=str) + "\n"


def count_losses(doc: Document, lost: Counter[str], held: Sequence[str] = ()) -> None:
    """Mentions and conversions follow from the text and the states, so they don't count."""
    losses.count(doc, lost, held=("states", "events", "heads of mentions", "annotations of words", *held))
    lost["unknown states, written as ?"] += sum(state.exists is None for state in doc.states)
