"""The real server in a real browser. Each test gets a new tab, and the store of the `board` fixture."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from numnlg.store.connection import locked

_TESTS = Path(__file__).parents[2]
_STUDIES = runpy.run_path(str(_TESTS / "studies" / "conftest.py"))
submit, create, play, marking, fixed_checker, write_split, training = map(
    _STUDIES.get, ("submit", "create", "play", "marking", "fixed_checker", "write_split", "training")
)

PUBLIC_NAME = "board.example.org"
_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--no-proxy-server"),
    f"--host-resolver-rules=MAP {PUBLIC_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_PATIENCE_MS = 90_000


class Server:
    """`numnlg app`. Its BERTScore takes as long as the file `busy` exists."""

    def __init__(self, folder, environment, *options):
        self.home, self.busy, self.port = folder / "home", folder / "busy", 0
        self._environment = {**environment, "NUMNLG_HOME": str(self.home)}
        self._command = [
            sys.executable,
            _TESTS / "app" / "scripts" / "serve_with_slow_bertscore.py",
            self.busy,
            *options,
        ]

    def start(self):
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=self._environment)
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.port = urlsplit(self.url).port
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture(scope="package")
def environment(tmp_path_factory):
    empty = str(tmp_path_factory.mktemp("empty"))
    return {**os.environ, "NUMNLG_DATA": empty, "NUMNLG_SUBMISSIONS": empty, "NUMNLG_SUBMIT_TOKEN": ""}


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory, environment):
    server = Server(tmp_path_factory.mktemp("server"), environment).start()
    yield server
    server.kill()


@pytest.fixture
def server(shared_server, filled_home, home, monkeypatch):
    monkeypatch.setenv("NUMNLG_HOME", str(shared_server.home))
    with locked():
        shutil.copy(filled_home / "numnlg.duckdb", shared_server.home)
    shared_server.busy.unlink(missing_ok=True)
    return shared_server if shared_server.process.poll() is None else shared_server.start()


@pytest.fixture
def public_server(server, environment):
    """A second app on the same store, as it is started behind a proxy."""
    public = Server(server.home.parent, environment, "--public-name", PUBLIC_NAME).start()
    yield public
    public.kill()


@pytest.fixture
def unblinded_server(server, environment):
    unblinded = Server(server.home.parent, environment, "--unblind").start()
    yield unblinded
    unblinded.kill()


@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_FLAGS)


@pytest.fixture
def page(browser, server):
    """A tab whose relative addresses are the server's. A script's error or a request to another host fails the test."""
    faults = []
    ours = ("127.0.0.1", PUBLIC_NAME, None)
    window = browser.new_context(base_url=server.url, viewport={"width": 1280, "height": 800}, ignore_https_errors=True)
    window.set_default_timeout(_PATIENCE_MS)
    window.on("request", lambda each: urlsplit(each.url).hostname in ours or faults.append(each.url))
    window.on("weberror", lambda each: faults.append(each.error))
    yield window.new_page()
    window.close()
    assert faults == []


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 390, "height": 700})
    return page


@pytest.fixture
def sees():
    return lambda page, text: expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()


@pytest.fixture
def download():
    def click(link):
        with link.page.expect_download() as started:
            link.click()
        return started.value.suggested_filename, started.value.path().read_text("utf-8")

    return click
