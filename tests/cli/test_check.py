import json
from pathlib import Path

import pytest

from numnlg.datasets import load_split

PAPER = Path(__file__).parents[1] / "papers/four_tables/main.tex"
LINE = {
    "id": "a",
    "header": ["Model", "F1"],
    "rows": [["Base", 80.1], ["Ours", "82.4"]],
    "text": "Ours reaches 84.2 F1.",
}


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "results.csv"
    path.write_text("Model,F1\nBase,80.1\nOurs,82.4\n")
    return path


def batch(tmp_path, *lines):
    path = tmp_path / "batch.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def test_the_text_is_printed_with_its_errors_marked(cli, table):
    run = cli("check", "--table", table, "--text", "Ours gets 84.2 F1. [b]Ours\x1b[2J is here.")
    assert run.code == 0
    assert "[b]Ours\ufffd[2J" in run.out
    assert "Ours gets [84.2](" in run.out
    assert 'contradicted, number "84.2": F1 of Ours is 82.4' in run.out


def test_the_text_can_come_from_a_file(cli, table, tmp_path):
    (tmp_path / "text.txt").write_bytes("Ours beats Base.".encode("utf-16"))
    run = cli("check", "--table", table, "--text-file", tmp_path / "text.txt", "--json")
    assert [found["verdict"] for found in json.loads(run.out)["findings"]] == ["supported"]


def test_offsets_index_the_file_with_its_line_ends(cli, table, tmp_path):
    text = "Results\r\n\r\nOurs reaches 84.2 F1.\r\n"
    (tmp_path / "text.txt").write_bytes(text.encode())
    [found] = json.loads(cli("check", "--table", table, "--text-file", tmp_path / "text.txt", "--json").out)["findings"]
    assert text[found["start"] : found["end"]] == "84.2"


def test_a_table_is_shown_as_it_was_read_and_its_doubts_are_named(cli, table):
    table.write_text("Model,Time\nBase,2 h\nOurs,3O min\n")
    run = cli("check", "--table", table, "--show-table")
    assert run.out.split() == ["Time", "Base", "2", "h", "=", "7200", "Ours", "?", "3O", "min"]
    assert "'3O min' in row 2 (Ours) under Time has digits but gave no number" in run.err
    assert json.loads(cli("check", "--table", table, "--show-table", "--text", "x", "--json").out)["findings"] == []


def test_a_papers_errors_are_printed_with_their_file_and_line(cli, monkeypatch):
    monkeypatch.chdir(PAPER.parent)
    run = cli("check", "main.tex")
    assert run.code == 0
    assert [line.split(" ")[0] for line in run.out.splitlines()[:3]] == [
        "main.tex:14:",
        "main.tex:25:",
        "tables/human.tex:9:",
    ]
    assert 'main.tex:14: contradicted, number "26.8": ROUGE-L of TabCoT is 26.2' in run.out
    assert 'supported "7.4"' in cli("check", "main.tex", "--all").out


def test_a_papers_findings_as_json_have_file_line_and_table(cli):
    run = cli("check", PAPER, "--json", "--fail-on", "contradicted")
    wrong = [found for found in json.loads(run.out)["findings"] if found["verdict"] == "contradicted"]
    assert run.code == 1
    assert {"file": PAPER.as_posix(), "line": 25, "table": "Table 2", "label": "tab:abl"}.items() <= wrong[1].items()


@pytest.mark.parametrize(
    ("text", "fail_on", "code"),
    [
        ("Ours reaches 82.4 F1.", "unverifiable", 0),
        ("Ours reaches 84.2 F1.", "contradicted", 1),
        ("Ours reaches 84.2 F1.", "unverifiable", 1),
    ],
)
def test_the_exit_status_can_follow_the_verdicts(cli, table, text, fail_on, code):
    assert cli("check", "--table", table, "--text", text, "--fail-on", fail_on).code == code


