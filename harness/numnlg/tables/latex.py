"""The rows of a LaTeX tabular, as papers keep their tables."""

import re

from numnlg.files.grid import Row

_ARGUMENT = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}"
_BEGIN = re.compile(rf"\\begin\{{tabular[x*]?\}}(?:\[\w\])?(?:\s*{_ARGUMENT}){{1,2}}")
_CAPTION = re.compile(rf"\\caption{_ARGUMENT}")
_COMMENT = re.compile(r"(?<!\\)%[^\n]*")
_RULES = re.compile(r"\\(?:(?:top|mid|bottom)rule|hline|addlinespace|c(?:midrule|line)(?:\(\w*\))?\{[\d-]*\})|^\[\w+\]")
_SPANNED = re.compile(rf"\\multicolumn\{{(\d{{1,2}})\}}{_ARGUMENT}{_ARGUMENT}")
_DROPPED = re.compile(r"\\(?:multirow\{-?\d+\}\{[^{}]*\}|(?:cite[a-z]{0,4}|label|cellcolor|rowcolor|color)\{[^{}]*\})")
_COMMAND = re.compile(r"\\(?!(?:pm|uparrow|downarrow|dagger)\b)[a-zA-Z]+|[{}^]")


def is_latex(text: str) -> bool:
    return "\\begin{tabular" in text


def _text(source: str) -> str:
    return " ".join(_COMMAND.sub("", _DROPPED.sub("", source)).replace("~", " ").split())


def latex_rows(text: str) -> list[Row]:
    """The first tabular's rows that are not blank, after a row with its caption if it has one."""
    text = _COMMENT.sub("", text)
    begin = _BEGIN.search(text)
    if not begin:
        return []
    line = text.count("\n", 0, begin.end()) + 1
    rows = [Row(line, (_text(caption[1]),))] if (caption := _CAPTION.search(text)) else []
    for source in text[begin.end() :].partition("\\end{tabular")[0].split("\\\\"):
        cells = []
        for cell in re.split(r"(?<!\\)&", _RULES.sub("", source)):
            spanned = _SPANNED.search(cell)
            cells += [_text(spanned[3])] * int(spanned[1]) if spanned else [_text(cell)]
        line += source.count("\n")
        rows.append(Row(line, tuple(cells)))
    return [row for row in rows if any(row.cells)]
