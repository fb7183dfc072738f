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


def to_template(description: str, table: Table) -> str:
    """The lower-cased description, with a placeholder for each string that the table also has.

    The longest string wins, and takes the placeholder of its first content set, so the operation table comes first.
    Every placeholder follows a space, which is part of its token.
    """
    placeholders: dict[str, str] = {}
    for content in content_sets(table):
        for placeholder, text in content.texts.items():
            if text not in _FUNCTION_WORDS and any(map(str.isalnum, text)):
                placeholders.setdefault(text, placeholder)
    template = " ".join(description.lower().split())
    if placeholders:
        strings = "|".join(map(re.escape, sorted(placeholders, key=len, reverse=True)))
        template = re.sub(f"{_BEFORE}(?:{strings}){_AFTER}", lambda match: f" {placeholders[match[0]]}", template)
    return " ".join(template.split())
