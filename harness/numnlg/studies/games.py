"""The checker for box scores as studies use it: trained on the task's gold and on what retraining has added."""

from collections.abc import Collection, Sequence
from dataclasses import astuple, dataclass
from importlib import metadata
from typing import Any

from numnlg.accuracy.box_scores import BoxScoreChecker, Game, load_games, load_gold
from numnlg.accuracy.findings import Finding
from numnlg.accuracy.span_scoring import ErrorSpan
from numnlg.errors import NumnlgError
from numnlg.store.study_rows import GAMES, StudyText
from numnlg.studies import learned


@dataclass(frozen=True)
class ValidatedGame:
    game: Game
    split: str
    errors: tuple[ErrorSpan, ...]


def games_of(split: str, texts: Sequence[StudyText]) -> list[Game]:
    """The task's game for each of a study's texts, sure to have the text that was rated."""
    games = {game.id: game for game in load_games(split)}
    for text in texts:
        if text.example_id not in games or games[text.example_id].text != text.text:
            raise NumnlgError(
                f"{text.example_id} in your copy of {GAMES}/{split} is not the text that was rated. "
                "`numnlg data info` shows which files differ from the published ones."
            )
    return [games[text.example_id] for text in texts]


def to_json(validated: Sequence[ValidatedGame]) -> list[Any]:
    """The errors are kept, and not a model: training takes seconds, and has to leave out each study's own games."""
    return [[each.split, each.game.id, list(map(astuple, each.errors))] for each in validated]


def _from_json(rows: list[Any]) -> list[ValidatedGame]:
    games = {split: {game.id: game for game in load_games(split)} for split in {row[0] for row in rows}}
    return [
        ValidatedGame(games[split][id], split, tuple(ErrorSpan(*error) for error in errors))
        for split, id, errors in rows
    ]


def train_without(held_out: Collection[str], validated: Sequence[ValidatedGame]) -> BoxScoreChecker:
    """A checker that has learned nothing from the games `held_out`."""
    games = {game.id: game for game in (*load_games("train"), *(each.game for each in validated))}
    errors = [*load_gold("train"), *(error for each in validated for error in each.errors)]
    return BoxScoreChecker.train("full", [game for id, game in games.items() if id not in held_out], errors)


def pre_annotate(games: Sequence[Game]) -> tuple[dict[str, list[Finding]], str]:
    """The findings by game, and the checker's version. No game is checked by a checker that knows its errors."""
    validated, retrained = learned.load("box-scores", _from_json) or ([], "")
    known = {game.id for game in load_games("train")} | {each.game.id for each in validated}
    # In halves, so that something is left to learn from when a study takes every training text.
    folds = [games[::2], games[1::2]] if any(game.id in known for game in games) else [games]
    findings: dict[str, list[Finding]] = {}
    for fold in filter(None, folds):
        checker = train_without({game.id for game in fold}, validated)
        findings |= {game.id: checker.predict(game) for game in fold}
    return findings, f"box-scores full {metadata.version('numnlg')}{retrained}"
