"""A board of a few systems on the sample, and a way to read what a page draws."""

import base64
import json
import shutil
from urllib.parse import parse_qs, urlsplit

import pytest
import streamlit as st
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from numnlg.datasets import load_split
from numnlg.metrics import installed_metrics
from numnlg.metrics.bertscore import BertScore
from numnlg.systems import SystemInfo, submit, submit_references
from numnlg_app.site import Site

WRONG = "EviNet reaches an F1 of 57.1."


def lighten_metrics(patch):
    """BERTScore and METEOR are tested elsewhere, and loading their models would take most of the time here."""
    for metric in (BertScore, type(installed_metrics()["meteor"])):
        patch.setattr(
            metric, "statistics", lambda self, outputs, _: [{self.name: len(each) % 90, "cut": 0} for each in outputs]
        )
        patch.setattr(metric, "provenance", lambda self: {})


@pytest.fixture(autouse=True)
def light_metrics(monkeypatch):
    lighten_metrics(monkeypatch)
    monkeypatch.delenv("NUMNLG_SUBMIT_TOKEN", raising=False)
    # Or else each AppTest would search every installed package for components, which takes half a second.
    monkeypatch.setattr(BidiComponentManager, "discover_and_register_components", lambda *_, **__: None)
    st.cache_resource.clear()


@pytest.fixture(scope="session")
def filled_home(tmp_path_factory, loosely):
    folder = tmp_path_factory.mktemp("filled")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NUMNLG_HOME", str(folder))
        patch.setenv("NUMNLG_SUBMISSIONS", str(folder / "none"))
        lighten_metrics(patch)
        split = load_split("sample", "test")
        captions = [table.caption for table in split.tables]
        systems = [
            ([WRONG, *loosely(split.references[1:])], SystemInfo(name="copier", link="https://example.org/copier")),
            (
                ["The results are good."] * len(split),
                SystemInfo(name="vague", recipe="small", kind="baseline", trained_on=("train",)),
            ),
            (captions, SystemInfo(name="caption", kind="control")),
        ]
        for texts, info in systems:
            submit(texts, split, info)
        submit_references(split)
    return folder


@pytest.fixture
def board(filled_home, home):
    """`copier` is near the references, with one wrong number; `vague@small` says nothing; `caption` is a control."""
    shutil.copytree(filled_home, home, dirs_exist_ok=True)


def text_of(node):
    return node if isinstance(node, str) else "".join(map(text_of, node["children"]))


def walk(node):
    if not isinstance(node, str):
        yield node
        for child in node["children"]:
            yield from walk(child)


def _script(site):
    import streamlit as st

    from numnlg_app import navigation

    # AppTest's own `switch_page` knows only pages that are files.
    if target := st.session_state.pop("go", None):
        st.switch_page(st.Page(lambda: None, title="Target", url_path=target[0]), query_params=target[1])
    navigation.show(site)


class Page:
    """The app in AppTest, with what its own component drew."""

    text_of = staticmethod(text_of)

    def __init__(self, site, url):
        self.site = site
        self.app = AppTest.from_function(_script, args=(site,), default_timeout=120)
        self.go(url)

    def go(self, url):
        target = urlsplit(url)
        self.app.session_state["go"] = target.path.removeprefix("./") or "leaderboard", parse_qs(target.query)
        return self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception, self.app.exception[0].value
        return self

    def choose(self, key, value):
        self.app.selectbox(key=key).set_value(value)
        return self.run()

    def upload(self, key, name, *contents):
        """As the browser's part of the uploader would have left it."""
        files = [{"name": name, "size": len(each), "content": base64.b64encode(each).decode()} for each in contents]
        self.app.session_state[f"{key}-held"] = files
        return self.run()

    def click(self, key):
        self.app.button(key=key).click()
        return self.run()

    def find(self, selector, within=None):
        """Drawn elements, by `tag`, `.class` or `tag.class`."""
        tag, *classes = selector.split(".")
        drawn = (json.loads(each.proto.json) for each in self.app.get("bidi_component"))
        roots = [within] if within else [each.get("drawing", each) for each in drawn]
        return [
            node
            for root in roots
            for node in walk(root)
            if tag in ("", node["tag"]) and set(classes) <= set(node["attributes"].get("class", "").split())
        ]

    def texts(self, selector):
        return [text_of(node) for node in self.find(selector)]

    def notices(self, kind):
        return "\n".join(self.texts(f".notice.{kind}"))

    def rows(self, heading):
        """The text of the body's cells, in the first table that has this heading."""
        table = next(each for each in self.find("table") if heading in map(text_of, self.find("th", each)))
        lines = (self.find("td", row) for row in self.find("tr", table))
        return [[text_of(cell) for cell in line] for line in lines if line]

    def link(self, text):
        return next(node["attributes"]["href"] for node in self.find("a") if text_of(node).startswith(text))

    @property
    def query(self):
        """What the browser's address bar would hold."""
        return next(
            each["attributes"]["data-query"] for each in self.find("span") if "data-query" in each["attributes"]
        )

    @property
    def charts(self):
        return self.app.get("vega_lite_chart")


@pytest.fixture
def visit():
    sites = []

    def open_page(url="", *, site=None, **settings):
        sites.append(site or Site(**{"dataset": "sample", **settings}))
        return Page(sites[-1], url)

    yield open_page
    for each in sites:
        each.queue.stop(wait=True)
