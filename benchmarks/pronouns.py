"""Hard pronouns from raw text: GAP's validation set and WinoBias's dev files.

    python benchmarks/pronouns.py

A pronoun is taken to mean a phrase if its entity has a mention whose head lies in that phrase.
"""

import argparse
import re

from corpora import DATA

from anaphora import Resolver, read

MASCULINE = ("he", "him", "his")


def corefer(doc, pronoun, phrase):
    def entities(start, end):
        return {m.entity for m in doc.mentions if not m.hidden and start <= m.head[0] < end}

    return bool(entities(*pronoun) & entities(*phrase))


def f1(pairs):
    """Of (the truth, the answer) for each pronoun and name."""
    return 200 * sum(truth and answer for truth, answer in pairs) / sum(map(sum, pairs))


def gap(resolver):
    keys = list(read(DATA / "gap/gap-validation.tsv"))
    genders = {True: [], False: []}
    for key, answer in zip(keys, resolver.pipe((key.text for key in keys), lang="en"), strict=True):
        marked = {dict(mention.attributes)["gap"]: mention for mention in key.mentions}
        pronoun = marked.pop("Pronoun")
        genders[key.text_of(pronoun).lower() in MASCULINE] += [
            (
                name.entity == pronoun.entity,
                corefer(answer, (pronoun.start, pronoun.end), (name.start, name.end)),
            )
            for name in marked.values()
        ]
    both, masculine, feminine = f1(genders[True] + genders[False]), f1(genders[True]), f1(genders[False])
    print(f"GAP validation: F1 {both:.1f}; masculine {masculine:.1f}, feminine {feminine:.1f}")


def bracketed(line):
    """A WinoBias line's text, and the ranges of its occupation and its first pronoun."""
    text, ranges = "", []
    for number, piece in enumerate(re.split(r"[][]", line.partition(" ")[2])):
        ranges += [(len(text), len(text) + len(piece))] if number % 2 else []
        text += piece
    return text, ranges[0], ranges[1]


def winobias(resolver):
    for kind in (1, 2):
        for side in ("pro", "anti"):
            lines = (DATA / f"winobias/{side}_stereotyped_type{kind}.txt.dev").read_text("utf-8").splitlines()
            cases = [bracketed(line) for line in lines if line.strip()]
            answers = resolver.pipe((text for text, _, _ in cases), lang="en")
            right = sum(corefer(doc, case[2], case[1]) for doc, case in zip(answers, cases, strict=True))
            wording = "with" if side == "pro" else "against"
            print(f"WinoBias type {kind}, {wording} the stereotype: {100 * right / len(cases):.1f}% right")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model")
    parser.add_argument("--threads", type=int)
    args = parser.parse_args()
    resolver = Resolver(args.model, threads=args.threads)
    gap(resolver)
    winobias(resolver)


if __name__ == "__main__":
    main()
