"""The objects of "bring … to a boil".

The corpora mark either verb as the event, so the model often finds both and shares the objects out between
them. Then the second object is taken for a name of what the first became.
"""

from dataclasses import replace
from itertools import pairwise

from anaphora.document import Document
from anaphora.document.process import with_process
from anaphora.procedure.paraphrase.prefixes import boiling
from anaphora.procedure.trace.draft import Draft


def with_objects_gathered(doc: Document) -> Document:
    """The document with all that is brought to a boil as an input of the bringing."""
    pairs = [
        (first, second)
        for first, second in pairwise(doc.events)
        if first.outputs and (idiom := boiling(doc, first)) and second.end == idiom.end()
    ]
    if not pairs:
        return doc
    draft = Draft(doc)
    for first, second in pairs:
        for key in draft.overlapping(first.end, second.start):
            phrase = draft.phrases[key]
            if phrase.action == second.id and phrase.node in first.outputs and phrase.relation == "identity":
                node = draft.new_node()
                draft.drop(key)
                draft.feed(first.id, node)
                draft.add(replace(phrase, node=node, action=first.id))
    return with_process(doc, draft.actions, draft.phrases.values())
