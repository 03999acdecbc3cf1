"""A row of CUTL's recipes.jsonl: the text and the tokens that the CSV rows point into.

The rows mark only first tokens, so the ends of mentions and the light events are inferred here, from the
R2VQ layers beside the tokens. Our own writer states them instead, under `lengths` and `kinds`.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby, takewhile
from typing import Any

from anaphora.document import Document, Section
from anaphora.formats.rows import Row, is_strings
from anaphora.text.english import GRAMMAR
from anaphora.text.grammar import listed
from anaphora.text.verbs import lemma

LONGEST = 8
_SENTENCE = re.compile(r"(.+)::step([0-9]{1,9})::sent([0-9]{1,9})")
_FUNCTION_WORDS = (
    GRAMMAR.prepositions
    | GRAMMAR.conjunctions
    | GRAMMAR.relatives
    | GRAMMAR.determiners
    | set(GRAMMAR.pronouns)
    | listed("""
        until till if while then but so once because per onto across along inside atop except plus thru
        is are was were be been has have had do does will would can could may might should must 's n't not
        up down out off away aside back together apart well again just also only too very still now first
        lengthwise crosswise overnight using according all each some more less one twice
    """)
)
_EQUIPMENT = listed("""
    oven broiler grill stove burner heat flame fire temperature pan skillet pot saucepan wok griddle dish
    sheet tray tin mold mould bowl plate rack board casserole cooker cup ramekin surface hand lid paper foil
""")
_PARTICLES = listed("up down off on")


class Recipe:
    """Raises `ValueError` if the row is no recipe."""

    def __init__(self, row: Row) -> None:
        sentences = row.get("sentences")
        if not isinstance(sentences, list) or not all(map(_is_sentence, sentences)):
            raise ValueError('each of the "sentences" needs "tokens" and an "id" such as a::step01::sent01')
        self._sentences: list[Row] = [sentence for sentence in sentences if sentence["tokens"]]
        self.lengths, self.kinds = _stated(row, "lengths", int), _stated(row, "kinds", str)
        self.doc = _document(row, self._sentences)
        self._firsts = {
            _place(own["id"]): (sentence.first, len(own["tokens"]))
            for own, sentence in zip(self._sentences, self.doc.sentences, strict=True)
        }
        self._last = [s.last for s in self.doc.sentences for _ in range(s.first, s.last + 1)]
        self._forms = [word.form.lower() for word in self.doc.words]
        self._tags, self._names = self.layer("entity"), self.layer("coref")

    def word(self, key: str) -> int | None:
        """The word that a key such as `a::step01::sent02::003::CRL` points at."""
        match = re.match(r"(.+::sent[0-9]{1,9})::([0-9]{1,9})(::|$)", key)
        first, size = self._firsts.get(_place(match[1]), (0, 0)) if match else (0, 0)
        return first + int(match[2]) if match and int(match[2]) < size else None

    def trigger(self, key: str, first: int) -> tuple[int, int]:
        """The offsets of an event's verb, which takes in the whole of "deep-fry"."""
        words, last = self.doc.words, first
        while last + 2 <= self._last[first] and self._hyphenates(last + 1):
            last += 2
        return words[first].start, words[self._stated_last(key, first, last)].end

    def mention(self, key: str, first: int, starts: Collection[int]) -> tuple[int, int]:
        """The offsets of a mention. It runs into none of the other mentions and events, at `starts`."""
        room = range(first + 1, min(first + LONGEST, self._last[first] + 1))
        free = [first, *takewhile(lambda n: n not in starts, room)]
        last = self._tagged(free) or self._named(free) or self._phrase(free)
        words = self.doc.words
        return words[first].start, words[self._stated_last(key, first, last[-1])].end

    def light_events(self, taken: Collection[int]) -> Iterator[tuple[int, int]]:
        """The triggers of the verbs that have no rows because they act on equipment, not on food."""
        stated = {self.word(key): key for key, kind in self.kinds.items() if kind == "light"}
        for n, form in enumerate(self._forms):
            if n in stated:
                yield self.trigger(stated[n], n)
            elif self._tags[n] == "B-EVENT" and n not in taken and self._is_order(n):
                objects = self._object(n)
                on_equipment = any(self._forms[m].removesuffix("s") in _EQUIPMENT for m in objects[-1:])
                if form == "preheat" or (on_equipment and not any(m in taken for m in objects)):
                    yield self.trigger("", n)

    def layer(self, name: str) -> list[str]:
        return [
            value
            for own in self._sentences
            for value in (
                own[name]
                if is_strings(own.get(name)) and len(own[name]) == len(own["tokens"])
                else ["_"] * len(own["tokens"])
            )
        ]

    def _stated_last(self, key: str, first: int, inferred: int) -> int:
        length: int = self.lengths.get(key, inferred - first + 1)
        return min(first + max(length, 1), len(self._forms)) - 1

    def _hyphenates(self, n: int) -> bool:
        before, word, after = self.doc.words[n - 1 : n + 2]
        return word.form == "-" and before.end == word.start and word.end == after.start

    def _tagged(self, free: list[int]) -> list[int]:
        if not self._tags[free[0]].startswith("B-") or self._tags[free[0]] == "B-EVENT":
            return []
        return [free[0], *takewhile(lambda n: self._tags[n].startswith("I-"), free[1:])]

    def _named(self, free: list[int]) -> list[int]:
        """The words that spell the name of the mention's chain, as in `olive_oil.2.1.4`."""
        name = re.sub(r"[\W_\d]", "", self._names[free[0]].lower())
        for size in range(1, len(free) + 1):
            if name and re.sub(r"[\W_\d]", "", "".join(self._forms[n] for n in free[:size])) == name:
                return free[:size]
        return []

    def _phrase(self, free: list[int]) -> list[int]:
        """The words up to the first that can't go on a noun phrase."""
        forms, size = self._forms, 1
        if forms[free[0]] in GRAMMAR.pronouns:
            return free[:1]
        for n in free[1:]:
            opening = forms[n - 1] in GRAMMAR.determiners or forms[n - 1].endswith("ed")
            verbal = self._tags[n] == "B-EVENT" or re.search(r"(..ly|[^e]ed)$", forms[n])
            closed = forms[n] in _FUNCTION_WORDS or not any(map(str.isalnum, forms[n]))
            joined = n < free[-1] and self._hyphenates(n) and forms[n + 1] not in GRAMMAR.pronouns
            if (closed or (verbal and not opening)) and not joined and forms[n - 1] != "-":
                break
            size += 1
        return free[:size]

    def _is_order(self, n: int) -> bool:
        negated = n > 0 and self._forms[n - 1] in ("not", "n't", "never")
        return lemma(self._forms[n]) == self._forms[n] and not negated

    def _object(self, verb: int) -> list[int]:
        following = list(range(verb + 1, self._last[verb] + 1))
        # "Grease and flour a pan", "turn off the heat".
        if len(following) > 2 and self._forms[verb + 1] in GRAMMAR.conjunctions:
            following = following[2:]
        elif following and self._forms[verb + 1] in _PARTICLES:
            following = following[1:]
        stops = GRAMMAR.prepositions | GRAMMAR.conjunctions | listed(", ; . ( then until well lightly")
        return list(takewhile(lambda n: self._forms[n] not in stops, following))


