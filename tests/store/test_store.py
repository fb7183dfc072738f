import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pytest

import numnlg
from numnlg import NumnlgError, systems
from numnlg.store import open_store, schema, store_path

MISHAPS = Path(__file__).with_name("scripts") / "mishaps.py"


@pytest.fixture
def stored(sample, outputs):
    return numnlg.submit(outputs, sample, "first", metrics=["rouge-l"]).system


def labels(sample):
    return sorted(system.label for system in systems.list_systems(sample.id))


def in_another_process(mishap, argument):
    return subprocess.run([sys.executable, MISHAPS, mishap, argument], capture_output=True, text=True)


def version():
    with open_store() as store:
        return store.query("SELECT version FROM schema_version")[0][0]


@pytest.fixture
def next_release(tmp_path):
    """The migrations of a release that has one more."""
    folder = shutil.copytree(schema._MIGRATIONS, tmp_path / "migrations")
    (folder / "999_notes.sql").write_text(
        "ALTER TABLE systems ADD COLUMN note VARCHAR; CREATE TABLE notes (a INTEGER);"
    )
    return folder


def test_the_documented_views_answer(stored, sample):
    with open_store() as store:
        rows = store.query(
            "SELECT name, count(*), avg(value) FROM current_systems JOIN example_statistics ON id = system_id "
            "WHERE statistic = 'rouge-l' GROUP BY name"
        )
    assert rows == [("first", len(sample), pytest.approx(stored.scores["rouge-l"]))]


def test_a_migration_keeps_everything_and_an_older_release_then_refuses(stored, sample, next_release, monkeypatch):
    before = version()
    with monkeypatch.context() as patch:
        patch.setattr(schema, "_MIGRATIONS", next_release)
        assert (version(), systems.list_systems(sample.id)) == (before + 1, [stored])
    content = store_path().read_bytes()
    with pytest.raises(NumnlgError, match=r"newer numnlg.*Upgrade"):
        version()
    assert store_path().read_bytes() == content


def test_a_kill_during_a_migration_leaves_the_old_schema(stored, sample, next_release):
    before = version()
    run = in_another_process("killed_migrating", next_release)
    assert run.returncode == -signal.SIGKILL
    assert (version(), labels(sample)) == (before, ["first"])


@pytest.mark.parametrize("mishap", ["killed_creating", "killed_submitting"])
def test_a_kill_leaves_nothing_half_written(sample, outputs, mishap):
    run = in_another_process(mishap, "killed")
    assert run.returncode == -signal.SIGKILL
    assert labels(sample) == []
    assert numnlg.submit(outputs, sample, "killed", metrics=["rouge-l"]).system.version == 1


def test_threads_take_turns(sample, outputs):
    names = [f"thread-{number}" for number in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: numnlg.submit(outputs, sample, name, metrics=["rouge-l"]), names))
    assert labels(sample) == names


def test_a_full_disk_is_named_and_loses_nothing(stored, sample):
    assert "Free some space" in in_another_process("submit_to_full_disk", "second").stderr
    assert labels(sample) == ["first"]


def test_a_home_that_cannot_be_written_names_the_cure_and_scoring_still_works(cli, tmp_path, sample, monkeypatch):
    file = tmp_path / "outputs.txt"
    file.write_text("\n".join(sample.references), encoding="utf-8")
    # Permissions do not stop root, but nobody can make a folder inside a file.
    monkeypatch.setenv("NUMNLG_HOME", str(file / "home"))
    options = (file, "--dataset", "sample", "--metrics", "rouge-l,accuracy")
    assert cli("score", *options).code == 0
    run = cli("submit", *options, "--name", "a")
    assert run.code == 1 and "NUMNLG_HOME" in run.err


def test_a_store_that_another_program_holds_is_explained(stored):
    with duckdb.connect(store_path(), read_only=True):
        assert "Another program has it open" in in_another_process("submit", "second").stderr


@pytest.mark.parametrize("damage", [lambda content: b"", lambda content: content[:9000], lambda content: content[::-1]])
def test_a_backup_mends_a_damaged_store(cli, stored, sample, tmp_path, home, damage):
    assert cli("backup", tmp_path / "copy.duckdb").code == 0
    damaged = damage(store_path().read_bytes())
    store_path().write_bytes(damaged)
    run = cli("leaderboard")
    assert run.code == 1 and "numnlg restore" in run.err
    assert cli("restore", tmp_path / "copy.duckdb", "--replace").code == 0
    assert systems.list_systems(sample.id) == [stored]
    assert [path.read_bytes() for path in home.glob("*.before-*")] == [damaged]


def test_backup_and_restore_overwrite_nothing(cli, stored, sample, tmp_path):
    copy, junk = tmp_path / "copy.duckdb", tmp_path / "junk.duckdb"
    cli("backup", copy)
    junk.write_bytes(os.urandom(20_000))
    refused = [cli("backup", copy), cli("restore", copy), cli("restore", junk, "--replace")]
    assert [run.code for run in refused] == [2, 2, 2]
    assert labels(sample) == ["first"]
