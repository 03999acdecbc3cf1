"""Sentences with PropBank roles as spans, from four corpora that each write them in their own way."""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from defusedxml import ElementTree

from anaphora.text.english import GRAMMAR
from anaphora.text.words import find_words

Span = tuple[str, int, int]
"""A role's label, and its first and last word."""
UNNAMED = "?"
"""The label of an argument whose PropBank role the corpus doesn't tell."""

_LONGEST_EXAMPLE = 24
"""PropBank's longer examples are newspaper sentences, which cost much and are least like a process."""
_R2VQ_RECIPES = 120
_R2VQ_ROLES = {"Patient": "ARG1", "Theme": "ARG1", "Location": "ARGM-LOC", "Time": "ARGM-TMP"}
_OPENERS = GRAMMAR.prepositions | {"onto", "out", "off", "until", "up", "using", "across", "inside"}
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "``": '"', "''": '"'}


@dataclass(frozen=True, slots=True)
class Labelled:
    forms: list[str]
    frames: dict[int, list[Span]]
    """The roles of each predicate, by its word."""
    complete: bool = False
    """Whether every verb is among the predicates."""


def read_corpora(data: Path) -> tuple[list[Labelled], dict[str, list[Labelled]]]:
    """The sentences to train on, and those held out by the name of their set."""
    examples = list(propbank(data / "propbank"))
    held = [zlib.crc32(" ".join(s.forms).encode()) % 25 == 0 for s in examples]
    train = [
        *(sentence for sentence, out in zip(examples, held, strict=True) if not out),
        *universal_propositions(data / "up-english-ewt/en_ewt-up-dev.conllu"),
        *risec(data / "risec/data/train"),
        *r2vq(data / "r2vq/train.jsonl"),
    ]
    return train, {
        "PropBank examples, held out": [s for s, out in zip(examples, held, strict=True) if out],
        "EWT test": list(universal_propositions(data / "up-english-ewt/en_ewt-up-test.conllu")),
        "RISeC dev": list(risec(data / "risec/data/dev")),
    }


def propbank(folder: Path) -> Iterator[Labelled]:
    """The short examples of verbs in the frame files. Each labels one predicate."""
    for path in sorted((folder / "frames").glob("*.xml")):
        try:
            root = ElementTree.parse(path).getroot()
        except ElementTree.ParseError:
            continue  # the release has a few frame files that are not well formed
        for roleset in root.iter("roleset"):
            aliases = {(a.text or "", a.get("pos")) for a in roleset.iter("alias")}
            if not any(pos == "v" for _, pos in aliases):
                continue
            others = {a for a, pos in aliases if (a, "v") not in aliases and not a.endswith(("ed", "ing"))}
            for example in roleset.iter("example"):
                forms = (example.findtext("text") or "").split()
                place = re.match(r"\d+", "".join(r.get("relloc", "") for r in example.findall("*/rel")[:1]))
                if not place or not int(place[0]) < len(forms) <= _LONGEST_EXAMPLE:
                    continue
                verb, spans = int(place[0]), []
                for arg in example.iter("arg"):
                    first, last = (
                        int(n) if (n := arg.get(e, "")).isdigit() else -1 for e in ("start", "end")
                    )
                    if (
                        first < 0
                        or first <= verb <= last
                        or forms[first : last + 1] != (arg.text or "").split()
                    ):
                        break
                    spans.append((arg.get("type", "").upper(), first, last))
                else:
                    nominal = forms[verb].lower() in others or re.search(r"-[nj]\b", example.get("name", ""))
                    if spans and not nominal and not any("*" in form for form in forms):
                        yield Labelled([_BRACKETS.get(form, form) for form in forms], {verb: spans})


def universal_propositions(path: Path) -> Iterator[Labelled]:
    """The verbs' roles, which the corpus puts on dependency heads, widened to their phrases."""
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        rows = [row for line in block.splitlines() if (row := line.split("\t"))[0].isdigit()]
        if not rows or any(len(row) < 11 for row in rows):
            continue
        predicates = [n for n, row in enumerate(rows) if row[10] not in ("_", "")]
        frames = {}
        for column, verb in enumerate(predicates, 11):
            if rows[verb][3] == "VERB" or rows[verb][7] == "cop":
                heads = {n: row[column] for n, row in enumerate(rows) if "ARG" in row[column] and n != verb}
                frames[verb] = [(label, *_phrase(rows, n, {verb, *heads})) for n, label in heads.items()]
        complete = all(n in frames for n, row in enumerate(rows) if row[3] == "VERB")
        yield Labelled([row[1] for row in rows], frames, complete)


