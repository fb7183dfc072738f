"""The leaderboard, and its exports."""

from numnlg.board.exports import FORMATS, export
from numnlg.board.ranking import Board, Entry, leaderboard
from numnlg.datasets import Reported

__all__ = ["FORMATS", "Board", "Entry", "Reported", "export", "leaderboard"]
