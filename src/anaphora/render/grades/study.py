"""The findings of a disagreement study, as tables of text and as a plot of grades by bin."""

from anaphora.render.grades.wording import SIGNS
from anaphora.render.page import _templates
from anaphora.render.scores import table
from anaphora.render.wording import counted, one_line
from anaphora.scoring.disagreement import BINS, Correlation, Findings

_NOTHING = "–"
_LABELLED = {"people": "", "model": "Model-labelled grades", "both": "Some grades are model-labelled"}


def findings_text(found: Findings, labels: str) -> str:
    """`labels` says who gave the grades: people, model or both."""
    rows = [["Grade", "Pairs", "Mean disagreement", *BINS]]
    for grade, own in found.grades.items():
        rows.append(
            [grade, f"{own.pairs:,}", _figure(own.mean_disagreement, 3), *map(str, own.by_bin.values())]
        )
    tables = [table(rows)]
    if len(found.labellers) > 1:
        rows = [["Labeller", "Pairs", "Spearman"]]
        rows += [[one_line(n), f"{own.pairs:,}", _figure(own.rho, 3)] for n, own in found.labellers.items()]
        tables.append(table(rows))
        rows = [["Agreement", "Pairs", "F1", "Kappa", *(f"F1 {sign}" for sign in SIGNS.values())]]
        for two in found.agreement:
            figures = [two.f1, two.kappa, *two.f1_by_grade.values()]
            names = " and ".join(map(one_line, two.labellers))
            rows.append([names, f"{two.pairs:,}", *(_figure(value, 2) for value in figures)])
        tables.append(table(rows) + "\n" + "  ".join(f"{sign} {grade}" for grade, sign in SIGNS.items()))
    notes = [_correlation(found.correlation), _LABELLED[labels]]
    if found.unlabelled:
        notes.append(f"Left out: {counted(found.unlabelled, 'pair', 'pairs')} that nobody has graded")
    if found.tied:
        notes.append(
            f"Left out: {counted(found.tied, 'pair', 'pairs')} with no majority; settle them with --gold"
        )
    return "\n\n".join([*tables, "\n".join(filter(None, notes))]) + "\n"


def findings_svg(found: Findings, labels: str) -> str:
    """For each bin, a bar for each grade's share of the bin."""
    bins = []
    for name in BINS:
        counts = {grade: own.by_bin[name] for grade, own in found.grades.items()}
        total = sum(counts.values())
        shares = {grade: 100 * count / (total or 1) for grade, count in counts.items()}
        bins.append(
            {"name": name, "total": counted(total, "pair", "pairs"), "counts": counts, "shares": shares}
        )
    note = ". ".join(filter(None, [_correlation(found.correlation), _LABELLED[labels]]))
    return _templates().get_template("grades_by_bin.svg").render(bins=bins, signs=SIGNS, note=note)


def _correlation(found: Correlation) -> str:
    pairs = counted(found.pairs, "pair", "pairs")
    if found.rho is None:
        return f"Spearman's correlation is undefined: grades or scores don't vary ({pairs})"
    p = "" if found.p is None else f", p = {found.p:.2g}"
    return f"Spearman's correlation of grade with disagreement: {found.rho:.3f} ({pairs}{p})"


def _figure(value: float | None, digits: int) -> str:
    return _NOTHING if value is None else f"{value:.{digits}f}"
