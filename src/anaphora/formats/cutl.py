"""CUTL (Rim et al. 2023): a process graph as CSV rows of head, relation and target.

A key is `recipe::step01::sent02::003`, the token that an event or a mention starts at, and a suffix: none
for an event, `CUTRES` for its result, anything else for a mention. The rows come event by event:

    RESULT-KEY,RESULT,EVENT     NODE,2,EVENT (the second input)     NODE,CUI,MENTION (another name)
    NODE,PARTOF,MENTION (the mention is a part of the node)         NODE,METONYM,MENTION (its container)

The tokens are in a recipes.jsonl beside the file or one folder up, or in the file's own `# cutl` lines.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from anaphora.document import Document
from anaphora.document.layers import EventKind
from anaphora.document.process import Action, Phrase, with_process
from anaphora.errors import InputError
from anaphora.formats.cutl_recipe import Recipe, name_in
from anaphora.formats.lines import Outcome, id_from, lines_of, malformed, quoted
from anaphora.formats.names import CUTL_RECIPES
from anaphora.formats.rows import Row
from anaphora.formats.streams import text_of_file
from anaphora.text.verbs import changes_location

HEADING = "# cutl"
NAMES: dict[str, Literal["identity", "meronymy", "metonymy"]] = {
    "CUI": "identity",
    "PARTOF": "meronymy",
    "PART": "meronymy",
    "METONYM": "metonymy",
}
_ROW = re.compile(r'\s*"?([^,;\t"]+?)\s*"?\s*[,;\t]\s*"?(\w{1,9})"?\s*[,;\t]\s*(.*?)[\s,;]*')
_HEADING = re.compile(rf'\s*"?{HEADING}"?\s*[,;\t]\s*"?(\{{.*\}}|\{{).*')
_BLANK = re.compile(r'[\s,;"]*(#.*|sep=.|head\W+relation\W+target\W*)?', re.IGNORECASE)
_TOKEN = re.compile(r".+::sent[0-9]+::[0-9]+")


class _Line(NamedTuple):
    number: int
    head: str
    relation: str
    target: str


@dataclass
class _Block:
    """One recipe's rows, and its `# cutl` line if it has one."""

    name: str
    number: int
    recipe: Row | None = None
    lines: list[_Line] = field(default_factory=list)


def scan(text: str, name: str) -> Iterator[Outcome]:
    blocks = list(_blocks(text, name)) or [_Block(id_from(name).removesuffix(".gold"), 1)]
    for block in blocks:
        try:
            recipe = Recipe(block.recipe or _recipe_beside(block.name, name))
            yield _graph(recipe, block.lines, lambda line, problem: malformed(name, line.number, problem))
        except InputError as error:
            yield error
        except ValueError as error:
            yield InputError(f"{name}, recipe {block.name}: {error}")


def _blocks(text: str, name: str) -> Iterator[_Block]:
    block = None
    for number, line in enumerate(lines_of(text), 1):
        if heading := _HEADING.fullmatch(line):
            yield from [block] if block else []
            recipe = _parsed(heading[1].replace('""', '"'), name, number)
            block = _Block(name_in(recipe), number, recipe)
        elif not _BLANK.fullmatch(line):
            if not (match := _ROW.fullmatch(line)) or "::" not in match[1]:
                raise malformed(name, number, "this is no CUTL row; write head,relation,target")
            own = re.split(r"::(?:step[0-9]|FINALRES)", match[1])[0]
            if block is None or block.name != own:
                yield from [block] if block else []
                block = _Block(own, number)
            relation = match[2].upper()
            target = match[3] if relation == "COMMENT" else match[3].strip('" ')
            block.lines.append(_Line(number, match[1], relation, target))
    yield from [block] if block else []


def _parsed(line: str, name: str, number: int) -> Row:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise malformed(name, number, "the recipe's tokens are not a JSON object; restore the line")
    return row


def _recipes_file(path: Path) -> Path | None:
    """Where the tokens of a CSV file are kept."""
    folders = path.resolve().parents
    return next((folder / CUTL_RECIPES for folder in folders[:2] if (folder / CUTL_RECIPES).is_file()), None)


def recipes_in(text: str, name: str) -> dict[str, Row]:
    rows = (_parsed(line, name, n) for n, line in enumerate(lines_of(text), 1) if line.strip())
    return {name_in(row): row for row in rows}


@lru_cache(maxsize=1)
def _recipes(path: Path, *_state: int) -> dict[str, Row]:
    """A folder's CSV files share one file of tokens, which is parsed again only if it changes."""
    return recipes_in(text_of_file(path), str(path))


def _recipe_beside(recipe: str, name: str) -> Row:
    if not Path(name).is_file() or (tokens := _recipes_file(Path(name))) is None:
        raise InputError(f"{name}: CUTL rows hold no text; give a file that has its {CUTL_RECIPES} beside it")
    state = tokens.stat()
    if (row := _recipes(tokens, state.st_mtime_ns, state.st_size, state.st_ino).get(recipe)) is None:
        raise InputError(f"{name}: {tokens} has no recipe {quoted(recipe)}; add its tokens there")
    return row


def _is_note(line: _Line) -> bool:
    """Whether the row is no part of the graph: a result's property, a remark, or the recipe's close."""
    return line.relation in ("PROP", "COMMENT") or "@FINALIZE" in line.target


def _is_result(key: str) -> bool:
    return bool(re.search(r"::CUTRES[0-9]*$", key))


