"""No step of submitting, or of reading the board, repeats an earlier one."""

import os
from unittest.mock import Mock

import pytest

from numnlg import SystemInfo, leaderboard, read_outputs, systems
from numnlg.metrics import accuracy, installed_metrics
from numnlg.outputs import alignment, to_jsonl
from numnlg.runtime import settings
from numnlg.store import connection, open_store
from numnlg.systems import contents, importing
from numnlg.systems.queue import ScoringQueue


@pytest.fixture
def count(monkeypatch):
    def watch(module, name):
        monkeypatch.setattr(module, name, calls := Mock(wraps=getattr(module, name)))
        return calls

    return watch


@pytest.fixture
def quick_metrics():
    metrics = installed_metrics()
    for name in metrics.keys() - {"accuracy", "length"}:
        del metrics[name]
    yield
    installed_metrics.cache_clear()


def test_an_upload_is_aligned_once_and_checked_once(count, quick_metrics, sample, outputs):
    aligned, opened = count(alignment, "_join"), count(connection, "locked")
    scored, checked_again = count(accuracy, "_examine"), count(contents, "check")
    queue = ScoringQueue()
    ticket = queue.accept(read_outputs(to_jsonl(sample.ids, outputs).encode(), sample), sample, SystemInfo(name="mine"))
    queue.wait()
    queue.stop(wait=True)
    assert queue.state_of(ticket).status == "new"
    # To accept the name, to see what is left to score, and to store it.
    assert opened.call_count == 3
    assert any(systems.findings_of(systems.find_system("mine", sample.id)).values())
    assert (aligned.call_count, scored.call_count, checked_again.call_count) == (1, len(sample), 0)


def test_rescoring_leaves_its_findings(count, sample, outputs):
    system = systems.rescore(systems.submit(outputs, sample, "mine", metrics=["length"]).system, ["accuracy"])
    checked_again = count(contents, "check")
    assert any(systems.findings_of(system).values())
    assert checked_again.call_count == 0


@pytest.fixture
def records(sample, outputs, tmp_path, monkeypatch):
    """Two records that another machine wrote."""
    with monkeypatch.context() as patch:
        patch.setenv("NUMNLG_HOME", str(tmp_path))
        parent = settings.submissions_dir()
        infos = [SystemInfo(name=name, authors="Ann") for name in "ab"]
        return [systems.submit(outputs, sample, info, metrics=["length"], record=parent).record for info in infos]


def test_reading_the_board_hashes_only_records_that_were_written_since(count, records, sample):
    hashed, read = count(importing, "fingerprint"), count(importing, "read_record")
    for _ in range(3):
        assert len(leaderboard("sample").entries) == 2
    assert (hashed.call_count, read.call_count) == (2, 2)

    os.utime(records[0] / "system.json", (1, 1))
    leaderboard("sample"), leaderboard("sample")
    assert (hashed.call_count, read.call_count) == (3, 2)

    file = records[1] / "system.json"
    file.write_bytes(file.read_bytes().replace(b'"Ann"', b'"Bob"'))
    assert systems.find_system("b", sample.id).info.authors == "Bob"
    assert (hashed.call_count, read.call_count) == (4, 3)


def test_a_record_noted_by_its_fingerprint_alone_is_not_read_again(count, records, sample):
    systems.list_systems(sample.id)
    with open_store() as store:
        store.query("UPDATE imported_records SET fingerprint = split_part(fingerprint, '@', 1)")
    hashed, read = count(importing, "fingerprint"), count(importing, "read_record")
    systems.list_systems(sample.id), systems.list_systems(sample.id)
    assert (hashed.call_count, read.call_count) == (2, 0)
