"""The one tokeniser that serves both tables and text."""

import re

_TOKEN = re.compile(
    r"""
    (?:(?<![\w)\]%])[-+])?                  # a sign, unless it joins two words or numbers
    (?:\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?   # 1,234.5
      |\d+\.\d+
      |(?<![\w.])\.\d+
      |\d+(?![^\W_]))
    |[^\W_]+
    |\S
    """,
    re.VERBOSE,
)


def tokenise(text: str) -> list[str]:
    """Lower-cased words, numbers and punctuation marks. A number keeps its sign and its decimals.

    >>> tokenise("BiLSTM-2 gets 85.3, or −0.5%.")
    ['bilstm', '-', '2', 'gets', '85.3', ',', 'or', '-0.5', '%', '.']
    """
    return _TOKEN.findall(text.lower().replace("−", "-"))


def ngrams(tokens: list[str], order: int) -> list[tuple[str, ...]]:
    return list(zip(*(tokens[start:] for start in range(order)), strict=False))
