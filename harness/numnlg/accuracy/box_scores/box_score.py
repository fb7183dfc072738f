"""A basketball game's box score: one line for each team and each player."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from numnlg.tables.table import Table

QUARTERS = ("Q1", "Q2", "Q3", "Q4")
PLAYER_STATISTICS = (
    *("MIN", "PTS", "REB", "AST", "STL", "BLK", "TO", "PF", "OREB", "DREB"),
    *("FGM", "FGA", "FG_PCT", "FG3M", "FG3A", "FG3_PCT", "FTM", "FTA", "FT_PCT"),
)
COLUMNS = ("TEAM", "ROLE", *PLAYER_STATISTICS, *QUARTERS, "WINS", "LOSSES", "DATE")
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@dataclass(frozen=True, eq=False)
class Line:
    """A row of the box score. Lines are equal only to themselves."""

    row: int
    name: str
    at_home: bool
    statistics: Mapping[str, int] = field(repr=False)
    """By column; empty for a player who did not play."""

    def __getitem__(self, column: str) -> int:
        return self.statistics.get(column, 0)

    def cell(self, column: str) -> tuple[int, int]:
        """The position in `BoxScore.table`."""
        return self.row, COLUMNS.index(column)


@dataclass(frozen=True, eq=False)
class Team(Line):
    """Its wins and losses include this game. Its quarters leave out overtime."""

    city: str


@dataclass(frozen=True, eq=False)
class Player(Line):
    starter: bool

    @property
    def played(self) -> bool:
        return bool(self.statistics)


@dataclass(frozen=True)
class BoxScore:
    date: datetime.date
    visitors: Team
    hosts: Team
    players: tuple[Player, ...]

    @property
    def teams(self) -> tuple[Team, Team]:
        return self.visitors, self.hosts

    @property
    def winner(self) -> Team:
        return max(self.teams, key=lambda team: team["PTS"])

    @property
    def weekday(self) -> str:
        return WEEKDAYS[self.date.weekday()]

    def team_of(self, line: Line) -> Team:
        return self.hosts if line.at_home else self.visitors

    def opponent_of(self, line: Line) -> Team:
        return self.visitors if line.at_home else self.hosts

    def roster(self, line: Line) -> list[Player]:
        """Those who played for this team, or for this player's team."""
        return [player for player in self.players if player.played and player.at_home == line.at_home]

    @cached_property
    def table(self) -> Table:
        """The table that findings' cells index: the visitors, the hosts, then the players."""
        lines: list[Line] = [*self.teams, *self.players]
        return Table.build(
            caption=f"{self.visitors.city} {self.visitors.name} at {self.hosts.city} {self.hosts.name}, {self.date}",
            row_headers=[line.name for line in lines],
            column_headers=COLUMNS,
            contents=[self._row(line) for line in lines],
        )

    def _row(self, line: Line) -> list[str]:
        cells: dict[str, object] = dict(line.statistics)
        if isinstance(line, Team):
            cells |= {"TEAM": line.city, "DATE": f"{self.weekday} {self.date}"}
            cells["ROLE"] = "home" if line.at_home else "away"
        elif isinstance(line, Player):
            cells["TEAM"] = self.team_of(line).name
            cells["ROLE"] = "starter" if line.starter else "bench" if line.played else "did not play"
        return [str(cells.get(column, "")) for column in COLUMNS]
