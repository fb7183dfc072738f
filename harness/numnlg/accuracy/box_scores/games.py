"""The shared task on evaluating accuracy (Thomson and Reiter, 2021): generated basketball reports and box scores."""

import datetime
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from numnlg.accuracy.box_scores.box_score import PLAYER_STATISTICS, QUARTERS, BoxScore, Player, Team
from numnlg.datasets.download import ensure_files
from numnlg.errors import InputError
from numnlg.files.decode import read_bytes, read_text
from numnlg.files.grid import find_header, read_grid

_FOLDERS = {"train": "", "test": "test_set/"}
_LINKS = {
    "BREF_BOX": "Box score",
    "BREF_HOME": "Home team's season",
    "BREF_VIS": "Visiting team's season",
    "BREF_VISITING": "Visiting team's season",
    "CALENDAR": "Calendar",
    "CALANDER": "Calendar",
}
_TEAM_COLUMNS = {
    **{column: column for column in ("PTS", "REB", "AST", "FG_PCT", "FG3_PCT", "FT_PCT", "WINS", "LOSSES")},
    **{quarter: f"PTS_QTR{number}" for number, quarter in enumerate(QUARTERS, 1)},
    "TO": "TOV",
}
_STARTERS = 5
_CURE = "Restore the file as it was published."


@dataclass(frozen=True)
class Game:
    """A generated report and its game. The human-written summary is never loaded."""

    id: str
    text: str
    """As the task gives it, with spaces between tokens."""
    box_score: BoxScore
    links: Mapping[str, str] = field(default_factory=dict)
    """Web pages that help a person to check the text, by title."""

    @cached_property
    def tokens(self) -> tuple[tuple[int, int], ...]:
        """The character span of each token."""
        return tuple(token.span() for token in re.finditer(r"\S+", self.text))

    @cached_property
    def sentence_tokens(self) -> tuple[range, ...]:
        """The positions in `tokens` of each sentence. A sentence ends with a `.` token."""
        stops = {index for index, (start, end) in enumerate(self.tokens, 1) if self.text[start:end] == "."}
        bounds = sorted({0, *stops, len(self.tokens)})
        return tuple(map(range, bounds, bounds[1:]))

    @cached_property
    def sentences(self) -> tuple[tuple[int, int], ...]:
        """The character span of each sentence."""
        return tuple((self.tokens[tokens[0]][0], self.tokens[tokens[-1]][1]) for tokens in self.sentence_tokens)


def text_id(written: str) -> str:
    """A text's id, without the `.txt` that the task's span files add."""
    return written.strip().upper().removesuffix(".TXT")


def _paths(split: str, *files: str) -> list[Path]:
    if split not in _FOLDERS:
        raise InputError(f"The accuracy task has no split '{split}'. Choose {' or '.join(_FOLDERS)}.")
    return ensure_files("accuracy-task", [_FOLDERS[split] + file for file in files])


def gold_path(split: str) -> Path:
    """The file of the errors that the task's annotators marked, downloaded if need be."""
    return _paths(split, "gsml.csv")[0]


def _home_rows(record: Mapping[str, Any], keys: Sequence[str]) -> list[bool]:
    columns = record["box_score"]
    cities = [columns["TEAM_CITY"][key] for key in keys]
    if record["home_city"] != record["vis_city"] and set(cities) == {record["home_city"], record["vis_city"]}:
        return [city == record["home_city"] for city in cities]
    # Two teams share Los Angeles. Each team's rows begin with its starters, and the points tell whose they are.
    second = [row for row, key in enumerate(keys) if columns["START_POSITION"][key] != "N/A"][_STARTERS]
    points = sum(int(value) for key in keys[:second] if (value := columns["PTS"][key]) != "N/A")
    hosts_first = points == int(record["home_line"]["TEAM-PTS"])
    return [(row < second) == hosts_first for row in range(len(keys))]


def _team(record: Mapping[str, Any], players: Sequence[Player], *, at_home: bool) -> Team:
    side = "home" if at_home else "vis"
    own = [player for player in players if player.at_home == at_home]
    totals = {column: sum(player[column] for player in own) for column in PLAYER_STATISTICS if column != "MIN"}
    given = {column: int(record[f"{side}_line"][f"TEAM-{key}"]) for column, key in _TEAM_COLUMNS.items()}
    return Team(int(at_home), record[f"{side}_name"], at_home, totals | given, record[f"{side}_city"])


def _box_score(record: Mapping[str, Any]) -> BoxScore:
    columns = record["box_score"]
    keys = sorted(columns["PLAYER_NAME"], key=int)
    players = tuple(
        Player(
            row,
            columns["PLAYER_NAME"][key],
            at_home,
            {column: int(columns[column][key]) for column in PLAYER_STATISTICS if columns[column][key] != "N/A"},
            starter=columns["START_POSITION"][key] != "N/A",
        )
        for row, (key, at_home) in enumerate(zip(keys, _home_rows(record, keys), strict=True), 2)
    )
    date = datetime.datetime.strptime(record["day"], "%m_%d_%y").date()
    return BoxScore(date, _team(record, players, at_home=False), _team(record, players, at_home=True), players)


def _read_box_scores(path: Path) -> dict[str, BoxScore]:
    box_scores = {}
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            box_scores[text_id(record["shared_task_text_id"])] = _box_score(record)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{path}, line {number}: this is not a box score ({error!r}). {_CURE}") from error
    return box_scores


def _is_header(cells: Sequence[str]) -> bool:
    return {"TEXT_ID", "GENERATED_TEXT"} <= set(cells)


def load_games(split: str) -> tuple[Game, ...]:
    """The games of `train` or `test`, downloaded if need be. The gold errors are not needed."""
    texts, records = _paths(split, "games.csv", "shared_task.jsonl")
    box_scores = _read_box_scores(records)
    rows = read_grid(read_bytes(texts), str(texts), is_header=_is_header)
    header = find_header(rows, _is_header)
    if header is None:
        raise InputError(f"{texts} lacks the columns TEXT_ID and GENERATED_TEXT. {_CURE}")
    games = []
    for row in rows[header + 1 :]:
        fields = {name: row.cell(column) for column, name in enumerate(rows[header].cells)}
        name = text_id(fields["TEXT_ID"])
        if name not in box_scores:
            raise InputError(f"{texts}, line {row.line}: {records} has no box score for '{name}'. {_CURE}")
        links = {title: fields[column] for column, title in _LINKS.items() if fields.get(column)}
        games.append(Game(name, fields["GENERATED_TEXT"], box_scores[name], links))
    return tuple(games)
