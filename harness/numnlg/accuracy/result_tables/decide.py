"""The only policy on doubt: from a claim's readings and their results to one verdict, with its probability."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from numnlg.accuracy.findings import Verdict
from numnlg.accuracy.result_tables.amounts import Outcome
from numnlg.accuracy.result_tables.claims import Claim, Gap, TableNumber, Unread, Value
from numnlg.accuracy.result_tables.evidence import Cases, Verified, digits, weighed
from numnlg.accuracy.result_tables.misreading import signs
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.accuracy.result_tables.verify import Result

_PLAUSIBLE = 0.1
"""The share of its readings that a precise number must fit. That it merely occurs somewhere does not support it."""
_LIKELIEST = 0.6
"""The share that must fail for an accusation, or hold for a claim without a precise number. Most claims are true, so a
mere chance of holding would be rated as likely true, and "our model is best" could choose its own subject."""
_PLAIN = 0.8
"""A claim that holds in this share of its decided readings needs only this probability. The policy doubts any lone
sentence, since half of those that it learned from are false."""


class Decision(NamedTuple):
    verdict: Verdict
    claim: Claim
    result: Result
    """Of the likeliest reading with that verdict."""
    probability: float | None = None
    """That the claim is false."""


@dataclass(frozen=True)
class Policy:
    weights: np.ndarray
    """Of a logistic regression, from the evidence to whether a claim is true, false, or none that the table decides."""
    second_look: np.ndarray
    """Of another, which takes over for a claim in question, and also weighs the signs of a misreading."""
    accuse_at: float
    support_at: float

    def chances(self, evidence: np.ndarray, signs: np.ndarray | None) -> tuple[float, float]:
        """That the claim is true, and that it is false."""
        logits = self.weights @ evidence
        raised = np.exp(logits - logits.max())
        true, false, neither = raised / raised.sum()
        if signs is not None:
            false = 0.5 + 0.5 * np.tanh(self.second_look @ np.concatenate([evidence, signs]) / 2)
            true *= (1 - false) / (true + neither + 1e-12)
        return round(float(true), 3), round(float(false), 3)


def _is_precise(claim: Claim) -> bool:
    """Whether it states an exact number that is more than a single digit."""
    return isinstance(claim, Value | Gap) and digits(claim) + claim.amount.decimals > 1


def _decided(verified: Verified, found: Cases, true: float, false: float, policy: Policy) -> Decision:
    reading, results = verified
    holds, _, fails = found
    undecided = Decision("unverifiable", reading.alternatives[0][0], results[0])
    if isinstance(undecided.claim, TableNumber):
        return undecided._replace(verdict="supported" if holds.chance else "contradicted")
    if false >= policy.accuse_at and fails.chance > _LIKELIEST and not reading.doubt:
        return Decision("contradicted", fails.claim, fails.result, false)
    enough = (_PLAUSIBLE if _is_precise(holds.claim) else _LIKELIEST) * found.chance
    is_plain = holds.chance > max(_LIKELIEST, _PLAIN * (holds.chance + fails.chance))
    needed = _PLAIN if is_plain else policy.support_at
    if true >= max(0.5, needed * (true + false)) and holds.chance > enough:
        return Decision("supported", holds.claim, holds.result, false)
    if undecided.result.category == "not_checkable" and reading.alternatives[0][1] < 2 * _PLAUSIBLE:
        undecided = Decision("unverifiable", Unread(), Result(Outcome.UNCLEAR))
    is_weighed = holds.chance + fails.chance > _PLAUSIBLE and not reading.doubt
    return undecided._replace(probability=false) if is_weighed else undecided


def decide(verified: Sequence[Verified], schema: Schema, policy: Policy) -> list[Decision]:
    """For the claims of one text. Accuses only where the readings that hold are, together, too unlikely."""
    found = weighed(verified)
    doubted = signs([reading for reading, _ in verified], [cases for cases, _ in found], schema)
    return [
        _decided(verified[place], cases, *policy.chances(evidence, doubted.get(place)), policy)
        for place, (cases, evidence) in enumerate(found)
    ]