def name_in(row: Row) -> str:
    """What the keys of a recipe's rows start with."""
    sentences = row.get("sentences")
    if isinstance(sentences, list) and sentences and _is_sentence(sentences[0]):
        return str(sentences[0]["id"]).rpartition("::step")[0]
    return key_name(str(row.get("id")))


def key_name(id: str) -> str:
    """A document's id, fit to start a key and to name a file."""
    return re.sub(r"[^\w.-]|^\.", "_", id)[:80] or "_"


def _is_sentence(sentence: object) -> bool:
    return (
        isinstance(sentence, dict)
        and is_strings(sentence.get("tokens"))
        and isinstance(sentence.get("text", ""), str)
        and bool(_SENTENCE.fullmatch(str(sentence.get("id"))))
    )


def _stated(row: Row, field: str, kind: type) -> dict[str, Any]:
    values = row.get(field, {})
    if not isinstance(values, dict) or not all(isinstance(value, kind) for value in values.values()):
        raise ValueError(f'"{field}" is not an object of {kind.__name__} values; correct it or leave it out')
    return values


def _place(sentence: str) -> tuple[int, int]:
    match = _SENTENCE.fullmatch(sentence)
    return (int(match[2]), int(match[3])) if match else (-1, -1)


def _document(row: Row, sentences: list[Row]) -> Document:
    steps = [list(own) for _, own in groupby(sentences, key=lambda s: _place(s["id"])[0])]
    lines = [" ".join(s.get("text", " ".join(s["tokens"])).strip() for s in step) for step in steps]
    doc = Document.from_tokens([s["tokens"] for s in sentences], text="\n".join(lines), lang="en")
    sections, start = [], 0
    for line in lines:
        sections.append(Section("step", start, start + len(line)))
        start += len(line) + 1
    openers = {section.start for section in sections}
    return replace(
        doc,
        id=str(row.get("id", name_in(row))),
        sections=tuple(sections),
        sentences=tuple(
            replace(s, opens_paragraph=doc.words[s.first].start in openers) for s in doc.sentences
        ),
        meta={key: row[key] for key in ("title", "ingredients") if row.get(key)},
    )
