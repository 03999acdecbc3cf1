"""RecipeRef (Fang et al. 2022): a recipe a line, with its tokens and four lists of links.

A link is [anaphor, antecedent], each a list of [first, last] token numbers through the whole recipe.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from anaphora.document import Document, Link
from anaphora.document.layers import Relation
from anaphora.formats.graded import with_graded_links
from anaphora.formats.rows import Row, sentences_in
from anaphora.formats.words import plain_mention, typed

# The grade, then the finer relation of an anaphor with one antecedent and of one with several.
_GRADES: dict[str, tuple[Relation, str | None, str | None]] = {
    "Coreference": ("identity", None, None),
    "Transformed": ("transformation", "transformation", "transformation"),
    "Ingredient_without-state-change_associated": ("bridging", "meronymy", "member"),
    "Ingredient_with-state-change_associated": ("transformation", "transformation", "aggregation"),
}

Span = tuple[int, ...]


def from_row(row: Row, default_id: str) -> Document:
    if not any(key in row for key in _GRADES):
        raise ValueError('the row has no "Coreference" or "Transformed"; check that it is from RecipeRef')
    doc = Document.from_tokens(sentences_in(row, "sentences"), id=str(row.get("doc_key", default_id)))
    text, words = typed(doc.words, doc.sentences)
    doc = replace(doc, text=text, words=tuple(words), lang="en", source={"format": "reciperef"})
    numbers: dict[Span, int] = {}
    links = []
    for key, (grade, alone, among) in _GRADES.items():
        pairs = list(_pairs(row, key, len(words)))
        antecedents = Counter(anaphor for anaphor, _ in pairs)
        for pair in pairs:
            anaphor, antecedent = (numbers.setdefault(span, len(numbers)) for span in pair)
            subtype = alone if antecedents[pair[0]] == 1 else among
            links.append(Link(antecedent=antecedent, anaphor=anaphor, relation=grade, subtype=subtype))
    return with_graded_links(doc, [plain_mention(words, span, 0, "en") for span in numbers], links)


def _pairs(row: Row, key: str, size: int) -> Iterator[tuple[Span, Span]]:
    try:
        for pair in row.get(key, ()):
            anaphor, antecedent = (_span(pieces, size) for pieces in pair)
            # A few links of the corpus have lost one end.
            if anaphor and antecedent:
                yield anaphor, antecedent
    except (TypeError, ValueError):
        raise ValueError(
            f'"{key}" has a link that is not two spans of the {size} tokens; write [[[4, 4]], [[0, 1]]]'
        ) from None


def _span(pieces: list[list[int]], size: int) -> Span:
    if not all(0 <= first <= last < size for first, last in pieces):
        raise ValueError
    return tuple(sorted({n for first, last in pieces for n in range(first, last + 1)}))
