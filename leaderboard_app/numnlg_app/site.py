"""What all visitors of one running app share."""

from dataclasses import dataclass, field

from numnlg.datasets import DEFAULT_DATASET
from numnlg.store.study_rows import Study
from numnlg.studies.blinding import is_blind
from numnlg.systems.queue import ScoringQueue
from numnlg_app.hosting import Hosting


@dataclass(frozen=True)
class Site:
    dataset: str = DEFAULT_DATASET
    split: str = "test"
    """The board that opens first."""
    fell_back: bool = False
    """Whether it is the sample's only because numericNLG could not be had."""
    hosting: Hosting = field(default_factory=Hosting)
    unblind: bool = False
    """Whether the texts and results of open studies are shown."""
    queue: ScoringQueue = field(default_factory=ScoringQueue)

    def keeps_back(self, study: Study) -> bool:
        """Figures that move with each answer would tell a rater whose text they have just rated."""
        return is_blind(study) and not self.unblind

    def advice(self, text: str) -> str:
        """What only the maintainer can act on, and so is not said to the visitors of a public board."""
        return "" if self.hosting.is_public else f" {text}"
