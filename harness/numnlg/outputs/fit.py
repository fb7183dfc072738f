"""Noticing texts that are about other tables than those that they were given for."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from numnlg.datasets import Split
from numnlg.tables import Table
from numnlg.text.tokens import tokenise

_LONGEST = 5000
# In units of a word or a number that only one table of the split has.
_LEAST_EVIDENCE = 3.0
_MARGIN = 2.0


@dataclass(frozen=True)
class Misplaced:
    tables: dict[str, str]
    """For each id whose text describes another table of the split, that table's id."""
    is_plain: bool
    """Whether the texts are out of order. Those of a system that makes things up also fit a few tables by chance."""


def _words(text: str) -> set[str]:
    return {token for token in tokenise(text) if len(token) > 2}


def _vocabulary(table: Table) -> set[str]:
    labels = [label for header in (*table.row_headers, *table.column_headers) for label in header]
    return _words(" ".join([table.caption, *labels, *(cell.text for row in table.rows for cell in row)]))


def misplaced(texts: Mapping[str, str], split: Split) -> Misplaced:
    """The texts that describe another table of the split than their own.

    A text and a table fit by the words and numbers that they share, each weighted by how few tables have it. A text
    is misplaced if it fits another table far better than its own, and far better than that table's own text does.
    """
    tables_with = defaultdict(list)
    for example in split:
        for word in _vocabulary(example.table):
            tables_with[word].append(example.id)
    said = {id: _words(text[-_LONGEST:]) for id, text in texts.items()}
    # A word that many texts use, such as "outperforms", tells nothing even if only one caption has it.
    texts_with = Counter(word for words in said.values() for word in words)
    fits: dict[str, defaultdict[str, float]] = {id: defaultdict(float) for id in texts}
    for id, words in said.items():
        for word in sorted(words & tables_with.keys()):
            weight = 1 / math.sqrt(len(tables_with[word]) * texts_with[word])
            for table in tables_with[word]:
                fits[id][table] += weight
    found, at_home = {}, 0
    for id, fit in fits.items():
        best = max(fit, key=fit.__getitem__, default=id)
        rivals = fit.get(id, 0), fits[best].get(best, 0) if best in fits else 0
        if fit.get(best, 0) >= max(_LEAST_EVIDENCE, _MARGIN * max(rivals)):
            found[id] = best
        at_home += best == id and fit.get(id, 0) >= _LEAST_EVIDENCE
    # Texts that are out of order each have a table of their own, and take each other's places.
    claimed = len(set(found.values()))
    displace = any(table in found for table in found.values())
    is_plain = claimed >= max(2, len(texts) / 4) or (displace and at_home + claimed >= len(texts) / 3)
    return Misplaced(found, is_plain)
