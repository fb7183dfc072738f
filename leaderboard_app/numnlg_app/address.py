"""Choices that live in the page's URL, so that a link shows others what its sender saw."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from numnlg.datasets import SplitId
from numnlg_app.components.markup import draw, element
from numnlg_app.components.notices import notice

_LONGEST_SEARCH = 200


@dataclass
class _Address:
    """One browser tab's URL."""

    page: str | None = None
    arrived_with: set[str] = field(default_factory=set)
    shown: dict[str, list[str]] = field(default_factory=dict)
    strays: list[str] = field(default_factory=list)
    anchor: str | None = None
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
def reading(page: str, pages: Sequence[str]) -> Iterator[None]:
    """Around a page's run. Completes the URL with what the page shows, and says if it asked for what is not there."""
    address = _address()
    address.page, address.arrived_with = page, set(st.query_params) if address.page != page else set()
    address.shown = {name: st.query_params.get_all(name) for name in st.query_params}
    address.strays, address.anchor = [], None
    address.runs += 1
    top = st.container()
    yield
    if address.strays:
        with top:
            asked = ", ".join(address.strays)
            notice("warning", f"The link asks for {asked}, which is not here. This is the default instead.")
    place = {"data_query": _query(address.shown), "data_anchor": address.anchor, "data_pages": " ".join(pages)}
    draw(element("span", data_run=address.runs, **place), key="address_bar")


def open_at(anchor: str, *choices: str) -> None:
    """Scroll to a heading, if the link that has just led to this page made one of these choices."""
    if not _address().arrived_with.isdisjoint(choices):
        _address().anchor = anchor


def change(name: str, values: Sequence[str], resets: Sequence[str] = ()) -> None:
    """Make a choice, or with no values drop it, and drop those in `resets`: one step in the browser's history."""
    kept = {other: given for other, given in _address().shown.items() if other not in resets}
    st.query_params.from_dict({other: given for other, given in (kept | {name: list(values)}).items() if given})


def _meant(value: str, options: Mapping[str, str]) -> str:
    """As in commands, a system's name will do for `NAME@RECIPE` where that is unambiguous."""
    namesakes = [each for each in options if each.partition("@")[0] == value]
    return namesakes[0] if value not in options and len(namesakes) == 1 else value


def read(name: str, options: Mapping[str, str]) -> list[str]:
    """The URL's values for a choice. One that is not among the `options` is reported to the reader."""
    given = list(dict.fromkeys(_meant(each, options) for each in st.query_params.get_all(name)))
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
    chosen = next(each for each in (*read(name, options), default, *options) if each is not None and each in options)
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
    chosen = [] if emptied else (read(name, options) or list(default))[:most]
    st.session_state[name] = chosen
    st.multiselect(label, **_widget(name, options, resets), max_selections=most, select_all=False)
    _address().shown[name] = chosen or [""]
    return chosen


def _setting(name: str, value: Any, worded: Callable[[Any], str], resets: Sequence[str] = ()) -> dict[str, Any]:
    """For a widget that holds `value`. A value that is `worded` as nothing is left out of the URL."""

    def changed() -> None:
        change(name, [text] if (text := worded(st.session_state[name])) else [], resets)

    st.session_state[name] = value
    _address().shown[name] = [text] if (text := worded(value)) else []
    return {"key": name, "on_change": changed}


def search(label: str, name: str, *, placeholder: str, resets: Sequence[str] = ()) -> str:
    words = st.query_params.get(name, "")[:_LONGEST_SEARCH]
    st.text_input(label, placeholder=placeholder, max_chars=_LONGEST_SEARCH, **_setting(name, words, str, resets))
    return words


def switch(label: str, name: str) -> bool:
    is_on = bool(read(name, {"yes": ""}))
    st.toggle(label, **_setting(name, is_on, lambda on: "yes" * on))
    return is_on


def page_number(name: str, pages: int) -> int:
    """From 1."""
    number = int(next(iter(read(name, {str(each + 1): "" for each in range(pages)})), 1))
    setting = _setting(name, number, lambda chosen: str(chosen) * (chosen > 1))
    if pages > 1:
        st.pagination(pages, width=340, **setting)
    return number


def tabs(name: str, options: Mapping[str, str]) -> Sequence[DeltaGenerator]:
    first, *_ = options
    words = {title: word * (word != first) for word, title in options.items()}
    chosen = options[next(iter(read(name, options)), first)]
    return st.tabs(list(words), **_setting(name, chosen, words.__getitem__))
