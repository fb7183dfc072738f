"""A learned guess at the claims that the box score cannot decide, from how often claims like them were errors."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from numnlg.accuracy.box_scores.claim import OpenClaim
from numnlg.accuracy.box_scores.games import Game
from numnlg.accuracy.box_scores.reading import Reading
from numnlg.accuracy.findings import Finding
from numnlg.errors import InputError

THRESHOLD = 0.5
"""A claim is reported when it is more likely wrong than right."""

Example = tuple[Reading, OpenClaim, bool]
"""A claim in its sentence, and whether it is an error."""


def _features(reading: Reading, claim: OpenClaim) -> dict[str, float]:
    features = {
        claim.topic: 1.0,
        "doubtful": 2.0 * claim.doubtful,
        f"{claim.topic}: doubtful": float(claim.doubtful),
        "sentence has a contradiction": float(bool(reading.contradictions)),
    }
    for name, value in claim.evidence.items():
        if isinstance(value, str):
            features[f"{claim.topic}: {name} is {value}"] = 1.0
        else:
            features[f"{claim.topic}: {name}"] = float(value)
    return features


@dataclass(frozen=True)
class SuspectModel:
    """A logistic regression on a claim's topic, its evidence and its sentence."""

    pipeline: Any

    @classmethod
    def train(cls, examples: Sequence[Example]) -> "SuspectModel":
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.linear_model import LogisticRegression
        from sklearn.pipeline import make_pipeline

        labels = [is_error for _, _, is_error in examples]
        if all(labels) or not any(labels):
            raise InputError(
                "The full mode needs both true and false claims that the box score cannot decide, but "
                f"{sum(labels)} of {len(labels)} are marked as errors. Train on more labelled texts."
            )
        pipeline = make_pipeline(DictVectorizer(sparse=False), LogisticRegression(max_iter=1000))
        return cls(pipeline.fit([_features(reading, claim) for reading, claim, _ in examples], labels))

    def findings(self, game: Game, readings: Iterable[Reading]) -> list[Finding]:
        claims = [(reading, claim) for reading in readings for claim in reading.open_claims]
        if not claims:
            return []
        probabilities = self.pipeline.predict_proba([_features(*pair) for pair in claims])[:, 1]
        return [
            Finding(
                *(span := reading.characters(claim)),
                game.text[slice(*span)],
                "suspect",
                claim.category,
                "inferred",
                claim.cells,
                f"{claim.topic}: {claim.explanation}",
                source="classifier",
                probability=round(float(probability), 3),
            )
            for (reading, claim), probability in zip(claims, probabilities, strict=True)
            if probability >= THRESHOLD
        ]
