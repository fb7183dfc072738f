"""Whether two systems really differ, and where."""

from collections.abc import Collection, Mapping

import streamlit as st

from numnlg.board.breakdown import CATEGORY_SCORES
from numnlg.board.sheet import format_estimate
from numnlg.metrics import ScoreSpec, score_specs
from numnlg.metrics.comparison import Comparison, format_p, largest_differences
from numnlg.store.system import System
from numnlg_app import address, cached
from numnlg_app.components.board_table import in_board_order, score_title
from numnlg_app.components.error_tables import CONTEXT_NOTE
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import Child, Node, draw, element, link
from numnlg_app.components.notices import notice
from numnlg_app.site import Site
from numnlg_app.visit import Visit, begin_visit, is_hidden, lacks_data, say_hidden

_SHOWN = 8
_LONGEST_QUOTE = 450
_HEADER = ("Score", "Verdict", "A", "B", "A − B", "95% interval", "Permutation p", "Wilcoxon p", "Wins · ties · losses")
_CONTEXT = CATEGORY_SCORES["context"]
_RUNS = (
    "Scores with ± are the mean and standard deviation over a system's runs. Intervals and p-values take in both the "
    "tables and the runs, and a difference on one example is between the means. A single run is taken as it is."
)
_TIED = (
    "The board can give one rank to two systems that differ here. It tests all its pairs at once, so it asks more of "
    "each; this page tests the one pair that you chose."
)


def _verdict(spec: ScoreSpec, found: Comparison, *, shares_rank: bool) -> Node:
    if not found.significant:
        return element("span.muted.nowrap", "no clear difference")
    a_leads = (found.a > found.b) != (spec.higher_is_better is False)
    verdict = f"{'A' if a_leads else 'B'} is {'higher' if spec.higher_is_better is None else 'better'}"
    tie = element("span.interval", "yet they share a rank: see below") if shares_rank else None
    return element("span", element("b.nowrap", verdict), tie)


def _sharing_a_rank(visit: Visit, a: System, b: System) -> Collection[str]:
    """The key of the board's usual score, if it ties them there."""
    board = visit.board()
    ranks = {entry.system.id: entry.rank for entry in board.entries}
    return [board.sort.key] if ranks.get(a.id) and ranks.get(a.id) == ranks.get(b.id) else []


def _tally(found: Comparison) -> Node:
    counts = {"wins": found.wins, "ties": found.ties, "losses": found.losses}
    bars = (element(f"span.{name}", style=f"flex: {count}") for name, count in counts.items() if count)
    return element("div", " · ".join(map(str, counts.values())), element("div.tally", *bars))


def _table(a: System, b: System, comparisons: Mapping[str, Comparison], tied: Collection[str] = ()) -> Node:
    specs = score_specs()
    rows: list[list[Child]] = [
        [
            element("span", score_title(specs[key]) + "*" * (key == _CONTEXT), title=specs[key].description),
            _verdict(specs[key], each, shares_rank=key in tied),
            *(format_estimate(system.estimates[key]) for system in (a, b)),
            f"{each.difference.value:+z.2f}",
            f"{each.difference.low:+z.2f} to {each.difference.high:+z.2f}",
            *(format_p(each.permutation_p), format_p(each.wilcoxon_p), _tally(each)),
        ]
        for key, each in comparisons.items()
    ]
    table = grid(_HEADER, rows, numeric=range(2, len(_HEADER)), cards=2)
    return element("div", table, element("p.note", CONTEXT_NOTE) if _CONTEXT in comparisons else None)


def _scores(visit: Visit, a: System, b: System, comparisons: Mapping[str, Comparison]) -> None:
    main = {key: comparisons[key] for key in in_board_order(comparisons) if score_specs()[key].headline}
    further = {key: each for key, each in comparisons.items() if key not in main}
    left_out = (
        f"Left out, because {system.label} lacks them: "
        f"{', '.join(f'{name} ({why.state})' for name, why in system.missing.items())}."
        for system in (a, b)
        if system.missing
    )
    draw(
        _table(a, b, main, _sharing_a_rank(visit, a, b)),
        element("p.note", _RUNS) if max(a.runs, b.runs) > 1 else None,
        element("p.note", _TIED),
        element(
            "p.note",
            "A verdict needs the permutation test's p under 0.05, with no correction for the number of scores. Wins "
            "are the examples on which A is better, or higher where neither way is better. An example on which a "
            "score is undefined is in none of the three counts.",
        ),
        element("p.note", " ".join(left_out)),
        element("details", element("summary", f"Further scores ({len(further)})"), _table(a, b, further)),
    )


def _quote(text: str) -> Node:
    return element("div.as-typed", text[:_LONGEST_QUOTE] + "…" * (len(text) > _LONGEST_QUOTE) or "(empty)")


def _differing_examples(visit: Visit, a: System, b: System, comparisons: Mapping[str, Comparison]) -> None:
    st.header("Where they differ most", anchor="examples")
    # A difference on one table, as in length, is enough to tell who wrote which text.
    if is_hidden(visit, a, b):
        return
    labels = {key: score_specs()[key].label for key in comparisons}
    key = address.choose("By", "score", labels, default="rouge-l", width=260)
    if visit.blind.tables:
        say_hidden(visit, f"{len(visit.blind.tables)} of the tables")
    differing = largest_differences(cached.evaluation(a), cached.evaluation(b), key)
    gaps = [(id, gap) for id, gap in differing if id not in visit.blind.tables][:_SHOWN]
    if not gaps:
        notice("info", "They have the same score on every example. Choose another score.")
        return
    quoted = [] if lacks_data(visit, "Quoting their outputs") else [cached.outputs(a), cached.outputs(b)]
    rows: list[tuple[Child, ...]] = [
        (
            element(
                "span.nowrap", link(id, address.url("examples", visit.split, system=[a.label, b.label], example=id))
            ),
            f"{gap:+.2f}",
            *(_quote(outputs[id]) for outputs in quoted),
        )
        for id, gap in gaps
    ]
    sides = (
        f"{side}: {each.label}" + f", run 1 of {each.runs}" * (each.runs > 1) for side, each in (("A", a), ("B", b))
    )
    header = ["Example", "A\u00a0−\u00a0B", *sides][: 2 + len(quoted)]
    draw(element("div.quotes", grid(header, rows, numeric=[1], cards=1)), key="differing")


def show(site: Site) -> None:
    visit = begin_visit(site, "Compare", "Is the difference between two systems more than chance?")
    systems = visit.by_label
    if len(systems) < 2:
        notice(
            "info", "Comparing takes two systems. Add one on the Submit page." + site.advice("Or `numnlg run NAME`.")
        )
        return
    labels = {each: each for each in systems}
    with st.container(horizontal=True):
        first = address.choose("System A", "a", labels, pin=True, width=420)
        rival = next(each for each in labels if each != first)
        second = address.choose("System B", "b", labels, default=rival, pin=True, width=420)
    if first == second:
        notice("info", "A and B are the same system. Choose another for one of them.")
        return
    a, b = systems[first], systems[second]
    if not (comparisons := cached.comparison(a, b)):
        notice("info", "These two have no current score in common." + site.advice("`numnlg rescore` renews them."))
        return
    _scores(visit, a, b, comparisons)
    _differing_examples(visit, a, b, comparisons)
