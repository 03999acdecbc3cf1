"""PROPOLIS's global reasoning about actions: from local decisions to lives that hold together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from anaphora.procedure.track.abstraction import Cast, Happening
from anaphora.procedure.track.rules import Proposal

_NAMING = ("as", "called", "named")


@dataclass(frozen=True, slots=True)
class Life:
    last: int
    """The last step that speaks of the participant."""
    turns: dict[int, Proposal]
    """Its creations and destructions by their step, which alternate."""

    def exists(self, step: int) -> bool:
        past = [own for own in self.turns if own <= step]
        if past:
            return self.turns[past[-1]].action == "create"
        return all(turn.action == "destroy" for turn in list(self.turns.values())[:1])


def lives_of(cast: Cast, events: Sequence[Happening], local: Sequence[Sequence[Proposal]]) -> dict[int, Life]:
    """The life of each participant that the text names."""
    lives = {}
    for entity, runs in enumerate(cast.mentions):
        if runs:
            heads = [run for run in runs if not cast.modifies(run[-1])] or runs
            birth = _birth(cast, entity, heads[0], local[entity])
            lives[entity] = _life(birth, local[entity], cast.step(heads[-1][0]))
    _use_up(events, lives)
    _inherit(cast, events, lives)
    return lives


def _birth(cast: Cast, entity: int, first: range, own: Sequence[Proposal]) -> Proposal | None:
    """What is already there can't be created, so only the first mention's step or an earlier one counts."""
    step = cast.step(first[0])
    if told := next((p for p in own if p.action == "create" and p.step <= step), None):
        return told
    if step > 1 and cast.introduced_by(first) in _NAMING:
        return Proposal(entity, step, "create", "a thing that is given its name here is new")
    if step > 1 and cast.forms[first[0]] == "new":
        return Proposal(entity, step, "create", "a thing that is called new was not there before")
    return None


def _life(birth: Proposal | None, own: Sequence[Proposal], last: int) -> Life:
    turns = {birth.step: birth} if birth else {}
    exists, latest = True, birth.step if birth else 0
    acts = [p for p in own if p.action != "none"]
    for number, proposal in enumerate(acts):
        if proposal.step <= latest:
            continue
        if exists:
            following = next(
                (p for n in range(number, len(acts)) if (p := acts[n]).step > proposal.step), None
            )
            # A thing that is spoken of again was not destroyed, unless it plainly became something else and
            # nothing more happens to it, or it is made anew.
            anew = following is not None and following.action == "create" and following.converts
            ends = proposal.step >= last or anew or (proposal.converts and following is None)
            accepted = proposal.action == "destroy" and ends
        else:
            accepted = proposal.action == "create" and proposal.converts
        if accepted:
            turns[proposal.step] = proposal
            exists, latest = not exists, proposal.step
    return Life(last, turns)


def _use_up(events: Sequence[Happening], lives: Mapping[int, Life]) -> None:
    """The hidden half of a conversion, as in "the paste dries and a crust forms"."""
    births = {
        step: turn for life in lives.values() for step, turn in life.turns.items() if turn.action == "create"
    }
    for event in events:
        for entity in event.affected if event.step in births and event.frame.effect != "move" else ():
            life = lives[entity]
            if life.last == event.step > max(life.turns, default=0) and life.exists(event.step):
                rule = "the affected is never spoken of again, so it went into what this step creates"
                life.turns[event.step] = Proposal(entity, event.step, "destroy", rule, event.frame)


def _inherit(cast: Cast, events: Sequence[Happening], lives: dict[int, Life]) -> None:
    """The other hidden half, as in "The ice melts. The water runs off"."""
    turns = [turn for life in lives.values() for turn in life.turns.values()]
    fruitful = {turn.step for turn in turns if turn.action == "create"}
    changes = {
        t.step: t.frame for t in turns if t.frame and t.frame.effect == "change" and t.step not in fruitful
    }
    for event in events:
        step = event.step - 1
        for entity in event.affected | event.agent if step in changes else ():
            life, first = lives[entity], cast.mentions[entity][0][0]
            if cast.step(first) == event.step and first < event.frame.predicate and life.exists(0):
                rule = "the change names no result, and the next step is about something new"
                lives[entity] = Life(
                    life.last, {step: Proposal(entity, step, "create", rule, changes[step]), **life.turns}
                )
