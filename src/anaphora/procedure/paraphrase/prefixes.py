"""PrefixP: a result is named by putting its event's participle before the names of what went in.

Unchecked, such a name grows with every step. Here it keeps its last two states and three things, so that
it stays short and each event costs the same.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from anaphora.document import Document, Event
from anaphora.procedure.paraphrase.nouns import as_written, bare, conjoined, is_vague, stems
from anaphora.text.grammar import listed
from anaphora.text.verbs import changes_location, lemma, participle

_MOST_STATES, _MOST_THINGS, _LONGEST_STATE, _LONGEST = 2, 3, 20, 80
_SILENT = listed(
    "add serve put let allow leave use make do get have be become turn keep continue repeat start begin "
    "finish enjoy reserve save check taste adjust reduce increase stir sprinkle scatter drizzle top "
    "garnish cover uncover prepare need want try wait follow yield obtain collect pipette pipet load give "
    "look divide separate pat"
)
"""Verbs that say little of the state that they leave a thing in."""
_DRESSING = listed(
    "season sprinkle drizzle top garnish serve cover coat brush rub baste dust glaze stuff fill grease "
    "frost decorate dot marinate dredge spread wrap wash rinse dilute stain treat deglaze thicken sweeten "
    "flavour flavor dip roll"
)
"""Verbs that leave a thing itself, whatever they do it with."""
_MIXING = listed("mixed combined tossed whisked blended folded processed")
"""States that say nothing of what is called a mixture anyway, and that the next state does away with."""
_SHAPES = stems("piece chunk slice cube strip wedge ring round square half quarter ball roll layer aliquot")
"""Names that say what form a thing has and not what it is."""
_SLIGHT = stems("salt pepper oil water butter seasoning spice ice contents")
"""What a mixture is not named after, while there is anything else in it."""
_BRINGING = listed("bring return come heat")
_TO_A_BOIL = re.compile(
    r"(?:(?!\b(?:to|then)\b|[.;!?]\s).){0,120}\bto\s+(?:(?!to\b|and\b)[\w-]+\s+){0,3}?(boil|simmer)\b",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class _Thing:
    noun: str
    state: str = ""


@dataclass(frozen=True, slots=True)
class Description:
    """What a name is put together from."""

    things: tuple[_Thing, ...]
    states: tuple[str, ...] = ()
    """The latest first."""
    mixture: bool = False
    """Whether there is more in it than `things`."""
    tail: str = ""
    """What the last event added or took away: " with salt"."""
    written: str | None = None
    """The text's own name for it, if that has taken over."""

    @property
    def name(self) -> str:
        if self.written:
            return self.written
        if self.mixture:
            body = conjoined([thing.noun.removesuffix(" mixture") for thing in self.things]) + " mixture"
        else:
            first, *others = self.things
            own = first.state if len(self.states) < _MOST_STATES and first.state not in self.states else ""
            body = conjoined(
                [f"{own} {first.noun}".strip(), *(f"{t.state} {t.noun}".strip() for t in others)]
            )
        name = " ".join([*(state for state in self.states if state not in body.split()), body])
        if len(name) > _LONGEST and len(self.things) > 1:
            return replace(self, things=self.things[:1], mixture=True).name
        return name + self.tail if len(name + self.tail) <= _LONGEST else name


def prefixed(doc: Document) -> Document:
    """The document with each result named by PrefixP, unless the text has a telling name for it."""
    return renamed(doc, {entity: description.name for entity, description in descriptions(doc).items()})


def renamed(doc: Document, names: Mapping[int, str]) -> Document:
    return replace(doc, entities=tuple(replace(e, name=names.get(e.id, e.name)) for e in doc.entities))


