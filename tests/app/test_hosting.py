"""The rules for other hosts are tested as rules: no test listens on, or calls, anything but loopback."""

import asyncio
import queue
import socket

import pytest
import streamlit as st
from streamlit import config

from numnlg.errors import InputError
from numnlg_app import server
from numnlg_app.gate import Gate
from numnlg_app.hosting import UPLOAD_MEGABYTES, Hosting

PRIVATE, PROXIED, OPEN = Hosting(), Hosting(public_names=("board.example.org",)), Hosting("0.0.0.0")


@pytest.mark.parametrize("host", ["127.0.0.1", "127.0.0.2", "LOCALHOST", "::1", "[::1]"])
def test_loopback_takes_submissions_without_a_token(host):
    assert not Hosting.from_environment(host).is_read_only


@pytest.mark.parametrize(
    "hosting", [OPEN, PROXIED, Hosting("::"), Hosting("192.0.2.1"), Hosting("localhost.example.org")]
)
def test_any_other_host_refuses_writes_without_a_token(hosting):
    with pytest.raises(InputError, match="read-only"):
        hosting.authorise("")


def test_a_token_once_set_is_needed_on_loopback_too(monkeypatch):
    monkeypatch.setenv("NUMNLG_SUBMIT_TOKEN", " correct-horse-battery\n")
    hosting = Hosting.from_environment("127.0.0.1")
    hosting.authorise("correct-horse-battery ")
    with pytest.raises(InputError, match="submission token"):
        hosting.authorise("")


@pytest.mark.parametrize(
    ("hosting", "headers", "welcome"),
    [
        (PRIVATE, {"host": "localhost:8501", "origin": "http://localhost:8501"}, True),
        (PRIVATE, {"host": "[::1]:8501"}, True),
        (PRIVATE, {"host": "rebound.example.org:8501", "origin": "http://rebound.example.org:8501"}, False),
        (PRIVATE, {"host": "localhost:8501", "origin": "http://localhost:3000"}, False),
        (PRIVATE, {"host": "localhost:8501", "origin": "null"}, False),
        (PRIVATE, {"host": "localhost:8501", "x-forwarded-for": "192.0.2.1"}, False),
        (PRIVATE, {"host": "[broken"}, False),
        (PRIVATE, {}, False),
        (PROXIED, {"host": "board.example.org", "origin": "https://board.example.org", "x-real-ip": "192.0.2.1"}, True),
        (PROXIED, {"host": "127.0.0.1:8501", "origin": "https://board.example.org"}, True),
        (PROXIED, {"host": "other.example.org"}, False),
        (PROXIED, {"host": "board.example.org", "origin": "https://other.example.org"}, False),
        (OPEN, {"host": "lab:8501", "origin": "http://lab:8501"}, True),
        (OPEN, {"host": "lab:8501", "origin": "http://other.example.org"}, False),
    ],
)
@pytest.mark.parametrize("kind", ["http", "websocket"])
def test_the_gate_lets_in_only_the_apps_own_pages_under_its_own_names(hosting, headers, welcome, kind):
    reached, sent = [], []

    async def app(*_):
        reached.append(True)

    async def send(message):
        sent.append(message)

    scope = {"type": kind, "headers": [(name.encode(), value.encode()) for name, value in headers.items()]}
    asyncio.run(Gate(app, hosting)(scope, None, send))
    assert bool(reached) == welcome
    assert welcome or sent[0].get("status") == 403 or sent[0]["type"] == "websocket.close"


@pytest.fixture
def started(monkeypatch):
    """The options with which Streamlit would have been started."""
    options = {}
    monkeypatch.setattr(config, "_main_script_path", config._main_script_path)
    monkeypatch.setattr(st.App, "run", lambda self, config: options.update(config))
    return options


def test_by_default_it_listens_on_loopback_and_sends_no_statistics(cli, started):
    assert cli("app", "--dataset", "sample", "--port", 0).code == 0
    assert started["server.address"] == "127.0.0.1"
    assert set(started["server.allowedHosts"]) == {"127.0.0.1", "localhost", "::1"}
    assert started["browser.gatherUsageStats"] is False
    assert started["server.maxUploadSize"] == UPLOAD_MEGABYTES
    assert set(started) <= set(config.get_config_options())


def test_a_public_board_hides_tracebacks():
    assert server.streamlit_options(OPEN, 8501)["client.showErrorDetails"] == "none"


@pytest.mark.parametrize(
    ("arguments", "token", "message"),
    [
        (["--dataset", "other"], "", "no data set 'other'"),
        (["--split", "dev"], "", "no split 'dev'"),
        (["--public-name", "https://board.example.org"], "", "host name alone"),
        (["--host", ""], "", "--host is empty"),
        ([], "hunter2", "at least 16 characters"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_served(cli, started, monkeypatch, arguments, token, message):
    monkeypatch.setenv("NUMNLG_SUBMIT_TOKEN", token)
    run = cli("app", "--port", 0, *arguments)
    assert (run.code, started) == (2, {})
    assert message in run.err
    assert "hunter2" not in run.err


def test_a_busy_port_is_refused_if_asked_for_and_passed_over_if_not(cli, started, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert "--port" in cli("app", "--dataset", "sample", "--port", port).err
        monkeypatch.setattr(server, "_DEFAULT_PORTS", [port, 0])
        assert cli("app", "--dataset", "sample").code == 0
    assert started["server.port"] not in (port, 0)


def test_without_the_data_it_says_so_and_opens_on_the_sample(cli, started, visit):
    assert "numericNLG could not be had, so the app opens on the invented sample" in cli("app", "--port", 0).err
    page = visit(site=server.open_site(PRIVATE, None, "test"))
    assert page.app.selectbox(key="board").value == "sample-test"
    assert "numericNLG could not be had" in page.notices("info")
    assert "could not be had" not in page.choose("board", "numericnlg-test").notices("info")


def test_a_data_set_that_was_asked_for_is_not_exchanged():
    assert server.open_site(PRIVATE, "numericnlg", "test").dataset == "numericnlg"


def test_with_the_data_it_opens_on_numericnlg(real_data):
    site = server.open_site(PRIVATE, None, "test")
    assert (site.dataset, site.fell_back) == ("numericnlg", False)


@pytest.mark.parametrize(("display", "wanted", "opens"), [(":0", True, True), (":0", False, False), ("", True, False)])
def test_a_browser_opens_where_there_is_a_screen_unless_told_not_to(monkeypatch, capsys, display, wanted, opens):
    opened = queue.SimpleQueue()
    monkeypatch.setattr(server.webbrowser, "open", opened.put)
    monkeypatch.setattr(server.sys, "platform", "linux")
    for name, value in {"DISPLAY": display, "WAYLAND_DISPLAY": "", "BROWSER": ""}.items():
        monkeypatch.setenv(name, value)
    server._announce(PRIVATE, 8501, wanted)
    assert "http://127.0.0.1:8501" in capsys.readouterr().out
    if opens:
        assert opened.get(timeout=30) == "http://127.0.0.1:8501"
    else:
        with pytest.raises(queue.Empty):
            opened.get(timeout=0.2)
