"""An invented game, in the task's own file formats. On Tuesday 10 January 2017 the Suns lost 98-104 at the Bulls."""

import csv
import json
import re

import pytest

from numnlg.accuracy.box_scores import Game, load_games

COLUMNS = ["MIN", "PTS", "REB", "AST", "STL", "BLK", "TO", "FGM", "FGA", "FG3M", "FG3A", "FTM", "FTA"]
SUNS = """
Milo Ashgrove      | 38 31  4  6 2 0 3 11 20 3 7 6 8
Dario Quillén      | 35 18 12  1 0 3 2  8 13 0 0 2 4
Tobin Larkspur Jr. | 33 14  5 10 1 0 4  5 12 2 5 2 2
Ennis Vale         | 28  8  7  2 1 1 1  3  9 1 3 1 2
R.J. Okoro-Finch   | 26  6  3  1 0 0 2  3  7 0 2 0 0
Casper Thorne      | 24 12  2  3 1 0 1  4  9 2 4 2 2
Ivo Brandt         | 19  9  6  0 0 2 2  4  8 0 0 1 3
Perry Nightingale  |
"""
BULLS = """
Anton Reyes     | 37 27 11 10 3 1 2 10 18 2 4 5 6
Felix Marlowe   | 36 22  3  4 1 0 1  8 15 4 8 2 2
Jonas Whitlock  | 30 15 13  1 0 4 3  7 10 0 0 1 2
Silas Vale      | 29  9  6  2 2 0 1  4  8 1 3 0 0
Hugo Pemberton  | 25  4  5  3 0 1 2  2  6 0 1 0 0
Lucan Drexel    | 27 20  4  2 1 0 1  7 12 3 6 3 4
Oren Castellan  | 16  7  3  1 0 0 1  3  6 0 1 1 1
"""
TEAM_KEYS = ["PTS", *(f"PTS_QTR{n}" for n in (1, 2, 3, 4)), "WINS", "LOSSES", "REB", "AST", "TOV"]
TEAM_KEYS += ["FG_PCT", "FG3_PCT", "FT_PCT"]


def _players(listing, city):
    for place, line in enumerate(listing.strip().split("\n")):
        name, numbers = line.split("|")
        row = dict.fromkeys([*COLUMNS, "PF", "OREB", "DREB", "FG_PCT", "FG3_PCT", "FT_PCT"], "N/A")
        if numbers:
            row |= dict(zip(COLUMNS, numbers.split(), strict=True)) | {"PF": "2", "OREB": "1"}
            row["DREB"] = str(int(row["REB"]) - 1)
            for shot in ("FG", "FG3", "FT"):
                row[f"{shot}_PCT"] = str(round(100 * int(row[f"{shot}M"]) / max(1, int(row[f"{shot}A"]))))
        yield row | {"PLAYER_NAME": name.strip(), "TEAM_CITY": city, "START_POSITION": "G" if place < 5 else "N/A"}


def _record(text_id, visitors=("Phoenix", "Suns"), hosts=("Chicago", "Bulls")):
    rows = [*_players(SUNS, visitors[0]), *_players(BULLS, hosts[0])]
    lines = {
        "vis_line": [98, 30, 22, 20, 26, 12, 25, 39, 23, 15, 49, 38, 67],
        "home_line": [104, 21, 28, 31, 24, 22, 16, 45, 23, 11, 55, 43, 80],
    }
    return {
        "shared_task_text_id": text_id,
        "day": "01_10_17",
        **dict(zip(["vis_city", "vis_name", "home_city", "home_name"], [*visitors, *hosts], strict=True)),
        **{side: {f"TEAM-{k}": str(v) for k, v in zip(TEAM_KEYS, line, strict=True)} for side, line in lines.items()},
        "box_score": {
            column: {str(n): row[column] for n, row in reversed(list(enumerate(rows)))} for column in rows[0]
        },
    }


def _unmarked(marked):
    return re.sub(r"\[|(?:\|\w+)?\]", "", marked)


@pytest.fixture
def write_split(tmp_path, monkeypatch):
    """Write texts about the invented game as a split. `[words|TYPE]` marks a gold error."""
    monkeypatch.setenv("NUMNLG_DATA", str(tmp_path / "data"))

    def write(split, texts, *, gold=True, **teams):
        folder = tmp_path / "data" / "accuracy-task" / ("test_set" if split == "test" else "")
        folder.mkdir(parents=True, exist_ok=True)
        spelt = ["BREF_VISITING", "CALANDER"] if split == "test" else ["BREF_VIS", "CALENDAR"]
        games = [["TEXT_ID", "GENERATED_TEXT", *spelt]]
        errors = [["TEXT_ID", "DOC_TOKEN_START", "DOC_TOKEN_END", "TYPE"]]
        for name, marked in texts.items():
            games.append([name, _unmarked(marked), "https://example.org/team", "https://example.org/month"])
            for error in re.finditer(r"\[([^|]+)\|(\w+)\]", marked):
                before = len(_unmarked(marked[: error.start()]).split())
                errors.append([f"{name}.txt", before + 1, before + len(error[1].split()), error[2]])
        for file, rows in {"games.csv": games, **({"gsml.csv": errors} if gold else {})}.items():
            with (folder / file).open("w", newline="", encoding="utf-8") as out:
                csv.writer(out).writerows(rows)
        (folder / "shared_task.jsonl").write_text("".join(json.dumps(_record(name, **teams)) + "\n" for name in texts))
        return folder

    return write


@pytest.fixture
def game(write_split):
    """Make a game of a text, dropping its marks."""
    write_split("train", {"S001": "Nothing ."})
    box_score = load_games("train")[0].box_score
    return lambda text: Game("S001", _unmarked(text), box_score)


@pytest.fixture
def training(write_split):
    """Twelve texts in which the next opponent is always wrong, the next day right, and `dazzled` an error."""
    opponents = ["Hawks", "Nets", "Heat", "Jazz", "Kings", "Magic"] * 2
    texts = {
        f"S{number:03}": (
            f"Anton Reyes had [{number}|NUMBER] points . Felix Marlowe [dazzled|WORD] . Lucan Drexel had 20 points . "
            f"The Bulls will play the [{opponent}|NAME] on Thursday ."
        )
        for number, opponent in enumerate(opponents, 1)
    }
    return write_split("train", texts)
