"""Several runs are one system: in the store, in records and in every command."""

import json
import re
from statistics import fmean, stdev

import pytest

import numnlg
from numnlg import InputError, SystemInfo, systems
from numnlg.metrics.rouge import RougeL
from numnlg.outputs import to_jsonl
from numnlg.runtime.settings import submissions_dir
from numnlg.store import open_store

SAMPLE = ("--dataset", "sample")
QUICK = (*SAMPLE, "--metrics", "rouge-l")
WRONG = "EviNet reaches an F1 of 57.1."


@pytest.fixture
def runs(sample, outputs, loosely):
    return [outputs, [WRONG, *outputs[1:]], loosely(sample.references)]


@pytest.fixture
def files(runs, sample, tmp_path):
    paths = [tmp_path / f"{name}.jsonl" for name in "abc"]
    for path, texts in zip(paths, runs, strict=True):
        path.write_text(to_jsonl(sample.ids, texts), encoding="utf-8")
    return paths


@pytest.fixture
def record(runs, sample, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("NUMNLG_HOME", str(tmp_path / "other"))
        return systems.submit_runs(runs, sample, "theirs", metrics=["rouge-l"], record=submissions_dir()).record


def texts_of(system):
    return [list(systems.outputs_of(systems.open_run(system, run + 1)).values()) for run in range(system.runs)]


def test_three_files_make_one_row_whose_runs_can_be_opened(cli, files, tmp_path):
    alone = [json.loads(cli("score", file, *QUICK, "--json").out) for file in files]
    values = [each["scores"]["rouge-l"] for each in alone]
    assert "with 3 runs" in cli("submit", *files, "--name", "mine", *QUICK).err
    [row] = json.loads(cli("leaderboard", *SAMPLE, "--json").out)
    assert (row["runs"], row["per_run"]["rouge-l"]) == (3, values)
    assert (row["scores"]["rouge-l"], row["spread"]["rouge-l"]) == pytest.approx((fmean(values), stdev(values)))
    assert f"{fmean(values):.2f} ± {stdev(values):.2f}" in cli("leaderboard", *SAMPLE).out
    unstored = json.loads(cli("score", *files, *QUICK, "--json").out)
    assert all(unstored[part] == row[part] for part in ("runs", "spread", "intervals"))

    back = tmp_path / "back.jsonl"
    second = json.loads(cli("show", "mine", *SAMPLE, "--run", 2, "--out", back, "--json").out)
    assert (second["run_number"], second["intervals"]) == (2, alone[1]["intervals"])
    assert back.read_bytes() == files[1].read_bytes()
    assert "--run 1" in cli("show", "mine", *SAMPLE, "--out", back).err
    assert "Choose one from 1 to 3" in cli("show", "mine", *SAMPLE, "--run", 0).err


@pytest.mark.parametrize("metrics", ["accuracy", "length"])
def test_each_run_has_its_own_findings(cli, files, sample, metrics):
    cli("submit", *files, "--name", "mine", *SAMPLE, "--metrics", metrics)
    rows = json.loads(cli("errors", "mine", *SAMPLE, "--id", sample.ids[0], "--category", "number", "--json").out)
    assert [(row["run"], "57.1" in str(row["findings"])) for row in rows] == [(1, False), (2, True), (3, False)]
    assert re.findall(r"(?m)^mine, run \d", cli("errors", "mine", *SAMPLE, "--run", 2).out) == ["mine, run 2"]


def test_the_same_runs_in_another_order_add_metrics_to_the_right_runs(runs, sample):
    systems.submit_runs(runs, sample, "mine", metrics=["length"])
    again = systems.submit_runs(runs[::-1], sample, "mine", metrics=["rouge-l"])
    assert (again.status, texts_of(again.system)) == ("unchanged", runs)
    assert again.system.estimates["rouge-l"].runs == tuple(
        numnlg.score(run, sample, ["rouge-l"]).scores["rouge-l"] for run in runs
    )
    with pytest.raises(InputError, match="other outputs"):
        systems.submit_runs(runs[:2], sample, "mine", metrics=["length"])
    assert systems.submit(runs[0], sample, "mine", metrics=["length"], new_version=True).system.runs == 1
    assert texts_of(systems.find_system("mine", sample.id, 1)) == runs


def test_a_bad_or_repeated_file_stores_nothing(cli, files):
    assert "is named twice" in cli("submit", *files, files[0], "--name", "mine", *QUICK).err
    files[1].write_text(files[1].read_text().partition("\n")[2])
    run = cli("submit", *files, "--name", "mine", *QUICK)
    assert run.code == 2 and f"Run 2, {files[1]}: " in run.err
    assert json.loads(cli("leaderboard", *SAMPLE, "--json").out) == []


def test_identical_runs_are_kept_with_a_warning(sample, outputs, caplog):
    system = systems.submit_runs([outputs] * 2, sample, "greedy", metrics=["rouge-l"]).system
    assert (system.runs, system.spreads["rouge-l"], system.symptoms) == (2, 0, ())
    assert "Run 2 has the same outputs as run 1" in caplog.text


def test_one_faulty_run_flags_the_system(sample, loosely):
    sound = loosely(sample.references)
    runs = [[*sample.references[:2], *sound[2:]], ["", *sound[1:]], sound, sound]
    system = systems.submit_runs(runs, sample, "mine", metrics=["length"]).system
    assert system.scores["copied-reference"] < 10
    assert numnlg.board.Entry(system).flags == ("empty outputs", "copies references")
    assert numnlg.board.Entry(systems.open_run(system, 3)).flags == ()


def test_each_run_keeps_its_seed(runs, sample):
    infos = [SystemInfo(name="mine", run={"seed": seed, "device": "cpu"}) for seed in (4, 5, 6)]
    system = systems.submit_runs(runs, sample, infos, metrics=["length"]).system
    assert system.info.run == {"device": "cpu", "each": [{"seed": 4}, {"seed": 5}, {"seed": 6}]}
    assert systems.open_run(system, 2).info == infos[1]
    with pytest.raises(InputError, match="two systems"):
        systems.submit_runs(runs, sample, [*infos[:2], SystemInfo(name="other")])


def test_runs_survive_removal_and_a_backup(cli, files, runs, sample, tmp_path, monkeypatch):
    cli("submit", *files, "--name", "mine", *QUICK)
    before = cli("leaderboard", *SAMPLE, "--json").out
    cli("remove", "mine", *SAMPLE)
    cli("backup", tmp_path / "backup.duckdb")
    monkeypatch.setenv("NUMNLG_HOME", str(tmp_path / "new"))
    cli("restore", tmp_path / "backup.duckdb")
    cli("remove", "mine", *SAMPLE, "--undo")
    assert cli("leaderboard", *SAMPLE, "--json").out == before
    assert texts_of(systems.find_system("mine", sample.id)) == runs


def test_the_documented_views_count_a_system_and_a_statistic_once(runs, sample):
    systems.submit_runs(runs, sample, "mine", metrics=["rouge-l"])
    with open_store() as store:
        sql = "SELECT runs, per_run FROM current_systems JOIN scores ON id = system_id WHERE score = 'rouge-l'"
        [(count, per_run)] = store.query(sql)
        sql = (
            "SELECT avg(value), count(*) FROM example_statistics WHERE statistic = 'rouge-l' GROUP BY run ORDER BY run"
        )
        assert count == 3 and store.query(sql) == [(pytest.approx(value), len(sample)) for value in per_run]


def test_a_record_brings_every_run_and_is_renewed_whole(record, runs, sample, cli, monkeypatch):
    assert "Runs: 3" in cli("verify", record).out
    system = systems.find_system("theirs", sample.id)
    assert texts_of(system) == runs
    monkeypatch.setattr(RougeL, "version", RougeL.version + 1)
    assert cli("verify", record).code == 1
    assert cli("rescore", *QUICK, "--record", submissions_dir()).code == cli("verify", record).code == 0
    assert systems.find_system("theirs", sample.id).spreads == pytest.approx(system.spreads)


def test_a_single_run_is_recorded_in_the_format_that_every_release_reads(sample, outputs, tmp_path):
    folder = systems.submit(outputs, sample, "one", metrics=["length"], record=tmp_path).record
    assert json.loads((folder / "system.json").read_text())["format"] == 1
    assert not any(re.search(r'run"|runs"', file.read_text()) for file in folder.iterdir())


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("statistics.json", r'(?s)(later_runs.*"rouge-l": \[)', r"\g<1>9", "in run 3 is"),
        ("system.json", r'(per_run": \{\s*"rouge-l": \[)', r"\g<1>9", "the runs' scores on rouge-l"),
        ("system.json", '"runs": 3', '"runs": 2', "do not belong together"),
        ("outputs.jsonl", '"run": 3', '"run": 4', "do not belong together"),
        ("outputs.jsonl", "57.1", "75.1", "do not match their checksum"),
    ],
)
def test_verify_catches_an_edit_to_any_run(record, cli, file, old, new, said):
    (record / file).write_text(re.sub(old, new, (record / file).read_text(), count=1))
    run = cli("verify", record)
    assert run.code == 1 and said in run.out + run.err
