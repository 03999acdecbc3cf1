"""The report of a task other than coreference, as tables of plain text."""

from anaphora.render.scores import NOTHING, Rows, figure, table
from anaphora.render.wording import counted, one_line
from anaphora.scoring.tasks import Table, TaskReport


def task_text(report: TaskReport) -> str:
    tables = [_score_rows(report)] if report.scores else []
    if report.figures:
        tables.append([["Figure", "Value"], *([_title(n), _cell(v)] for n, v in report.figures.items())])
    tables += [_table_rows(name, rows) for name, rows in report.tables.items() if rows]
    footer = f"{counted(report.documents, 'document', 'documents')}\n{report.signature}"
    return "\n\n".join([*map(table, tables), footer]) + "\n"


def _score_rows(report: TaskReport) -> Rows:
    intervals = any(score.interval for score in report.scores.values())
    sizes = ["Key", "Response"] if report.counts else []
    rows = [["Metric", "Precision", "Recall", "F1", *["95% interval"] * intervals, *sizes]]
    for name, score in report.scores.items():
        cells = [figure(v if score.applies else None) for v in (score.precision, score.recall, score.f1)]
        if intervals:
            shown = score.interval if score.applies else None
            cells.append("{:.2f} to {:.2f}".format(*shown) if shown else NOTHING)
        if sizes:
            cells += map(_cell, report.counts.get(name, (None, None)))
        rows.append([_title(name), *cells])
    return rows


def _table_rows(name: str, rows: Table) -> Rows:
    columns = list(dict.fromkeys(column for cells in rows.values() for column in cells))
    body = [[_title(row), *(_cell(cells.get(column)) for column in columns)] for row, cells in rows.items()]
    return [[_title(name), *map(_title, columns)], *body]


def _title(name: str) -> str:
    return one_line(name[:1].upper() + name[1:])


def _cell(value: float | None) -> str:
    return f"{value:,}" if isinstance(value, int) else figure(value)
