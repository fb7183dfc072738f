import io
import json
import subprocess
import sys

import pytest

from numnlg.cli import main
from numnlg.cli.terminal import printable
from numnlg.outputs import to_jsonl
from numnlg.tables import REPRESENTATIONS, represent

SAMPLE = ("--dataset", "sample")
QUICK = (*SAMPLE, "--metrics", "bleu,rouge-l")


@pytest.fixture
def file(tmp_path, sample, outputs):
    path = tmp_path / "outputs.jsonl"
    path.write_text(to_jsonl(sample.ids, outputs), encoding="utf-8")
    return path


def test_a_submitters_whole_path(cli, file, tmp_path):
    assert "is valid: 10 outputs" in cli("validate", file, *SAMPLE).out
    scored = json.loads(cli("score", file, *QUICK, "--json").out)
    assert json.loads(cli("leaderboard", *SAMPLE, "--format", "json").out) == []

    assert "Stored [b]mine" in cli("submit", file, "--name", "[b]mine", "--authors", "Lab 1", *QUICK).err
    assert "already on" in cli("submit", file, "--name", "[b]mine", *QUICK).err
    [row] = json.loads(cli("leaderboard", *SAMPLE, "--format", "json").out)
    assert (row["scores"]["bleu"], row["signatures"]) == (scored["scores"]["bleu"], scored["signatures"])
    [line] = [line for line in cli("leaderboard", *SAMPLE).out.splitlines() if "[b]mine  " in line]
    assert f" {scored['scores']['bleu']:.2f} " in line

    assert cli("run", "template", *QUICK).code == 0
    [pair] = json.loads(cli("compare", "[b]mine", "template", *SAMPLE, "--json").out)["comparisons"]
    assert pair["scores"]["bleu"]["a"] == scored["scores"]["bleu"]
    assert "Wilcoxon p" in cli("compare", "[b]mine", "template", *SAMPLE).out

    assert "authors: Lab 1" in cli("show", "[b]mine", *SAMPLE, "--out", tmp_path / "back.jsonl").out
    assert (tmp_path / "back.jsonl").read_bytes() == file.read_bytes()
    assert cli("remove", "[b]mine", *SAMPLE).code == 0
    assert "mine" not in cli("leaderboard", *SAMPLE).out


def test_warnings_stay_out_of_the_json(cli, tmp_path, sample):
    path = tmp_path / "part.json"
    path.write_text(json.dumps({sample.ids[0]: sample.references[0], sample.ids[1]: ""}))
    assert cli("score", path, *QUICK).code == 2
    run = cli("score", path, *QUICK, "--partial", "--per-example", "--json")
    assert [each["rouge-l"] for each in json.loads(run.out)["per_example"].values()] == [100, 0]
    assert "Warning" in run.err


def test_cleaning_is_recorded_with_the_system(cli, tmp_path, sample):
    path = tmp_path / "chat.json"
    path.write_text(json.dumps([f"<think>hm</think>{text}" for text in sample.references]))
    row = json.loads(cli("submit", path, "--name", "chat", "--clean", *QUICK, "--json").out)
    assert row["cleaned"] and row["scores"]["rouge-l"] == 100


@pytest.mark.parametrize("representation", REPRESENTATIONS)
def test_export_gives_inputs_and_no_references(cli, tmp_path, sample, representation):
    cli("data", "export", *SAMPLE, "--representation", representation, "--out", tmp_path / "in.jsonl")
    assert list(map(json.loads, (tmp_path / "in.jsonl").read_text().splitlines())) == [
        {"id": example.id, "input": represent(example.table, representation)} for example in sample
    ]


def test_data_info_tells_published_files_from_missing_ones(cli, real_data):
    files = json.loads(cli("data", "info", "--json").out)["files"]
    assert {each["file"]: each["state"] for each in files}["table_test.json"] == "published"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("score", "absent.jsonl", *SAMPLE), "absent.jsonl"),
        (("score", "FILE", *SAMPLE, "--metrics", "blue"), "no metric 'blue'. Choose from: bleu"),
        (("score", "FILE", *SAMPLE, "--split", "val"), "test"),
        (("score", "FILE", "--dataset", "e2e"), "Choose from: numericnlg, sample, scigen"),
        (("submit", "FILE", *QUICK, "--name", ""), "name is not valid"),
        (("submit", "FILE", *QUICK, "--name", "a", "--record", "FILE"), "is a file"),
        (("leaderboard", "--format", "pdf"), "Choose from: table, json"),
        (("leaderboard", "--sort", "speed"), "no score 'speed'"),
        (("leaderboard", *SAMPLE, "--section", "reported"), "No paper's figures are listed for sample/test"),
        (("compare", "a", "b"), "No system 'a'"),
        (("verify",), "has no record"),
        (("data", "export", *SAMPLE, "--out", "."), "is a folder"),
    ],
)
def test_bad_input_exits_2_with_the_cause_and_no_output(cli, file, arguments, said):
    run = cli(*(file if argument == "FILE" else argument for argument in arguments))
    assert (run.code, run.out) == (2, "")
    assert said in run.err


def test_help_imports_nothing_heavy():
    run = subprocess.run([sys.executable, "-X", "importtime", "-m", "numnlg", "--help"], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "leaderboard" in run.stdout and "typer" in imported
    assert not imported & {"numpy", "pydantic", "duckdb", "torch", "streamlit", "nltk", "sklearn"}


def test_printing_neither_obeys_nor_trips_over_odd_characters():
    assert printable("a\x1b[2J\ud83d\n😀") == "a\ufffd[2J\ufffd\n😀"


def test_a_repeated_submission_drops_no_description_silently(cli, file):
    again = ("submit", file, "--name", "T5, large", *QUICK)
    cli(*again)
    assert "keeps its stored authors" in cli(*again, "--authors", "Lab 1").err
    assert cli(*again, "--trained-on", "test").code == 2
    [row] = json.loads(cli("leaderboard", *SAMPLE, "--systems", '"T5, large"', "--json").out)
    assert (row["name"], row["version"]) == ("T5, large", 1)


def test_no_output_file_replaces_the_store(cli, home):
    cli("leaderboard")
    assert cli("data", "export", *SAMPLE, "--out", home / "numnlg.duckdb").code == 2
    assert cli("leaderboard").code == 0


def test_a_record_folder_that_cannot_be_made_is_refused_before_anything_is_stored(cli, file):
    assert cli("submit", file, "--name", "a", *QUICK, "--record", file / "inside").code == 2
    assert json.loads(cli("leaderboard", *SAMPLE, "--json").out) == []


def test_a_system_on_another_board_is_pointed_to(cli, file):
    cli("submit", file, "--name", "mine", *QUICK)
    assert "It is on sample/test: choose that with --dataset sample" in cli("show", "mine").err


def test_results_are_utf_8_whatever_the_code_page(monkeypatch):
    redirected = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", redirected)
    monkeypatch.setenv("NUMNLG_DATA", "模型")
    with pytest.raises(SystemExit):
        main(["data", "info"])
    assert "模型" in redirected.buffer.getvalue().decode()
