"""How well `relate` grades given pairs.

python benchmarks/relate.py dev|test        # the pair set of plans/relate_pairs.py, in whole documents
python benchmarks/relate.py excerpts        # GUM's dev pairs as marked text, in their own sentences alone
python benchmarks/relate.py probe           # short model-labelled texts that are not trained on
python benchmarks/relate.py paper FILE      # the worked examples, from the text of the paper
"""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path

from corpora import DATA

import anaphora
from anaphora.scalar.excerpts import excerpts

# The paper's examples: where each begins, its two phrases, where it ends, and the paper's grade.
PAPER = [
    ("(1) ", "Clinton", "the Senator", "hearing.", "description"),
    ("(2) ", "Laramie cigarettes", "their products", "million.", "description"),
    ("(3) a. ", "Henry", "Henry", '"Suckers".', "transformation"),
    ("(4) ", "only one arm", "his arm", ".", "non-identity"),
    ("(5) ", "a standard-sized lot", "the lot", ".", "transformation"),
    ("(6) ", "The bulb", "another bulb", "Texas.", "non-identity"),
    ("context: ", "mainly wealthier nations", "these countries", "below ...", "bridging"),
    ("or grilling, we say e_1 and e_2 are ", "an onion", "the chopped onion", ".", "transformation"),
]


def report(key, response):
    result = anaphora.score(key, response, task="relate", bootstrap=1000)
    for name, own in result.scores.items():
        low, high = own.interval or (0, 0)
        print(f"{name:15} P {own.precision:5.1f}  R {own.recall:5.1f}  F1 {own.f1:5.1f} {low:.1f}–{high:.1f}")
    print({name: round(value, 2) for name, value in result.figures.items()})
    for title, table in result.tables.items():
        print(title)
        for name, row in table.items():
            print(f"  {name:17}", {column: value and round(value, 1) for column, value in row.items()})


def marked(relater, texts, grades):
    docs = [anaphora.Document(text, id=str(number), lang="en") for number, text in enumerate(texts)]
    response = list(relater.pipe(docs, marked=True))
    key = [
        replace(doc, links=(replace(doc.links[0], relation=grade),))
        for doc, grade in zip(response, grades, strict=True)
    ]
    report(key, response)
    return [doc.links[0] for doc in response]


def probe(relater):
    texts, grades = [], []
    for line in Path(__file__).with_name("relate_probe.txt").read_text("utf-8").splitlines():
        if line.startswith("# "):
            grade = line.split()[1]
        else:
            texts.append(line)
            grades.append(grade)
    for text, grade, link in zip(texts, grades, marked(relater, texts, grades), strict=True):
        if link.relation != grade:
            print(f"{grade}, not {link.relation} ({link.confidence:.2f}): {text}")


def in_excerpts(relater):
    docs = [doc for doc in anaphora.read(DATA / "pairs/dev.json") if doc.meta["corpus"] == "gum"]
    pairs = [pair for doc in docs for pair in zip(excerpts(doc), doc.links, strict=True)]
    pairs = [(shown.context, link.relation) for shown, link in pairs if link.subtype != "random"]
    marked(relater, *zip(*pairs[::3], strict=True))


def paper(relater, path):
    text = " ".join(re.sub(r" ?\[AN[A-Z]+\]|[][*\\]", "", path.read_text("utf-8")).split())
    for opening, first, second, ending, grade in PAPER:
        parts = map(re.escape, (opening, first, second, ending))
        found = re.search("{}(.{{0,99}}?)({})(.{{0,300}}?)({})(.{{0,200}}?{})".format(*parts), text)
        if not found:
            sys.exit(f"{path}: the example with {first!r} is missing; give the paper as plain text")
        example = "{}[{}]{}[{}]{}".format(*found.groups()).replace("; b. ", "; ")
        link = relater.relate(example, marked=True, lang="en").links[0]
        print(
            f"| {first} | {second} | {grade} | {link.relation} | {link.confidence:.2f} | {link.scale:.2f} |"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=("dev", "test", "excerpts", "probe", "paper"))
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--model")
    given = parser.parse_args()
    relater = anaphora.Relater(given.model)
    if given.what == "probe":
        probe(relater)
    elif given.what == "excerpts":
        in_excerpts(relater)
    elif given.what == "paper":
        paper(relater, given.file or parser.error("give the paper's text"))
    else:
        key = list(anaphora.read(DATA / f"pairs/{given.what}.json"))
        report(key, list(relater.pipe(key, gold_pairs=True)))


if __name__ == "__main__":
    main()