def _is_written(key: str) -> bool:
    return not _is_result(key) and not re.search(r"::DROP[0-9]+$", key)


def _token(key: str) -> str:
    match = _TOKEN.match(key)
    return match[0] if match else key


def _graph(recipe: Recipe, lines: list[_Line], refuse: Callable[[_Line, str], InputError]) -> Document:
    notes = [line for line in lines if _is_note(line)]
    words: dict[str, int] = {}
    inputs: dict[str, list[tuple[int, str]]] = {}
    outputs: dict[str, list[str]] = {}
    names: list[tuple[_Line, str | None]] = []
    event: str | None = None
    for line in lines:
        if _is_note(line):
            event = None if "@FINALIZE" in line.target else event
            continue
        for key in (line.head, line.target):
            if (word := recipe.word(key)) is None:
                raise refuse(
                    line, f"the recipe has no token {quoted(key.partition('::')[2])}; correct the key"
                )
            words[key] = words[_token(key)] = word
        if line.relation == "RESULT":
            if not _is_result(line.head):
                raise refuse(line, "a RESULT row starts with a CUTRES key; write result,RESULT,event")
            outputs.setdefault(event := _token(line.target), []).append(line.head)
        elif line.relation.isdecimal():
            # One row of the corpus has a mention's suffix on its event.
            inputs.setdefault(event := _token(line.target), []).append((int(line.relation), line.head))
        elif line.relation in NAMES:
            names.append((line, event))
        else:
            known = "a number, RESULT, CUI, PARTOF or METONYM"
            raise refuse(line, f"{quoted(line.relation)} is no relation; write {known}")
    taken = {event: [key for _, key in sorted(own)] for event, own in inputs.items()}
    for event in taken:
        outputs.setdefault(event, [f"{event}::CUTRES"])
    made = {key for own in outputs.values() for key in own}
    for line in lines:
        if _is_result(line.head) and line.head not in made and not _is_note(line):
            raise refuse(line, "no event has this result; add its RESULT row")
    named = _named(names, taken, outputs)
    try:
        doc = _built(recipe, words, taken, outputs, named)
    except ValueError as error:
        raise ValueError(f"{error}; correct its rows") from None
    return replace(doc, source={"format": "cutl", "notes": [list(line[1:]) for line in notes]})


class _Name(NamedTuple):
    node: str
    relation: str
    event: str | None


def _named(
    names: list[tuple[_Line, str | None]], inputs: dict[str, list[str]], outputs: dict[str, list[str]]
) -> dict[str, _Name]:
    """What each mention stands for. Where a result is the target of a row, `inputs` is mended too."""
    named = {
        key: _Name(key, "CUI", event) for event, own in inputs.items() for key in own if _is_written(key)
    }
    used = {key for own in inputs.values() for key in own}
    for (_, head, relation, target), event in names:
        if not _is_result(target):
            node = named[head].node if head in named else head
            named.setdefault(target, _Name(node, relation, event))
            if _is_written(head):
                named.setdefault(head, _Name(head, "CUI", None))
        elif target in used:
            continue
        elif _is_result(head):
            # Some separations give their input only as another name of one of their results.
            if not inputs.setdefault(_token(head), []):
                inputs[_token(head)].append(target)
        elif head in named and (user := named[head].event) in inputs:
            # "The chopped vegetables" is entered as a new input, with the results that it gathers as parts.
            own = inputs[user]
            inputs[user] = [target if key == head else key for key in own] if head in own else [*own, target]
            named[head] = named[head]._replace(node=target) if named[head].node == head else named[head]
    return {
        key: name
        if name.event is None or name.node in inputs.get(name.event, []) + outputs[name.event]
        else name._replace(event=None)
        for key, name in named.items()
    }


def _built(
    recipe: Recipe,
    words: dict[str, int],
    inputs: dict[str, list[str]],
    outputs: dict[str, list[str]],
    named: dict[str, _Name],
) -> Document:
    nodes: dict[str, int] = {}

    def numbered(keys: list[str]) -> tuple[int, ...]:
        return tuple(nodes.setdefault(key, len(nodes)) for key in keys)

    starts = {words[key] for key in (*outputs, *named)}
    actions: list[tuple[str | None, Action]] = []
    for event in outputs:
        start, end = recipe.trigger(event, words[event])
        kind = recipe.kinds.get(event)
        moves = kind == "change of location" if kind else changes_location(recipe.doc.text[start:end])
        found: EventKind = "change of location" if moves else "transformation"
        taken, made = numbered(inputs.get(event, [])), numbered(outputs[event])
        actions.append((event, Action(start=start, end=end, inputs=taken, outputs=made, kind=found)))
    actions += [
        (None, Action(start=start, end=end, kind="light")) for start, end in recipe.light_events(starts)
    ]
    # Events happen in the order of the text, unless the rows say that they can't.
    if all(words[_token(k)] < words[e] for e, own in inputs.items() for k in own if _is_result(k)):
        actions.sort(key=lambda pair: pair[1].start)
    positions = {event: number for number, (event, _) in enumerate(actions) if event}
    phrases = []
    for key, name in named.items():
        start, end = recipe.mention(key, words[key], starts)
        (node,), action = numbered([name.node]), positions.get(name.event or "")
        phrases.append(Phrase(start=start, end=end, node=node, relation=NAMES[name.relation], action=action))
    return with_process(recipe.doc, [action for _, action in actions], phrases)
