"""What a rater of a basketball report has in view: the box score, the month's calendar and the task's links."""

import calendar
import datetime
from collections.abc import Collection, Mapping, Sequence

from numnlg.accuracy.box_scores.box_score import COLUMNS, WEEKDAYS
from numnlg.tables import Table, header_text
from numnlg_app.components.markup import Node, element, link

_TEAM_ROWS = 2
_TEAM, _ROLE, _DATE = (COLUMNS.index(name) for name in ("TEAM", "ROLE", "DATE"))
_SUFFIXES = ("Jr.", "Sr.", "II", "III", "IV")
_MEANINGS = {
    **{"MIN": "minutes", "PTS": "points", "REB": "rebounds", "AST": "assists", "STL": "steals", "BLK": "blocks"},
    **{"TO": "turnovers", "PF": "personal fouls", "OREB": "offensive rebounds", "DREB": "defensive rebounds"},
    **{
        f"{shot}{part}": f"{name} {what}"
        for shot, name in (("FG", "field goals"), ("FG3", "three-pointers"), ("FT", "free throws"))
        for part, what in (("M", "made"), ("A", "attempted"), ("_PCT", "made, in percent"))
    },
    **{"WINS": "wins this season, with this game", "LOSSES": "losses this season, with this game"},
}


def _lines(table: Table, rows: Sequence[int], columns: Sequence[int], title: str, words: Collection[str]) -> list[Node]:
    def heading(column: int) -> Node:
        name = header_text(table.column_headers[column])
        return element("th", name.replace("_PCT", "%"), title=_MEANINGS.get(name), scope="col")

    def line(row: int) -> Node:
        name = header_text(table.row_headers[row])
        surname = [part for part in name.split() if part not in _SUFFIXES][-1:]
        cells = (element("td", table.rows[row][column].text, data_cell=f"{row},{column}") for column in columns)
        label = element("th", name, scope="row", data_cell=f"{row},{_TEAM}" if _TEAM not in columns else None)
        return element("tr" + ".named" * any(part in words for part in surname), label, *cells)

    return [element("tr.heading", element("th", title), *map(heading, columns)), *map(line, rows)]


def _month(date: datetime.date) -> Node:
    weeks = [
        element("tr", *(element("td" + ".today" * (day == date.day), str(day or "")) for day in week))
        for week in calendar.Calendar().monthdayscalendar(date.year, date.month)
    ]
    days = element("tr", *(element("th", day[:3]) for day in WEEKDAYS))
    return element("table.month", element("caption", f"{date:%B %Y}"), element("tbody", days, *weeks))


def game_figure(table: Table, date: datetime.date, links: Mapping[str, str], words: Collection[str]) -> Node:
    """The line score, then each team with its players. The rows that `words` name stand out."""
    teams, players = range(_TEAM_ROWS), range(_TEAM_ROWS, len(table.rows))
    played = [column for column in range(_ROLE, len(COLUMNS)) if any(table.rows[row][column].text for row in players)]
    rest = [column for column in range(len(COLUMNS)) if column not in played and column not in (_TEAM, _DATE)]
    summary = _lines(table, teams, [_TEAM, _ROLE, COLUMNS.index("PTS"), *rest, _DATE], "", words)
    rosters = []
    for team in teams:
        name = header_text(table.row_headers[team])
        own = [row for row in players if table.rows[row][_TEAM].text == name]
        rosters.append(element("tbody", *_lines(table, [*own, team], played, name, words)))
    line_score = element("div.scroll", element("table.results", element("tbody", *summary)))
    pages = element("p.links", *(link(f"{title} ↗", address) for title, address in links.items()))
    return element(
        "figure.box-score",
        element("div.game-top", element("div", line_score, pages), _month(date)),
        element("div.scroll.rosters", element("table.results", *rosters), tabindex=0),
    )
