"""Removing a chat model's preamble and markup, on request, and nothing that the description says.

Every pattern is bounded or anchored, so that cleaning takes time in proportion to the text.
"""

import re
from collections.abc import Callable

from numnlg.outputs.unwrapping import TEXT_STEPS

_PREAMBLE = re.compile(
    r"""\A(?:\s*+(?:
        (?:sure(?:\ thing)?|certainly|of\ course|absolutely|okay|ok)(?:[!.]|,(?=\ (?:here|below|i)\b))
        |i(?:['’]d|\ would|['’]m|\ am)\ (?:be\ )?(?:happy|glad)\ to\ help[^.!\n]{0,80}[.!]
        |(?:here(?:['’]s|\ is|\ are)|below\ is)\b[^:.\n]{0,80}?
            \b(?:description|summary|paragraph|analysis|explanation|text)\b(?:[^:.\n]{0,120}(?::|\.(?=\ *\n)))
        |(?:description|summary|answer|output|assistant):
        |(?:table\ )?(?:description|summary)(?=\n)
    ))++""",
    re.IGNORECASE | re.VERBOSE,
)
_SIGN_OFF = re.compile(
    r"""(?:(?<=[.!?]\ )|(?<=\n))
    (?:(?:please\ )?let\ me\ know\ if|(?:i\ )?hope\ (?:this|that)\ helps|would\ you\ like\ me\ to|feel\ free\ to\ ask)
    \b[^\d\n]{0,200}\Z""",
    re.IGNORECASE | re.VERBOSE,
)

_MARKDOWN_LINE = re.compile(r"^ {0,3}(?:```[\w-]{0,20}|-{3,}+|\*{3,}+|_{3,}+) *+(?:\n|\Z)", re.MULTILINE)
_HEADING = re.compile(r"^ {0,3}#{1,6} ++(?=\S)", re.MULTILINE)
_LIST_MARK = re.compile(r"^ {0,8}(?:[-*•]|[0-9]{1,2}\.) ++(?=\S)", re.MULTILINE)
# A star after a number or a bracket is a significance mark, and opens nothing.
_EMPHASIS = re.compile(r"(?<![\w*%)\]])(\*{1,3}|__)(?=[^\s*_),;:])([^*\n]{1,500}?)(?<=\S)\1(?![\w*])")
_CODE = re.compile(r"(?<![\w`])`(?=[^\s,])([^`\n]{1,200}+)(?<=\S)`(?![\w`])")
_LINK = re.compile(r"!?\[([^\[\]\n]{1,200}+)\]\(https?://[^\s()]{1,500}+\)")

# Pandoc's rule for dollars, which leaves "$5 to $6" alone.
_MATH = re.compile(r"\$\$([^$]{1,200}+)\$\$|(?<![\\$])\$(?=\S)([^$\n]{1,200}+)(?<=\S)\$(?!\d)|\\\(([^\n]{1,200}?)\\\)")
_STYLED = re.compile(r"\\(?:text(?:bf|it|sc|tt|rm)?|math(?:bf|it|rm|cal)|emph|underline)\{([^{}]{0,200}+)\}")
_ESCAPED = re.compile(r"\\([%&_#])")
_COMMAND = re.compile(r"\\(?:([A-Za-z]+)|[,;! ])")
_SYMBOLS = {
    "pm": "±", "times": "×", "cdot": "·", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "approx": "≈", "sim": "~",
    "to": "→", "rightarrow": "→", "uparrow": "↑", "downarrow": "↓", "dagger": "†", "ddagger": "‡", "Delta": "Δ",
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "kappa": "κ", "lambda": "λ", "mu": "μ",
    "rho": "ρ", "sigma": "σ", "tau": "τ", "theta": "θ",
}  # fmt: skip
_SUBSCRIPT = re.compile(r"(?<!\\)_(?:\{([^{}]*)\})?")
_SIMPLE_GROUP = re.compile(r"(?<=\^)\{([^{}]*)\}|\{(,)\}")
_MOST_ROUNDS = 10


def _without_chat(text: str) -> str:
    return _SIGN_OFF.sub("", _PREAMBLE.sub("", text))


def _without_markdown(text: str) -> str:
    # One line that starts with a dash or a hash is no list or heading: "- memory" and "# params" are headers in tables.
    if "\n" in text:
        text = _LIST_MARK.sub("", _HEADING.sub("", _MARKDOWN_LINE.sub("", text)))
    return _LINK.sub(r"\1", _CODE.sub(r"\1", _EMPHASIS.sub(r"\2", text)))


def _plain_math(math: re.Match[str]) -> str:
    formula = _SUBSCRIPT.sub(r"\1", math[1] or math[2] or math[3])
    formula = _COMMAND.sub(lambda command: _SYMBOLS.get(command[1], command[0]) if command[1] else " ", formula)
    return _SIMPLE_GROUP.sub(r"\1\2", formula).strip()


def _without_latex(text: str) -> str:
    return _ESCAPED.sub(r"\1", _MATH.sub(_plain_math, _STYLED.sub(r"\1", text)))


_STEPS: dict[str, Callable[[str], str]] = {
    "Markdown": _without_markdown,
    "LaTeX": _without_latex,
    "a chat preamble or sign-off": _without_chat,
}


def clutter_in(text: str) -> list[str]:
    """The names of what only `clean_output` would remove."""
    kinds = []
    for kind, step in _STEPS.items():
        before, text = text.strip(), step(text.strip()).strip()
        if text != before:
            kinds.append(kind)
    return kinds


def clean_output(text: str) -> str:
    """The text without reasoning blocks, special tokens, a chat preamble or sign-off, Markdown and LaTeX.

    >>> clean_output("<think>Row 2.</think> Sure! Here is a description: **Ours** has the best $F_1$, 85.3*.")
    'Ours has the best F1, 85.3*.'
    """
    text = text.strip()
    # Markup can be nested, and removing one layer uncovers the next.
    for _ in range(_MOST_ROUNDS):
        before = text
        for step in (*TEXT_STEPS.values(), *_STEPS.values()):
            text = step(text).strip()
        if text == before:
            break
    return text
