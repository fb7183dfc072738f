"""Every test gets its own home, no recorded systems, no real data and no way to download any, unless it asks."""

import os
import re
import runpy
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from numnlg.cli import main
from numnlg.datasets import load_split
from numnlg.errors import UnavailableError
from numnlg.runtime import transfer

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis_settings.load_profile("seeded")

# Tests run side by side, and threads that spin while they wait would take the other tests' cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")

_NO_DATA = "needs NUMNLG_DATA"
_DATA = Path(os.environ["NUMNLG_DATA"]).absolute() if os.environ.get("NUMNLG_DATA") else None


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("NUMNLG_HOME", str(folder))
    monkeypatch.setenv("NUMNLG_SUBMISSIONS", str(tmp_path_factory.mktemp("submissions")))
    # An empty copy of the data is never downloaded into.
    monkeypatch.setenv("NUMNLG_DATA", str(tmp_path_factory.mktemp("no-data")))
    return folder


@pytest.fixture
def real_data(home, monkeypatch):
    """The folder of the real data, with NUMNLG_DATA set to it."""
    if not (_DATA and (_DATA / "numericnlg").is_dir()):
        pytest.skip(_NO_DATA)
    monkeypatch.setenv("NUMNLG_DATA", str(_DATA))
    return _DATA


@pytest.fixture
def sample():
    return load_split("sample", "test")


@pytest.fixture(scope="session")
def loosely():
    """Copies texts with a filler after every fifth word, so that they are not flagged as copies."""
    return lambda texts: [re.sub(r"(?:\S+ ){5}", r"\g<0>so ", text) for text in texts]


@pytest.fixture
def outputs(sample):
    """Plausible outputs for the sample's test split."""
    return [f"{table.name} shows {table.caption} Our model does best." for table in sample.tables]


@pytest.fixture
def wordnet():
    from numnlg.metrics.wordnet_files import load_wordnet

    try:
        return load_wordnet()
    except UnavailableError:
        pytest.skip("needs WordNet")


class _Files(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == "silent":
            self.rfile.read(1)
            return
        content = self.server.files[self.path.rpartition("/")[2]]
        status, headers = fault if isinstance(fault, tuple) else (fault if isinstance(fault, int) else 200, {})
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(
            {"cut": content[:100], "stall": content[:100], "wrong": content[::-1]}.get(str(fault), content)
        )
        if fault == "stall":
            self.server.stalled.set()
            self.rfile.read(1)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def file_host(monkeypatch):
    """NUMNLG_MIRROR, on loopback. It acts out its `faults`, one a request, and then serves its `files` by name."""
    host = ThreadingHTTPServer(("127.0.0.1", 0), _Files)
    host.files, host.asked, host.faults, host.stalled = {}, [], [], threading.Event()
    host.url = f"http://127.0.0.1:{host.server_port}"
    threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
    for variable in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(variable)
    monkeypatch.setattr(transfer, "_BACKOFF_SECONDS", 0)
    monkeypatch.setenv("NUMNLG_MIRROR", host.url)
    yield host
    host.shutdown()
    host.server_close()


@pytest.fixture
def model_server(monkeypatch):
    """A `ScriptedServer`, reached without a proxy or a key."""
    for variable in [name for name in os.environ if name.lower().endswith("_proxy") or name.startswith("OPENAI_")]:
        monkeypatch.delenv(variable)
    with runpy.run_path(str(Path(__file__).with_name("scripts") / "scripted_server.py"))["ScriptedServer"]() as server:
        yield server


@dataclass
class Run:
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run `numnlg ARGUMENTS` in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Run(stopped.value.code or 0, *capsys.readouterr())

    return run


def _forbid_skip(report):
    """With NUMNLG_FORBID_SKIPS set, as in CI, a test may be skipped only for want of a GPU, or of NUMNLG_DATA."""
    if not (os.environ.get("NUMNLG_FORBID_SKIPS") and report.skipped):
        return report
    if "gpu" not in getattr(report, "keywords", ()) and not (_DATA is None and _NO_DATA in str(report.longrepr)):
        report.outcome = "failed"
        report.longrepr = f"Skipped, where every test must run: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))
