"""What a public board keeps back while a study is open, so that raters cannot look up who wrote a text."""

from numnlg.datasets import SplitId
from numnlg.store import open_store, studies
from numnlg.store.study_rows import Study


def is_blind(study: Study) -> bool:
    """Until it is closed, and not only until it is complete: a rater who has finished can still correct answers."""
    return not study.pilot and study.closed_at is None


def systems_being_rated(split: SplitId) -> frozenset[str]:
    """The labels of the systems in the split's blind studies."""
    with open_store() as store:
        return frozenset(
            label
            for study in studies.all_studies(store)
            if is_blind(study) and (study.dataset, study.split) == (split.dataset, split.split)
            for label in studies.standing_of_systems(store, study)
        )
