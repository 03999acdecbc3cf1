"""A procedure's sentences and words.

The general splitter cuts at "1 tbsp. of" and not at "chop it. fry it", so procedures have their own.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from anaphora.document import Document, Sentence, Word
from anaphora.procedure.trace import cues
from anaphora.procedure.trace.lines import trimmed
from anaphora.procedure.trace.markup import Range
from anaphora.text.grammar import listed
from anaphora.text.words import find_words

_STOP = re.compile(r"(?<![.!?…])[.!?…]++[)\"'”’]*+(?:\s++(?=\S)|(?<=[a-z]{2}\.)(?=[A-Z][a-z]))")
_LAST_WORD = re.compile(r"(?:[^\W\d_]\.)*[^\W\d_]+$")
_NEVER_LAST = listed("approx appr ca cf e.g i.e eg ie vs fig no cat st dr mr mrs ms incl")
_MEASURES = listed(
    "tbsp tbsps tbs tbl tblsp tb tsp tsps teasp oz ozs lb lbs pkg pkt qt qts pt gal fl lg sm med doz"
)
_OFTEN_LAST = listed("min mins sec secs hr hrs deg temp etc in ml µl μl ul mg kg gm cm mm rpm vol conc sq")


def sentences_in(text: str, start: int, end: int) -> Iterator[Range]:
    for stop in _STOP.finditer(text, start, end):
        before = text[max(start, stop.start() - 20) : stop.start()]
        if _ends(before, stop[0], text[stop.end() : min(end, stop.end() + 80)]):
            yield trimmed(text, start, stop.end())
            start = stop.end()
    if start < end:
        yield start, end


def _ends(before: str, stop: str, after: str) -> bool:
    if stop[0] != "." or ")" in stop:
        return not after[0].islower() or cues.is_instruction(after)
    found = _LAST_WORD.search(before)
    word = found[0].lower() if found else ""
    if word in _NEVER_LAST:
        return False
    if word in _MEASURES or word in ("c", "t"):
        return after[0].isupper() and cues.is_instruction(after)
    if word in _OFTEN_LAST or len(word) == 1 or "." in word:
        return after[0].isupper() or cues.is_verb(after.split()[0])
    return True


def with_words(doc: Document, text: str, sentences: Iterable[Range]) -> Document:
    """The document with these sentences and the words that `text`, its readable copy, has in them."""
    words: list[Word] = []
    cut: list[Sentence] = []
    opening = {trimmed(text, section.start, section.end)[0] for section in doc.sections}
    for start, end in sentences:
        first = len(words)
        words += [Word(doc.text[a:b], a, b) for a, b in find_words(text, start, end)]
        if len(words) > first:
            cut.append(Sentence(first, len(words) - 1, opens_paragraph=start in opening or not cut))
    return replace(doc, words=tuple(words), sentences=tuple(cut))


def cut_at_sections(doc: Document) -> Document:
    """A document that has its own words, with no sentence that runs into or out of a section."""
    written = [number for number, word in enumerate(doc.words) if not word.empty]
    starts = [doc.words[number].start for number in written]
    places = (bisect_left(starts, edge) for section in doc.sections for edge in (section.start, section.end))
    cuts = {written[place] for place in places if 0 < place < len(written)}
    sentences = []
    for sentence in doc.sentences:
        inner = (word for word in range(sentence.first + 1, sentence.last + 1) if word in cuts)
        for first, following in pairwise([sentence.first, *inner, sentence.last + 1]):
            own = sentence if first == sentence.first else Sentence(0, 0, speaker=sentence.speaker)
            sentences.append(replace(own, first=first, last=following - 1))
    return replace(doc, sentences=tuple(sentences))
