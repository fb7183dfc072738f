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


def test_damage_to_any_block_gets_the_advice(cli, stored):
    content, runs = store_path().read_bytes(), []
    for place in (100, 4200, 8300, *range(13_000, len(content), 2**18)):
        store_path().write_bytes(content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :])
        runs.append(cli("leaderboard", "--dataset", "sample"))
    failed = [run for run in runs if run.code]
    assert len(failed) > 3 and all("numnlg restore" in run.err for run in failed)


def test_a_removed_system_can_be_shown_and_brought_back(cli, stored, sample, outputs, tmp_path):
    numnlg.submit(sample.references, sample, "first", metrics=["rouge-l"], new_version=True)
    before, where = systems.versions_of(stored.info, sample.id), ("--dataset", "sample")
    cli("remove", "first", *where)
    shown = cli("show", "first", "--version", "1", "--out", tmp_path / "first.jsonl", *where)
    assert "version 1, removed from sample/test" in shown.out
    assert list(numnlg.read_outputs(tmp_path / "first.jsonl", sample).texts) == outputs
    assert "remove NAME --undo" in cli("errors", "first", *where).err
    assert cli("remove", "first", "--undo", *where).code == 0
    assert systems.versions_of(stored.info, sample.id) == before
    assert "nothing to undo" in cli("remove", "first", "--undo", *where).err


def test_undoing_brings_back_only_the_last_removal_and_no_twin(stored, sample):
    systems.remove(stored)
    systems.remove(numnlg.submit(sample.references, sample, "first", metrics=["length"]).system)
    twin = numnlg.submit(sample.references, sample, "First", metrics=["length"]).system
    with pytest.raises(NumnlgError, match="reads like 'First'"):
        systems.undo_removal("first", sample.id)
    systems.remove(twin)
    systems.undo_removal("first", sample.id)
    assert [each.removed for each in systems.versions_of(stored.info, sample.id)] == [True, False]
