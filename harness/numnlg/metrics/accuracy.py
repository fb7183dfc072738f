"""The accuracy checker as a metric: supported and contradicted facts, errors by category, and fact F1."""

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
    from numnlg.accuracy.result_tables.facts import Fact

_KINDS = ("descriptive", "inferred")
_ERRORS = {category: f"{category.replace('_', '-')}-errors" for category in CATEGORIES}


def _detail(key: str, description: str, higher_is_better: bool | None) -> ScoreSpec:
    return ScoreSpec(key, key.replace("-", " ").capitalize(), description, higher_is_better, headline=False)


def _percent(part: Array, whole: Array) -> Array:
    return 100 * part / np.where(whole > 0, whole, np.nan)


@lru_cache(maxsize=256)
def _prepared(example: Example) -> tuple["Checker", Counter["Fact"]]:
    """The table's checker and the reference's facts, which all systems on a split share."""
    from numnlg.accuracy.result_tables.checker import Checker
    from numnlg.accuracy.result_tables.facts import facts

    checker = Checker(example.table)
    return checker, facts(checker.check(example.reference))


def _examine(output: str, example: Example) -> tuple[dict[str, float], list[Finding]]:
    from numnlg.accuracy.result_tables.facts import fact_f1, facts

    checker, wanted = _prepared(example)
    claims = checker.check(output)
    claimed = facts(claims)
    counted: Counter[tuple[str, str]] = Counter((fact.verdict, fact.kind) for fact in claimed)
    errors = Counter(claim.finding.category for claim in claims)
    f1 = fact_f1(claimed, wanted)
    counts = {
        **{f"{verdict}-{kind}": counted[verdict, kind] for verdict in ("supported", "contradicted") for kind in _KINDS},
        "undecided": sum(counted["unverifiable", kind] for kind in _KINDS),
        **{key: errors[category] for category, key in _ERRORS.items()},
        "fact-f1": f1 or 0.0,
        "reference-has-fact": float(f1 is not None),
    }
    return {key: float(count) for key, count in counts.items()}, [claim.finding for claim in claims]


class Accuracy(Metric):
    name = "accuracy"
    version = VERSION
    scores = (
        ScoreSpec("supported-facts", "Supported facts", "Distinct facts per text that the table supports."),
        ScoreSpec(
            "contradicted-share",
            "Contradicted %",
            "Contradicted facts over supported plus contradicted ones. Read it beside the supported facts: "
            "a text that claims little is rarely wrong.",
            higher_is_better=False,
        ),
        ScoreSpec("fact-f1", "Fact F1", "How well a text's claims match the supported facts of the reference."),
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
            "fact-f1": _percent(sums["fact-f1"], sums["reference-has-fact"]),
        }
        for kind in _KINDS:
            right, wrong = sums[f"supported-{kind}"], sums[f"contradicted-{kind}"]
            scores[f"contradicted-share-{kind}"] = _percent(wrong, right + wrong)
        return {spec.key: scores[spec.key] if spec.key in scores else sums[spec.key] / count for spec in self.scores}
