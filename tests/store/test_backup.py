import os
import random
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import numnlg
from numnlg import InputError, NumnlgError, SystemInfo, systems
from numnlg.store import open_store, store_path
from numnlg.store.backup import backup, restore
from numnlg.store.connection import log_path
from numnlg.store.damage import is_intact
from numnlg.studies import learned
from numnlg.systems.inbox import Inbox, Receipt, Upload

MISHAPS = Path(__file__).with_name("scripts") / "mishaps.py"
BLOCK = 2**18


@pytest.fixture
def stored(sample, outputs):
    return numnlg.submit(outputs, sample, "first", metrics=["rouge-l"]).system


@pytest.fixture
def copy(stored, tmp_path):
    backup(path := tmp_path / "it's a copy.duckdb")
    return path


def changed(content, place):
    return content[:place] + bytes([content[place] ^ 0x10]) + content[place + 1 :]


def upload(name):
    return Upload(dataset="sample", split="test", info=SystemInfo(name=name), outputs={"a": "é"}, new_version=False)


@pytest.mark.parametrize("kind", ["backup", "the store's own file, as earlier backups were"])
def test_any_damage_is_refused_before_the_store_is_touched(copy, home, tmp_path, kind):
    present = store_path().read_bytes()
    content = copy.read_bytes() if kind == "backup" else present
    ends = range(len(content), 0, -BLOCK)
    places = [0, 9, 4096, 8200, *(end - 1 for end in ends), *random.Random(0).sample(range(len(content)), 20)]
    cuts = [0, 100, len(content) - 100, len(content) - 1, *ends[1:]]
    damages = [
        *(changed(content, place) for place in places),
        *(content[:cut] for cut in cuts),
        content[:-BLOCK] + bytes(BLOCK),
    ]
    for damaged in damages:
        (file := tmp_path / "damaged").write_bytes(damaged)
        with pytest.raises(InputError, match="is damaged"):
            restore(file, replace=True)
    assert store_path().read_bytes() == present
    assert sorted(path.name for path in home.iterdir()) == ["numnlg.duckdb", "numnlg.lock"]


def test_a_backup_of_a_damaged_store_is_sound_or_is_not_written(stored, sample, tmp_path):
    content, refused = store_path().read_bytes(), 0
    for number, damaged in enumerate(
        [content[:-100], *(changed(content, at) for at in range(13_000, len(content), BLOCK))]
    ):
        store_path().write_bytes(damaged)
        try:
            backup(file := tmp_path / str(number) / "copy")
        except NumnlgError:
            refused += 1
            assert list(file.parent.iterdir()) == []
        else:
            restore(file, replace=True)
            assert systems.list_systems(sample.id) == [stored]
            assert numnlg.submit(sample.references, sample, "second", metrics=["length"]).status == "new"
    assert refused


def test_a_backup_that_does_not_read_back_is_not_kept(stored, tmp_path, monkeypatch):
    def on_a_bad_disk(copy):
        copy.write_bytes(changed(copy.read_bytes(), -5))
        return is_intact(copy)

    monkeypatch.setattr("numnlg.store.backup.is_intact", on_a_bad_disk)
    with pytest.raises(NumnlgError, match="did not read back"):
        backup(tmp_path / "copy")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("damage", [lambda content: b"", lambda content: content[:9000], lambda content: content[::-1]])
def test_a_backup_mends_a_damaged_store(cli, stored, copy, sample, home, damage):
    store_path().write_bytes(damaged := damage(store_path().read_bytes()))
    run = cli("leaderboard")
    assert run.code == 1 and "numnlg restore" in run.err
    assert cli("restore", copy, "--replace").code == 0
    assert systems.list_systems(sample.id) == [stored]
    assert [path.read_bytes() for path in home.glob("*.before-*")] == [damaged]


def test_backup_and_restore_overwrite_nothing(cli, stored, copy, sample, tmp_path):
    (junk := tmp_path / "junk.duckdb").write_bytes(os.urandom(20_000))
    duckdb.connect(foreign := tmp_path / "foreign.duckdb").close()
    refused = [cli("backup", copy), cli("restore", copy), *(cli("restore", f, "--replace") for f in (junk, foreign))]
    assert [run.code for run in refused] == [2, 2, 2, 2]
    assert systems.list_systems(sample.id) == [stored]


@pytest.mark.parametrize("read_only", [False, True])
def test_a_store_that_is_open_elsewhere_is_not_replaced(copy, home, read_only):
    with duckdb.connect(store_path(), read_only=read_only):
        run = subprocess.run([sys.executable, MISHAPS, "restore", copy], capture_output=True, text=True)
        with pytest.raises(NumnlgError, match="Another program has it open"):
            restore(copy, replace=True)
    assert "Another program has it open" in run.stderr
    assert not list(home.glob("*.before-*"))


def test_a_backup_can_be_queried_and_still_restores(copy, stored, sample):
    with duckdb.connect(copy) as connection:
        connection.execute("CREATE VIEW mine AS SELECT name FROM current_systems")
        assert connection.execute("FROM mine").fetchall() == [("first",)]
    restore(copy, replace=True)
    assert systems.list_systems(sample.id) == [stored]


def test_the_inbox_and_the_retrained_classifiers_come_back(stored, home, tmp_path, monkeypatch):
    inbox = Inbox()
    inbox.add(upload("waiting"))
    inbox.close(inbox.add(upload("refused")), Receipt(label="refused", status="refused"))
    learned.save("result-tables", {"weights": [1]})
    before = {path.relative_to(home): path.read_bytes() for path in home.glob("*/*.json")}
    backup(tmp_path / "copy")
    monkeypatch.setenv("NUMNLG_HOME", str(new := tmp_path / "new"))
    restore(tmp_path / "copy")
    assert len(before) == 4 and {path.relative_to(new): path.read_bytes() for path in new.glob("*/*.json")} == before


def test_restoring_loses_no_later_file_and_lets_a_job_wait_again(stored, home, tmp_path):
    inbox = Inbox()
    early = inbox.add(upload("early"))
    learned.save("result-tables", "early")
    backup(tmp_path / "copy")
    inbox.close(early, Receipt(label="early", status="new", version=1))
    late = inbox.add(upload("late"))
    learned.save("result-tables", "late")
    aside = restore(tmp_path / "copy", replace=True).with_suffix(".files")
    assert (inbox.waiting(), inbox.receipt(early)) == ([early, late], None)
    assert [(folder / "retrained/result-tables.json").read_text() for folder in (home, aside)] == ['"early"', '"late"']


def test_a_backup_names_no_file_outside_its_folders(copy, home):
    with duckdb.connect(copy) as connection:
        connection.execute("INSERT INTO backup_files VALUES ('inbox/../other.json', '1')")
    with pytest.raises(InputError, match="is damaged"):
        restore(copy, replace=True)
    assert not (home / "other.json").exists()


def test_the_store_its_log_and_its_copies_are_private(sample, tmp_path):
    usual = os.umask(0o022)
    try:
        with open_store() as store:
            store.insert("checks", [{"system_id": 1, "checker": "a"}])
            modes = [path.stat().st_mode for path in (store_path(), log_path(store_path()))]
        backup(copy := tmp_path / "copy")
        modes += [path.stat().st_mode for path in (copy, restore(copy, replace=True), store_path())]
    finally:
        left = os.umask(usual)
    assert ({mode & 0o777 for mode in modes}, left) == ({0o600}, 0o022)
