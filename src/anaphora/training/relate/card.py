"""The README of a relate model's folder."""

from collections import Counter
from collections.abc import Mapping, Sequence

from anaphora.document import Document
from anaphora.runtime.encoder import Encoder
from anaphora.scalar.config import GRADES


def card(
    docs: Sequence[Document], scores: Mapping[str, float], init: str | None, encoder: Encoder, command: str
) -> str:
    """A document's `meta` may give its `corpus` and that corpus's `terms`."""
    terms = {str(doc.meta.get("corpus", "given")): doc.meta.get("terms", "not stated") for doc in docs}
    counts = Counter(
        (str(doc.meta.get("corpus", "given")), link.relation) for doc in docs for link in doc.links
    )
    start = f"from the model `{init}`, whose terms still apply" if init else "from scratch"
    lines = [
        "# Relate model",
        "",
        f"Grades pairs of phrases, and finds bridges, on the frozen encoder `{encoder.config.source}` "
        f"(hash `{encoder.hash[:12]}`). Trained {start}:",
        "",
        f"    {command}",
        "",
        "## Data",
        "",
        _row("Corpus", *GRADES, "Terms"),
        _row(*["---"] * (len(GRADES) + 2)),
        *(_row(name, *(f"{counts[name, grade]:,}" for grade in GRADES), own) for name, own in terms.items()),
        "",
        "`nouns.npz` is computed from `sentence-transformers/all-MiniLM-L6-v2` (Apache-2.0) and from WordNet "
        "3.0, Copyright 2006 by Princeton University, all rights reserved, which is provided as is under "
        "the WordNet licence.",
    ]
    if scores:
        lines += ["", "## Scores", "", "F1 on the dev pairs, on which the epoch was chosen.", ""]
        lines += [_row(*scores), _row(*["---"] * len(scores)), _row(*(f"{f1:.1f}" for f1 in scores.values()))]
    return "\n".join(lines) + "\n"


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
