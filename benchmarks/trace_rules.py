"""The rule baseline for tracing: each verb takes the previous result and the new nouns that follow it."""

import re
from itertools import groupby

from anaphora.document.process import Action, Phrase, with_process
from anaphora.procedure.trace.features import stem, step_tokens
from anaphora.text import segment
from anaphora.text.grammar import listed
from anaphora.text.verbs import _verbs, changes_location

OPENERS = listed("and then , ; : or meanwhile now")
NOT_FOOD = listed("""
    oven pan skillet pot saucepan bowl dish sheet plate heat minute hour second degree cup tablespoon teaspoon
    tbsp tsp side top taste aside well together half piece inch time spoon fork knife rack boil tender then
""")
NOT_VERBS = listed("salt pepper water sugar butter oil flour milk egg cream spice juice lemon lime")


def by_rule(doc):
    """A verb is a word of the lexicon that opens a clause, and a noun is a run of other content words."""
    doc = segment(doc)
    tokens = step_tokens(doc)
    forms = [form.lower() for form in tokens.forms]
    verbs = [n for n, form in enumerate(forms) if form in _verbs() and _opens_a_clause(tokens, forms, n)]
    actions, phrases, seen, previous = [], [], set(), []
    for verb, following in zip(verbs, [*verbs[1:], len(forms)], strict=False):
        own = [n for n in range(verb + 1, following) if tokens.sentence[n] == tokens.sentence[verb]]
        own = own[: next((k for k, n in enumerate(own) if forms[n] in ("until", "for")), None)]
        inputs = list(previous)
        for content, run in groupby(own, key=lambda n: bool(stem(forms[n])) and not forms[n].endswith("ly")):
            first, last = (run := list(run))[0], run[-1]
            if content and re.sub("s$", "", forms[last]) not in NOT_FOOD and stem(forms[last]) not in seen:
                seen.add(stem(forms[last]))
                inputs.append(-1 - first)
                start, end = tokens.ranges[first][0], tokens.ranges[last][1]
                phrases.append(Phrase(start=start, end=end, node=inputs[-1], action=len(actions)))
        if inputs:
            (start, end), previous = tokens.ranges[verb], [verb]
            kind = "change of location" if changes_location(forms[verb]) else "transformation"
            actions.append(Action(start=start, end=end, inputs=tuple(inputs), outputs=(verb,), kind=kind))
    return with_process(doc, actions, phrases)


def _opens_a_clause(tokens, forms, n):
    if n == 0 or tokens.sentence[n - 1] != tokens.sentence[n]:
        return bool(stem(forms[n]))
    after_an_opener = forms[n - 1] in OPENERS or forms[n - 1].endswith("ly")
    return after_an_opener and bool(stem(forms[n])) and forms[n] not in NOT_VERBS
