"""A sheet as a Markdown or LaTeX table."""

import re
from collections.abc import Sequence

from numnlg.board.sheet import Sheet
from numnlg.errors import InputError
from numnlg.files.escaping import escape_latex, escape_markdown

LATEX_PACKAGES = r"% Needs \usepackage{booktabs,graphicx}."
# Escaped, an interval's brackets would open a formula in some renderers.
_WITH_INTERVAL = re.compile(r"[-\d.]+( ± [\d.]+)? \[[-\d.]+, [-\d.]+\]")
_LABEL = re.compile(r"[\w:./-]+", re.ASCII)
# One such character would stop pdflatex, so there it becomes a question mark. XeTeX and LuaTeX get it as it is.
_BEYOND_PDFLATEX = re.compile("[^\x00-\x7fÀ-ÏÑ-Ýß-ïñ-ýÿĀ-ăĆ-ďĚ-ġİıŁ-ňŐ-ťŮ-űŹ-ž–—‘’“”…±·°†‡]+")


def _markdown_cell(cell: str) -> str:
    return cell if _WITH_INTERVAL.fullmatch(cell) else escape_markdown(cell)


def markdown_table(sheet: Sheet) -> str:
    rule = ["---:" if place in sheet.right else "---" for place in range(len(sheet.header))]
    header, *rows = ([_markdown_cell(cell) for cell in row] for row in (sheet.header, *sheet.rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def latex_cells(row: Sequence[str]) -> list[str]:
    return [escape_latex(cell).replace("–", "--").replace("±", r"$\pm$") for cell in row]


def latex_table(sheet: Sheet, rows: Sequence[Sequence[str]], notes: Sequence[str], label: str | None = None) -> str:
    """The sheet's title and header, with `rows` and `notes` that are LaTeX already. It shrinks to fit the page."""
    if label is not None and not _LABEL.fullmatch(label):
        raise InputError(
            f"The label {label!r} would not do in LaTeX. Use letters, digits and `: . _ - /`, as in tab:results."
        )
    alignment = "".join("r" if place in sheet.right else "l" for place in range(len(sheet.header)))
    header, *body = (" & ".join(row) + r" \\" for row in (latex_cells(sheet.header), *rows))
    lines = [
        r"\begin{table*}[t]",
        r"\centering",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{alignment}}}",
        *(r"\toprule", header, r"\midrule", *body, r"\bottomrule"),
        r"\end{tabular}}",
        rf"\caption{{{' '.join([f'{escape_latex(sheet.title)}.', *notes])}}}",
        *([rf"\label{{{label}}}"] if label else []),
        r"\end{table*}",
    ]
    return _BEYOND_PDFLATEX.sub(r"\\ifdefined\\Umathchar \g<0>\\else?\\fi{}", "\n".join(lines))
