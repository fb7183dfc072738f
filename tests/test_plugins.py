import json
import subprocess
import sys
from pathlib import Path

import pytest

import numnlg
from numnlg.datasets import installed_datasets
from numnlg.metrics import installed_metrics
from numnlg.metrics.rouge import RougeL
from numnlg.runtime import settings

EXAMPLE = Path(__file__).parents[1] / "docs" / "example-plugin"


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder of installed packages, which the registry sees until the test ends."""
    folder = tmp_path / "site"
    folder.mkdir()
    monkeypatch.syspath_prepend(folder)
    installed_metrics.cache_clear()
    installed_datasets.cache_clear()
    yield folder
    installed_metrics.cache_clear()
    installed_datasets.cache_clear()


def test_an_outside_package_adds_a_baseline_a_metric_and_a_data_set(site, cli):
    install = ["install", "--quiet", "--no-index", "--no-build-isolation", "--target", site, EXAMPLE]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    assert "States the first value" in cli("baselines").out
    assert cli("run", "first-cell", "--dataset", "sample", "--metrics", "digits").code == 0
    [row] = json.loads(cli("leaderboard", "--dataset", "sample", "--sort", "has-digit", "--json").out)
    assert (row["name"], row["rank"], row["intervals"]["has-digit"]) == ("first-cell", 1, [100, 100])

    assert "Save test.json in" in cli("data", "fetch", "--dataset", "races").err
    (folder := settings.data_dir() / "races").mkdir()
    (folder / "test.json").write_text(json.dumps([{"id": "r1", "seconds": {"Ada": 61.5}, "report": "Ada won."}]))
    [row] = json.loads(cli("leaderboard", "--dataset", "races", "--sort", "has-digit", "--json").out)
    assert (row["name"], row["dataset"], row["scores"]["has-digit"]) == ("first-cell", "races", 100)


@pytest.mark.parametrize("target", ["no_such_module:Metric", "numnlg.metrics.bleu:Bleu"], ids=["broken", "clashing"])
def test_a_faulty_outside_metric_is_left_out_with_a_warning(site, cli, target):
    info = site / "faulty-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[numnlg.metrics]\nfaulty = {target}\n")
    run = cli("leaderboard")
    assert run.code == 0 and "The metric 'faulty'" in run.err


@pytest.mark.parametrize("entry", ["faulty = no_such_module:Races", "sample = numnlg_example:Races"])
def test_a_faulty_outside_data_set_is_left_out_with_a_warning(site, cli, monkeypatch, entry):
    monkeypatch.syspath_prepend(EXAMPLE)
    (info := site / "faulty-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[numnlg.datasets]\n{entry}\n")
    run = cli("data", "fetch", "--dataset", "sample")
    assert "10 examples" in run.out and "is left out" in run.err


def test_a_metric_that_gives_no_number_is_named(sample, outputs, monkeypatch):
    monkeypatch.setattr(RougeL, "statistics", lambda *_: [{"rouge-l": float("nan")}] * len(sample))
    with pytest.raises(numnlg.NumnlgError, match="'rouge-l' must give the same finite statistics"):
        numnlg.score(outputs, sample, ["rouge-l"])
