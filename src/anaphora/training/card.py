"""A trained model's card."""

from collections.abc import Mapping, Sequence

from anaphora.coref.config import CorefConfig
from anaphora.runtime.encoder import Encoder
from anaphora.runtime.heads import NARROW
from anaphora.training.corpora import Loaded
from anaphora.training.evaluation import METRICS, Scores
from anaphora.training.plan import Plan


def card(
    plan: Plan,
    config: CorefConfig,
    encoder: Encoder,
    train: Sequence[Loaded],
    scores: Mapping[str, Scores],
    command: str,
) -> str:
    start = f"the model `{plan.init}`, whose data's terms apply too" if plan.init else "scratch"
    narrow = f", read through `{NARROW}`" if encoder.narrow else ""
    lines = [
        "# Coreference model",
        "",
        f"A word-level head with {plan.heads} heads for {', '.join(config.languages)}, on the frozen encoder "
        f"`{encoder.config.source}` (hash `{config.encoder[:12]}`){narrow}. Trained from {start}, "
        f"for {plan.epochs} epochs, with seed {plan.seed}:",
        "",
        f"    {command}",
        "",
        "## Data",
        "",
        "| Corpus | Documents | Share in an epoch | Terms |",
        "|---|---|---|---|",
        *map(_row, train),
        "",
        "## Scores",
        "",
    ]
    if not scores:
        return "\n".join([*lines, "None: there were no dev documents, so the last epoch was kept.", ""])
    lines += [
        "F1 from raw text, with head matching and no singletons. The epoch, the bias for links and",
        "their calibration were chosen on these same documents.",
        "",
        "| Dev set | MUC | B³ | CEAF-e | CoNLL |",
        "|---|---|---|---|---|",
        *(f"| `{name}` | {' | '.join(f'{own[m]:.1f}' for m in METRICS)} |" for name, own in scores.items()),
    ]
    return "\n".join([*lines, ""])


def _row(loaded: Loaded) -> str:
    corpus = loaded.corpus
    return f"| `{corpus.path.as_posix()}` | {len(loaded.docs)} | {corpus.share:.0%} | {corpus.terms} |"
