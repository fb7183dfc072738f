"""The checker's second domain: basketball reports against their box scores, as in the accuracy shared task."""

from numnlg.accuracy.box_scores.checker import MODES, BoxScoreChecker, Mode
from numnlg.accuracy.box_scores.games import Game, load_games
from numnlg.accuracy.box_scores.span_files import format_spans, load_gold, read_spans, span_characters, to_spans

__all__ = [
    "MODES",
    "BoxScoreChecker",
    "Game",
    "Mode",
    "format_spans",
    "load_games",
    "load_gold",
    "read_spans",
    "span_characters",
    "to_spans",
]
