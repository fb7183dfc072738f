"""Reading and validating a system's outputs."""

from numnlg.outputs.alignment import Outputs, align_outputs
from numnlg.outputs.cleaning import clean_output
from numnlg.outputs.formats import read_outputs, to_jsonl
from numnlg.outputs.problems import OutputsError

__all__ = ["Outputs", "OutputsError", "align_outputs", "clean_output", "read_outputs", "to_jsonl"]
