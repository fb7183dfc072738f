"""Reading prose through its inline Markdown, LaTeX and HTML."""

import re

_SYMBOLS = {"times": "×", "rightarrow": "→", "to": "→", "pm": "±", "approx": "≈", "sim": "~", "geq": "≥", "leq": "≤"}
_MARKUP = re.compile(
    r"""
    \\(?P<symbol>times|rightarrow|to|pm|approx|sim|geq|leq)\b
    | \\(?:text[a-z]{0,6}|math[a-z]{0,6}|emph|underline|bf|it|em)\b
    | \\[()\[\],;!] | \\(?=[^\w\s])
    | </?(?:b|i|u|em|strong|sub|sup|code|span|mark|br|p|li|ul)\ ?/?>
    | (?<=\])\(https?://[^\s()]{0,300}\) | https?://\S+
    | _(?=\{|\d\b) | (?<![^\W_])_++ | _++(?![^\W_])
    | [*`${}\u200b\u00ad\ufeff\u0300-\u036f\u3099\u309a]
    | (?P<space>(?<=[^\W\d])~(?=[\w\\])|[\u00a0\u202f\u2009\r])
    | (?P<subscript>[₀-₉])
    """,
    re.VERBOSE,
)


def plain_with_offsets(text: str, start: int, end: int) -> tuple[str, list[int]]:
    """That stretch of the text without its markup, and where each of its characters is in `text`."""
    pieces: list[str] = []
    offsets: list[int] = []
    for mark in _MARKUP.finditer(text, start, end):
        pieces.append(text[start : mark.start()])
        offsets.extend(range(start, mark.start()))
        if mark.lastgroup:
            subscript = mark["subscript"] and str(ord(mark["subscript"]) - ord("₀"))
            pieces.append(subscript or _SYMBOLS.get(mark["symbol"], " "))
            offsets.append(mark.start())
        start = mark.end()
    return "".join([*pieces, text[start:end]]).replace("\n", " "), [*offsets, *range(start, end)]


def plain_text(text: str) -> str:
    """The text without its markup.

    >>> plain_text("**Macro** $F_{1}$")
    'Macro F1'
    """
    return plain_with_offsets(text, 0, len(text))[0]
