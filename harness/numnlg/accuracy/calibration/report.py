"""The checker's measured rates, as `numnlg checker-report` prints and stores them."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from numnlg.runtime import settings


@dataclass(frozen=True)
class Rate:
    key: str
    label: str
    hits: int
    total: int

    @property
    def percent(self) -> float | None:
        return 100 * self.hits / self.total if self.total else None


@dataclass(frozen=True)
class CheckerReport:
    rates: tuple[Rate, ...]

    def rate(self, key: str) -> Rate | None:
        return next((rate for rate in self.rates if rate.key == key and rate.total), None)

    def summary(self) -> str:
        """Two sentences to show beside the checker's findings."""
        share = {rate.key: f"{rate.percent:.0f}%" for rate in self.rates if rate.total}
        return (
            f"On unseen paragraphs in the style of a strong language model, {share['paragraphs-precision']} of its "
            f"accusations are right, and it catches {share['paragraphs-recall']} of the errors. It confirms "
            f"{share['paragraphs-confirmed']} of the true claims there, and accuses {share['paragraphs-clean']} of the "
            "texts that have no error."
        )

    def to_json(self) -> dict[str, Any]:
        return {"rates": [asdict(rate) for rate in self.rates]}


def load_report() -> CheckerReport:
    """The report that ships with numnlg."""
    fields = json.loads((settings.bundled("data") / "checker-report.json").read_text("utf-8"))
    return CheckerReport(tuple(Rate(**rate) for rate in fields["rates"]))
