import json

import pytest

TEST_TEXTS = {"T001": "Ivo Brandt had [ten|NUMBER] points . The Suns will play the [Spurs|NAME] [soon|WORD] ."}


@pytest.mark.parametrize(("mode", "counts"), [("verified", [1, 3]), ("full", [2, 3]), ("paper", [2, 3])])
def test_predicts_without_gold_a_file_that_scores(training, write_split, cli, tmp_path, mode, counts):
    write_split("test", TEST_TEXTS, gold=False)
    out = tmp_path / "new" / "spans.csv"
    assert cli("accuracy-task", "predict", "--split", "test", "--mode", mode, "--out", out).code == 0
    write_split("test", TEST_TEXTS)
    scores = json.loads(cli("accuracy-task", "score", out, "--split", "test", "--json").out)
    assert (scores["counts"]["recall"], scores["precision"]) == (counts, 1)
    assert scores["categories"]["word"]["precision"] is None
    assert f"({counts[0]}/3)" in cli("accuracy-task", "score", out).out


def test_verified_needs_no_training_files_and_can_write_its_cells(write_split, cli, tmp_path):
    write_split("test", TEST_TEXTS, gold=False)
    run = cli("accuracy-task", "predict", "--mode", "verified", "--findings", tmp_path / "found.jsonl")
    assert "T001.txt,1,1,ten,4,4,4,4,NUMBER,nine," in run.out
    (finding,) = json.loads((tmp_path / "found.jsonl").read_text())["findings"]
    assert (finding["cells"], finding["correction"]) == ([[8, 3]], "nine")


def test_cross_validates_all_texts_or_some(training, cli):
    scores = json.loads(cli("accuracy-task", "cross-validate", "--folds", 3, "--texts", "S001,s002", "--json").out)
    assert scores["counts"]["recall"] == [4, 6]
    assert "Gate F1 1.00" in cli("accuracy-task", "cross-validate", "--mode", "paper", "--folds", 2).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["predict", "--mode", "best"], "Choose one of paper, verified, full"),
        (["predict", "--split", "val"], "Choose train or test"),
        (["predict", "--out", "."], "is a folder"),
        (["predict", "--out", "a", "--findings", "a"], "a file of its own"),
        (["score", "missing.csv", "--split", "train"], "There is no file missing.csv"),
        (["cross-validate", "--folds", 13], "Choose from 2 to 12"),
        (["cross-validate", "--texts", "S099"], "no training text S099"),
    ],
)
def test_bad_input_exits_with_2_and_its_cure(training, cli, arguments, message):
    run = cli("accuracy-task", *arguments)
    assert (run.code, run.out) == (2, "") and message in run.err
