"""Human studies: validating the checker's findings, counting facts, and best-worst scaling."""

from numnlg.studies.exports import export_study
from numnlg.studies.links import link
from numnlg.studies.managing import add_rater, close_study, create_study
from numnlg.studies.rating import Screen, open_screen, save_answer
from numnlg.studies.ratings import list_studies
from numnlg.studies.reports import Report, human_results, study_report
from numnlg.studies.status import Status, study_status

__all__ = [
    "Report",
    "Screen",
    "Status",
    "add_rater",
    "close_study",
    "create_study",
    "export_study",
    "human_results",
    "link",
    "list_studies",
    "open_screen",
    "save_answer",
    "study_report",
    "study_status",
]
