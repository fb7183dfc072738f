"""A rater's page. The browser edits one answer at a time, and moves on only once the store has it."""

import hashlib
import logging
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import streamlit as st

from numnlg.errors import InputError, NumnlgError
from numnlg.studies import open_screen, save_answer
from numnlg.studies.rating import AnsweredElsewhere
from numnlg_app.browser_code import component
from numnlg_app.components.notices import notice
from numnlg_app.studies.view import view_of

# A box score has to fit a laptop's screen, and Streamlit's margins would take a sixth of it.
_WHOLE_WINDOW = (
    "<style>[data-testid=stHeader] {display: none} [data-testid=stMainBlockContainer] {padding: 0.8rem 1.5rem}</style>"
)
_CLOSED = "This study is closed. Your answers are saved. Thank you."

log = logging.getLogger("numnlg.app")

_COMPONENT = component("numnlg_rater", "rater/page.js", Path(__file__).with_name("rater.css"))


@dataclass
class _Place:
    """Where a browser tab is. It is only a convenience: all that matters is in the store."""

    position: int | None = None
    turn: int = 0
    """Counts the browser's requests, so that it can tell a reply from a mere redraw."""
    saved: bool = False
    error: str | None = None


def _act(key: str, widget: str, place: _Place) -> None:
    request = st.session_state[widget].get("request")
    if not isinstance(request, dict):
        return
    repeated = place.saved and request.get("turn", 0) < place.turn
    place.turn, place.saved, place.error = place.turn + 1, False, None
    try:
        if request.get("answer") is not None:
            # A request that was sent again, for want of a reply, has had its time counted, and corrects only itself.
            seconds, revision = (0, None) if repeated else (request.get("seconds"), request.get("revision", 0))
            save_answer(key, request.get("position", -1), request["answer"], seconds, revision=revision)
            place.saved = True
        place.position = request.get("go")
    except AnsweredElsewhere as error:
        place.position, place.error = request["position"], f"Not saved. {error}"
    except InputError as error:
        place.error = f"Not saved. {error}"
    except (NumnlgError, OSError) as error:  # It may name the server's files.
        log.warning("A rater's answer could not be saved. %s", error)
        place.error = "Not saved, through a fault of the server. Try again, and tell the study's owner if it persists."


def rater_page(key: str) -> None:
    key = key.strip()
    digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]
    place = st.session_state.setdefault(f"place-{digest}", _Place())
    screen = open_screen(key, place.position)
    if screen.progress.closed:
        notice("info", place.error or _CLOSED)
        return
    finished = place.position is None and screen.progress.next_open is None
    if not finished:
        place.position = screen.position
    state = {"owner": digest, "turn": place.turn, "saved": place.saved, "error": place.error, "finished": finished}
    widget = f"rater-{digest}"
    st.html(_WHOLE_WINDOW)
    _COMPONENT(data=view_of(screen) | state, key=widget, on_request_change=partial(_act, key, widget, place))
