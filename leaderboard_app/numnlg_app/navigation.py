"""The script that every visit runs: it finds the page that the URL names, and shows it."""

from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import streamlit as st

from numnlg.errors import NumnlgError
from numnlg_app.components.markup import PAGES_KEY
from numnlg_app.components.notices import notice
from numnlg_app.pages import check, compare, errors, examples, leaderboard, submit
from numnlg_app.site import Site
from numnlg_app.visit import begin_visit

_ICON = Path(__file__).with_name("icon.svg")


def _human_results(site: Site) -> None:
    visit = begin_visit(site, "Human studies", "What people found, beside what the metrics say.")
    import_module("numnlg_app.studies").results_page(visit.split)


def _navigate(site: Site) -> None:
    pages = {
        "": st.Page(partial(leaderboard.show, site), title="Leaderboard", url_path="leaderboard", default=True),
        "errors": st.Page(partial(errors.show, site), title="Errors", url_path="errors"),
        "examples": st.Page(partial(examples.show, site), title="Examples", url_path="examples"),
        "compare": st.Page(partial(compare.show, site), title="Compare", url_path="compare"),
        "submit": st.Page(partial(submit.show, site), title="Submit", url_path="submit"),
        "check": st.Page(check.show, title="Check", url_path="check"),
    }
    if find_spec("numnlg_app.studies"):
        pages["studies"] = st.Page(partial(_human_results, site), title="Human studies", url_path="studies")
    st.session_state[PAGES_KEY] = pages
    page = st.navigation(list(pages.values()), position="top")
    st.set_page_config(page_title=f"{page.title} · numnlg")
    page.run()


def show(site: Site) -> None:
    st.set_page_config(page_title="numnlg", page_icon=_ICON.read_text(encoding="utf-8"), layout="wide")
    try:
        if "rater" in st.query_params:
            # With no navigation, because the other pages would tell a rater which system wrote what.
            import_module("numnlg_app.studies").rater_page(st.query_params["rater"])
        else:
            _navigate(site)
    except NumnlgError as error:
        notice("error", str(error))
