"""What a release stored opens, whole, in this one. The fixtures are never edited; a new format adds its own."""

import json
import lzma
from pathlib import Path

import duckdb
import pytest

from numnlg import SystemInfo, studies, systems
from numnlg.store import open_store, store_path
from numnlg.store.records import record_folders
from numnlg.store.records.folder import FORMAT
from numnlg.systems.inbox import Inbox

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(HERE.glob("store-*")), ids=lambda folder: folder.name)
def expected(request):
    store_path().write_bytes(lzma.decompress((request.param / "numnlg.duckdb.xz").read_bytes()))
    return json.loads((request.param / "expected.json").read_text())


def texts(system):
    return list(systems.outputs_of(system).values())


def test_the_present_formats_have_their_fixtures():
    with open_store() as store:
        [(version,)] = store.query("SELECT version FROM schema_version")
    assert (HERE / f"store-{version}").is_dir() and record_folders(HERE / f"record-{FORMAT}")


def test_every_stored_value_is_still_there(expected):
    with duckdb.connect(store_path(), read_only=True) as released:
        tables = released.sql(
            "SELECT table_name, string_agg('\"' || column_name || '\"') FROM duckdb_columns() WHERE table_name IN "
            "(SELECT table_name FROM duckdb_tables() WHERE table_name != 'schema_version') GROUP BY ALL"
        ).fetchall()
        queries = [f"SELECT {columns} FROM {table} ORDER BY ALL" for table, columns in tables]
        before = [released.sql(query).fetchall() for query in queries]
    with open_store() as store:
        assert [store.query(query) for query in queries] == before
    assert before and all(before)


def test_systems_keep_their_versions_and_outputs(expected, sample):
    assert [system.label for system in systems.list_systems(sample.id)] == ["recorded@r", "mine", "other"]
    first, second = systems.versions_of(SystemInfo(name="mine"), sample.id)
    assert (first.info.authors, texts(first)) == ("Équipe 1", expected["captions"])
    assert texts(second) == expected["references"]
    assert texts(systems.find_system("recorded", sample.id)) == expected["captions"]
    assert systems.rescore(second, ["rouge-l"]).scores["rouge-l"] == 100


def test_systems_keep_their_runs(expected, sample):
    runs = expected.get("runs", [expected["captions"]])
    for label in ("recorded", "other"):
        system = systems.find_system(label, sample.id)
        assert [texts(systems.open_run(system, run + 1)) for run in range(system.runs)] == runs
        renewed = systems.rescore(system, ["rouge-l"], force=True).estimates["rouge-l"]
        assert len(renewed.runs or [renewed.value]) == len(runs)


def test_ratings_survive_opening_and_a_backup(expected, cli, tmp_path, monkeypatch):
    assert cli("backup", tmp_path / "backup.duckdb").code == 0
    monkeypatch.setenv("NUMNLG_HOME", str(tmp_path / "new"))
    assert cli("restore", tmp_path / "backup.duckdb").code == 0
    for name, answers in expected["answers"].items():
        then, now = (
            list(map(json.loads, text.splitlines()))
            for text in (answers, studies.export_study(name, "jsonl", rows="history"))
        )
        assert then and [{key: row[key] for key in old} for old, row in zip(then, now, strict=True)] == then
        assert cli("study", "report", name).code == 0


@pytest.mark.parametrize("folder", sorted(HERE.glob("store-*")), ids=lambda folder: folder.name)
def test_a_backup_restores_whole_and_takes_new_systems(folder, cli, sample, tmp_path):
    expected = json.loads((folder / "expected.json").read_text())
    (file := tmp_path / "backup.duckdb").write_bytes(lzma.decompress((folder / "backup.duckdb.xz").read_bytes()))
    assert cli("restore", file).code == 0
    assert texts(systems.find_system("mine", sample.id)) == expected["references"]
    assert systems.rescore(systems.find_system("mine", sample.id), ["rouge-l"]).scores["rouge-l"] == 100
    for name, answers in expected["answers"].items():
        assert studies.export_study(name, "jsonl", rows="history").count("\n") == answers.count("\n")
    assert Inbox().waiting() == expected.get("waiting", [])
    assert all(list(Inbox().job(ticket).outputs.values()) == expected["captions"] for ticket in Inbox().waiting())
    assert systems.submit(sample.references, sample, "later", metrics=["length"]).status == "new"


@pytest.mark.parametrize("folder", sorted(HERE.glob("store-*")), ids=lambda folder: folder.name)
def test_a_backup_that_lacks_its_end_is_refused(folder, cli, tmp_path):
    content = lzma.decompress((folder / "backup.duckdb.xz").read_bytes())
    for lacking in (1, 100, 2**18, 2**19):
        (file := tmp_path / "backup.duckdb").write_bytes(content[:-lacking])
        assert "is damaged" in cli("restore", file).err


def test_opening_makes_a_store_private_and_drops_no_sound_result(expected, sample):
    store_path().chmod(0o644)
    with open_store() as store:
        before = store.query("SELECT system_id, signature FROM results ORDER BY ALL")
        systems.list_systems(sample.id)
        assert store.query("SELECT system_id, signature FROM results ORDER BY ALL") == before
    assert store_path().stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("folder", sorted(HERE.glob("record-*")), ids=lambda folder: folder.name)
def test_a_record_gives_its_description_and_outputs(folder, sample, monkeypatch):
    monkeypatch.setenv("NUMNLG_SUBMISSIONS", str(folder))
    system = systems.find_system("recorded@r", sample.id)
    assert (system.info.trained_on, system.info.run) == (("val",), {"seed": 1})
    assert all(table.caption.lower() in text for table, text in zip(sample.tables, texts(system), strict=True))
    assert system.runs == {"record-1": 1, "record-2": 2}[folder.name]
