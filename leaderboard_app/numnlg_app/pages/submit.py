"""From the inputs to a place on the board."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from numnlg.datasets import SPLITS, Split
from numnlg.datasets.export import export_inputs
from numnlg.errors import InputError
from numnlg.outputs import Outputs, OutputsError, read_outputs, to_jsonl
from numnlg.store.info import SystemInfo
from numnlg.tables import REPRESENTATIONS
from numnlg_app import address
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import draw, element
from numnlg_app.components.notices import notice
from numnlg_app.components.upload import reading_warnings, upload
from numnlg_app.controls import CLEAN, COLUMN, NEW_VERSION
from numnlg_app.pages.ticket import show_ticket
from numnlg_app.site import Site
from numnlg_app.visit import Visit, begin_visit, lacks_data

_PREVIEWED = 3
_FORMS = {"prompt": "A prompt for a chat model", "markdown": "A Markdown table"}
_WIDTH = 900
_LAST_READ = "last_read"


def _downloads(split: Split) -> None:
    st.header("1. Get the inputs", anchor="inputs")
    st.markdown(
        f"Have your system write one paragraph for each of the {len(split)} tables. "
        "The starter file has their ids, with the outputs left empty."
    )
    forms = _FORMS | {each: f"The paper's linearisation: {each}" for each in REPRESENTATIONS if each not in _FORMS}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        form = st.selectbox("Each table as", list(forms), format_func=forms.__getitem__, key="form", width=300)
        files = {
            "Inputs": (f"inputs-{form}", partial(export_inputs, split, form)),
            "Starter file": ("outputs", partial(to_jsonl, split.ids, [""] * len(split))),
        }
        for label, (name, content) in files.items():
            file_name = f"{address.board_name(split.id)}-{name}.jsonl"
            st.download_button(label, content, file_name, icon=":material/download:", on_click="ignore")


def _preview(outputs: Outputs, name: str, logged: Sequence[str]) -> None:
    notice("success", f"{name} has an output for each of the {len(outputs.ids)} tables.")
    if warnings := list(dict.fromkeys((*logged, *outputs.warnings))):
        notice("warning", "It can be submitted as it is, but look at this first:", warnings)
    rows = [
        (element("span.nowrap", id), element("span.as-typed", text[:400] + "…" * (len(text) > 400) or "(empty)"))
        for id, text in zip(outputs.ids[:_PREVIEWED], outputs.texts, strict=False)
    ]
    draw(grid(["Table", "The first outputs, as they will be scored"], rows))


def _read(content: bytes, name: str, split: Split, column: str | None, clean: bool) -> tuple[Outputs, list[str]]:
    """The outputs, and what was logged about the file. Kept for this visitor, as every click runs the page again."""
    asked = (content, name, split.id, column, clean)
    if st.session_state.get(_LAST_READ, (None,))[0] != asked:
        with reading_warnings() as logged:
            st.session_state[_LAST_READ] = (
                asked,
                read_outputs(content, split, name=name, column=column, clean=clean),
                logged,
            )
    _, outputs, logged = st.session_state[_LAST_READ]
    return outputs, logged


def _uploaded_outputs(split: Split) -> Outputs | None:
    st.header("2. Upload the outputs", anchor="upload")
    file = upload("JSON Lines, JSON, CSV, TSV, xlsx, or plain text with one output a line", "outputs")
    if file is None:
        return None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        column = st.text_input(COLUMN, key="column", placeholder="a column or JSON key; found if left empty", width=330)
        clean = st.checkbox(f"{CLEAN}: remove reasoning blocks, preambles and markup", key="clean")
    content, name = file
    try:
        outputs, logged = _read(content, name, split, column.strip() or None, clean)
    except InputError as error:
        problems = error.problems if isinstance(error, OutputsError) else (error.message,)
        notice("error", "This file cannot be scored yet:", problems)
        return None
    _preview(outputs, name, logged)
    return outputs


def _form(visit: Visit, outputs: Outputs) -> None:
    st.header("3. Name it and submit", anchor="submit")
    hosting = visit.site.hosting
    with st.form("system", border=False, enter_to_submit=False):
        left, right = st.columns(2)
        fields = {
            "name": left.text_input("Name (required)", key="name", max_chars=80),
            "authors": right.text_input("Authors", key="authors", max_chars=500),
            "model": left.text_input("Model", key="model", max_chars=500),
            "link": right.text_input("Paper or code", key="link", placeholder="https://", max_chars=500),
            "training_data": left.text_input("Training data", key="training_data", max_chars=500),
            "trained_on": right.multiselect(
                "Splits used to train or to choose it",
                SPLITS,
                key="trained_on",
                placeholder="None",
                help="A system is not ranked on a split that it has seen.",
            ),
            "description": st.text_area("Description", key="description", height=80, max_chars=2000),
        }
        with st.expander("Prompt and decoding"):
            fields["prompt"] = st.text_area("Prompt", key="prompt", max_chars=20_000)
            fields["decoding"] = st.text_input("Decoding", key="decoding", max_chars=500)
        new_version = st.checkbox(f"{NEW_VERSION} of my system of that name", key="new_version")
        token = (
            st.text_input("Submission token", key="token", type="password", autocomplete="off") if hosting.token else ""
        )
        if not st.form_submit_button("Submit", key="submit", type="primary"):
            return
    hosting.authorise(token)
    if not str(fields["name"]).strip():
        raise InputError("Give the system a name.")
    ticket = visit.site.queue.accept(outputs, visit.load(), SystemInfo.checked(**fields), new_version=new_version)
    address.change("ticket", [ticket])
    st.rerun()


def show(site: Site) -> None:
    visit = begin_visit(site, "Submit", "Hand in a file of outputs. Its scores and its errors follow in seconds.")
    if "ticket" in st.query_params:
        show_ticket(visit, st.query_params["ticket"])
        return
    if site.hosting.is_read_only:
        notice(
            "info",
            "This board is read-only. To get onto it, send its maintainer the record that "
            "`numnlg submit FILE --name NAME --record submissions` writes on your own machine.",
        )
    elif site.hosting.token:
        notice("info", "Submitting to this board takes a token from its maintainer. Checking a file takes none.")
    if lacks_data(visit, "Scoring outputs"):
        return
    with st.container(width=_WIDTH):
        _downloads(split := visit.load())
        if not site.hosting.is_read_only and (outputs := _uploaded_outputs(split)):
            _form(visit, outputs)
