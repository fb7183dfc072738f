"""The accuracy checker as a metric: Fact F1, supported and contradicted facts, and errors by category."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from numnlg.accuracy import VERSION
from numnlg.accuracy.findings import CATEGORIES, Finding
from numnlg.datasets import Example
from numnlg.metrics.base import Array, Metric, ScoreSpec
from numnlg.runtime import progress

if TYPE_CHECKING:
    from numnlg.accuracy.result_tables.checker import Checker

_KINDS = ("descriptive", "inferred")
_ERRORS = {category: f"{category.replace('_', '-')}-errors" for category in CATEGORIES}


def _detail(key: str, description: str, higher_is_better: bool | None) -> ScoreSpec:
    label, most = key.replace("-", " ").capitalize(), 100 if "share" in key else None
    return ScoreSpec(key, label, description, higher_is_better, headline=False, most=most)


def _percent(part: Array, whole: Array) -> Array:
    return 100 * part / np.where(whole > 0, whole, np.nan)


@lru_cache(maxsize=1280)
def _checker(example: Example) -> "Checker":
    """Shared by all systems on a split, and by every step of a training on numericNLG's train and val."""
    from numnlg.accuracy.result_tables.checker import Checker

    return Checker(example.table)


def _examine(output: str, example: Example) -> tuple[dict[str, float], list[Finding]]:
    from numnlg.accuracy.result_tables.fact_f1 import fact_score
    from numnlg.accuracy.result_tables.facts import facts

    checker = _checker(example)
    claims = checker.check(output)
    counted: Counter[tuple[str, str]] = Counter((fact.verdict, fact.kind) for fact in facts(claims))
    errors = Counter(claim.finding.category for claim in claims)
    score = fact_score(output, claims, checker.schema)
    counts = {
        **{f"{verdict}-{kind}": counted[verdict, kind] for verdict in ("supported", "contradicted") for kind in _KINDS},
        "undecided": sum(counted["unverifiable", kind] for kind in _KINDS),
        **{key: errors[category] for category, key in _ERRORS.items()},
        "fact-f1": 100 * score.f1,
        "fact-precision": 100 * score.precision,
        "fact-recall": 100 * score.recall,
    }
    return {key: float(count) for key, count in counts.items()}, [claim.finding for claim in claims]


class Accuracy(Metric):
    name = "accuracy"
    version = VERSION
    scores = (
        ScoreSpec(
            "fact-f1",
            "Fact F1",
            "Whether a text is true and says what matters: the harmonic mean of its fact precision and recall. "
            "It reads no reference, and does not measure fluency or insight.",
            most=100,
        ),
        ScoreSpec(
            "fact-precision",
            "Fact P",
            "Fact precision: the share of a text's claims that the table supports.",
            most=100,
        ),
        ScoreSpec(
            "fact-recall",
            "Fact R",
            "Fact recall: the share of the table's key facts that a text states, such as who leads and by how much. "
            "Each false claim halves it, and listing everything dilutes it.",
            most=100,
        ),
        ScoreSpec("supported-facts", "Supported facts", "Distinct facts per text that the table supports."),
        ScoreSpec(
            "contradicted-share",
            "Contradicted %",
            "Contradicted facts over supported plus contradicted ones. Read it beside the supported facts: "
            "a text that claims little is rarely wrong.",
            higher_is_better=False,
            most=100,
        ),
        _detail("contradicted-facts", "Distinct facts per text that the table contradicts.", False),
        *(
            spec
            for kind in _KINDS
            for spec in (
                _detail(f"supported-{kind}", f"Distinct supported {kind} facts per text.", True),
                _detail(f"contradicted-{kind}", f"Distinct contradicted {kind} facts per text.", False),
                _detail(f"contradicted-share-{kind}", f"The contradicted share of the decided {kind} facts.", False),
            )
        ),
        _detail("undecided-share", "The share of claims that the checker left undecided.", None),
        *(_detail(key, f"Errors of the category '{name}' per text.", False) for name, key in _ERRORS.items()),
    )
    definition: ClassVar[Mapping[str, str]] = {"reader": "learned"}

    def statistics(self, outputs: Sequence[str], examples: Sequence[Example]) -> list[dict[str, float]]:
        return self.examine(outputs, examples)[0]

    def examine(
        self, outputs: Sequence[str], examples: Sequence[Example]
    ) -> tuple[list[dict[str, float]], list[list[Finding]]]:
        pairs = list(zip(outputs, examples, strict=True))
        examined = [_examine(output, example) for output, example in progress.track(pairs, "Checking facts")]
        return [row for row, _ in examined], [findings for _, findings in examined]

    def aggregate(self, sums: Mapping[str, Array], count: int) -> dict[str, Array]:
        supported, contradicted = (
            sums[f"{verdict}-descriptive"] + sums[f"{verdict}-inferred"] for verdict in ("supported", "contradicted")
        )
        scores = {
            "supported-facts": supported / count,
            "contradicted-facts": contradicted / count,
            "contradicted-share": _percent(contradicted, supported + contradicted),
            "undecided-share": _percent(sums["undecided"], supported + contradicted + sums["undecided"]),
        }
        for kind in _KINDS:
            right, wrong = sums[f"supported-{kind}"], sums[f"contradicted-{kind}"]
            scores[f"contradicted-share-{kind}"] = _percent(wrong, right + wrong)
        return {spec.key: scores[spec.key] if spec.key in scores else sums[spec.key] / count for spec in self.scores}
