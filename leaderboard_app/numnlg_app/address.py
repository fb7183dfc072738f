"""Choices that live in the page's URL, so that a link shows others what its sender saw."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from numnlg.datasets import SplitId
from numnlg_app.components.notices import notice


def board_name(split: SplitId) -> str:
    return f"{split.dataset}-{split.split}"


def url(page: str, split: SplitId, **choices: str | int | Sequence[str]) -> str:
    """The address of a page, relative to the app's."""
    return f"./{page}?{urlencode({'board': board_name(split), **choices}, doseq=True, safe='@')}"


def _write(name: str, values: Sequence[str]) -> None:
    if st.query_params.get_all(name) != list(values):
        st.query_params[name] = list(values)


def _read(name: str, options: Mapping[str, str]) -> list[str]:
    given = list(dict.fromkeys(st.query_params.get_all(name)))
    if unknown := [value for value in given if value and value not in options]:
        notice("warning", f"The link asks for the {name} '{unknown[0][:100]}', which is not here.")
    return [value for value in given if value in options]


def _changed(name: str, resets: Sequence[str]) -> None:
    chosen = st.session_state[name]
    _write(name, (chosen or [""]) if isinstance(chosen, list) else [chosen])
    for other in resets:
        st.query_params.pop(other, None)


def choose(
    label: str,
    name: str,
    options: Mapping[str, str],
    *,
    default: str | None = None,
    pin: bool = False,
    resets: Sequence[str] = (),
    widget: Callable[..., Any] | None = None,
    **settings: Any,
) -> str:
    """One of `options`, which maps what the URL says to what the reader sees.

    `pin` writes even the default into the URL, for defaults that change as the board does. A new choice drops the
    choices named in `resets`. `widget` is a select box unless given.
    """
    chosen = next(iter(_read(name, options)), default if default in options else next(iter(options)))
    st.session_state[name] = chosen
    (widget or st.selectbox)(
        label, list(options), format_func=options.get, key=name, on_change=_changed, args=(name, resets), **settings
    )
    if pin or name in st.query_params:
        _write(name, [chosen])
    return chosen


def choose_many(
    label: str, name: str, options: Mapping[str, str], *, default: Sequence[str], most: int, **settings: Any
) -> list[str]:
    """As `choose` with `pin`, for up to `most` options."""
    emptied = st.query_params.get_all(name) == [""]
    chosen = [] if emptied else (_read(name, options) or list(default))[:most]
    st.session_state[name] = chosen
    st.multiselect(
        label,
        list(options),
        format_func=options.__getitem__,
        key=name,
        on_change=_changed,
        args=(name, ("finding",)),
        max_selections=most,
        **settings,
    )
    _write(name, chosen or [""])
    return chosen
