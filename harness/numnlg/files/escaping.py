"""Users' text, written so that a terminal, a spreadsheet, Markdown or LaTeX shows it as typed."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = re.compile(r"\s*[=+\-@]|\t")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|$~&#!]")
_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        # Braced, because after `\\` or a rule these two would be read as its options.
        **{character: f"{{{character}}}" for character in "[*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)
_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau upsilon phi chi psi omega"  # fmt: skip  # noqa: E501
_MATH = {chr(ord("α") + place): f"\\{name}" for place, name in enumerate(_GREEK.split()) if name != "-"} | {
    "Δ": r"\Delta", "Σ": r"\Sigma", "Ω": r"\Omega", "≤": r"\leq", "≥": r"\geq", "≈": r"\approx", "−": "-",
}  # fmt: skip


def printable(text: str) -> str:
    """The text, at the same length, without what steers a terminal, turns a line around, or cannot be encoded."""
    return _CONTROL.sub("\ufffd", text)


def escape_cell(text: str) -> str:
    """For a cell of a CSV file. One that a spreadsheet would run as a formula starts with an apostrophe."""
    shown = printable(re.sub("\r\n?", "\n", text))
    return f"'{shown}" if _FORMULA.match(shown) else shown


def to_csv(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [escape_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def escape_markdown(text: str) -> str:
    """For one line of Markdown, such as a table's cell."""
    return _MARKDOWN.sub(r"\\\g<0>", printable(" ".join(text.split())))


def escape_latex(text: str) -> str:
    escaped = re.sub("-(?=-)", "-{}", printable(" ".join(text.split())).translate(_LATEX))
    return "".join(f"${_MATH[character]}$" if character in _MATH else character for character in escaped)
