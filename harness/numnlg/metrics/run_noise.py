"""The error that a mean over a few runs has, beside the one that comes from the choice of examples.

A score on an example is taken as the sum of three parts: the example's, the run's, and one that belongs to both.
Resampling the examples sees the first and the last; the spread over runs sees the last two. Each error gets its own
critical value (Banerjee 1961), since there are many examples and few runs.
"""

import math
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from numnlg.metrics.base import Array
from numnlg.metrics.resampling import Estimate

ALPHA = 0.05


def _normal(alpha: float) -> float:
    return NormalDist().inv_cdf(1 - alpha / 2)


@dataclass(frozen=True)
class RunNoise:
    """False for a single run, which is taken as it is, and for runs that agree."""

    variance: float = 0.0
    """Of the mean, by the spread over runs."""
    freedom: float = math.inf
    """The degrees of freedom of that variance."""
    shared: float = 0.0
    """The part of it that resampling the examples sees too."""

    @classmethod
    def of(cls, scores: Array, tolerance: float) -> "RunNoise":
        """From a row for each run, with a number for each example whose mean is the run's score."""
        runs, examples = scores.shape
        if runs < 2 or np.ptp(scores.mean(axis=1)) <= tolerance:
            return cls()
        residuals = scores - scores.mean(axis=0) - scores.mean(axis=1, keepdims=True) + scores.mean()
        shared = np.sum(residuals**2) / ((runs - 1) * max(1, examples - 1)) / scores.size
        return cls(float(scores.mean(axis=1).var(ddof=1) / runs), runs - 1, float(shared))

    def __bool__(self) -> bool:
        return self.variance > 0

    def __add__(self, other: "RunNoise") -> "RunNoise":
        """Of the difference between two systems, with Welch's degrees of freedom."""
        if not (self and other):
            return self or other
        variance = self.variance + other.variance
        welch = variance**2 / (self.variance**2 / self.freedom + other.variance**2 / other.freedom)
        # Capped, because Welch's trusts two runs that happen to agree when the other system has many.
        return RunNoise(variance, min(welch, 2 * self.freedom, 2 * other.freedom), self.shared + other.shared)

    def widen(self, deviation: float, alpha: float = ALPHA) -> float:
        """A standard error over the examples, with the runs' added, for a normal critical value at this level."""
        if not self:
            return deviation
        from scipy.special import stdtrit

        student = stdtrit(self.freedom, 1 - alpha / 2) / _normal(alpha)
        return max(deviation, math.sqrt(max(0, deviation**2 - self.shared) + student**2 * self.variance))

    def interval(self, over_examples: Estimate) -> Estimate:
        """The 95% interval over both examples and runs. It is never narrower than the one over examples."""
        value, low, high = over_examples.value, over_examples.low, over_examples.high
        if not self or value is None or low is None or high is None:
            return over_examples
        z = _normal(ALPHA)
        below, above = (z * self.widen(abs(end - value) / z) for end in (low, high))
        return replace(over_examples, low=value - below, high=value + above)

    def p_value(self, difference: float, swapped: Array) -> float:
        """How often a swap of examples and a draw of runs, together, open a gap as wide as `difference`."""
        from scipy.special import stdtr

        defined = swapped[np.isfinite(swapped)]
        variance = float(np.mean(defined**2)) if defined.size else 0.0
        own = defined * math.sqrt(max(0, 1 - self.shared / variance)) if variance else np.zeros(1)
        gaps = (np.concatenate([own, -own]) - abs(difference)) / math.sqrt(self.variance)
        return min(1.0, 2 * float(np.mean(stdtr(self.freedom, gaps))))
