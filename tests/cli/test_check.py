import json

import pytest

from numnlg.datasets import load_split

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
    run = cli("check", "--table", table, "--text", "[b]Ours\x1b[2J reaches 84.2 F1. Ours gets 84.2 F1.")
    assert run.code == 0
    assert "[b]Ours\ufffd[2J" in run.out
    assert "Ours gets [84.2](" in run.out
    assert 'contradicted, number "84.2": F1 of Ours is 82.4' in run.out


def test_the_text_can_come_from_a_file(cli, table, tmp_path):
    (tmp_path / "text.txt").write_bytes("Ours beats Base.".encode("utf-16"))
    run = cli("check", "--table", table, "--text-file", tmp_path / "text.txt", "--json")
    assert [found["verdict"] for found in json.loads(run.out)["findings"]] == ["supported"]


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
    line = {"header": ["Model", "Tuned", "F1"], "rows": [["A", True, 1.5]], "text": "\ud83d: A gets 2.5 F1."}
    run = cli("check", "--batch", batch(tmp_path, line))
    assert "\ufffd: A gets [2.5](1) F1." in run.out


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
