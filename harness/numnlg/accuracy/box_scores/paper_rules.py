"""The two rules of Garneau and Lamontagne (2021), as published: they look names and numbers up, and parse nothing."""

import re
from collections.abc import Iterator

from numnlg.accuracy.box_scores.box_score import COLUMNS, WEEKDAYS, BoxScore, Line, Team
from numnlg.accuracy.box_scores.games import Game
from numnlg.accuracy.findings import Category, Finding
from numnlg.accuracy.numbers import read_numbers

_CAPITALISED = re.compile(r"(?<!\S)(?:[A-Z]\S*|76ers)(?: (?:[A-Z]\S*|76ers))*")
_OPENERS = re.compile(r"(?:The|A|An) ")


def _parts(name: str) -> set[str]:
    return set(re.sub(r"[.,]", "", name).split())


def _rows(name: str, box_score: BoxScore) -> list[Line]:
    lines: list[Line] = [*box_score.teams, *box_score.players]
    return [
        line
        for line in lines
        if _parts(name) <= _parts(f"{line.city} {line.name}" if isinstance(line, Team) else line.name)
    ]


def _names(game: Game, start: int, end: int) -> Iterator[tuple[int, int]]:
    for run in _CAPITALISED.finditer(game.text, start, end):
        article = _OPENERS.match(run[0])
        # A lone capitalised word that opens a sentence is a name only if the box score has it.
        if run.start() > start or " " in run[0] or run[0] in WEEKDAYS or _rows(run[0], game.box_score):
            yield run.start() + (article.end() if article else 0), run.end()


def _pointer(game: Game, start: int, end: int, category: Category, explanation: str) -> Finding:
    # A failed look-up disproves nothing, so it is never counted as a fact.
    return Finding(start, end, game.text[start:end], "suspect", category, explanation=explanation)


def paper_rule_findings(game: Game) -> list[Finding]:
    """Names that the box score lacks, and numbers that are in the row of no name of their sentence."""
    box_score, found = game.box_score, []
    for start, end in game.sentences:
        rows = []
        for span in _names(game, start, end):
            name = game.text[slice(*span)]
            rows += (named := _rows(name, box_score))
            if not named and name != box_score.weekday and not any(column.startswith(name) for column in COLUMNS):
                found.append(_pointer(game, *span, "name", "the box score does not have this name"))
        values = {value for row in rows for value in row.statistics.values()}
        for number in read_numbers(game.text[start:end]):
            if rows and number.value not in values:
                explanation = "no one named in the sentence has this number"
                found.append(_pointer(game, start + number.start, start + number.end, "number", explanation))
    return found