def test_a_batch_gives_a_line_for_each_whose_cells_index_its_rows(cli, tmp_path):
    two_headers = {"header": ["Data", "Model", "F1"], "rows": [["News", "A", "1.5"], ["News", "B", "2.5"]]}
    lines = (LINE, {"id": 7, **two_headers, "ours": ["A"], "text": "Our model gets 1.5 F1.", "other": "ignored"})
    first, second = map(json.loads, cli("check", "--batch", batch(tmp_path, *lines), "--json").out.splitlines())
    expected = {
        "start": 13,
        "end": 17,
        "text": "84.2",
        "verdict": "contradicted",
        "category": "number",
        "cells": [[1, 1]],
    }
    assert first["id"] == "a"
    assert expected.items() <= first["findings"][0].items()
    assert (second["id"], second["findings"][0]["verdict"], second["findings"][0]["cells"]) == (
        7,
        "supported",
        [[0, 2]],
    )


def test_half_an_emoji_and_a_true_cell_do_not_stop_a_batch(cli, tmp_path):
    line = {"header": ["Model", "Tuned", "F1"], "rows": [["Ash", True, 1.5]], "text": "Ash gets 2.5 F1. \ud83d"}
    run = cli("check", "--batch", batch(tmp_path, line))
    assert "Ash gets [2.5](1) F1. \ufffd" in run.out


def test_an_id_takes_the_data_sets_table(cli, tmp_path):
    example = load_split("sample", "val")[0]
    alone = cli("check", "--id", example.id, "--text", example.reference, "--json")
    in_batch = cli("check", "--batch", batch(tmp_path, {"id": example.id, "text": example.reference}), "--json")
    assert json.loads(alone.out)["findings"]
    assert alone.out == in_batch.out


def test_a_batch_with_a_bad_line_prints_nothing(cli, tmp_path):
    run = cli("check", "--batch", batch(tmp_path, LINE, {"id": "nowhere", "text": ""}), "--dataset", "sample", "--json")
    assert (run.code, run.out) == (2, "")
    assert "line 2" in run.err


def test_a_name_for_our_model_that_the_table_lacks_is_pointed_out(cli, table):
    assert "no header 'Mine'" in cli("check", "--table", table, "--text", "We win.", "--ours", "Mine").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--text", "x"], "Give one of"),
        (["--table", "t.csv"], "Give the text once"),
        (["--table", "t.csv", "--text", "notes.txt"], "--text-file"),
        (["--table", "missing.csv", "--text", "x"], "no file"),
        (["--batch", "b.jsonl", "--text", "x"], "own text"),
        (["paper.tex", "--text", "x"], "own text"),
        (["paper.tex", "--which", "1"], "--which"),
    ],
)
def test_wrong_options_are_explained(cli, arguments, message):
    run = cli("check", *arguments)
    assert run.code == 2
    assert message in run.err


def test_the_report_counts_what_it_is_given(cli, tmp_path, monkeypatch):
    claims = batch(
        tmp_path, {**LINE, "label": "refutes"}, {**LINE, "label": "supports"}, {**LINE, "text": "", "label": "refutes"}
    )
    monkeypatch.setattr("numnlg.accuracy.result_tables.corpus.sources.load_sources", dict)
    run = cli("checker-report", "--scitab", claims, "--out", tmp_path / "report.json")
    rates = json.loads((tmp_path / "report.json").read_text())["rates"]
    counted = {rate["key"]: (rate["hits"], rate["total"]) for rate in rates if rate["total"]}
    assert counted == {"scitab-all-refutes": (1, 2), "scitab-all-supports": (1, 1)}
    assert "50.0%" in run.out
    assert "lacks scigen/test-CL.json" in run.err


def test_a_stored_systems_errors_are_listed(cli, sample, tmp_path):
    outputs = batch(tmp_path, *({"id": id, "output": "Table 99 shows results."} for id in sample.ids))
    assert cli("submit", outputs, "--name", "mine", "--dataset", "sample", "--metrics", "accuracy").code == 0
    run = cli("errors", "mine", "--dataset", "sample")
    assert run.out.count("Table [99](1) shows") == len(sample)
    assert f"Errors: {len(sample)} number." in run.out
    one = json.loads(cli("errors", "mine", "--dataset", "sample", "--id", sample.ids[0], "--json").out)
    assert [(each["id"], each["findings"][0]["text"]) for each in one] == [(sample.ids[0], "99")]
    assert "[99]" not in cli("errors", "mine", "--dataset", "sample", "--category", "word").out
    assert cli("errors", "mine", "--dataset", "sample", "--category", "typo").code == 2
