"""Process graphs, marked event by event in a table whose rows are candidates and whose columns are slots.

A slot is "in1", "in2"…, "out1", "out2"… or "discard". Whatever shares a slot corefers. The layers are:

- `events`: `{start, end, order, kind, results, unnamed, details}`. Events happen by `order`. `results`
  is 1, or more for a separation. `unnamed` lists the input slots that need no row.
- `phrases`: `{start, end, event, slot, relation}`, with no event while the phrase is left for later.
  `aside` is set if it names what is in its slot without being the event's own argument, as a line of
  the ingredient list does. Imported phrases that take part in no event share a number in `apart`.
- `results`: `{event, slot}` under "EVENT/N", for the Nth result of an event, unless it is left for later.
"""

from anaphora.document.process import GRADES
from anaphora.web.annotate.process.actions import ACTIONS, take
from anaphora.web.annotate.process.graph import document_of, marks_of
from anaphora.web.annotate.process.review import derived, labels, readings

RELATIONS = tuple(GRADES)

__all__ = ["ACTIONS", "RELATIONS", "derived", "document_of", "labels", "marks_of", "readings", "take"]
