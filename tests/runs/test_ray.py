"""Against a real Ray cluster on loopback, whose workers have another home than the driver."""

import json
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from numnlg import InputError, UnavailableError, runs, systems
from numnlg.runs import executors
from numnlg.runs.executors import RayExecutor

_CLUSTER = Path(__file__).with_name("scripts") / "cluster.py"


@pytest.fixture(scope="module")
def confined(tmp_path_factory, plugin_folder):
    """Without these, Ray leaves loopback and asks cloud metadata addresses."""
    home = tmp_path_factory.mktemp("ray-home")
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    return {
        "HOME": str(home),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_TASK_MAX_RETRIES": "0",
        "PYTHONPATH": str(plugin_folder),
    }


@pytest.fixture(scope="module")
def cluster(confined, tmp_path_factory):
    home = tmp_path_factory.mktemp("worker-home")
    environment = os.environ | confined | {"NUMNLG_HOME": str(home), "NUMNLG_DATA": str(home / "no-data")}
    # pytest's folders are too long for the path of a socket.
    with tempfile.TemporaryDirectory(prefix="ray", ignore_cleanup_errors=True) as scratch:
        command = [sys.executable, _CLUSTER, scratch]
        with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as head:
            address = head.stdout.readline().decode().strip()
            assert address.startswith("127.0.0.1:")
            yield SimpleNamespace(address=address, home=home)


def drive(confined, address, *arguments):
    command = [sys.executable, "-m", "numnlg", "run", "--executor=ray", f"--ray-address={address}", *arguments]
    command += ["--dataset=sample", "--recipe=smoke", "--json", *["--metrics=bleu"] * ("--no-score" not in arguments)]
    return subprocess.run(command, env=os.environ | confined, capture_output=True, text=True, timeout=300, check=False)


def test_systems_and_seeds_run_on_workers_and_only_the_driver_stores(cli, confined, cluster, home, sample):
    result = drive(confined, cluster.address, "dying", "pointer-generator", "--seeds=0,1")
    assert {(row["name"], row["seed"]): row["status"] for row in json.loads(result.stdout)} == {
        ("dying", 0): "failed",
        ("dying", 1): "failed",
        ("pointer-generator", 0): "stored",
        ("pointer-generator", 1): "stored",
    }
    assert result.returncode == 1
    assert [len(list(Path(each).rglob("best.safetensors"))) for each in (cluster.home, home)] == [2, 0]
    assert [path.name for path in cluster.home.iterdir()] == ["runs"]
    [system] = systems.list_systems(sample.id)
    assert len(set(system.outputs_hash.split())) == system.runs == 2
    here = cli("run", "pointer-generator@smoke", "--seed=0,1", "--dataset=sample", "--metrics=bleu", "--device=cpu")
    assert "with these outputs" in here.err


def test_no_worker_runs_a_second_job(confined, cluster, tmp_path):
    result = drive(confined, cluster.address, "process", "--seeds=0,1,2,3", "--no-score", f"--out={tmp_path / 'out'}")
    assert result.returncode == 0, result.stderr
    assert len({path.read_text() for path in (tmp_path / "out").iterdir()}) == 4


def test_a_client_address_without_rays_client_names_the_package(monkeypatch):
    monkeypatch.setattr(executors, "find_spec", lambda name: None)
    with pytest.raises(UnavailableError, match=r"ray\[client\]"):
        RayExecutor("ray://127.0.0.1:1")._connect(None)


def test_a_cluster_that_wants_a_token_is_not_said_to_be_absent():
    class AuthenticationError(ConnectionError):
        pass

    ray = SimpleNamespace(
        init=Mock(side_effect=AuthenticationError), exceptions=SimpleNamespace(AuthenticationError=AuthenticationError)
    )
    with pytest.raises(UnavailableError, match="wants its token"):
        RayExecutor("auto")._connect(ray)


def test_a_gpu_that_the_cluster_lacks_is_refused_at_once(confined, cluster):
    result = drive(confined, cluster.address, "t5-data", "--device=cuda")
    assert result.returncode == 2
    assert "no node of the Ray cluster has that" in result.stderr


def test_an_address_without_a_cluster_is_reported(confined):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        result = drive(confined, f"127.0.0.1:{not_listening.getsockname()[1]}", "template")
    assert result.returncode == 1
    assert "No Ray cluster answers" in result.stderr


@pytest.mark.parametrize(
    ("name", "device", "asked", "gpus"),
    [
        ("t5-data", "auto", None, 1),
        ("t5-data", "auto", 0.5, 0.5),
        ("t5-data", "cuda", 2, 2),
        ("t5-data", "cpu", 1, 0),
        ("template", "auto", None, 0),
    ],
)
def test_a_task_asks_for_a_gpu_where_it_can_use_one(name, device, asked, gpus):
    (job,) = runs.plan([name], device=device)
    nodes = [{"CPU": 8}, {"CPU": 4, "GPU": 2}]
    assert RayExecutor(gpus_per_task=asked)._resources(job, nodes) == {"num_gpus": gpus, "num_cpus": 1}


@pytest.mark.parametrize("asked", [1.5, -1, float("nan")])
def test_a_share_of_gpus_that_ray_cannot_give_is_refused(asked):
    with pytest.raises(InputError, match="whole number"):
        RayExecutor(gpus_per_task=asked)._resources(runs.plan(["t5-data"])[0], [{"CPU": 4, "GPU": 2}])
