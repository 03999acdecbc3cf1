"""The third stage: each candidate joins an earlier one's entity or starts its own."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import NamedTuple

import numpy as np

from anaphora.coref.agreement import Agreement
from anaphora.coref.candidates import log_softmax
from anaphora.coref.constraints import Constraints
from anaphora.runtime.graph import Array

_NEARLY_SURE = 1 - 1e-6
_UNLIKELY = 6.0
"""What it takes from a score that the two sides lean different ways."""
_RIVAL = -3.0
"""An antecedent with a lower score is no one that a pronoun could mean."""


class Clusters(NamedTuple):
    entities: Array
    """Each candidate's entity, as the number of its first candidate."""
    antecedents: Array
    """The candidate that it joined by, or itself."""
    probabilities: Array
    """The probability of that choice; exactly 1 only where a hint made it."""


def cluster(
    antecedents: Array,
    scores: Array,
    agreement: Agreement,
    constraints: Constraints | None = None,
    settled: Clusters | None = None,
) -> Clusters:
    """Left to right, so that what is decided stays so when the text goes on.

    Antecedents that are already one entity pool their probability, so a pronoun that hesitates
    between two mentions of Ada still goes to Ada. Entities that a candidate may not join are left
    out of its choice. Hints overrule agreement, and the first candidates' choices may be `settled`.
    """
    scores = np.pad(scores, ((0, 0), (1, 0))).astype(np.float64)
    probabilities = np.exp(log_softmax(scores))
    entities, chosen = np.arange(len(scores)), np.arange(len(scores))
    sure = probabilities[:, 0].copy()
    groups = constraints.groups if constraints else {}
    latest: dict[int, int] = {}
    held: defaultdict[int, set[int]] = defaultdict(set)
    marked: defaultdict[int, dict[Hashable, Hashable]] = defaultdict(dict)
    leaning: defaultdict[int, dict[Hashable, Hashable]] = defaultdict(dict)
    called: defaultdict[int, set[str]] = defaultdict(set)

    def barred(number: int, entity: int) -> bool:
        if constraints and number in groups and constraints.clash(groups[number], held[entity]):
            return True
        name = agreement.names.get(number)
        if name and number not in agreement.aliases and called[entity] and name.isdisjoint(called[entity]):
            return True
        return _differ(agreement.marks.get(number), marked[entity])

    def weighed(number: int, theirs: Array) -> Array:
        """Its probabilities, of no antecedent first, once the rules have had their say."""
        rivals = set(theirs.tolist())
        allowed = scores[number].copy()
        allowed[1:][np.isin(theirs, [entity for entity in rivals if barred(number, entity)])] = -np.inf
        own = agreement.marks.get(number) or agreement.leanings.get(number)
        if own and number not in agreement.aliases:
            against = np.isin(theirs, [entity for entity in rivals if _differ(own, leaning[entity])])
            # A pronoun knows better than a name does, if no one else could be meant.
            if number not in agreement.marks or (allowed[1:][~against] > _RIVAL).any():
                allowed[1:] -= _UNLIKELY * against
        probable: Array = np.exp(log_softmax(allowed[None]))[0]
        return probable

    known = len(settled.entities) if settled else 0
    bound = {*groups, *agreement.marks, *agreement.names, *agreement.leanings}
    for number in sorted({*range(known), *np.flatnonzero(sure < 0.5).tolist(), *bound}):
        group, last = groups.get(number), agreement.follows.get(number)
        if settled and number < known:
            chosen[number], sure[number] = settled.antecedents[number], settled.probabilities[number]
        elif group in latest:
            chosen[number], sure[number] = latest[group], 1
        elif last is not None and not barred(number, int(entities[last])):
            chosen[number], sure[number] = last, _NEARLY_SURE
        else:
            theirs = entities[antecedents[number]]
            own = weighed(number, theirs) if number in bound else probabilities[number]
            mass = (theirs[:, None] == theirs) @ own[1:]
            if mass.max() > own[0]:
                best = (own[1:] * (theirs == theirs[mass.argmax()])).argmax()
                chosen[number], sure[number] = antecedents[number, best], min(mass[best], _NEARLY_SURE)
        entity = entities[number] = int(entities[chosen[number]])
        marked[entity] |= agreement.marks.get(number, {})
        leaning[entity] = agreement.leanings.get(number, {}) | leaning[entity] | marked[entity]
        called[entity].update(agreement.names.get(number, ()))
        if group is not None:
            latest[group] = number
            held[entity].add(group)
    return Clusters(entities, chosen, sure)


def _differ(own: Mapping[Hashable, Hashable] | None, theirs: Mapping[Hashable, Hashable]) -> bool:
    return any(theirs.get(key, value) != value for key, value in own.items()) if own else False
