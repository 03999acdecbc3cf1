"""Complete GAP's training passages with the large model's chains: python plans/taught_passages.py FILE

GAP marks one pronoun and two names in a passage, so a head that learns from it alone never sees that pronoun
compete with the passage's other mentions. A passage takes the model's chains if they agree with what GAP
marks, and otherwise stays as it is.
"""

import sys
from dataclasses import replace

from anaphora import Resolver, read, write


def agrees(answer, key):
    found = {
        dict(marked.attributes)["gap"]: (
            marked.entity,
            {m.entity for m in answer.mentions if marked.start <= m.head[0] < marked.end},
        )
        for marked in key.mentions
    }
    meant, linked = found.pop("Pronoun")
    return bool(linked) and all((entity == meant) == bool(own & linked) for entity, own in found.values())


def main(path):
    keys = list(read("data/gap/gap-development.tsv"))
    answers = Resolver("large").pipe((key.text for key in keys), lang="en")
    pairs = zip(answers, keys, strict=True)
    write([replace(answer, id=key.id) if agrees(answer, key) else key for answer, key in pairs], path, "json")


if __name__ == "__main__":
    main(sys.argv[1])
