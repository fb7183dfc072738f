"""Choices that live in the page's URL, so that a link shows others what its sender saw."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from numnlg.datasets import SplitId
from numnlg_app.components.markup import draw, element
from numnlg_app.components.notices import notice


@dataclass
class _Address:
    """One browser tab's URL."""

    page: str | None = None
    arrived_with: set[str] = field(default_factory=set)
    shown: dict[str, list[str]] = field(default_factory=dict)
    strays: list[str] = field(default_factory=list)
    runs: int = 0
    """Makes each run's drawing a new one, since Streamlit may have changed the URL in between."""


def _query(choices: Mapping[str, Any]) -> str:
    return urlencode(choices, doseq=True, safe="@")


def board_name(split: SplitId) -> str:
    return f"{split.dataset}-{split.split}"


def url(page: str, split: SplitId, **choices: str | int | Sequence[str]) -> str:
    """The address of a page, relative to the app's."""
    return f"./{page}?{_query({'board': board_name(split), **choices})}"


def _address() -> _Address:
    return st.session_state.setdefault("address", _Address())


@contextmanager
def reading(page: str) -> Iterator[None]:
    """Around a page's run. Completes the URL with what the page shows, and says if it asked for what is not there."""
    address = _address()
    if address.page != page:
        address.page, address.arrived_with = page, set(st.query_params)
    address.shown = {name: st.query_params.get_all(name) for name in st.query_params}
    address.strays = []
    address.runs += 1
    top = st.container()
    yield
    if address.strays:
        with top:
            asked = ", ".join(address.strays)
            notice("warning", f"The link asks for {asked}, which is not here. This is the default instead.")
    draw(element("span", data_query=_query(address.shown), data_run=address.runs), key="address_bar")


def arrived_with(name: str) -> bool:
    """Whether the link that led to this page made this choice."""
    return name in _address().arrived_with


def change(name: str, values: Sequence[str], resets: Sequence[str] = ()) -> None:
    """Make a choice, or with no values drop it, and drop those in `resets`: one step in the browser's history."""
    kept = {other: given for other, given in _address().shown.items() if other not in resets}
    st.query_params.from_dict({other: given for other, given in (kept | {name: list(values)}).items() if given})


def _read(name: str, options: Mapping[str, str]) -> list[str]:
    given = list(dict.fromkeys(st.query_params.get_all(name)))
    if unknown := [value for value in given if value and value not in options]:
        _address().strays.append(f"{name}={unknown[0][:100]}")
    return [value for value in given if value in options]


def _changed(name: str, resets: Sequence[str]) -> None:
    chosen = st.session_state[name]
    change(name, (chosen or [""]) if isinstance(chosen, list) else [chosen], resets)


def _widget(name: str, options: Mapping[str, str], resets: Sequence[str]) -> dict[str, Any]:
    shown = {"options": list(options), "format_func": options.__getitem__}
    return shown | {"key": name, "on_change": _changed, "args": (name, resets)}


def choose(
    label: str,
    name: str,
    options: Mapping[str, str],
    *,
    default: str | None = None,
    pin: bool = False,
    resets: Sequence[str] = (),
    **settings: Any,
) -> str:
    """One of `options`, which maps what the URL says to what the reader sees.

    `pin` writes even the default into the URL, for defaults that change as the board does. A new choice drops the
    choices named in `resets`.
    """
    chosen = next(each for each in (*_read(name, options), default, *options) if each is not None and each in options)
    st.session_state[name] = chosen
    st.selectbox(label, **_widget(name, options, resets), **settings)
    if pin or name in st.query_params:
        _address().shown[name] = [chosen]
    return chosen


def choose_many(
    label: str, name: str, options: Mapping[str, str], *, default: Sequence[str], most: int, resets: Sequence[str] = ()
) -> list[str]:
    """As `choose` with `pin`, for up to `most` options."""
    emptied = st.query_params.get_all(name) == [""]
    chosen = [] if emptied else (_read(name, options) or list(default))[:most]
    st.session_state[name] = chosen
    st.multiselect(label, **_widget(name, options, resets), max_selections=most, select_all=False)
    _address().shown[name] = chosen or [""]
    return chosen
