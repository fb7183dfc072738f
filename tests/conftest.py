"""Every test gets its own home, no recorded systems, no real data and no way to download any, unless it asks."""

import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from numnlg.cli import main
from numnlg.datasets import load_split
from numnlg.errors import UnavailableError

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis_settings.load_profile("seeded")

# Tests run side by side, and threads that spin while they wait would take the other tests' cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")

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
        pytest.skip("needs NUMNLG_DATA")
    monkeypatch.setenv("NUMNLG_DATA", str(_DATA))
    return _DATA


@pytest.fixture
def sample():
    return load_split("sample", "test")


@pytest.fixture
def outputs(sample):
    """Plausible outputs for the sample's test split."""
    return [f"{table.name} shows {table.caption} Our model does best." for table in sample.tables]


@pytest.fixture
def wordnet():
    from numnlg.metrics.wordnet import load_wordnet

    try:
        return load_wordnet()
    except UnavailableError:
        pytest.skip("needs WordNet")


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
    """With NUMNLG_FORBID_SKIPS set, as in CI, a test may be skipped only for want of a GPU."""
    if os.environ.get("NUMNLG_FORBID_SKIPS") and report.skipped and "gpu" not in report.keywords:
        report.outcome = "failed"
        report.longrepr = f"Skipped, where every test must run: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))
