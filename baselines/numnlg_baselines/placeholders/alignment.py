"""From a description to the template that a copying model is trained on."""

import re

from numnlg.tables import Table
from numnlg_baselines.placeholders.content import content_sets

# Labels such as "A" and "All" would otherwise turn every article and quantifier into a placeholder.
_FUNCTION_WORDS = frozenset(
    {"a", "all", "an", "and", "as", "at", "both", "by", "for", "i", "in", "is", "it", "no", "not", "of", "on", "or"}
    | {"other", "our", "the", "this", "to", "we", "with", "without"}
)
_BEFORE = r"(?<!\w)(?<!\w[-.])(?<!\d,)"
_AFTER = r"(?!\w|-\w|[.,]\d)"


def _align(description: str, table: Table) -> tuple[list[str], dict[str, str]]:
    """The description in pieces, of which every second is a string of the table, and those strings' placeholders."""
    placeholders: dict[str, str] = {}
    for content in content_sets(table):
        for placeholder, text in content.texts.items():
            if text not in _FUNCTION_WORDS and any(map(str.isalnum, text)):
                placeholders.setdefault(text, placeholder)
    plain = " ".join(description.lower().split())
    strings = "|".join(map(re.escape, sorted(placeholders, key=len, reverse=True)))
    return re.split(f"{_BEFORE}({strings}){_AFTER}", plain) if strings else [plain], placeholders


def aligned_strings(description: str, table: Table) -> list[str]:
    """What `to_template` replaces, in order."""
    return _align(description, table)[0][1::2]


def to_template(description: str, table: Table) -> str:
    """The lower-cased description, with a placeholder for each string that the table also has.

    The longest string wins, and takes the placeholder of its first content set, so the operation table comes first.
    Every placeholder follows a space, which is part of its token.
    """
    pieces, placeholders = _align(description, table)
    pieces[1::2] = [f" {placeholders[text]}" for text in pieces[1::2]]
    return " ".join("".join(pieces).split())
