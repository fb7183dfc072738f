"""Checking a whole paper: each paragraph against the tables that it cites."""

from numnlg.papers.checking import PaperCheck, PaperFinding, check_paper
from numnlg.papers.paper import Paper, PaperTable, Paragraph
from numnlg.papers.reading import read_paper

__all__ = ["Paper", "PaperCheck", "PaperFinding", "PaperTable", "Paragraph", "check_paper", "read_paper"]
