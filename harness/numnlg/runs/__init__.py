"""Running baselines, on this machine or on a Ray cluster. Only scoring imports the store."""

from numnlg.runs.executors import RayExecutor
from numnlg.runs.job import Job
from numnlg.runs.planning import plan
from numnlg.runs.runner import Outcome, run, trial

__all__ = ["Job", "Outcome", "RayExecutor", "plan", "run", "trial"]
