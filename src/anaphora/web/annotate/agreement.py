"""How far each two people agree, over the documents that both have finished."""

from collections import defaultdict
from collections.abc import Container
from itertools import combinations
from typing import NamedTuple

from anaphora.scoring.agreement import cohens_kappa, pairwise_f1
from anaphora.web.annotate.adjudication import versions_of
from anaphora.web.annotate.kinds import kind_of
from anaphora.web.annotate.sheet import Labels
from anaphora.web.annotate.store import Db, task_of

_SHARED = """SELECT document FROM annotations WHERE person IS NOT NULL AND finished IS NOT NULL
             GROUP BY document HAVING count(*) > 1"""


class Agreement(NamedTuple):
    people: tuple[str, str]
    documents: int
    f1: dict[str, float | None]
    """From 0 to 100: for the spans, each relation, and all relations. None where neither marked any."""
    kappa: float | None
    """For grades alone."""


def agreement(db: Db, withheld: Container[int] = ()) -> list[Agreement]:
    """Counts are pooled over the documents."""
    kind = kind_of(db)
    pooled: dict[tuple[str, str], dict[str, tuple[Labels, Labels]]] = defaultdict(dict)
    documents: dict[tuple[str, str], int] = defaultdict(int)
    for (document,) in db.execute(_SHARED).fetchall():
        if document in withheld:
            continue
        labelled = {name: kind.labels(marks) for name, marks in versions_of(db, document)}
        for people in combinations(labelled, 2):
            documents[people] += 1
            for side, name in enumerate(people):
                for layer, labels in labelled[name].items():
                    sides = pooled[people].setdefault(layer, ({}, {}))
                    sides[side].update({(document, item): label for item, label in labels.items()})
    rows = []
    for people, layers in pooled.items():
        relations = layers.pop("relations")
        f1 = {layer: pairwise_f1(*sides) for layer, sides in layers.items()}
        f1 |= {relation: pairwise_f1(*relations, relation) for relation in kind.RELATIONS}
        if len(kind.RELATIONS) > 1:
            f1["all relations"] = pairwise_f1(*relations)
        kappa = cohens_kappa(*relations) if task_of(db) == "pairs" else None
        rows.append(Agreement(people, documents[people], f1, kappa))
    return rows
