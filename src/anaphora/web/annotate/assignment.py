"""Who annotates which document."""

from collections import Counter, defaultdict
from itertools import permutations

from anaphora.web.annotate.people import everyone
from anaphora.web.annotate.store import Db, settings_of

_UNTOUCHED = """
DELETE FROM annotations WHERE person IS NOT NULL AND changed IS NULL
AND id NOT IN (SELECT annotation FROM comments)
AND (marks IS NULL OR person IN (SELECT id FROM people WHERE NOT annotates))"""


def assign(db: Db) -> None:
    """Give each document its number of people, evenly and in changing company.

    What nobody has opened is dealt anew, so that a newcomer gets a share. So is the unfinished work of
    someone who no longer annotates, although that work is kept.
    """
    db.execute(_UNTOUCHED)
    team = [person.id for person in everyone(db) if person.annotates]
    wanted = settings_of(db).people_per_document
    holders: dict[int, list[int]] = defaultdict(list)
    closed = set()
    for document, person, finished in db.execute("SELECT document, person, finished FROM annotations"):
        if person is None:
            closed.add(document)
        elif finished or person in team:
            holders[document].append(person)
    load = Counter(person for own in holders.values() for person in own)
    together = Counter(pair for own in holders.values() for pair in permutations(own, 2))
    for (document,) in db.execute("SELECT id FROM documents ORDER BY id").fetchall():
        own = holders[document]
        while document not in closed and len(own) < wanted and (free := [p for p in team if p not in own]):
            chosen = min((load[p], sum(together[p, other] for other in own), p) for p in free)[-1]
            together.update(pair for other in own for pair in ((chosen, other), (other, chosen)))
            load[chosen] += 1
            own.append(chosen)
            db.execute("INSERT INTO annotations (document, person) VALUES (?, ?)", (document, chosen))
