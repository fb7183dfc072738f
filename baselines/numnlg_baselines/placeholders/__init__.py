"""The paper's copy mechanism: a model writes placeholders, which are then filled from the table."""

from numnlg_baselines.placeholders.alignment import to_template
from numnlg_baselines.placeholders.content import PLACEHOLDERS
from numnlg_baselines.placeholders.filling import fill

__all__ = ["PLACEHOLDERS", "fill", "to_template"]
