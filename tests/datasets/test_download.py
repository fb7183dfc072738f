import errno
import os
import socket
import ssl
import subprocess
import sys
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest
import trustme
import urllib3

from numnlg import UnavailableError, load_split
from numnlg.datasets import find_split_of, numericnlg
from numnlg.datasets.sources import blob_id, sources
from numnlg.runtime import progress, settings, transfer

FILES = {path.name: path.read_bytes() for path in (settings.bundled("data") / "sample").glob("*.json")}


@pytest.fixture
def mirror(file_host, monkeypatch):
    """Serves the sample in numericNLG's place."""
    file_host.files = FILES
    pinned = replace(sources()["numericnlg"], files={name: blob_id(content) for name, content in FILES.items()})
    monkeypatch.setattr(numericnlg, "sources", lambda: {"numericnlg": pinned})
    monkeypatch.delenv("NUMNLG_DATA")
    return file_host


def downloaded(home):
    return sorted(path.name for path in home.rglob("*") if path.is_file())


def test_the_checksum_is_gits():
    assert blob_id(b"hello\n") == "ce013625030ba8dba906f756967f9e9ca394464a"


def test_only_the_split_is_fetched_once_from_the_pinned_commit_with_progress(mirror, home):
    steps = []
    with progress.listening(lambda *step: steps.append(step)):
        assert load_split().ids == load_split().ids == load_split("sample").ids
    folder = "/titech-nlp/numeric-nlg/df083c76c28a429efc5e735f20b58fae8a38002d/data"
    assert mirror.asked == [f"{folder}/table_test.json", f"{folder}/table_desc_test.json"]
    assert downloaded(home) == ["table_desc_test.json", "table_test.json"]
    assert ("Downloading table_test.json", *[len(FILES["table_test.json"])] * 2) in steps


@pytest.mark.parametrize("fault", [503, "cut", "wrong"])
def test_a_passing_fault_is_retried(mirror, fault):
    mirror.faults += [fault, fault]
    assert len(load_split()) == 10


@pytest.mark.parametrize("fault", ["silent", "stall"])
def test_a_read_timeout_is_retried(mirror, monkeypatch, fault):
    monkeypatch.setattr(transfer, "_READ_SECONDS", 1)
    mirror.faults.append(fault)
    assert len(load_split()) == 10
    assert mirror.asked[0] == mirror.asked[1]


@pytest.mark.parametrize("status", [429, 503])
def test_the_wait_that_the_server_asks_for_is_kept(mirror, monkeypatch, status):
    waits = []
    monkeypatch.setattr(urllib3.util.retry, "time", SimpleNamespace(sleep=waits.append, time=time.time))
    mirror.faults.append((status, {"Retry-After": 37}))
    assert len(load_split()) == 10
    assert waits == [37]


def test_a_certificate_error_is_named_and_its_cure_works(mirror, monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    accept = mirror.get_request

    def accept_securely():
        connection, address = accept()
        return context.wrap_socket(connection, server_side=True), address

    mirror.get_request = accept_securely
    monkeypatch.setenv("NUMNLG_MIRROR", mirror.url.replace("http:", "https:"))
    with pytest.raises(UnavailableError, match=r"certificate could not be verified.*REQUESTS_CA_BUNDLE"):
        load_split()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "authority.pem"))
    assert len(load_split()) == 10


def test_a_dead_proxy_is_named(mirror, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(UnavailableError, match="the proxy cannot be reached"):
            load_split()


@pytest.mark.parametrize(
    ("faults", "reason"),
    [
        (["wrong"] * 3, "wrong checksum"),
        ([404], "answered 404"),
        ([503] * 3, "answered 503"),
        (["cut"] * 3, "broke off"),
        ([(429, {"Retry-After": 3600})], "try again in 60 minutes"),
    ],
)
def test_a_lasting_fault_leaves_no_file_and_gives_the_manual_steps(mirror, home, faults, reason):
    mirror.faults += faults
    with pytest.raises(UnavailableError, match=f"(?s){reason}.*table_test.json.*table_desc_test.json.*NUMNLG_DATA"):
        load_split()
    assert downloaded(home) == []


def test_an_unreachable_host_gives_the_manual_steps(mirror, monkeypatch, cli):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NUMNLG_MIRROR", f"http://127.0.0.1:{closed.getsockname()[1]}")
        run = cli("data", "fetch")
    assert run.code == 1
    assert "cannot be reached. To do it by hand" in run.err and "--dataset sample" in run.err


def test_a_silent_host_is_given_up_on(mirror, monkeypatch):
    monkeypatch.setattr(transfer, "_READ_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("NUMNLG_MIRROR", f"http://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(UnavailableError, match="did not answer"):
            load_split()


def test_a_damaged_download_is_fetched_again(mirror, home):
    load_split()
    path = home / "data" / "numericnlg" / "table_test.json"
    path.write_bytes(b"[")
    load_split()
    assert path.read_bytes() == FILES["table_test.json"]


def test_damage_that_still_parses_does_not_outlive_the_new_download(mirror, home):
    path = home / "data" / "numericnlg" / "table_test.json"
    path.parent.mkdir(parents=True)
    for name, content in FILES.items():
        path.with_name(name).write_bytes(content.replace(b"Table", b"Fable"))
    os.utime(path, (0, 0))
    assert find_split_of(load_split("sample").ids).dataset == "numericnlg"
    assert load_split().examples == load_split("sample").examples


def test_a_full_disk_is_named_and_leaves_no_file(mirror, home, cli, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    run = cli("data", "fetch")
    assert (run.code, downloaded(home)) == (1, []) and "No space left" in run.err


def test_a_killed_download_leaves_nothing_and_the_next_one_succeeds(mirror, home):
    mirror.faults.append("stall")
    with subprocess.Popen([sys.executable, "-m", "numnlg", "data", "fetch"]) as process:
        assert mirror.stalled.wait(60)
        process.kill()
    assert downloaded(home) == []
    assert len(load_split()) == 10
