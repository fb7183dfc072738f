"""What the app keeps back while a study is open, so that raters cannot look up who wrote a text."""

from collections.abc import Mapping
from dataclasses import dataclass

from rapidfuzz import fuzz

from numnlg.datasets import SplitId
from numnlg.store import open_store, studies
from numnlg.store.study_rows import Study

_REFERENCES = "references"
_NEARLY_THE_SAME = 85
_COMPARED_CHARACTERS = 1000


@dataclass(frozen=True)
class Blind:
    """What is hidden on one split."""

    systems: frozenset[str] = frozenset()
    """The labels of the systems that are being rated."""
    tables: frozenset[str] = frozenset()
    """The ids of the tables that raters see. No text about them is shown, since any may quote a rated one."""


def is_blind(study: Study) -> bool:
    """Until it is closed, and not only until it is complete: a rater who has finished can still correct answers."""
    return not study.pilot and study.closed_at is None


def blind_on(split: SplitId) -> Blind:
    """A system that is rated on another split is hidden too, because it writes there as it does here."""
    systems, tables = set[str](), set[str]()
    with open_store() as store:
        for study in filter(is_blind, studies.all_studies(store)):
            here = (study.dataset, study.split) == (split.dataset, split.split)
            systems.update(label for label in studies.standing_of_systems(store, study) if here or label != _REFERENCES)
            tables.update(studies.example_ids_of(store, study) if here else ())
    return Blind(frozenset(systems), frozenset(tables))


def write_alike(one: Mapping[str, str], other: Mapping[str, str]) -> bool:
    """Whether a quarter or more of two systems' outputs are nearly the same, so that one gives the other away.

    >>> write_alike({"t": "Ours outperforms the base model on F1."}, {"t": "ours underperforms the base model on f1."})
    True
    """
    pairs = ((text[:_COMPARED_CHARACTERS], other.get(id, "")[:_COMPARED_CHARACTERS]) for id, text in one.items())
    return 4 * sum(fuzz.ratio(a.lower(), b.lower()) >= _NEARLY_THE_SAME for a, b in pairs if a) >= len(one)
