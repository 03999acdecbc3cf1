"""Scores as tables of plain text, which paste into a note or a message as they are."""

from collections.abc import Iterable, Mapping, Sequence

from anaphora.render.wording import counted, one_line
from anaphora.scoring import Comparison, Report, Score

TITLES = {
    "muc": "MUC",
    "bcub": "B³",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "conll": "CoNLL",
    "mentions": "Mentions",
    "mor": "MOR",
    "zero": "Zeros",
    "pronoun": "Pronouns",
    "anaphor": "Anaphors",
}
NOTHING = "–"

Rows = list[list[str]]


def report_text(report: Report) -> str:
    tables = [table(score_rows(report))]
    tables += [table(breakdown_rows(name, groups)) for name, groups in report.by.items() if groups]
    return "\n\n".join([*tables, f"{sizes(report)}\n{report.signature}"]) + "\n"


def comparison_text(comparison: Comparison) -> str:
    names = [
        name for name in comparison.ranks if any(r.scores[name].applies for r in comparison.reports.values())
    ]
    titles = [TITLES[name] for name in names]
    ranked = [
        [one_line(system), *(f"{report.scores[n].f1:.2f} ({comparison.ranks[n][system]})" for n in names)]
        for system, report in comparison.reports.items()
    ]
    tables = [table([["F1 (rank)", *titles], *ranked])]
    if len(names) > 1 and len(comparison.reports) > 2:
        taus = [[TITLES[a], *(figure(comparison.correlations[a][b]) for b in names)] for a in names]
        tables.append(table([["Kendall's tau", *titles], *taus]))
    first = one_line(next(iter(comparison.reports)))
    for system, differences in comparison.differences.items():
        rows = [[f"{one_line(system)} minus {first}", "F1", "95% interval", "p"]]
        for name in names:
            found = differences[name]
            low, high = found.interval
            rows.append([TITLES[name], f"{found.f1:+.2f}", f"{low:+.2f} to {high:+.2f}", f"{found.p:.3g}"])
        tables.append(table(rows))
    return "\n\n".join([*tables, comparison.signature]) + "\n"


def sizes(report: Report) -> str:
    return (
        f"{counted(report.documents, 'document', 'documents')}; "
        f"{counted(report.key_mentions, 'mention counts', 'mentions count')} in the key "
        f"and {report.response_mentions:,} in the response"
    )


def score_rows(report: Report) -> Rows:
    """The main table, with its heading as the first row."""
    intervals = any(score.interval for score in report.scores.values())
    rows = [["Metric", "Precision", "Recall", "F1", *["95% interval"] * intervals]]
    for name, score in report.scores.items():
        cells = [
            figure(value if score.applies else None) for value in (score.precision, score.recall, score.f1)
        ]
        if score.interval:
            cells.append("{:.2f} to {:.2f}".format(*score.interval) if score.applies else NOTHING)
        rows.append([TITLES[name], *cells])
    return rows


def breakdown_rows(name: str, groups: Mapping[str, Mapping[str, Score]]) -> Rows:
    """F1 for each group, under the metrics that apply to any of them."""
    names = [n for n in next(iter(groups.values())) if any(scores[n].applies for scores in groups.values())]
    rows = [[f"F1 by {name}", *(TITLES[n] for n in names)]]
    for group, scores in groups.items():
        rows.append([one_line(group), *(figure(scores[n].f1 if scores[n].applies else None) for n in names)])
    return rows


def figure(value: float | None) -> str:
    return NOTHING if value is None else f"{value:.2f}"


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def line(cells: Iterable[str]) -> str:
        first, *rest = zip(cells, widths, strict=True)
        return "  ".join([first[0].ljust(first[1]), *(cell.rjust(width) for cell, width in rest)])

    return "\n".join([line(rows[0]), line("─" * width for width in widths), *map(line, rows[1:])])
