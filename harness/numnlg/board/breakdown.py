"""Where a system's errors fall: by category, by the size of the table, and one by one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from numnlg.accuracy.findings import CATEGORIES, Category, Finding
from numnlg.datasets import Split
from numnlg.metrics import Estimate
from numnlg.metrics.evaluation import Evaluation
from numnlg.store.system import System

CATEGORY_SCORES: dict[Category, str] = {each: f"{each.replace('_', '-')}-errors" for each in CATEGORIES}
ERRORS = "errors"
"""In place of a verdict: every finding that counts as an error."""


@dataclass(frozen=True)
class SizeGroup:
    """The accuracy scores on those tables that have from `fewest` to `most` cells."""

    fewest: int
    most: int
    tables: int
    estimates: Mapping[str, Estimate]


@dataclass(frozen=True)
class Located:
    example: str
    position: int
    """Among all the findings in that example's output."""
    finding: Finding


def errors_per_text(system: System) -> dict[Category, float]:
    """Empty if the system has no current accuracy scores. Needs no data."""
    scores = system.scores
    return {category: scores[key] or 0.0 for category, key in CATEGORY_SCORES.items() if key in scores}


def errors_by_example(evaluation: Evaluation) -> dict[str, float]:
    """The mean over the runs. Empty if the evaluation has no accuracy result."""
    if "accuracy" not in evaluation.results:
        return {}
    scores = evaluation.results["accuracy"].example_scores
    counts = np.sum([scores[key] for key in CATEGORY_SCORES.values()], axis=0)
    return dict(zip(evaluation.ids, map(float, counts), strict=True))


def by_table_size(evaluation: Evaluation, split: Split) -> list[SizeGroup]:
    """The smallest, middle and largest third of the tables. Tables of one size stay together, so there may be fewer."""
    result = evaluation.results["accuracy"]
    sizes = np.array([sum(map(len, split[id].table.rows)) for id in evaluation.ids])
    thirds = np.searchsorted(np.quantile(sizes, [1 / 3, 2 / 3], method="lower"), sizes)
    groups = []
    for third in np.unique(thirds):
        chosen = thirds == third
        part = result.part(np.flatnonzero(chosen).tolist())
        groups.append(SizeGroup(int(sizes[chosen].min()), int(sizes[chosen].max()), int(chosen.sum()), part.estimates))
    return groups


def list_findings(
    findings: Mapping[str, Sequence[Finding]],
    *,
    verdict: str | None = None,
    category: str | None = None,
    kind: str | None = None,
    words: str = "",
) -> list[Located]:
    """The findings that pass every filter given. `words` are looked for in the id, the span and the explanation."""
    return [
        Located(example, position, each)
        for example, found in findings.items()
        for position, each in enumerate(found)
        if (each.is_error if verdict == ERRORS else verdict in (None, each.verdict))
        and category in (None, each.category)
        and kind in (None, each.kind)
        and words.strip().casefold() in f"{example}\n{each.text}\n{each.explanation}".casefold()
    ]
