"""How plainly a claim's sentence names the lines of the table. The decision trusts a plain sentence more."""

import re
from collections.abc import Container

import numpy as np

from numnlg.accuracy.result_tables.reader import names
from numnlg.accuracy.result_tables.reader.windows import Window
from numnlg.accuracy.result_tables.reading import Wording
from numnlg.accuracy.result_tables.schema import AXES

_GROUPS = re.compile("them|these|those|among|either|both|two|three|four|five|six|others?|rest|remaining")
_POINTERS = re.compile("its?|they|their|this|that|same|former|latter|t?here|also")


def wording_of(window: Window, place: int, vocabulary: Container[str]) -> Wording:
    inside = np.flatnonzero(window.sentences == window.sentences[place])
    evidence = window.names[inside]
    shares = np.maximum(evidence[..., names.SENTENCE], evidence[..., names.LONGEST]).max(0)
    words = [window.tokens[i].word for i in inside]
    is_foreign = np.array([word.isalpha() and word not in vocabulary for word in words]) & ~evidence.any((1, 2))
    return Wording(
        {
            axis: dict(zip(window.grid.kept[axis], shares[window.grid.slices[axis]].tolist(), strict=True))
            for axis in AXES
        },
        length=len(words),
        foreign=int(is_foreign.sum()),
        groups=any(map(_GROUPS.fullmatch, words)),
        points=any(map(_POINTERS.fullmatch, words)),
    )
