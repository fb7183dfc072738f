"""Users' text, written so that a spreadsheet, Markdown or LaTeX shows it as typed."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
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


def to_csv(rows: Iterable[Iterable[Any]]) -> str:
    """CSV in which a string that a spreadsheet would run as a formula starts with an apostrophe."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def escape_markdown(text: str) -> str:
    """For one line of Markdown, such as a table's cell."""
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))


def escape_latex(text: str) -> str:
    escaped = re.sub("-(?=-)", "-{}", " ".join(text.split()).translate(_LATEX))
    return "".join(f"${_MATH[character]}$" if character in _MATH else character for character in escaped)
