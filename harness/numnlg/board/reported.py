"""The figures that the numericNLG paper reports. They were scored by other code, so they are never ranked with ours."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from numnlg.runtime import settings

REPORTED_TITLE = "Reported by Suadaa et al. (2021), Table 2: not measured here, and not comparable with measured scores"


@dataclass(frozen=True)
class Reported:
    name: str
    scores: Mapping[str, float]
    differs_from_naive: tuple[str, ...]
    """The scores that the paper's Wilcoxon test told from those of the family's naive model."""


def reported_rows() -> tuple[Reported, ...]:
    rows = json.loads((settings.bundled("data") / "reported.json").read_bytes())["rows"]
    return tuple(Reported(row["name"], row["scores"], tuple(row["differs_from_naive"])) for row in rows)
