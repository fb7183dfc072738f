"""From the inputs to a place on the board."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from numnlg import limits
from numnlg.datasets import SPLITS, Split
from numnlg.errors import InputError
from numnlg.metrics.runs import warnings_of
from numnlg.outputs import Outputs, OutputsError, read_outputs
from numnlg.store.info import SystemInfo
from numnlg.tables import REPRESENTATIONS
from numnlg_app import address
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import draw, element
from numnlg_app.components.notices import notice
from numnlg_app.components.upload import File, forget_upload, reading_warnings, uploads
from numnlg_app.controls import CLEAN, COLUMN, KEPT, NEW_VERSION, RAW
from numnlg_app.downloads import download_link
from numnlg_app.pages.ticket import show_ticket
from numnlg_app.site import Site
from numnlg_app.visit import Visit, begin_visit, lacks_data

_PREVIEWED = 3
_FORMS = {"prompt": "A prompt for a chat model", "markdown": "A Markdown table"}
_FORMATS = (
    "JSON Lines, JSON, CSV, TSV, xlsx, or plain text with one output a line. "
    "Several files are runs of one system, such as its seeds."
)
_WIDTH = 900
_LAST_READ = "last_read"
_FILE = "outputs"
_CARRIED = "carried_over"
_DESCRIBING = ("authors", "model", "link", "training_data", "trained_on", "description", "prompt", "decoding")


def _downloads(split: Split) -> None:
    st.header("1. Get the inputs", anchor="inputs")
    st.markdown(
        f"Have your system write one paragraph for each of the {len(split)} tables. "
        "The starter file has their ids, with the outputs left empty."
    )
    forms = _FORMS | {each: f"The paper's linearisation: {each}" for each in REPRESENTATIONS if each not in _FORMS}
    form = st.selectbox("Each table as", list(forms), format_func=forms.__getitem__, key="form", width=300, **KEPT)
    links = download_link("Inputs", "inputs", split.id, form=form), download_link("Starter file", "starter", split.id)
    draw(element("p.downloads", *links))


def _preview(runs: Sequence[Outputs], names: Sequence[str], logged: Sequence[str]) -> None:
    tables = f"an output for each of the {len(runs[0].ids)} tables."
    if len(runs) == 1:
        notice("success", f"{names[0]} has {tables}")
    else:
        listed = [f"Run {number}: {name}" for number, name in enumerate(names, 1)]
        notice("success", f"These are {len(runs)} runs of one system, which gets their mean. Each has {tables}", listed)
    if warnings := list(dict.fromkeys((*logged, *warnings_of(runs)))):
        notice("warning", "It can be submitted as it is, but look at this first:", warnings)
    rows = [
        (element("span.nowrap", id), element("span.as-typed", text[:400] + "…" * (len(text) > 400) or "(empty)"))
        for id, text in zip(runs[0].ids[:_PREVIEWED], runs[0].texts, strict=False)
    ]
    draw(grid(["Table", f"The first outputs{' of run 1' * (len(runs) > 1)}, as they will be scored"], rows, cards=1))


def _read_run(content: bytes, name: str, split: Split, **options: Any) -> Outputs:
    outputs = read_outputs(content, split, name=name, **options)
    if not any(outputs.texts):
        raise InputError(f"Every output in {name} is empty, as in the starter file. Fill in your system's texts.")
    return outputs


@dataclass
class _Reading:
    """What came of reading the files."""

    asked: object
    runs: list[Outputs]
    logged: list[str]
    refusals: list[tuple[str, Sequence[str]]]
    """Each faulty file, with its problems."""


def _read(files: Sequence[File], split: Split, **options: Any) -> _Reading:
    """Kept for this visitor, as every click runs the page again."""
    asked = (files, split.id, options)
    if (last := st.session_state.get(_LAST_READ)) and last.asked == asked:
        return last
    with reading_warnings() as logged:
        reading = _Reading(asked, [], logged, [])
        for number, (content, name) in enumerate(files, 1):
            try:
                reading.runs.append(_read_run(content, name, split, **options))
            except InputError as error:
                problems = error.problems if isinstance(error, OutputsError) else (error.message,)
                reading.refusals.append((f"Run {number}, {name}," if len(files) > 1 else "This file", problems))
    st.session_state[_LAST_READ] = reading
    return reading


def _uploaded_runs(split: Split) -> list[Outputs]:
    """None at all, unless every file can be scored."""
    st.header("2. Upload the outputs", anchor="upload")
    files = uploads(_FORMATS, _FILE, add="Add a run")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        hint = "a column or JSON key; found if left empty"
        column = st.text_input(COLUMN, key="column", placeholder=hint, width=330, **KEPT)
        clean = st.checkbox(CLEAN, key="clean", help="Removes preambles and markup.", **KEPT)
        raw = st.checkbox(RAW, key="raw", help="Keeps even a model's reasoning blocks.", **KEPT)
    if not files:
        return []
    try:
        limits.RUNS.check(len(files), "This system")
    except InputError as error:
        notice("error", error.message)
        return []
    reading = _read(files, split, column=column.strip() or None, clean=clean, raw=raw)
    for which, problems in reading.refusals:
        notice("error", f"{which} cannot be scored yet:", problems)
    if reading.refusals:
        return []
    _preview(reading.runs, [name for _, name in files], reading.logged)
    return reading.runs


def _carry_over(visit: Visit) -> None:
    """Fill the form from the version that is being replaced, except where the visitor has typed something."""
    state = st.session_state
    label = state["name"].strip() if state["new_version"] else None
    earlier = next((each.info for each in visit.systems if each.label == label and each.info.kind == "submitted"), None)
    if earlier is None:
        return
    stored, carried = earlier.model_dump(mode="json"), state.get(_CARRIED, {})
    state.update({field: stored[field] for field in _DESCRIBING if state[field] in ("", [], carried.get(field))})
    state["trained_on"] = [each for each in SPLITS if each in (*state["trained_on"], *earlier.trained_on)]
    state[_CARRIED] = stored


def _described(fields: dict[str, Any]) -> SystemInfo:
    """A new version keeps what is not given. A blank is given only where the visitor has seen what it replaces."""
    has_seen = st.session_state.get(_CARRIED, {}).get("name") == fields["name"].strip()
    return SystemInfo.checked(**{field: value for field, value in fields.items() if value or has_seen})


def _fields(visit: Visit) -> dict[str, Any]:
    """Not in a form, whose values the server would not have until it is submitted."""
    carrying: dict[str, Any] = {"on_change": _carry_over, "args": (visit,), **KEPT}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Name (required)", key="name", max_chars=80, width=440, **carrying)
        st.checkbox(f"{NEW_VERSION} of my system of that name", key="new_version", **carrying)
    left, right = st.columns(2)
    left.text_input("Authors", key="authors", **KEPT)
    left.text_input("Paper or code", key="link", placeholder="https://", **KEPT)
    left.text_input("Model", key="model", **KEPT)
    right.text_input("Training data", key="training_data", **KEPT)
    right.multiselect(
        "Splits used to train or to choose it",
        SPLITS,
        key="trained_on",
        placeholder="None",
        help="A system is not ranked on a split that it has seen.",
        **KEPT,
    )
    st.text_area("Description", key="description", height=80, **KEPT)
    with st.expander("Prompt and decoding"):
        st.text_area("Prompt", key="prompt", **KEPT)
        st.text_input("Decoding", key="decoding", **KEPT)
    return {field: st.session_state[field] for field in ("name", *_DESCRIBING)}


def _form(visit: Visit, runs: Sequence[Outputs]) -> None:
    st.header("3. Name it and submit", anchor="submit")
    hosting, fields = visit.site.hosting, _fields(visit)
    token = st.text_input("Submission token", key="token", type="password", autocomplete="off") if hosting.token else ""
    if not st.button("Submit", key="submit", type="primary"):
        return
    hosting.authorise(token)
    if not runs:
        raise InputError("Nothing was submitted: step 2 needs a file that can be scored.")
    if not fields["name"].strip():
        raise InputError("Give the system a name.")
    info, new_version = _described(fields), st.session_state["new_version"]
    ticket = visit.site.queue.accept(runs, visit.load(), info, new_version=new_version)
    forget_upload(_FILE)
    for key in (*fields, "new_version", _CARRIED):
        st.session_state.pop(key, None)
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
        if not site.hosting.is_read_only:
            with st.container():  # So that the fields below keep their place, and what is being typed in them.
                runs = _uploaded_runs(split)
            _form(visit, runs)
