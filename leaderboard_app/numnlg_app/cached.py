"""The library's answers, kept between page views.

A `System` holds its own scores and the time that it was stored, so whatever changes it also changes these keys.
"""

from collections.abc import Sequence

import streamlit as st

from numnlg import board
from numnlg.datasets import SplitId
from numnlg.system import System

_KEYS: dict = {System: repr, SplitId: repr}


@st.cache_resource(hash_funcs=_KEYS, max_entries=64, show_spinner=False)
def leaderboard(split: SplitId, systems: Sequence[System], sort: str) -> board.Board:
    """The board with ranks among these systems."""
    kept = {system.id for system in systems}
    return board.leaderboard(split.dataset, split.split, sort=sort, keep=lambda system: system.id in kept)
