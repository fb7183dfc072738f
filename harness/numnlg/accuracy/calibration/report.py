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
    bar: str = ""
    """What it should reach, such as `>= 85%`; empty for a figure that only informs."""

    @property
    def percent(self) -> float | None:
        return 100 * self.hits / self.total if self.total else None

    @property
    def met(self) -> bool | None:
        if not self.bar or self.percent is None:
            return None
        limit = float(self.bar[2:].rstrip("%"))
        return self.percent >= limit if self.bar.startswith(">") else self.percent <= limit


@dataclass(frozen=True)
class CheckerReport:
    rates: tuple[Rate, ...]

    def rate(self, key: str) -> Rate | None:
        return next((rate for rate in self.rates if rate.key == key and rate.total), None)

    def summary(self) -> str:
        """A few sentences to show beside the checker's findings."""
        wordings = {
            "scitab-set-aside-precision": "In its one test on unseen SciTab claims, {} of its accusations were right.",
            "scitab-set-aside-refutes": "It caught {} of the false claims there.",
            "scitab-set-aside-supports": "It accused {} of the true ones. The rules were then revised with those "
            "claims in view, and have had no such test since.",
            "corruptions": "In-sample, it catches {} of errors seeded into claims that it can read.",
            "references": "Also in-sample, it contradicts {} of the sentences that the papers' authors wrote.",
        }
        rates = ((wording, self.rate(key)) for key, wording in wordings.items())
        return " ".join(
            wording.format(f"{rate.percent:.0f}% ({rate.hits} of {rate.total})") for wording, rate in rates if rate
        )

    def to_json(self) -> dict[str, Any]:
        return {"rates": [asdict(rate) for rate in self.rates]}


def load_report() -> CheckerReport:
    """The report that ships with numnlg."""
    fields = json.loads((settings.bundled("data") / "checker-report.json").read_text("utf-8"))
    return CheckerReport(tuple(Rate(**rate) for rate in fields["rates"]))
