"""`errors`, `compare` and `verify` on outputs that are not on the board."""

import json

import pytest

from numnlg import SystemInfo, submit
from numnlg.outputs import to_jsonl
from numnlg.store import open_store, store_path

SAMPLE = ("--dataset", "sample")
QUICK = ["rouge-l"]
WRONG = "EviNet reaches an F1 of 57.1."


@pytest.fixture
def write(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def written(name, texts, rows=slice(None)):
        (tmp_path / name).write_text(to_jsonl(sample.ids[rows], texts[rows]), encoding="utf-8")
        return name

    return written


@pytest.fixture
def record(sample, tmp_path, monkeypatch):
    """Written on another machine, and not among the board's records."""

    def recorded(texts, name="theirs", **info):
        with monkeypatch.context() as patch:
            patch.setenv("NUMNLG_HOME", str(tmp_path / "other"))
            return submit(texts, sample, SystemInfo(name=name, **info), metrics=QUICK, record=tmp_path / "pull").record

    return recorded


def scores(run):
    [pair] = json.loads(run.out)["comparisons"]
    return pair["scores"]


def test_errors_are_the_same_in_a_file_a_record_and_a_system(cli, write, record, sample, outputs):
    texts = [WRONG, *outputs[1:]]
    in_file, in_record = (
        cli("errors", write("a.jsonl", texts), *SAMPLE, "--json"),
        cli("errors", record(texts), "--json"),
    )
    assert not store_path().exists()
    submit(texts, sample, "mine", metrics=QUICK)
    assert in_file.out == in_record.out == cli("errors", "mine", *SAMPLE, "--json").out
    assert json.loads(in_file.out)[0]["findings"][0]["text"] == "57.1"


def test_errors_take_a_part_when_asked_to(cli, write, sample, outputs):
    file = write("part.jsonl", [WRONG, *outputs[1:]], slice(2))
    assert cli("errors", file, *SAMPLE).code == 2
    assert "part.jsonl, 2 of its outputs" in cli("errors", file, *SAMPLE, "--partial").out
    assert "has no example" in cli("errors", file, *SAMPLE, "--partial", "--id", sample.ids[5]).err


def test_a_file_or_a_record_compares_as_its_submission_would(cli, write, record, sample, outputs):
    submit(sample.references, sample, "rival", metrics=QUICK)
    from_file = cli("compare", write("a.jsonl", outputs), "rival", *SAMPLE, "--json")
    from_record = cli("compare", record(outputs), "rival", "--json")
    assert len(json.loads(cli("leaderboard", *SAMPLE, "--section", "controls", "--json").out)) == 1
    assert json.loads(cli("leaderboard", *SAMPLE, "--json").out) == []
    assert from_file.err == from_record.err == ""
    submit(outputs, sample, "mine", metrics=QUICK)
    stored = scores(cli("compare", "mine", "rival", *SAMPLE, "--json"))
    assert scores(from_file) == stored
    assert scores(from_record)["rouge-l"]["interval"] == pytest.approx(stored["rouge-l"]["interval"])


def test_a_part_is_compared_on_the_examples_that_both_have(cli, write, sample, outputs):
    submit(sample.references, sample, "rival", metrics=["bleu"])
    ours, options = write("a.jsonl", outputs, slice(2, 9)), (*SAMPLE, "--partial", "--metrics", "bleu")
    same = cli("compare", ours, write("b.jsonl", sample.references, slice(2, 9)), *options, "--json")
    assert scores(cli("compare", ours, "rival", *options, "--json")) == scores(same)
    assert "on the 3 examples" in cli("compare", ours, write("c.jsonl", outputs, slice(5)), *options).out
    assert "no example in common" in cli("compare", ours, write("d.jsonl", outputs, slice(2)), *options).err


def test_files_joined_by_commas_are_runs(cli, write, sample, outputs):
    files = [write("a.jsonl", outputs), write("b.jsonl", sample.references)]
    cli("submit", *files, "--name", "mine", *SAMPLE, "--metrics", "rouge-l")
    [pair] = json.loads(cli("compare", ",".join(files), "mine", *SAMPLE, "--json").out)["comparisons"]
    assert (pair["runs"], pair["scores"]["rouge-l"]["difference"]) == ([2, 2], 0)


def test_a_bare_word_is_a_system_first_and_a_path_is_a_path(cli, write, sample, outputs, tmp_path):
    submit(sample.references, sample, "mine", metrics=QUICK)
    write("mine", outputs)
    assert scores(cli("compare", "mine", "./mine", *SAMPLE, "--json"))["rouge-l"]["wins"] == len(sample)
    submit(outputs, sample, "org/model", metrics=QUICK)
    (tmp_path / "org/model").mkdir(parents=True)
    assert cli("compare", "mine", "org/model", *SAMPLE).code == 0
    assert "Nor is it a file" in cli("errors", "absent.jsonl", *SAMPLE).err


def test_a_record_of_another_split_or_with_false_numbers_is_refused(cli, record, outputs):
    folder = record(outputs)
    assert "is a record for sample/test" in cli("errors", folder, "--split", "val").err
    file = folder / "system.json"
    file.write_text(file.read_text().replace('"rouge-l": [', '"rouge-l": [9'))
    assert "rouge-l does not hold" in cli("compare", folder, folder).err
    assert "Rank: none, until its numbers hold" in cli("verify", folder).out


def test_verify_gives_the_rank_that_a_record_would_have_and_stores_nothing(cli, record, sample, outputs, loosely):
    submit(loosely(sample.references), sample, "strong", metrics=QUICK)
    submit([f"No {n}." for n in range(len(sample))], sample, "weak", metrics=QUICK)
    folder = record(["", *outputs[1:]])
    run = cli("verify", folder, "--sort", "rouge-l")
    assert "Flags: empty outputs" in run.out and "Missing metrics: bleu, meteor, bertscore, parent, accuracy" in run.out
    assert "Rank: 2 on sample/test" in run.out and "in place 2 of 3" in run.out
    row = json.loads(cli("verify", folder, "--sort", "rouge-l", "--json").out)[0]
    assert (row["rank"], row["runs"], row["missing"][0]) == (2, 1, "bleu")
    assert "Rank: none, since it has no current Fact F1" in cli("verify", folder).out
    with open_store() as store:
        assert store.query("SELECT count(*) FROM systems") == [(2,)]


def test_verify_says_why_a_record_would_have_no_rank_or_whose_row_it_takes(cli, record, sample, outputs):
    submit(sample.references, sample, "mine", metrics=QUICK)
    assert "since it copies the references" in cli("verify", record(sample.references)).out
    assert "since it was trained on this split" in cli("verify", record(outputs, "seen", trained_on=["test"])).out
    assert "other outputs under this name" in cli("verify", record(outputs, "mine")).out
    submit(outputs, sample, "ours", metrics=QUICK)
    run = cli("verify", record(outputs, "Ours"))
    assert run.code == 1 and "reads like 'ours'" in run.out