def descriptions(doc: Document) -> dict[int, Description]:
    """One for each entity that an event makes, in the order of the events."""
    containers = {link.anaphor for link in doc.links if link.subtype == "metonymy"}
    written = [
        [as_written(doc, m) for m in chain if not m.hidden and m.id not in containers]
        for chain in doc.chains()
    ]
    given = [
        next((words for words in written[e.id] if words.lower() == e.name.lower()), e.name)
        for e in doc.entities
    ]
    held = {m.entity: f"{bare(as_written(doc, m))} contents" for m in doc.mentions if m.id in containers}
    made: dict[int, Description] = {}
    for event in doc.events:
        inputs = {n: made.get(n) or _described(given[n]) for n in event.inputs}
        names = {n: next((w for w in written[n] if not is_vague(w)), None) for n in event.outputs}
        whole = _outcome(doc, event, inputs, made)
        if len(names) > 1:
            # What is left in a pan is not the thing that was taken out of it.
            names = {n: name or held.get(n) for n, name in names.items()}
        for entity, description in _shares(whole, names):
            made.setdefault(entity, description)
    return made


def verb_of(doc: Document, event: Event) -> str:
    """Its lemma. That of "Bring … to a boil" is "boil", unless the boil is an event of its own."""
    phrase = boiling(doc, event)
    if phrase and all(other.start >= phrase.end() for other in doc.events[event.id + 1 : event.id + 2]):
        return phrase[1].lower()
    return lemma(" ".join(doc.text[event.start : event.end].split()))


def boiling(doc: Document, event: Event) -> re.Match[str] | None:
    """What follows the verb in "Bring the milk to a gentle simmer"."""
    brings = lemma(doc.text[event.start : event.end]).partition(" ")[0] in _BRINGING
    return _TO_A_BOIL.match(doc.text, event.end) if brings else None


def only_moves(doc: Document, event: Event) -> bool:
    """Events are classed by the verb alone, so that bringing to a boil is a move too; but not for names."""
    return event.kind == "change of location" and verb_of(doc, event) not in ("boil", "simmer")


def _described(name: str) -> Description:
    return Description((_Thing(bare(name) or "something"),))


def _state(doc: Document, event: Event) -> str | None:
    verb = verb_of(doc, event)
    first, *others = verb.split() or [""]
    if others[-1:] in (["boil"], ["simmer"]) or (others and first in ("let", "allow", "leave")):
        verb = first = others[-1]
    if only_moves(doc, event) or first in _SILENT or changes_location(verb):
        return None
    return participle(first) if first.replace("-", "").isalpha() and len(first) <= _LONGEST_STATE else None


def _outcome(
    doc: Document, event: Event, inputs: Mapping[int, Description], made: Mapping[int, Description]
) -> Description:
    """All that comes out of an event, as one thing."""
    state, verb = _state(doc, event), verb_of(doc, event)
    if not inputs:
        return Description((_Thing(f"result of {bare(verb)}"),))
    # What is already under way comes first: salt that is added to a soup gives "soup and salt".
    order = sorted(inputs, key=lambda n: (n not in made, n in made and -len(inputs[n].things)))
    dressing = _dressing(doc, event)
    if verb not in _DRESSING:
        # Garlic that is fried in oil is fried garlic.
        dressing = {n for n in dressing if state and n in inputs and all(map(_is_slight, inputs[n].things))}
    main = [n for n in order if n not in dressing] or order
    whole = _joined([inputs[n] for n in main])
    if verb in ("drain", "strain") and len(event.outputs) == 1:
        solid = tuple(thing for thing in whole.things if not _is_slight(thing))
        whole = replace(whole, things=solid or whole.things)
    if state and not (state in _MIXING and whole.mixture):
        states = (
            state,
            *(earlier for earlier in whole.states if earlier != state and earlier not in _MIXING),
        )
        return replace(whole, states=states[:_MOST_STATES], tail="", written=None)
    added = [n for n in order if n not in main]
    if whole.mixture and not added and main[1:] and main[0] in made:
        states = tuple(state for state in inputs[main[0]].states if state not in _MIXING)
        goes_on = whole.things[0].noun == inputs[main[0]].things[0].noun
        added, whole = main[1:], replace(whole, states=states[:1] if goes_on else ())
    named = {thing.noun for thing in whole.things}
    nouns = [thing.noun for n in added for thing in inputs[n].things if thing.noun not in named]
    if added:
        whole = replace(whole, tail=f" with {conjoined(nouns)}" if 0 < len(nouns) <= _MOST_THINGS else "")
    return replace(whole, written=None)


