"""How far the checker for result tables can be trusted: the measurements, and the report that ships with numnlg."""

from numnlg.accuracy.calibration.report import CheckerReport, Rate, load_report

__all__ = ["CheckerReport", "Rate", "load_report"]
