"""The subgraph method: a language model is shown all that led to a result, and says what to call it."""

import re
import warnings
from collections.abc import Mapping

from anaphora.document import Document, Event
from anaphora.errors import FallbackWarning
from anaphora.procedure.paraphrase.nouns import bare, conjoined, stems
from anaphora.procedure.paraphrase.prefixes import descriptions, only_moves, renamed, verb_of
from anaphora.runtime.language_model import LanguageModel

Tree = str | list["Tree"]

_MOST_EVENTS, _MOST_INPUTS = 6, 12
_INSTRUCTION = (
    "Each list is an action from a recipe or a protocol, followed by its inputs. An input can be an earlier "
    "action. Name what the action produces, in a noun phrase of at most six words. Give only the name."
)
_REMINDER = "Only a short name, in plain words, for the result of "
_EXAMPLES: list[tuple[Tree, str]] = [
    (["grate", ["cheddar"]], "grated cheddar"),
    (["knead", [["mix", ["rye flour", "yeast", "water"]]]], "rye dough"),
    (["spin", [["lyse", ["liver cells", "buffer"]]]], "liver cell lysate"),
    (["chill", [["blend", [["peel", ["mangoes"]], "yogurt"]]]], "chilled mango smoothie"),
]
_NAME = re.compile(r"[^\W_][\w%’'°/&,.+-]*(?: [\w%’'°/&,.+-]+){0,7}")
_TALK = re.compile(
    r"\b(i|you|sorry|sure|cannot|can't|is|are|was|unknown|none|n/a|name|noun|action|inputs?|answer)\b", re.I
)


def named_by(doc: Document, language_model: LanguageModel) -> Document:
    """The document with each result that the text leaves unnamed named by the model.

    After an answer that is no name it is asked once more; then PrefixP's name stands, and one
    `FallbackWarning` says where. If the model can't be asked at all, that is a `ModelError`.
    """
    described = descriptions(doc)
    names = {entity: description.name for entity, description in described.items()}
    shown = {entity.id: bare(entity.name) for entity in doc.entities}
    shown |= {entity: bare(d.written) if d.written else d.name for entity, d in described.items()}
    makers: dict[int, Event] = {}
    answers: dict[str, str | None] = {}
    asked, failed = 0, []
    for event in doc.events:
        unnamed = [entity for entity in event.outputs if not described[entity].written]
        # The unnamed parts of one thing have one subgraph, so that a model couldn't tell them apart.
        if len(unnamed) != 1 or not event.inputs:
            continue
        [result] = unnamed
        if event.relation == "change of location" and only_moves(doc, event):
            [source] = event.inputs
            if source in makers:
                names[result] = shown[result] = names[source]
                makers[result] = makers[source]
            continue
        makers[result] = event
        question = repr(_subgraph(doc, result, makers, shown, _MOST_EVENTS))
        if question not in answers:
            answers[question] = _asked(language_model, question)
        asked += 1
        if answer := answers[question]:
            names[result] = shown[result] = answer
        else:
            failed.append(event.step)
    if failed:
        steps = [str(step) for step in dict.fromkeys(failed)]
        where = f"step{'s' * (len(steps) > 1)} {', '.join(steps[:8])}{', …' * (len(steps) > 8)}"
        message = f"{language_model.name} gave no usable name for {len(failed)} of {asked} results ({where})"
        message = f"{doc.id}{': ' * bool(doc.id)}{message}; those are named by PrefixP"
        warnings.warn(message, FallbackWarning, stacklevel=2)
    return renamed(doc, names)


def _subgraph(
    doc: Document, entity: int, makers: Mapping[int, Event], names: Mapping[int, str], events: int
) -> Tree:
    """`[verb, [inputs]]`, of at most so many events. What lies further back goes by its name."""
    event = makers.get(entity)
    if event is None or events < 1:
        return names[entity]
    verb = bare(verb_of(doc, event))
    if others := [names[n] for n in event.outputs if n not in makers][:_MOST_INPUTS]:
        verb = f"{verb}, taking away {conjoined(others)}"
    inputs = sorted(event.inputs, key=lambda n: n not in makers)[:_MOST_INPUTS]
    share = (events - 1) // max(1, sum(n in makers for n in inputs))
    return [verb, [_subgraph(doc, n, makers, names, share) for n in inputs]]


def _asked(language_model: LanguageModel, question: str) -> str | None:
    # The instruction is in the first turn, since some models take no system message.
    messages = []
    for number, (tree, name) in enumerate(_EXAMPLES):
        opening = "" if number else f"{_INSTRUCTION}\n\n"
        messages.append({"role": "user", "content": f"{opening}{tree!r}\nName:"})
        messages.append({"role": "assistant", "content": name})
    for opening in ("", _REMINDER):
        turn = {"role": "user", "content": f"{opening}{question}\nName:"}
        if usable := _usable(language_model.ask([*messages, turn], max_tokens=24), question):
            return usable
    return None


def _usable(answer: str, question: str) -> str | None:
    line = answer.rpartition("</think>")[2].strip().partition("\n")[0]
    name = " ".join(re.sub(r"(?i)^\W*(name|answer)\W*:", "", line).split()).strip(" .\"'`*“”‘’")
    if len(name) > 60 or not _NAME.fullmatch(name) or _TALK.search(name) or not any(map(str.isalpha, name)):
        return None
    # A small model falls into repeating a word, a verb that it was shown, or an example's answer.
    words = [word for word in name.lower().split() if word != "and"]
    foreign = stems(name) - stems(question)
    copied = foreign and any(name.lower() == known for _, known in _EXAMPLES)
    if copied or len(set(words)) < len(words) or f"[{name.lower()!r}, [" in question:
        return None
    return name.lower() if name.istitle() or name == name.capitalize() else name
