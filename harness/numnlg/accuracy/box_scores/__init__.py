"""The checker's second domain: basketball reports against their box scores, as in the accuracy shared task."""

from numnlg.accuracy.box_scores.checker import MODES, BoxScoreChecker, Mode
from numnlg.accuracy.box_scores.span_files import format_spans, load_gold, read_spans, span_characters, to_spans
from numnlg.datasets.accuracy_task import Game, load_games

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
