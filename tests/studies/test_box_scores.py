import datetime
import json

import pytest

from numnlg.accuracy.box_scores import BoxScoreChecker
from numnlg.studies import study_report

REPORT = "Anton Reyes had [{}|NUMBER] points . Felix Marlowe [wept openly|WORD] . Lucan Drexel had 20 points ."


@pytest.fixture
def test_split(training, write_split):
    write_split("test", {f"T00{number}": REPORT.format(40 + number) for number in (1, 2)})


@pytest.fixture
def learned_from(monkeypatch):
    """Pairs of a game that was checked and the games that its checker had learned from."""
    pairs, known = [], {}
    train, predict = BoxScoreChecker.train, BoxScoreChecker.predict

    def spy_train(mode, games, errors):
        known[id(checker := train(mode, games, errors))] = {game.id for game in games}
        return checker

    monkeypatch.setattr(BoxScoreChecker, "train", spy_train)
    monkeypatch.setattr(
        BoxScoreChecker, "predict", lambda self, game: pairs.append((game.id, known[id(self)])) or predict(self, game)
    )
    return pairs


def test_validated_games_become_a_submission_that_the_task_scores(test_split, create, play, marking, cli, tmp_path):
    keys = create("validation", [], dataset="accuracy-task")
    numbers = {"41": "number", "42": "number"}
    screens = play(keys["ann"], marking({**numbers, "wept": "word", "20": "number"}))
    play(keys["bo"], marking({**numbers, "wept openly": "word"}))
    play(keys["cy"], marking({"wept": "word", "Lucan": "name"}))
    assert (screens[0].date, screens[0].links["Calendar"]) == (datetime.date(2017, 1, 10), "https://example.org/month")
    assert [(each.category, each.correction) for each in screens[0].findings] == [("number", "27")]

    def score(*flags):
        cli("study", "export", "s", "--format", "submission", "--out", tmp_path / "submission.csv", *flags)
        return json.loads(cli("accuracy-task", "score", tmp_path / "submission.csv", "--json").out)["counts"]

    counts = score()
    assert (counts["recall"], counts["precision"], counts["token_recall"]) == ([4, 4], [4, 4], [4, 6])
    assert score("--rater", "cy")["precision"] == [2, 4]
    gold = study_report("s").figures["gold"]
    assert (gold["validated"]["counts"], gold["checker"]["recall"]) == (counts, 0.5)


def test_the_effect_of_withholding_is_measured_against_the_gold(test_split, create, play, marking, cli):
    [key] = create("validation", [], dataset="accuracy-task", panel=1, withhold=0.5).values()
    helped, alone = marking({"41": "number", "42": "number", "wept": "word"}), marking({"wept": "word"})
    play(key, lambda screen: None if screen.position > 2 else helped(screen))
    assert "1 of the split's 2 texts" in cli("study", "export", "s", "--format", "submission").err
    play(key, lambda screen: (helped if screen.pre_annotated else alone)(screen))
    effect = study_report("s").figures["pre_annotation"]
    assert [effect[arm]["scores"]["recall"] for arm in ("shown", "withheld", "difference")] == [1, 0.5, 0.5]


def test_no_game_is_checked_by_a_checker_that_learned_its_errors(test_split, create, play, marking, cli, learned_from):
    create("validation", [], name="train", dataset="accuracy-task", split="train", tables=12)
    [key] = create("validation", [], dataset="accuracy-task", panel=1).values()
    play(key, marking({"41": "number", "42": "number", "wept": "word"}))
    [done] = json.loads(cli("study", "retrain", "s", "--force", "--json").out)
    assert (done["domain"], done["in_use"], done["before"]["checker"]["recall"]) == ("box-scores", True, 0.5)
    create("validation", [], name="again", dataset="accuracy-task")

    assert len(learned_from) == 12 + 2 + 2 * 2 + 2
    assert not any(game in known for game, known in learned_from)
    assert all({"T001", "T002"} - {game} <= known for game, known in learned_from[-2:])
