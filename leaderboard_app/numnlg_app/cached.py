"""The library's answers, kept between page views.

A `System` holds its own scores and the time that it was stored, so whatever changes it also changes these keys.
"""

import streamlit as st

from numnlg import board
from numnlg.accuracy import Finding, check
from numnlg.board.breakdown import SizeGroup, by_table_size
from numnlg.datasets import SplitId, load_split
from numnlg.metrics.comparison import Comparison, compare
from numnlg.metrics.evaluation import Evaluation
from numnlg.store.system import System
from numnlg.studies.blinding import write_alike
from numnlg.systems import evaluation_of, findings_of, open_run, outputs_of
from numnlg.systems.contents import split_of

_KEYS: dict = {System: repr, SplitId: repr}
_kept = st.cache_resource(hash_funcs=_KEYS, max_entries=64, show_spinner=False)


@_kept
def leaderboard(split: SplitId, systems: tuple[System, ...], sort: str) -> board.Board:
    """The board with ranks among these systems."""
    kept = {system.id for system in systems}
    return board.leaderboard(
        split.dataset, split.split, sort=sort, keep=lambda system: system.id in kept, complete=False
    )


@_kept
def run(system: System, number: int) -> System:
    return open_run(system, number)


@_kept
def evaluation(system: System) -> Evaluation:
    return evaluation_of(system)


@_kept
def outputs(system: System) -> dict[str, str]:
    return outputs_of(system)


@st.cache_resource(hash_funcs=_KEYS, max_entries=64, show_spinner="Checking every output. This happens only once.")
def findings(system: System) -> dict[str, list[Finding]]:
    return findings_of(system)


@_kept
def reference_findings(split: SplitId, id: str) -> list[Finding]:
    example = load_split(split.dataset, split.split)[id]
    return check(example.table, example.reference)


@_kept
def table_sizes(system: System) -> list[SizeGroup]:
    return by_table_size(evaluation(system), split_of(system))


@st.cache_resource(hash_funcs=_KEYS, max_entries=4096, show_spinner=False)
def alike(system: System, rated: System) -> bool:
    """Raters see a system's first run."""
    return any(write_alike(outputs(run(system, number + 1)), outputs(rated)) for number in range(system.runs))


@_kept
def comparison(a: System, b: System) -> dict[str, Comparison]:
    return compare(evaluation(a), evaluation(b))
