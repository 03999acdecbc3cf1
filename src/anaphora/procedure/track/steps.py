"""A text's steps: its sentences, without the numbers and bullets of a list, unless it has step sections."""

from bisect import bisect_left

from anaphora.document import Document, Sentence, Word
from anaphora.document.grid import step_ranges
from anaphora.errors import InputError
from anaphora.procedure.trace import cues
from anaphora.procedure.trace.layout import layout_of
from anaphora.procedure.trace.lines import Line, lines_in
from anaphora.procedure.trace.markup import readable
from anaphora.procedure.trace.sentences import sentences_in, with_words


def with_steps(doc: Document, most: int) -> tuple[Document, int]:
    """The document with words and steps, and their number. With more than `most` it is left without words."""
    if doc.words:
        return doc, len(step_ranges(doc))
    text = readable(doc)
    lines = [] if doc.sections else _unwrapped(text, lines_in(text, doc.text))
    # Only a recipe has a layout to go by. In other prose, a short line is no ingredient but a step.
    if doc.sections or any(
        cues.zone_of(text[line.start : line.end][:200]) == "ingredients" for line in lines
    ):
        layout = layout_of(doc)
        count = sum(section.kind == "step" for section in layout.doc.sections)
        return layout.segmented() if 0 < count <= most else doc, count
    ranges = [
        (start, end)
        for number, line in enumerate(lines)
        if not _is_heading(text, lines, number)
        for start, end in sentences_in(text, line.start, line.end)
        if any(map(str.isalpha, text[start:end]))
    ]
    return with_words(doc, text, ranges) if len(ranges) <= most else doc, len(ranges)


def _unwrapped(text: str, lines: list[Line]) -> list[Line]:
    """A short line may be a whole item in a recipe, but in prose it goes on if the next is in lower case."""
    joined: list[Line] = []
    for line in lines:
        above = joined[-1] if joined and not (line.mark or line.spaced or joined[-1].stressed) else None
        opens_sentence = above is not None and text[above.start : above.start + 1].isupper()
        if above and opens_sentence and text[line.start : line.start + 1].islower():
            above.end = line.end
        else:
            joined.append(line)
    return joined


def _is_heading(text: str, lines: list[Line], number: int) -> bool:
    line = lines[number]
    own = text[line.start : line.end]
    if line.stressed:
        return not cues.is_finished(own) or line.mark == "heading"
    if number or line.mark or len(lines) == 1 or own.endswith((".", "!")) or len(own.split()) > 12:
        return False
    below = lines[1]
    if own.endswith((":", "?")):
        return ". " not in own
    return bool(below.mark) or (below.spaced and cues.is_finished(text[below.start : below.end]))


def steps_only(doc: Document) -> tuple[Document, list[int]]:
    """The document as the models read it, with one sentence for each step, and its words' own numbers."""
    written = [number for number, word in enumerate(doc.words) if not word.empty]
    starts = [doc.words[number].start for number in written]
    numbers: list[int] = []
    sentences = []
    for step, (start, end) in enumerate(step_ranges(doc), 1):
        own = written[bisect_left(starts, start) : bisect_left(starts, end)]
        if not own or (numbers and own[0] <= numbers[-1]):
            raise InputError(
                f"{doc.id or 'the text'}: step {step} is empty or overlaps the last; mend its section"
            )
        sentences.append(Sentence(len(numbers), len(numbers) + len(own) - 1, opens_paragraph=not numbers))
        numbers += own
    words = tuple(Word(word.form, word.start, word.end) for word in map(doc.words.__getitem__, numbers))
    return Document(
        doc.text, id=doc.id, lang="en", words=words, sentences=tuple(sentences), protected=doc.protected
    ), numbers
