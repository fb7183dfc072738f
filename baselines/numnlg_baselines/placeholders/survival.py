"""How much of a reference survives templating and refilling: the ceiling of the copy mechanism."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from numnlg.datasets import Example
from numnlg.text.tokens import tokenise
from numnlg_baselines.placeholders.alignment import aligned_strings, to_template
from numnlg_baselines.placeholders.filling import fill, replacements


@dataclass(frozen=True)
class Survival:
    texts: int
    unchanged_texts: int
    words: int
    surviving_words: int
    """The longest common subsequence of each reference and its refilled template."""
    placeholders: int
    restored: int
    """Placeholders that were filled with the string that they had replaced."""


def survival(examples: Sequence[Example]) -> Survival:
    unchanged = words = surviving = placeholders = restored = 0
    for example in examples:
        template = to_template(example.reference, example.table)
        before, after = tokenise(example.reference), tokenise(fill(template, example.table))
        unchanged += before == after
        words += len(before)
        surviving += LCSseq.similarity(before, after)
        strings = aligned_strings(example.reference, example.table)
        placeholders += len(strings)
        restored += sum(old == new for old, new in zip(strings, replacements(template, example.table), strict=True))
    return Survival(len(examples), unchanged, words, surviving, placeholders, restored)
