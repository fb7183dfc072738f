"""The head of every page: its title, the choice of board, and the systems on that board."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import streamlit as st

from numnlg.board import Board
from numnlg.board.ranking import DEFAULT_SORT
from numnlg.datasets import (
    DEFAULT_DATASET,
    Split,
    SplitId,
    caveats,
    get_dataset,
    identify_split,
    is_present,
    load_split,
)
from numnlg.store.system import System
from numnlg.studies.blinding import Blind, blind_on
from numnlg.systems import list_systems
from numnlg_app import address, cached
from numnlg_app.boards import boards, complete_board, fetch_advice
from numnlg_app.components.notices import notice
from numnlg_app.controls import BOARD
from numnlg_app.readers import board_for_readers
from numnlg_app.site import Site

_REMEMBERED = "last_board"
_OF_ONE_BOARD = ("system", "example", "finding", "of", "page", "run", "a", "b", "training", "ticket", "study")


@dataclass(frozen=True)
class Visit:
    site: Site
    split: SplitId
    systems: tuple[System, ...]

    @property
    def has_data(self) -> bool:
        return is_present(self.split.dataset, self.split.split)

    def board(self, sort: str = DEFAULT_SORT, among: Sequence[System] | None = None) -> Board:
        board = cached.leaderboard(self.split, self.systems if among is None else tuple(among), sort)
        return board_for_readers(board) if self.site.hosting.is_public else board

    @cached_property
    def by_label(self) -> dict[str, System]:
        """In the board's usual order: the leader first, and the controls last."""
        board = self.board()
        return {entry.system.label: entry.system for entry in (*board.entries, *board.controls)}

    @cached_property
    def blind(self) -> Blind:
        return Blind() if self.site.unblind else blind_on(self.split)

    def hides(self, system: System) -> bool:
        """Whether nothing of its single texts may be shown: people are rating it, or a system that writes like it."""
        rated = [each for each in self.systems if each.label in self.blind.systems]
        return system.label in self.blind.systems or (
            self.has_data and any(cached.alike(system, each) for each in rated)
        )

    def load(self) -> Split:
        return load_split(self.split.dataset, self.split.split)


def heading(title: str, lead: str) -> None:
    st.title(title, anchor=False)
    st.container(key="lead").markdown(lead)


def begin_visit(site: Site, title: str, lead: str) -> Visit:
    left, right = st.columns([4, 1], vertical_alignment="bottom")
    with left:
        heading(title, lead)
    with right:
        offered = boards(site)
        names = {name: f"{get_dataset(dataset).title}, {split}" for name, (dataset, split) in offered.items()}
        # Streamlit's own navigation drops the URL's parameters, so the choice is also kept in the session.
        last = st.session_state.get(_REMEMBERED, f"{site.dataset}-{site.split}")
        chosen = address.choose(BOARD, "board", names, default=last, pin=True, resets=_OF_ONE_BOARD)
    st.session_state[_REMEMBERED] = chosen
    split = identify_split(*offered[chosen])
    for caveat in caveats(split):
        notice("info", caveat)
    complete_board(site, split)
    visit = Visit(site, split, tuple(list_systems(split)))
    if site.fell_back and visit.split.dataset == "sample" and not is_present(DEFAULT_DATASET, site.split):
        notice(
            "info",
            "numericNLG could not be had on this machine, so this is the sample: a few invented tables, whose scores "
            "say nothing about the systems. The recorded numericNLG board is under “Data set and split”."
            + site.advice("`numnlg data fetch` gets its tables or says how to."),
        )
    return visit


def lacks_data(visit: Visit, purpose: str) -> bool:
    """If the split's tables are not on this machine, say how to get them."""
    if not visit.has_data:
        cure = fetch_advice(visit.site, visit.split)
        title = get_dataset(visit.split.dataset).title
        notice(
            "info",
            f"{purpose} needs {title}'s tables, which are not on this machine.{cure} The sample, under "
            "“Data set and split”, needs no download.",
        )
    return not visit.has_data


def say_hidden(visit: Visit, what: str) -> None:
    notice(
        "info",
        f"Hidden while people rate texts without knowing who wrote them: {what}. All is shown again once that study "
        f"is closed.{visit.site.advice('`numnlg app --unblind` shows it now.')}",
    )


def is_hidden(visit: Visit, *systems: System) -> bool:
    """If the texts of any of these systems must not be shown, say why."""
    if hidden := [each.label for each in systems if visit.hides(each)]:
        say_hidden(visit, f"the texts of {' and '.join(hidden)}")
    return bool(hidden)


def no_systems(visit: Visit) -> None:
    command = f"`numnlg run template --dataset {visit.split.dataset} --split {visit.split.split}`"
    comes_anyway = "template" in get_dataset(visit.split.dataset).yardsticks
    baseline = "" if comes_anyway else visit.site.advice(f"{command} adds a baseline.")
    notice("info", f"No system is on this board yet. Add yours on the Submit page.{baseline}")
