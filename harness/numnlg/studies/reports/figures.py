"""Figures with their uncertainty, and how reports write them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import mean, median
from typing import Any

import numpy as np

from numnlg.board.sheet import Sheet
from numnlg.metrics.resampling import Estimate, estimate

_RESAMPLES = 2_000
_SEED = 2021
BASE = ("Texts", "Raters", "Ratings")

Part = tuple[str, float, float]
"""A table's id, and what one rating of it adds to a ratio's numerator and denominator."""
Figures = dict[str, Any]
"""Plain data, as `study report --json` prints it."""


@dataclass(frozen=True)
class Section:
    figures: Figures
    sheets: list[Sheet]


def _resampled(parts: Sequence[Part], tables: Sequence[str]) -> np.ndarray:
    """The ratio on all tables, then on each resample. Tables are drawn whole: their ratings are not independent."""
    sums = np.zeros((len(tables), 2))
    for table, *added in parts:
        sums[tables.index(table)] += added
    draws = np.random.RandomState(_SEED).multinomial(len(tables), [1 / len(tables)] * len(tables), _RESAMPLES)
    above, below = (np.vstack([np.ones(len(tables)), draws]) @ sums).T
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(above / below)


def ratio(parts: Sequence[Part], *, minus: Sequence[Part] | None = None) -> Estimate:
    """The summed numerators over the summed denominators, less another such ratio, with a 95% bootstrap interval."""
    tables = sorted({table for table, _, _ in (*parts, *(minus or ()))})
    if not tables:
        return Estimate(None)
    values = _resampled(parts, tables) - (0 if minus is None else _resampled(minus, tables))
    estimated = estimate(float(values[0]), values[1:])
    return estimated if len(tables) > 1 else Estimate(estimated.value)


def with_intervals(estimates: Mapping[str, Estimate]) -> Figures:
    return {
        "scores": {key: each.value for key, each in estimates.items()},
        "intervals": {key: [each.low, each.high] for key, each in estimates.items()},
    }


def timing(seconds: Iterable[float | None]) -> Figures:
    timed = [each for each in seconds if each is not None]
    return {"timed": len(timed), "median": median(timed) if timed else None, "mean": mean(timed) if timed else None}


def number(value: float | None, decimals: int = 2) -> str:
    return "–" if value is None else f"{value:z.{decimals}f}"


def score_cells(figures: Figures, intervals: bool, decimals: int = 2) -> list[str]:
    """The cells for the result of `with_intervals`."""
    cells = []
    for key, value in figures["scores"].items():
        low, high = figures["intervals"][key]
        bounds = f" [{number(low, decimals)}, {number(high, decimals)}]" if intervals and low is not None else ""
        cells.append(number(value, decimals) + bounds)
    return cells


def sheet(title: str, header: Sequence[str], rows: Iterable[Sequence[object]], *notes: str) -> Sheet:
    """Every column but the first holds figures."""
    cells = [[str(cell) for cell in row] for row in rows]
    return Sheet(title, list(header), cells, range(1, len(header)), [note for note in notes if note])


def base_cells(figures: Figures) -> list[int]:
    """What a system's results rest on, under the headings `BASE`."""
    return [figures[heading.lower()] for heading in BASE]


def time_sheet(unit: str, figures: Figures) -> Sheet:
    row = [f"Seconds a {unit}", number(figures["median"], 1), number(figures["mean"], 1), figures["timed"]]
    return sheet("Time", ["", "Median", "Mean", "Timed"], [row])


def alpha_sheet(alphas: Mapping[str, float | None], note: str) -> Sheet:
    rows = [
        [key.replace("alpha_", "alpha: ").replace("_", " ").capitalize().replace("f1", "F1"), number(value, 3)]
        for key, value in alphas.items()
    ]
    undefined = "A dash: nothing was rated twice, or no answer ever differed." * (None in alphas.values())
    return sheet("Agreement between raters", ["", "Value"], rows, note, undefined)
