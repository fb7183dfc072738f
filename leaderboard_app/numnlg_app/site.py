"""What all visitors of one running app share."""

from dataclasses import dataclass, field

from numnlg.systems.queue import ScoringQueue
from numnlg_app.hosting import Hosting


@dataclass(frozen=True)
class Site:
    dataset: str = "numericnlg"
    split: str = "test"
    """The board that opens first."""
    fell_back: bool = False
    """Whether it is the sample's only because numericNLG could not be had."""
    hosting: Hosting = field(default_factory=Hosting)
    queue: ScoringQueue = field(default_factory=ScoringQueue)
