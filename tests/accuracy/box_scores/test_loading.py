import datetime
import json
import shutil

import pytest

from numnlg.accuracy.box_scores import load_games, load_gold
from numnlg.datasets.sources import sources
from numnlg.errors import InputError, UnavailableError


def test_reads_teams_players_and_the_date(write_split):
    write_split("train", {"S001": "One . Two  more . Last"})
    (game,) = load_games("train")
    box = game.box_score
    assert [game.text[start:end] for start, end in game.sentences] == ["One .", "Two  more .", "Last"]
    assert (box.date, box.weekday, box.winner.name) == (datetime.date(2017, 1, 10), "Tuesday", "Bulls")
    assert [(p.name, p.starter, p.played) for p in box.players[6:9]] == [
        ("Ivo Brandt", False, True),
        ("Perry Nightingale", False, False),
        ("Anton Reyes", True, True),
    ]
    row, column = box.hosts.cell("BLK")
    assert box.table.rows[row][column].number == 6


def test_tells_apart_two_teams_of_one_city(write_split):
    write_split("train", {"S001": "."}, visitors=("Los Angeles", "Lakers"), hosts=("Los Angeles", "Clippers"))
    box = load_games("train")[0].box_score
    assert [sum(player["PTS"] for player in box.roster(team)) for team in box.teams] == [98, 104]


def test_the_test_split_has_the_same_links_under_other_headers_and_needs_no_gold(write_split):
    write_split("train", {"S001": "."})
    write_split("test", {"T001": "."}, gold=False)
    assert load_games("test")[0].links == load_games("train")[0].links != {}
    with pytest.raises(UnavailableError, match=r"test_set/gsml\.csv"):
        load_gold("test")


def test_the_manifest_has_every_file_that_the_loader_asks_for():
    files = ["games.csv", "gsml.csv", "shared_task.jsonl"]
    assert set(sources()["accuracy-task"].files) == {folder + file for folder in ("", "test_set/") for file in files}


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("shared_task.jsonl", "\n{", "line 2: this is not a box score"),
        ("shared_task.jsonl", "[]", "line 1: this is not a box score"),
        ("shared_task.jsonl", "", "line 2: .* has no box score for 'S001'"),
        ("games.csv", "a,b\n1,2\n", "lacks the columns"),
    ],
)
def test_a_damaged_file_is_named(write_split, file, content, message):
    (write_split("train", {"S001": "."}) / file).write_text(content)
    with pytest.raises(InputError, match=message):
        load_games("train")


def test_a_renamed_copy_without_gold_or_summaries_is_predicted_like_the_original(real_data, tmp_path, monkeypatch, cli):
    original = cli("accuracy-task", "predict", "--split", "train").out
    copy = shutil.copytree(real_data / "accuracy-task", tmp_path / "accuracy-task", copy_function=shutil.copyfile)
    copy.chmod(0o755)
    (test := copy / "test_set").mkdir(exist_ok=True)
    games = (copy / "games.csv").read_text("utf-8").replace("BREF_VIS", "BREF_VISITING").replace("CALENDAR", "CALANDER")
    (test / "games.csv").write_text(games.replace("S0", "T0"), "utf-8")
    with (test / "shared_task.jsonl").open("w") as out:
        for record in map(json.loads, (copy / "shared_task.jsonl").read_text("utf-8").splitlines()):
            kept = {key: record[key] for key in record.keys() - {"summary", "cleaned_text", "detokenized_text"}}
            print(json.dumps(kept).replace('"S0', '"T0'), file=out)
    monkeypatch.setenv("NUMNLG_DATA", str(tmp_path))
    predicted = cli("accuracy-task", "predict", "--split", "test").out
    assert predicted == original.replace("\nS0", "\nT0") and predicted.count("\nT0") > 1000
