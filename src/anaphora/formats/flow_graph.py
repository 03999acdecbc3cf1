"""Recipe flow graphs (Yamakata et al. 2020) in CoNLL-U columns: a recipe a block, a token a line.

Column 5 tags spans (`B-F`, `I-F`), columns 7 and 8 give the span that one flows into and the edge's label,
and column 9 further edges. `flow_process` makes the process graph of them.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from anaphora.document import Document
from anaphora.errors import InputError
from anaphora.formats.flow_process import Node, with_flows
from anaphora.formats.lines import Outcome, id_from, lines_of, malformed
from anaphora.formats.words import typed

_EDGE = re.compile(r"""([0-9]{1,9}),\s*['"]([\w-]+)""")
_TAG = re.compile(r"O|[BI]-\w+")


def scan(text: str, name: str) -> Iterator[Outcome]:
    lines = [(n, line.strip()) for n, line in enumerate(lines_of(text), 1) if not line.startswith("#")]
    blocks = (list(block) for filled, block in groupby(lines, key=lambda line: bool(line[1])) if filled)
    for position, block in enumerate(blocks, 1):
        try:
            yield _document(block, name, id_from(name, position))
        except InputError as error:
            yield error


def _document(block: list[tuple[int, str]], name: str, id: str) -> Document:
    rows = [line.split(maxsplit=8) for _, line in block]
    for position, ((number, _), row) in enumerate(zip(block, rows, strict=True), 1):
        if len(row) < 8 or not _TAG.fullmatch(row[4]) or not re.fullmatch("[0-9]{1,9}", row[6]):
            raise malformed(
                name, number, "this is no row of a flow graph; give a tag in column 5, a head in 7"
            )
        if row[0] != str(position):
            raise malformed(name, number, f"this is token {position} of its recipe; number it so")
    sentences: list[list[str]] = [[]]
    for row in rows:
        sentences[-1].append(row[1])
        sentences += [[]] if row[1] in (".", "!", "?") else []
    doc = Document.from_tokens(sentences, id=id, lang="en")
    text, words = typed(doc.words, doc.sentences)
    nodes: dict[int, Node] = {}
    for n, row in enumerate(rows):
        if row[4].startswith("B-"):
            last = next(
                (m - 1 for m in range(n + 1, len(rows)) if not rows[m][4].startswith("I-")), len(rows) - 1
            )
            nodes[n] = Node(row[4][2:], n, last)
    for n, node in nodes.items():
        for head, label in [(rows[n][6], rows[n][7]), *_EDGE.findall("".join(rows[n][8:]))]:
            if int(head) > len(rows):
                raise malformed(name, block[n][0], f"the recipe has no token {head}; correct the edge")
            if (target := nodes.get(int(head) - 1)) and target is not node:
                target.sources.append((label.lower(), node))
    doc = replace(doc, text=text, words=tuple(words), source={"format": "flow-graph"})
    return with_flows(doc, list(nodes.values()))
