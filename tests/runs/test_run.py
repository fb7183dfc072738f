import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from numnlg import runs, systems
from numnlg.baseline import baseline_names
from numnlg.errors import UnavailableError

QUICK = ("--dataset", "sample", "--metrics", "bleu")


def statuses(result):
    return {row["name"]: row["status"] for row in json.loads(result.out)}


def outputs_in(path):
    return [json.loads(line)["output"] for line in path.read_text().split("\n") if line]


def test_baselines_lists_every_name_and_survives_a_broken_package(cli, plugin):
    result = cli("baselines", "--json")
    listed = {row["name"]: row for row in json.loads(result.out)}
    assert set(listed) == set(baseline_names()) - {"missing"}
    assert "'missing' cannot be loaded" in result.err
    assert "'missing' cannot be loaded" in cli("run", "missing").err
    assert listed["t5-data-ops-copy"]["recipes"] == ["paper", "few-shot", "smoke"]
    assert re.search(r"control-caption +control", cli("baselines").out)


def test_a_run_takes_the_same_road_as_a_submitted_file(cli, tmp_path, sample):
    result = cli("run", "template", *QUICK, "--out", tmp_path / "t.jsonl", "--record", tmp_path / "records", "--json")
    scored = cli("score", tmp_path / "t.jsonl", *QUICK, "--json")
    assert json.loads(result.out)[0]["scores"]["bleu"] == json.loads(scored.out)["scores"]["bleu"] > 0
    info = systems.find_system("template", sample.id).info
    assert (info.kind, info.recipe, info.trained_on) == ("baseline", None, ())
    assert len(list((tmp_path / "records").iterdir())) == 1
    assert cli("run", "template", *QUICK).code == 0


def test_every_baseline_trains_and_generates_and_all_skips_what_is_finished(cli, tmp_path, sample):
    first = cli("run", "--all", "--recipe", "smoke", "--set", "epochs=1", *QUICK, "--out", tmp_path, "--json")
    assert statuses(first) == dict.fromkeys(baseline_names(), "stored")
    for path in tmp_path.glob("*.jsonl"):
        assert len(outputs_in(path)) == len(sample)
        assert not re.search("<(table_id|header|cat_header|metric|value)", path.read_text())
    info = systems.find_system("t5-ops-copy", sample.id).info
    assert (info.recipe, info.trained_on, info.model) == ("smoke+epochs=1", ("val",), "tiny-random")
    assert info.training_data == "6 tables of sample/val; stopped on 2 other tables of it"
    assert {"seed", "settings", "hardware", "training", "generation"} <= set(info.run)
    second = cli("run", "--all", "--recipe", "smoke", "--set", "epochs=1", *QUICK, "--json")
    assert set(statuses(second).values()) == {"skipped"}


def test_one_failed_system_does_not_stop_the_others(cli, plugin):
    result = cli("run", "raising", "short", "echo", *QUICK, "--json")
    assert statuses(result) == {"raising": "failed", "short": "failed", "echo": "stored"}
    assert result.code == 1
    assert "its own fault" in result.err
    assert "one string for each of the 10 tables" in result.err


def test_overrides_make_a_system_of_their_own_and_seeds_its_runs(cli, plugin, tmp_path, sample):
    cli("run", "echo", "--set", "times=2", "--set", "word=12", *QUICK, "--out", tmp_path / "echo.jsonl")
    assert outputs_in(tmp_path / "echo.jsonl")[0] == "Table 2 12 12"
    cli("run", "echo", "counted", "--seeds", "0,3", "--set", "times=1", *QUICK)
    cli("run", "counted", "--seed", "3", *QUICK)
    assert {system.label: system.runs for system in systems.list_systems(sample.id)} == {
        "echo@times=2+word=12": 1,
        "echo@seeds=0-3": 2,
        "counted@smoke+seeds=0-3": 2,
        "counted@smoke+seed=3": 1,
    }


def test_a_label_shows_no_local_path():
    labels = [runs.plan(["t5-data"], overrides={"model": model})[0].label for model in ("/a/t5", "/b/t5", "org/t5")]
    assert labels[0] != labels[1]
    assert re.fullmatch(r"t5-data@paper\+custom-\w{8}", labels[0])
    assert labels[2] == "t5-data@paper+model=org/t5"


def test_a_relative_path_shows_in_neither_the_label_nor_the_record(plugin, tmp_path, monkeypatch, sample):
    (tmp_path / "secret" / "mine").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    list(runs.run(runs.plan(["echo"], overrides={"word": "secret/mine"}), sample, metrics=["length"]))
    (system,) = systems.list_systems(sample.id)
    assert system.info.run["settings"]["word"] == "mine"
    assert "secret" not in system.info.model_dump_json()


