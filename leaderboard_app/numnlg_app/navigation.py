"""The script that every visit runs: it finds the page that the URL names, and shows it."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from numnlg.errors import InputError, NumnlgError
from numnlg_app import address, studies
from numnlg_app.components.notices import notice
from numnlg_app.pages import check, compare, errors, examples, leaderboard, submit
from numnlg_app.site import Site

_ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
_LOGO = Path(__file__).with_name("logo.svg").read_text(encoding="utf-8")
_PAGE_STYLE = Path(__file__).with_name("page.css")

log = logging.getLogger("numnlg.app")


def _run(site: Site, page: Callable[[], None]) -> None:
    try:
        page()
    except NumnlgError as error:
        if site.hosting.is_public and not isinstance(error, InputError):  # It may name the server's files.
            log.warning("A page could not be shown. %s", error)
            notice("error", "This cannot be shown now. The server's log tells the board's maintainer why.")
        else:
            notice("error", error.message)


def show(site: Site) -> None:
    st.set_page_config(page_title="numnlg", page_icon=_ICON, layout="wide")
    if "rater" in st.query_params:
        # With no navigation, because the other pages would tell a rater which system wrote what.
        _run(site, partial(studies.rater_page, st.query_params["rater"]))
        return
    pages = [
        st.Page(partial(leaderboard.show, site), title="Leaderboard", url_path="leaderboard", default=True),
        st.Page(partial(errors.show, site), title="Errors", url_path="errors"),
        st.Page(partial(examples.show, site), title="Examples", url_path="examples"),
        st.Page(partial(compare.show, site), title="Compare", url_path="compare"),
        st.Page(partial(submit.show, site), title="Submit", url_path="submit"),
        st.Page(check.show, title="Check", url_path="check"),
        st.Page(partial(studies.results_page, site), title="Human studies", url_path="studies"),
    ]
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · numnlg")
    st.logo(_LOGO)
    st.html(_PAGE_STYLE)
    with address.reading(page.url_path, [each.url_path for each in pages]):
        _run(site, page.run)
