"""Ids that stand inside the texts, at the start or at the end of each."""

import re
from collections.abc import Sequence
from dataclasses import replace

from numnlg.outputs.clues import Clues
from numnlg.outputs.entry import Entry

_OPENING = re.compile(r"""[\[("']?([^\s,;|]+?)[\])"']?(?::?$|:?\s[\s|]*+|[,;|]++\s*+)""")
_CLOSING = re.compile(r"""(?:^|[\s,;|#]++|(?=[\[(]))[\[("']?(?:(?i:id)(?:: ?|=))?([^\s,;|#\[(]+?)(?:[\])]\.?|["'])?$""")
_END = 250

_Label = tuple[str, str]
"""An id, and the text without it."""


def _at_start(text: str, clues: Clues) -> _Label | None:
    found = _OPENING.match(text[:_END])
    return (found[1], text[found.end() :]) if found and clues.is_id(found[1]) else None


def _at_end(text: str, clues: Clues) -> _Label | None:
    found = _CLOSING.search(text[-_END:])
    return (found[1], text[: -len(found[0])]) if found and clues.is_id(found[1]) else None


def with_labels(records: Sequence[Entry], clues: Clues) -> list[Entry]:
    """If most of the records open or end with an id, they get it, and lose it from their texts.

    The others are then left without an id, to be refused, and blank ones are dropped.
    """
    filled = [each for each in records if each.fault or str(each.value or "").strip()]
    for label_of in (_at_start, _at_end):
        labels = [label_of(each.value.strip(), clues) if isinstance(each.value, str) else None for each in filled]
        ids = [label[0] for label in labels if label]
        # An id such as `a` or `ours` may be a word of any description, but then it does not tell them apart.
        if 2 * len(ids if all(map(clues.is_unmistakable, ids)) else set(ids)) > len(filled):
            return [
                replace(each, id=label[0], value=label[1]) if label else each
                for each, label in zip(filled, labels, strict=True)
            ]
    return list(records)
