"""Evaluation harness for numericNLG. The names here are imported on first use, so that the command starts fast."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numnlg.accuracy import check
    from numnlg.accuracy.result_tables.model_reader import ModelReader
    from numnlg.board import leaderboard
    from numnlg.client import Server
    from numnlg.datasets import load_split
    from numnlg.errors import InputError, NumnlgError, UnavailableError
    from numnlg.metrics.comparison import compare
    from numnlg.metrics.evaluation import score
    from numnlg.metrics.reward import Reward
    from numnlg.metrics.runs import score_runs
    from numnlg.metrics.trainer import ComputeMetrics
    from numnlg.outputs import read_outputs
    from numnlg.systems import SystemInfo, submit, submit_runs
    from numnlg.tables import Table

__all__ = [
    "ComputeMetrics",
    "InputError",
    "ModelReader",
    "NumnlgError",
    "Reward",
    "Server",
    "SystemInfo",
    "Table",
    "UnavailableError",
    "check",
    "compare",
    "leaderboard",
    "load_split",
    "read_outputs",
    "score",
    "score_runs",
    "submit",
    "submit_runs",
]

_HOMES = {
    "ComputeMetrics": "metrics.trainer",
    "InputError": "errors",
    "ModelReader": "accuracy.result_tables.model_reader",
    "NumnlgError": "errors",
    "Reward": "metrics.reward",
    "Server": "client",
    "SystemInfo": "store.info",
    "Table": "tables",
    "UnavailableError": "errors",
    "check": "accuracy",
    "compare": "metrics.comparison",
    "leaderboard": "board",
    "load_split": "datasets",
    "read_outputs": "outputs",
    "score": "metrics.evaluation",
    "score_runs": "metrics.runs",
    "submit": "systems",
    "submit_runs": "systems",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'numnlg' has no attribute '{name}'")
    return getattr(import_module(f"numnlg.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
