"""The Submit page after a submission: its progress, and then its scores."""

import streamlit as st

from numnlg.errors import Message
from numnlg.metrics import installed_metrics
from numnlg.store.system import System
from numnlg.systems import versions_of
from numnlg.systems.inbox import Receipt
from numnlg.systems.queue import Activity, pending_metrics
from numnlg_app import address
from numnlg_app.components.markup import draw, element
from numnlg_app.components.notices import notice
from numnlg_app.components.system_card import score_tiles, system_links
from numnlg_app.controls import NEW_VERSION
from numnlg_app.readers import system_for_readers
from numnlg_app.visit import Visit

_OUTCOMES = {
    "new": "{} is on the board.",
    "new version": "The new version of {} is on the board. The earlier ones are kept.",
    "unchanged": "{} was on the board already, with these very outputs, and keeps its description. To change that, "
    f"submit them again and tick “{NEW_VERSION}”.",
}


def _title(metric: str) -> str:
    """As the board calls it, where it has one column there."""
    labels = [spec.label for spec in installed_metrics()[metric].scores if spec.headline]
    return labels[0] if len(labels) == 1 else metric


def _progress(visit: Visit, activity: Activity, what: str) -> None:
    if activity.failure:
        # The reason may name the server's files.
        why = "The server's log tells the board's maintainer why." if visit.site.hosting.is_public else activity.failure
        notice("error", f"Computing {what} failed. Your outputs are saved, so you need not upload them again.", [why])
        st.button("Try again", key="retry", type="primary", on_click=visit.site.queue.resume)
        return
    st.progress(activity.fraction)
    step = f" {activity.task}…" * (activity.task != what)
    doing = f"Computing {what}.{step}" if activity.task else f"Waiting for its turn to compute {what}."
    draw(element("p.muted", f"{doing} You may close this tab: its address brings you back here."))


@st.fragment(run_every=1)
def _follow_quick(visit: Visit, ticket: str) -> None:
    state = visit.site.queue.state_of(ticket)
    if not isinstance(state, Activity):
        st.rerun()
    if not state.failure:
        notice("success", "The submission is accepted and saved.")
    _progress(visit, state, "the quick scores and the findings")


@st.fragment(run_every=2)
def _follow_slow(visit: Visit, system: System) -> None:
    if versions_of(system.info, system.split)[-1] != system:
        st.rerun()
    _progress(visit, visit.site.queue.activity_of(system), " and ".join(map(_title, pending_metrics(system))))


def _result(visit: Visit, ticket: str, receipt: Receipt) -> None:
    system = visit.site.queue.system_of(ticket)
    if system is None or system.removed:
        notice("info", f"This submission was stored as {receipt.label}, and has since been removed.")
        return
    if versions_of(system.info, system.split)[-1].id != system.id:
        notice("info", f"This submission is version {system.version} of {system.label}. A later one has replaced it.")
        draw(score_tiles(system_for_readers(system)), key="submitted")
        return
    shown = system_for_readers(system) if visit.site.hosting.is_public else system
    notice("success", _OUTCOMES[receipt.status].format(receipt.label))
    draw(score_tiles(shown), system_links(system, errors=True), key="submitted")
    if pending_metrics(system):
        _follow_slow(visit, system)
    if lacking := [f"{_title(name)}: {why.reason}" for name, why in shown.missing.items() if why.state != "pending"]:
        notice("warning", "Not every metric could be computed.", lacking)


def show_ticket(visit: Visit, ticket: str) -> None:
    state = visit.site.queue.state_of(ticket)
    if state is None:
        notice("warning", "This board has no such submission. Check the link, or submit the file.")
    elif isinstance(state, Activity):
        _follow_quick(visit, ticket)
    elif state.status == "refused":
        notice("error", Message("The submission was not put on the board. ", state.reason))
    else:
        _result(visit, ticket, state)
    st.button("Submit another file", key="another", on_click=address.change, args=("ticket", ()))