def _dressing(doc: Document, event: Event) -> set[int]:
    """The inputs from the first that follows "with" or "in", or else those before "over"."""
    written = [
        (a.start, doc.mentions[a.mention])
        for a in event.arguments
        if a.role == "input" and a.mention is not None
    ]
    written = [(start, mention) for start, mention in written if not mention.hidden and start >= event.end]
    for place, (start, _) in enumerate(written):
        if re.search(r"\b(with|in|under)( \S+){0,4} $", doc.text[max(event.end, start - 40) : start]):
            return {mention.entity for _, mention in written[place:]}
    if written and (over := re.match(r"[^.;]*?\b(over|on|onto)\b", doc.text[event.end : event.end + 200])):
        return {mention.entity for start, mention in written if start < event.end + over.end()}
    return set()


def _is_slight(thing: _Thing) -> bool:
    return bool(_SLIGHT & stems(thing.noun.rpartition(" ")[2]))


def _joined(parts: Sequence[Description]) -> Description:
    parts = [part for part in parts if not is_vague(part.things[0].noun)] or parts[:1]
    if len(parts) == 1:
        return parts[0]
    things: dict[str, _Thing] = {}
    for part in parts:
        first, *others = part.things
        state = next((state for state in part.states if state not in _MIXING), first.state)
        for thing in (replace(first, state=state), *others):
            things.setdefault(thing.noun, thing)
    ranked = tuple(sorted(things.values(), key=_is_slight))
    if len(ranked) <= _MOST_THINGS and not any(part.mixture for part in parts):
        return Description(ranked)
    nouns = "".join(thing.noun for thing in ranked[:2])
    short = len(nouns) <= _LONGEST // 4 and " and " not in nouns
    return Description(ranked[: 2 if short and not any(map(_is_slight, ranked[:2])) else 1], mixture=True)


def _shares(whole: Description, names: Mapping[int, str | None]) -> Iterator[tuple[int, Description]]:
    """Each output's description, given the text's names. The first that has none is what is left."""
    taken = [bare(name) for name in names.values() if name and not name.endswith(" contents")]
    left = whole
    if taken and len(names) > 1:
        gone = stems(" ".join(taken))
        things = tuple(thing for thing in whole.things if not stems(thing.noun) & gone)
        whole_things = things and len(things) < len(whole.things)
        tail = f" without {conjoined(taken)}" if things and not whole_things else ""
        left = replace(whole, things=things or whole.things, tail=tail)
        if not things:
            left = Description((_Thing(f"leftover {whole.things[0].noun}"),))
    unnamed = [entity for entity, name in names.items() if not name]
    places = {entity: place for place, entity in enumerate(unnamed, 1)}
    for entity, name in names.items():
        if name:
            yield entity, _called(name, whole, alone=len(names) == 1)
        else:
            yield entity, replace(left, tail=f" (part {places[entity]})") if len(unnamed) > 1 else left


def _called(name: str, whole: Description, *, alone: bool) -> Description:
    """The text's name takes over, unless it only repeats a thing that went in and so leaves out its state."""
    noun = bare(name)
    own = stems(noun)
    same = next((thing for thing in whole.things if own <= stems(f"{thing.state} {thing.noun}")), None)
    if same and alone:
        return whole if len(whole.things) == 1 else Description((same,), whole.states[:1])
    stuff = whole.things[0].noun.rpartition(" of ")[2]
    if _SHAPES & stems(noun.rpartition(" ")[2]) and not own & stems(stuff) and not is_vague(stuff):
        noun = name = bare(
            f"{noun} of {stuff}{' mixture' * whole.mixture}".replace("mixture mixture", "mixture")
        )
    return Description((_Thing(noun),), written=name if len(name) <= _LONGEST else noun)
