import re

import pytest

from anaphora import Tracer
from anaphora.document.process import Action, Phrase, with_process


class Scripted:
    """Stands in for the model. A script is "verb: input, input; verb: ...", in the order of the steps.

    An input is its words, or `^N` for the result of event N, which words may follow.
    """

    def __init__(self, script):
        self.events = [event.split(":") for event in script.split(";") if event]

    def traced(self, docs):
        for doc in docs:
            at = next(section.start for section in doc.sections if section.kind == "step")
            actions, phrases = [], []
            for number, (verb, inputs) in enumerate(self.events):
                start, at = re.compile(verb.strip(), re.IGNORECASE).search(doc.text, at).span()
                trigger, nodes = {"start": start, "end": at}, []
                for made, words in re.findall(r"\s*(?:\^(\d+)|(?=[^\s,]))\s*([^,]*)", inputs):
                    nodes.append(int(made) if made else 1000 + len(phrases))
                    if words:
                        start, at = re.compile(re.escape(words)).search(doc.text, at).span()
                        phrases.append(Phrase(start=start, end=at, node=nodes[-1], action=number))
                kind = "change of location" if verb.strip() in ("put", "pour") else "transformation"
                actions.append(
                    Action(**trigger, inputs=tuple(nodes), outputs=(number,) * bool(nodes), kind=kind)
                )
            yield with_process(doc, actions, phrases)


@pytest.fixture(scope="session")
def scripted():
    def tracer(script, **options):
        tracer = Tracer(**options)
        tracer._head = Scripted(script)
        return tracer

    return tracer