def _phrase(rows: Sequence[Sequence[str]], head: int, taken: set[int]) -> tuple[int, int]:
    """The run of words around `head` that hang on it, but not by way of the verb or of another role."""
    copular = any(rows[n][7] == "cop" and int(rows[n][6]) - 1 == head for n in taken)
    clausal = ("conj", "parataxis", "advcl", "mark", "aux", "discourse") if copular else ()

    def inside(word: int) -> bool:
        for _ in rows:
            if word == head or word < 0 or word in taken:
                break
            relation, word = rows[word][7], int(rows[word][6]) - 1
            if word == head and relation in clausal:
                return False
        return word == head

    first = last = head
    while first and inside(first - 1):
        first -= 1
    while last + 1 < len(rows) and inside(last + 1):
        last += 1
    while first < head and rows[first][3] in ("PUNCT", "CCONJ"):
        first += 1
    while last > head and rows[last][3] == "PUNCT":
        last -= 1
    return first, last


def risec(folder: Path) -> Iterator[Labelled]:
    """Each step's actions. The corpus leaves prepositions out and splits lists, and PropBank does neither."""
    for path in sorted(p for p in folder.glob("*.ann") if p.with_suffix(".txt").exists()):
        text = path.with_suffix(".txt").read_text(encoding="utf-8")
        notes = path.read_text(encoding="utf-8")
        places = {n: (int(a), int(b)) for n, a, b in re.findall(r"^(T\d+)\t\w+ (\d+) (\d+)\t", notes, re.M)}
        roles = re.findall(r"^R\d+\tArg([0-4M])_([A-Z]+) Arg1:(T\d+) Arg2:(T\d+)", notes, re.M)
        for line in re.finditer(r"^(?:\d+\) )?(.+)", text, re.M):
            ranges = list(find_words(text, *line.span(1)))
            forms = [text[start:end] for start, end in ranges]
            words = {
                name: own
                for name, (first, last) in places.items()
                if (own := [n for n, (start, end) in enumerate(ranges) if start < last and end > first])
            }
            frames: dict[int, list[Span]] = {}
            for number, function, action, phrase in roles:
                if action in words and phrase in words:
                    label = f"ARGM-{function.replace('MEANS', 'MNR')}" if number == "M" else f"ARG{number}"
                    first = words[phrase][0]
                    while first - 1 > words[action][0] and forms[first - 1].lower() in _OPENERS:
                        first -= 1
                    first -= first == 1 and forms[0].lower() in _OPENERS
                    frames.setdefault(words[action][0], []).append((label, first, words[phrase][-1]))
            if frames:
                yield Labelled(forms, {verb: _lists(forms, spans) for verb, spans in frames.items()})


def _lists(forms: Sequence[str], spans: Sequence[Span]) -> list[Span]:
    joined: list[Span] = []
    for label, first, last in sorted(spans, key=lambda span: span[1]):
        if joined and joined[-1][0] == label and set(forms[joined[-1][2] + 1 : first]) <= {",", "and", "or"}:
            first = joined.pop()[1]
        joined.append((label, first, last))
    return joined


def r2vq(path: Path) -> Iterator[Labelled]:
    """The first predicate of each sentence. Its roles are VerbAtlas's, of which few tell PropBank's."""
    for line in path.read_text(encoding="utf-8").splitlines()[:_R2VQ_RECIPES]:
        for sentence in json.loads(line)["sentences"]:
            tags = sentence.get("arg1") or []
            if "B-V" not in tags or len(tags) != len(sentence["tokens"]):
                continue
            spans: list[Span] = []
            for n, tag in enumerate(tags):
                if tag.startswith("B-") and tag != "B-V":
                    plain = tag[2:] not in ("Patient", "Theme") or sentence["tokens"][n] not in _OPENERS
                    spans.append((_R2VQ_ROLES.get(tag[2:], UNNAMED) if plain else UNNAMED, n, n))
                elif tag.startswith("I-") and tag != "I-V" and spans and spans[-1][2] == n - 1:
                    spans[-1] = (*spans[-1][:2], n)
            yield Labelled(sentence["tokens"], {tags.index("B-V"): spans})
