"""A report as Markdown or LaTeX."""

from collections.abc import Callable, Iterator

from numnlg.board.sheet import Sheet
from numnlg.files.escaping import escape_latex, escape_markdown
from numnlg.studies.reports import Report


def _markdown(report: Report) -> Iterator[str]:
    yield f"## {escape_markdown(report.title)}"
    for sheet in report.sheets:
        rule = ["---:" if place in sheet.numeric else "---" for place in range(len(sheet.header))]
        header, *rows = ([escape_markdown(cell) for cell in row] for row in (sheet.header, *sheet.rows))
        yield f"### {escape_markdown(sheet.title)}"
        yield "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
        if sheet.notes:
            yield escape_markdown(" ".join(sheet.notes))


def _latex_table(sheet: Sheet) -> str:
    header, *rows = (
        " & ".join(escape_latex(cell).replace("–", "--") for cell in row) + r" \\"
        for row in (sheet.header, *sheet.rows)
    )
    caption = escape_latex(" ".join([f"{sheet.title}.", *sheet.notes]))
    return "\n".join(
        [
            r"\begin{table*}[t]\centering\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{l{'r' * len(sheet.numeric)}}}",
            *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
            rf"\end{{tabular}}}}\caption{{{caption}}}",
            r"\end{table*}",
        ]
    )


def _latex(report: Report) -> Iterator[str]:
    yield f"% {report.title}\n% Needs \\usepackage{{booktabs,graphicx}}."
    yield from map(_latex_table, report.sheets)


MARKUPS: dict[str, Callable[[Report], Iterator[str]]] = {"markdown": _markdown, "latex": _latex}


def mark_up(report: Report, markup: str) -> str:
    return "\n\n".join(MARKUPS[markup](report)) + "\n"
