"""Superscripts and subscripts as plain text, so that none is glued to the number or the name before it."""

import re

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
RAISED_LETTERS = "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
_RAISED = str.maketrans(
    "0123456789+-−–abcdefghijklmnoprstuvwxyz", f"{RAISED_DIGITS}⁺⁻⁻⁻{RAISED_LETTERS}", ", \u2009()[]"
)
_AFTER_NUMBER = re.compile(r"(?:^|[\s(/±×·⋅=~∼≈<>]|(?:^|\s)[-−–+]|\d[x*])[\d.,]*\d\s?[%*†‡]*$")
_AFTER_TEN = re.compile(r"(?<![\d.])10\s?$")
_EXPONENT = re.compile(r"[-−–+]? ?\d{1,3}")
_NOTE = re.compile(r"[(\[]?(?:\d{1,2}|[a-pr-z]{1,3})(?:, ?(?:\d{1,2}|[a-pr-z]))*[)\]]?")
_SPREAD = re.compile(r"\d*\.?\d+")


def script(before: str, content: str, *, raised: bool) -> str:
    """What to write for a script that follows the text `before`.

    >>> script("82.4", "1", raised=True), script("82.4", "0.2", raised=False), script("F", "1", raised=False)
    ('¹', ' ± 0.2', '1')
    """
    content, before = content.strip(), before[-40:]
    if not any(map(str.isalnum, content)):
        return content
    if not before.strip():
        # A note before a number or a name.
        return f"{content.translate(_RAISED)} " if _NOTE.fullmatch(content) else f"{content} "
    if _AFTER_NUMBER.search(before):
        if raised and content in ("st", "nd", "rd", "th"):
            return content
        if raised and (_NOTE.fullmatch(content) or (_AFTER_TEN.search(before) and _EXPONENT.fullmatch(content))):
            return content.translate(_RAISED)
        if _SPREAD.fullmatch(content):
            return f" ± {content}"
        return f" {content}" if content[0] in "±(" or content[0].isalpha() else f" ({content})"
    if raised and _NOTE.fullmatch(content) and len(content.split(",")[0].strip("()[]")) < 2 + content.isdigit():
        # After a whole word it points to a note, and after a letter or two it is a power: R².
        return "" if re.search(r"\S{3}$", before) else content.translate(_RAISED)
    return content if content[0].isdigit() and not before[-1].isdigit() else f" {content}"