def test_other_outputs_need_new_version_and_are_not_generated_twice(cli, plugin, sample):
    cli("run", "counted", *QUICK)
    refused = cli("run", "counted", *QUICK)
    assert (refused.code, "--new-version" in refused.err) == (2, True)
    assert cli("run", "counted@smoke", *QUICK, "--new-version").code == 0
    assert (plugin.Counted.runs, systems.find_system("counted", sample.id).version) == (2, 2)


def test_outputs_wait_for_a_later_run_to_score_them(cli, plugin, sample):
    assert statuses(cli("run", "counted", "--dataset", "sample", "--no-score", "--json")) == {"counted": "generated"}
    assert systems.list_systems(sample.id) == []
    assert statuses(cli("run", "counted", *QUICK, "--json")) == {"counted": "stored"}
    assert plugin.Counted.runs == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["t6"], "no baseline 't6'"),
        (["--all"], "not both"),
        (["--recipe", "zero-shot"], "counted has no recipe 'zero-shot'"),
        (["t5-data", "--set", "epochs=many"], "epochs is not valid"),
        (["--set", "epochs=3"], "no setting 'epochs'"),
        (["--set", "epochs"], "NAME=VALUE"),
        (["--seed", "one"], "whole numbers"),
        (["--seed", "-1"], "each from 0"),
        (["--device", "tpu"], "no device 'tpu'"),
        (["--executor", "slurm"], "no executor 'slurm'"),
        (["--gpus-per-task", "1"], "need --executor ray"),
        (["--metrics", "blue"], "no metric 'blue'"),
        (["--record", __file__], "it is a file"),
        (["--out", f"{__file__}/out.jsonl"], "it is a file"),
        (["cheating"], "test split"),
    ],
)
def test_a_mistake_is_found_before_anything_runs(cli, plugin, arguments, message):
    result = cli("run", "counted", "--dataset", "sample", *arguments)
    assert (result.code, plugin.Counted.runs) == (2, 0)
    assert message in result.err


def test_a_dry_run_shows_the_papers_18_systems_with_their_settings(cli):
    rows = {row["name"]: row for row in json.loads(cli("run", "--all", "--dry-run", "--json").out)}
    assert len([name for name in rows if not name.startswith("control-")]) == 18
    assert (rows["t5-naive"]["recipe"], rows["t5-naive"]["settings"]["model"]) == ("paper", "google-t5/t5-base")


@pytest.fixture
def without_train(real_data, tmp_path, monkeypatch):
    folder = tmp_path / "numericnlg"
    folder.mkdir()
    for path in [*real_data.glob("numericnlg/*_val.json"), *real_data.glob("numericnlg/*_test.json")]:
        shutil.copy(path, folder)
    monkeypatch.setenv("NUMNLG_DATA", str(tmp_path))
    return folder


def test_the_paper_recipe_stops_at_once_without_the_train_tables(without_train):
    from numnlg.datasets import load_split

    with pytest.raises(UnavailableError, match=r"(?s)table_train\.json.*download.*few-shot"):
        next(runs.run(runs.plan(), load_split()))


def test_the_paper_recipe_trains_on_train_and_stops_on_val(cli, without_train):
    from numnlg.datasets import identify_split

    for kind in ("table", "table_desc"):
        shutil.copy(without_train / f"{kind}_val.json", without_train / f"{kind}_train.json")
    small = ["epochs=1", "max_source_tokens=48", "max_target_tokens=8", "threads=1", "model=tiny-random"]
    result = cli("run", "t5-data-copy", "--metrics=bleu", "--device=cpu", *(f"--set={setting}" for setting in small))
    assert result.code == 0, result.err
    info = systems.find_system("t5-data-copy", identify_split()).info
    assert info.trained_on == ("train", "val")
    assert info.training_data == "136 tables of numericnlg/train; stopped on 136 tables of numericnlg/val"


def test_training_needs_neither_duckdb_nor_streamlit_and_repeats_in_another_process(cli, tmp_path):
    arguments = ["run", "t5-ops-copy", "pointer-generator", "--recipe=smoke", "--dataset=sample", "--device=cpu"]
    script = Path(__file__).with_name("scripts") / "without_store_or_app.py"
    command = [sys.executable, script, *arguments, "--no-score", "--out", tmp_path / "there"]
    subprocess.run(command, check=True)
    shutil.rmtree(runs.plan(["t5-ops-copy"])[0].workdir.parent)
    cli(*arguments, "--no-score", "--out", tmp_path / "here")
    there, here = ([outputs_in(path) for path in sorted((tmp_path / side).iterdir())] for side in ("there", "here"))
    assert len(there) == 2
    assert there == here
