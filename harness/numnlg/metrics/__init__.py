"""Metrics, intervals and significance tests."""

from numnlg.metrics.base import Metric, ScoreSpec
from numnlg.metrics.registry import installed_metrics, metric_of, score_specs
from numnlg.metrics.resampling import Estimate
from numnlg.metrics.result import MetricResult

__all__ = ["Estimate", "Metric", "MetricResult", "ScoreSpec", "installed_metrics", "metric_of", "score_specs"]
