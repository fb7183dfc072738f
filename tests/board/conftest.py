import pytest

from numnlg.metrics.evaluation import score


@pytest.fixture
def scored(sample):
    """Scores texts given by position; the other outputs say nothing."""

    def run(texts, metrics=("rouge-l", "accuracy")):
        return score([texts.get(place, "See below.") for place in range(len(sample))], sample, list(metrics))

    return run
