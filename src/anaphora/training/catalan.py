"""Catalan training data: Spanish documents translated by Apertium, with their labels carried over.

Apertium translates nearly word for word and keeps inline tags, so each Spanish word goes in with a
tag of its own. The result is machine-translated, and figures on it must say so.
"""

import html
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import replace

from anaphora.document import Document, Sentence, Word, mention_over, with_chains
from anaphora.errors import AnaphoraError
from anaphora.text.catalan import GRAMMAR

_PROGRAMS = {"apertium": "Apertium", "tf-extract": "Transfuse"}
"""Apertium runs without Transfuse, but then leaves each tag in its place instead of on its word."""
_PACKAGES = "apertium apertium-spa-cat cg3 apertium-lex-tools transfuse"
_MARKUP = re.compile(r'<b id="(\d+)">|(</b>)|([^<]+)')
_PIECE = re.compile(r"\b[ldsmntLDSMNT]'(?=\S)|\S+")
_ARTICLES = ("el", "la", "l'", "els", "les")


def translate(docs: Sequence[Document]) -> Iterator[Document]:
    """Each Spanish document in Catalan, with its syntax, mentions and chains."""
    for program, name in _PROGRAMS.items():
        if shutil.which(program) is None:
            raise AnaphoraError(f"{name} is not installed: apt-get install {_PACKAGES}")
    page = "\n".join(f"<p>{_tagged(doc, sentence)}</p>" for doc in docs for sentence in doc.sentences)
    command = ["apertium", "-u", "-f", "html", "spa-cat"]
    result = subprocess.run(command, input=page, capture_output=True, encoding="utf-8", check=False)
    lines = re.findall(r"<p>(.*?)</p>", result.stdout, re.DOTALL)
    if len(lines) != sum(len(doc.sentences) for doc in docs):
        raise AnaphoraError(f"Apertium lost sentences; is spa-cat installed? {result.stderr.strip()[:200]!r}")
    first = 0
    for doc in docs:
        yield project(doc, lines[first : first + len(doc.sentences)])
        first += len(doc.sentences)


def _tagged(doc: Document, sentence: Sentence) -> str:
    parts = []
    end = doc.words[sentence.first].start
    for number in range(sentence.first, sentence.last + 1):
        word = doc.words[number]
        if not word.empty and word.start >= end:
            shown = html.escape(doc.text[word.start : word.end], quote=False)
            parts.append(f'{" " * (word.start > end)}<b id="{number}">{shown}</b>')
            end = word.end
    return "".join(parts)


def project(doc: Document, lines: Sequence[str]) -> Document:
    """The document that these tagged translations of its sentences make."""
    text = ""
    words: list[Word] = []
    sentences = []
    made: dict[int, list[int]] = {}
    for sentence, line in zip(doc.sentences, lines, strict=True):
        plain, pieces = _aligned(line)
        if not pieces:
            continue
        text += " " * bool(text)
        first = len(words)
        zeros = {
            doc.words[n].deps[0][0]: n for n in range(sentence.first, sentence.last) if doc.words[n].deps
        }
        for start, end, source in pieces:
            at = len(text) + start
            if source in zeros:
                made[zeros.pop(source)] = [len(words)]
                words.append(Word("_", at, at, empty=True))
            if source is not None:
                made.setdefault(source, []).append(len(words))
            words.append(Word(plain[start:end], at, at + end - start, upos="X", parent=-1, deprel="dep"))
        text += plain
        sentences.append(Sentence(first, len(words) - 1, sentence.opens_paragraph))
    main = {source: _main(doc.words[source], words, targets) for source, targets in made.items()}
    _carry_syntax(doc, words, made, main)
    mentions = {}
    for mention in doc.mentions:
        if mention.head_word not in main:
            continue
        targets = [target for source in mention.words for target in made.get(source, ())]
        span = range(min(targets), max(targets) + 1)
        placed = mention_over(words, span, main[mention.head_word], entity=mention.entity, kind=mention.kind)
        mentions[span] = replace(
            placed, possessive=mention.possessive, role=mention.role, attributes=mention.attributes
        )
    target = Document(text, id=f"{doc.id}-ca", lang="ca", words=tuple(words), sentences=tuple(sentences))
    return with_chains(target, mentions.values())


def _aligned(line: str) -> tuple[str, list[tuple[int, int, int | None]]]:
    """A sentence's text, and each of its words' range and Spanish word."""
    text = ""
    pieces = []
    sources: list[int] = []
    for number, closing, content in _MARKUP.findall(line):
        if number:
            sources.append(int(number))
        elif closing:
            sources = sources[:-1]
        else:
            found = list(_PIECE.finditer(html.unescape(content)))
            # Fused words ("de l'Estat") share their tags. Pair them from the left, the last taking what is
            # over, and leave out an article that a contraction ("als") has swallowed.
            ordered = sorted(sources)
            del ordered[1 : 1 + max(len(ordered) - len(found), 0)]
            for place, match in enumerate(found):
                own = ordered[min(place, len(ordered) - 1)] if ordered else None
                pieces.append((len(text) + match.start(), len(text) + match.end(), own))
            text += html.unescape(content)
    return text, pieces


def _main(source: Word, words: Sequence[Word], targets: list[int]) -> int:
    """Of the words that one became, the one that takes its place: "va" of "va dir", "seu" of "el seu"."""
    if source.upos == "ADP":
        return targets[0]
    light = GRAMMAR.determiners | GRAMMAR.prepositions | GRAMMAR.pronouns.keys()
    return next((n for n in targets if words[n].form.lower() not in light), targets[-1])


def _carry_syntax(doc: Document, words: list[Word], made: dict[int, list[int]], main: dict[int, int]) -> None:
    for source, targets in made.items():
        old, head = doc.words[source], main[source]
        for number in targets:
            word = words[number]
            if old.empty:
                word = replace(word, upos=old.upos, deps=((main[old.deps[0][0]], old.deps[0][1]),))
            elif number == head:
                parent = main.get(old.parent, -1) if old.parent is not None else -1
                parent = -1 if parent == head else parent
                word = replace(word, upos=old.upos, feats=old.feats, parent=parent, deprel=old.deprel)
            elif old.upos != "PROPN" and word.form.lower() in _ARTICLES:
                word = replace(word, upos="DET", parent=head, deprel="det")
            else:
                word = replace(word, upos=old.upos, parent=head, deprel="flat")
            words[number] = word
