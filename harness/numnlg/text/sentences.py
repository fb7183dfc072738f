"""Sentence boundaries in scientific prose, cased or not, pre-tokenised or not."""

import re

_END = re.compile(r"""(?<![.!?])[.!?]+["'”’)\]]*(?=\s|$)|\n""")
_ABBREVIATION = re.compile(
    r"(?<![^\W_])(?:al|e ?\. ?g|i ?\. ?e|vs|cf|viz|resp|approx|figs?|tab|sec|eqn?|w ?\. ?r ?\. ?t|incl) ?$",
    re.IGNORECASE,
)
# These also end sentences ("... the best acc. The baseline ..."), so the next word decides.
_SHORTENED = re.compile(r"(?<![^\W_])(?:acc|avg|prec|rec|dev|std|corr|no|etc|max|min)$", re.IGNORECASE)
_NEW_START = re.compile(r"\s+(?:[A-Z][a-z]|(?:we|our|the|this|these|it|however|table)\b)")
_SPLIT_DECIMAL = re.compile(r"(?<=\d )\. \d")
_CONTINUES = re.compile(r" *[,;:)]")


def _ends_sentence(text: str, mark: re.Match[str]) -> bool:
    if mark.group() != ".":
        return True
    before = text[max(0, mark.start() - 16) : mark.start()]
    if _ABBREVIATION.search(before) or _SPLIT_DECIMAL.match(text, mark.start()) or _CONTINUES.match(text, mark.end()):
        return False
    return not _SHORTENED.search(before) or bool(_NEW_START.match(text, mark.end()))


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Start and end of each sentence, without the space around it. A line break also ends a sentence."""
    spans = []
    start = 0
    for end in [*(mark.end() for mark in _END.finditer(text) if _ends_sentence(text, mark)), len(text)]:
        piece = text[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
        start = end
    return spans


def sentences(text: str) -> list[str]:
    """
    >>> sentences("Kim et al. (2018) reach 85 . 3 F1. ours is better.")
    ['Kim et al. (2018) reach 85 . 3 F1.', 'ours is better.']
    """
    return [text[start:end] for start, end in sentence_spans(text)]
