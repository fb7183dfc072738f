"""The pages of human studies: a rater's own, and the results."""

from numnlg_app.studies.rater import rater_page
from numnlg_app.studies.results import leaderboard_section, results_page

__all__ = ["leaderboard_section", "rater_page", "results_page"]
