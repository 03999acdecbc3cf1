"""Short model-written procedures, labelled by construction, for what the corpora have little of.

    python plans/procedure_templates.py data/procedure-templates.json

That is branches that join under a new name or by their vessel, separations, passives, and work outside
the kitchen. In procedure_templates.txt, `(a/b)` is a choice and `$name` a word that stays the same in one
line. Capital letters hold nodes. `{Stir X>X}` is a verb that drops the input X and puts out a new X, and
`{Preheat}` a light one. A phrase belongs to the verb before it, or else to its sentence's first:

    [rice] a new input   [the rice|X] X   [a paste|=X] the result X   [the rice|~X] a part of it
    [the pan|@X] X by its vessel          [the pan|place] a place, and so on for the other roles

After `=>` come the names that a branch may be called by later, and after `@` its vessel.
"""

import random
import re
import sys
from collections import defaultdict
from dataclasses import replace
from itertools import count
from pathlib import Path

import anaphora
from anaphora.document import Argument, Document
from anaphora.document.process import Action, Phrase, with_process
from anaphora.text import segment

DOMAINS = {"kitchen": 330, "lab": 90, "workshop": 40}
REMARKS = 40
MARK = re.compile(r"([^[{]*)(?:\{([^}]*?)(?: ?([A-Z]?)>([A-Z,]+))?\}|\[([^]|]*)(?:\|([^]]*))?\]|$)")


def read_templates():
    sections = defaultdict(list)
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        if line.startswith("## "):
            own = sections[line[3:]]
        elif line and not line.startswith("#"):
            own.append(line)
    words = dict(line.split(": ") for line in sections["words"])
    return sections, {name: choices.split("/") for name, choices in words.items()}


class Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.sections, self.words = read_templates()

    def line(self, section, nodes=None, **given):
        """One of a section's lines, with its choices made and its nodes renamed."""
        needed = [line for line in self.sections[section] if self._can_fill(line, given)]
        line = self.rng.choice(needed)
        bound = {name: self.rng.choice(choices) for name, choices in self.words.items()} | given
        line = re.sub(r"\$(\w+)", lambda found: bound[found[1]], line)
        line = re.sub(r"\(([^()]*)\)", lambda found: self.rng.choice(found[1].split("/")), line)
        return re.sub(r"(?<=[ |>,=~@])[XYNO](?=[]},>])", lambda found: (nodes or {})[found[0]], line)

    def _can_fill(self, line, given):
        return all(given[name] for name in re.findall(r"\$(\w+)", line) if name in given)

    def branches(self, domain, nodes):
        """The steps of one branch or of a split, and each open node with a name and its vessel."""
        split = domain == "kitchen" and self.rng.random() < 0.17
        renamed = {"X": next(nodes), "Y": next(nodes)}
        text, *endings = self.line(f"{domain} {'splits' if split else 'branches'}", renamed).split(" => ")
        found = []
        for node, ending in zip(renamed.values(), endings, strict=False):
            names, _, vessel = ending.partition(" @ ")
            found.append((node, self.rng.choice(names.split("/")), vessel))
        if self.rng.random() < 0.3 and not split:
            text += " " + self.line(f"{domain} pauses", renamed)
        return text, found

    def procedure(self, domain):
        nodes, rng = iter("ABCDEFGH"), self.rng
        steps = [self.line(f"{domain} openings")] if domain != "workshop" and rng.random() < 0.2 else []
        waiting = []
        for _ in range(rng.choice([1, 2, 2, 2, 3] if domain != "kitchen" else [2, 2, 2, 3])):
            text, found = self.branches(domain, nodes)
            if {name.split()[-1] for _, name, _ in found} & {name.split()[-1] for _, name, _ in waiting}:
                continue
            if waiting and text[0] == "{" and rng.random() < 0.25:
                text = rng.choice(["Meanwhile, {", "Next, {", "Now {"]) + text[1].lower() + text[2:]
            steps.append(text)
            waiting += found
        node, name, vessel = waiting.pop()
        for old, old_name, old_vessel in rng.sample(waiting, len(waiting)):
            names = {"new": name, "old": old_name, "newvessel": vessel, "oldvessel": old_vessel}
            if vessel == old_vessel:
                names |= {"newvessel": "", "oldvessel": ""}
            steps.append(self.line(f"{domain} joins", {"N": node, "O": old}, **names))
            name, vessel = "the mixture" if domain != "workshop" else name, ""
        steps += [self.line(f"{domain} endings", {"X": node}) for _ in range(rng.randint(0, 1))]
        return " ".join(steps)


def document(marked, name):
    text, verbs, spans = "", [], []
    for plain, verb, dropped, made, words, label in MARK.findall(marked):
        text += plain
        if verb:
            verbs.append((len(text), len(text) + len(verb.split()[0]), dropped, made))
        elif words:
            opened = verbs and ". " not in text[verbs[-1][1] :] and not text.endswith("let ")
            spans.append((len(verbs) - bool(opened), len(text), len(text) + len(words), label))
        text += verb or words
    nodes, holds, actions, phrases = count(), {}, [], []
    for number, (start, end, dropped, made) in enumerate(verbs):
        outputs = {letter: next(nodes) for letter in made.split(",") if letter}
        inputs, details = [holds[dropped]] if dropped else [], []
        for _, first, last, label in (span for span in spans if span[0] == number):
            if label.islower() or label.startswith("@"):
                details.append(Argument(role=label if label.islower() else "place", start=first, end=last))
            if label.islower():
                continue
            mark, letter = label[:-1], label[-1:]
            node = outputs[letter] if mark in ("=", "~") else holds[letter] if letter else next(nodes)
            inputs += [] if node in inputs or mark in ("=", "~") else [node]
            relation = {"~": "meronymy", "@": "metonymy"}.get(mark, "identity")
            phrases.append(Phrase(start=first, end=last, node=node, action=number, relation=relation))
        inputs = inputs or [next(nodes) for _ in made[:1]]
        action = Action(start=start, end=end, inputs=tuple(inputs), outputs=tuple(outputs.values()))
        actions.append(replace(action, details=tuple(details)))
        holds |= outputs
    doc = Document(text[0].upper() + text[1:], id=name, lang="en", meta={"labels": "model-labelled"})
    return with_process(segment(doc), actions, phrases)


def main(path):
    writer = Writer(0)
    texts = [writer.procedure(domain) for domain, size in DOMAINS.items() for _ in range(size)]
    texts += [" ".join(writer.line("remarks") for _ in range(1 + n % 2)) for n in range(REMARKS)]
    anaphora.write((document(text, f"template-{n}") for n, text in enumerate(texts)), path, "json")


if __name__ == "__main__":
    main(sys.argv[1])
