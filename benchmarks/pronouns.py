"""Hard pronouns from raw text: GAP's validation set and WinoBias's dev files.

    python benchmarks/pronouns.py

A pronoun is taken to mean a phrase if its entity has a mention whose head lies in that phrase.
In WinoBias it must mean no other of the forty occupations as well.
"""

import argparse
import re
from statistics import fmean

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
    files = {
        (kind, wording): DATA / f"winobias/{side}_stereotyped_type{kind}.txt.dev"
        for kind in (1, 2)
        for side, wording in (("pro", "with"), ("anti", "against"))
    }
    sets = {
        key: list(map(bracketed, path.read_text("utf-8").strip().splitlines())) for key, path in files.items()
    }
    nouns = {text[slice(*meant)].split()[-1] for cases in sets.values() for text, meant, _ in cases}
    occupation = re.compile(rf"\b({'|'.join(map(re.escape, nouns))})\b", re.IGNORECASE)

    def right(doc, text, meant, pronoun):
        noun = text[slice(*meant)].split()[-1].lower()
        others = [found.span() for found in occupation.finditer(text) if found[0].lower() != noun]
        return corefer(doc, pronoun, meant) and not any(corefer(doc, pronoun, other) for other in others)

    for (kind, wording), cases in sets.items():
        answers = resolver.pipe((text for text, _, _ in cases), lang="en")
        share = fmean(right(doc, *case) for doc, case in zip(answers, cases, strict=True))
        print(f"WinoBias type {kind}, {wording} the stereotype: {100 * share:.1f}% right")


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
