"""A report as Markdown or LaTeX."""

from collections.abc import Callable, Iterator

from numnlg.board.markup import LATEX_PACKAGES, latex_cells, latex_table, markdown_table
from numnlg.files.escaping import escape_latex, escape_markdown
from numnlg.studies.reports import Report


def _markdown(report: Report) -> Iterator[str]:
    yield f"## {escape_markdown(report.title)}"
    for sheet in report.sheets:
        yield f"### {escape_markdown(sheet.title)}"
        yield markdown_table(sheet)
        if sheet.notes:
            yield escape_markdown(" ".join(sheet.notes))


def _latex(report: Report) -> Iterator[str]:
    yield f"% {report.title}\n{LATEX_PACKAGES}"
    for sheet in report.sheets:
        yield latex_table(sheet, list(map(latex_cells, sheet.rows)), list(map(escape_latex, sheet.notes)))


MARKUPS: dict[str, Callable[[Report], Iterator[str]]] = {"markdown": _markdown, "latex": _latex}


def mark_up(report: Report, markup: str) -> str:
    return "\n\n".join(MARKUPS[markup](report)) + "\n"
