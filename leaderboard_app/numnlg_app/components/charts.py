"""The board's plot. Shapes, positions and names carry what it says, and colour only repeats it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import streamlit as st

from numnlg.metrics import ScoreSpec
from numnlg.store.system import System
from numnlg_app.components.labels import place_labels

Row = dict[str, Any]

_KINDS = {
    "baseline": ("circle", "#3b82e0"),
    "submitted": ("square", "#e08a1e"),
    "control": ("cross", "#8b93a1"),
}
_INK = "currentColor"
_PLOT_WIDTHS = (290, 1050)
"""The names are placed for a phone and for a laptop, and the browser shows the set that suits it."""
_PLOT_HEIGHT = 420
_AXES_AND_LEGEND = 125
_LONGEST_NAME = 36
_MOST_WITH_INTERVALS = 40


def _domain(rows: Sequence[Row], axis: str, also: float | None) -> tuple[float, float]:
    values = [row[f"{axis}{end}"] for row in rows for end in ("", "_low", "_high")] + ([] if also is None else [also])
    low, high = min(values), max(values)
    margin = 0.06 * (high - low) or 1
    return low - margin, high + margin


def _kind_scale(rows: Sequence[Row], channel: int) -> dict[str, Any]:
    kinds = [kind for kind in _KINDS if any(row["kind"] == kind for row in rows)]
    return {"domain": kinds, "range": [_KINDS[kind][channel] for kind in kinds]}


# Altair takes far longer to check a chart than the rest of a page takes to draw, so the finished ones are kept.
@st.cache_resource(max_entries=64, show_spinner=False)
def _scatter(rows: list[Row], title: str, authors: float | None) -> dict[str, Any]:
    import altair as alt

    (left, right), (bottom, top) = _domain(rows, "x", None), _domain(rows, "y", authors)
    right += 0.08 * (right - left)  # Room for the names of the leaders.
    names = [
        row["system"] if len(row["system"]) <= _LONGEST_NAME else f"{row['system'][:_LONGEST_NAME]}…" for row in rows
    ]
    x = alt.X("x:Q", title=f"{title}: overlap with the reference", scale=alt.Scale(domain=[left, right], nice=False))
    y = alt.Y("y:Q", title="Contradicted facts, %", scale=alt.Scale(domain=[bottom, top], nice=False))
    axis: Row = {"tickCount": 8, "gridOpacity": 0.45, "labelExpr": "datum.value < 0 ? '' : datum.label"}
    x, y = x.axis(**axis), y.axis(**axis)
    colour = alt.Color("kind:N", scale=alt.Scale(**_kind_scale(rows, 1)), legend=alt.Legend(title=None, orient="top"))
    base = alt.Chart(alt.Data(values=rows)).encode(x=x, y=y)
    lines = base.mark_rule(opacity=0.3).encode(color=colour)
    intervals = [lines.encode(x="x_low:Q", x2="x_high:Q"), lines.encode(y="y_low:Q", y2="y_high:Q")]
    points = base.mark_point(filled=True, size=110, opacity=1).encode(
        color=colour,
        shape=alt.Shape("kind:N", scale=alt.Scale(**_kind_scale(rows, 0))),
        tooltip=[
            alt.Tooltip("system:N", title="System"),
            alt.Tooltip("x:Q", title=title, format=".2f"),
            alt.Tooltip("y:Q", title="Contradicted %", format=".2f"),
            alt.Tooltip("supported:Q", title="Supported facts", format=".2f"),
        ],
    )
    labelled = []
    for width in _PLOT_WIDTHS:
        pixels = [
            (width * (row["x"] - left) / (right - left), _PLOT_HEIGHT * (top - row["y"]) / (top - bottom), name)
            for row, name in zip(rows, names, strict=True)
        ]
        labelled += [
            {"x": row["x"], "y": row["y"], "name": name, "width": width, "align": place.align, **asdict(place)}
            for row, name, place in zip(rows, names, place_labels(pixels, width, _PLOT_HEIGHT), strict=True)
            if place
        ]
    offsets: Row = {name: alt.ExprRef(f"datum.{name}") for name in ("dx", "dy", "align")}
    named = alt.Chart(alt.Data(values=labelled)).encode(x=x, y=y)
    narrow, wide = _PLOT_WIDTHS
    fits = f"datum.width == (width < {(narrow + wide) / 2} ? {narrow} : {wide})"
    labels = named.mark_text(color=_INK, fontSize=12, **offsets).encode(
        text=alt.condition(fits, "name:N", alt.value(""))
    )
    leaders = named.mark_rule(color=_INK, x2Offset=offsets["dx"], y2Offset=offsets["dy"]).encode(
        x2="x:Q", y2="y:Q", opacity=alt.condition(fits, alt.value(0.6), alt.value(0))
    )
    layers = [points, *intervals * (len(rows) <= _MOST_WITH_INTERVALS), leaders, labels]
    if authors is not None:
        level = alt.Chart(alt.Data(values=[{"y": authors}])).encode(y=y)
        layers.append(level.mark_rule(color=_INK, strokeDash=[5, 4], opacity=0.6))
    return alt.layer(*layers).properties(height=_PLOT_HEIGHT + _AXES_AND_LEGEND).to_dict()


def overlap_against_errors(systems: Sequence[System], overlap: ScoreSpec, authors: float | None) -> None:
    """Each system must have both scores. `authors` is the contradicted share of the references."""
    rows = []
    for system in systems:
        row: Row = {"system": system.label, "kind": system.info.kind, "supported": system.scores["supported-facts"]}
        for axis, key in (("x", overlap.key), ("y", "contradicted-share")):
            estimate = system.estimates[key]
            row |= {axis: estimate.value, f"{axis}_low": estimate.low, f"{axis}_high": estimate.high}
        rows.append(row)
    described = f"{overlap.label} against the contradicted share. The table above has the same figures."
    st.vega_lite_chart(spec=_scatter(rows, overlap.label, authors), width="stretch", alt=described)
