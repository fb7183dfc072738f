"""How far a study has come."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from numnlg.store.study_rows import Rater, Study
from numnlg.studies.ratings import Ratings, load_ratings


@dataclass(frozen=True)
class RaterStatus:
    rater: Rater
    answered: int
    items: int
    seconds: float
    last_saved: datetime | None
    misses: int
    left_out: bool


@dataclass(frozen=True)
class Status:
    study: Study
    systems: list[str]
    tables: int
    raters: list[RaterStatus]
    state: str
    """`not begun`, `in progress`, `complete`, or `closed`. A table whose raters are all left out is not complete."""

    def to_json(self) -> dict[str, Any]:
        """Without the raters' keys."""
        design = {
            key: value.isoformat() if isinstance(value, datetime) else value
            for key, value in vars(self.study).items()
            if key != "id"
        }
        raters = [
            {**vars(each), "rater": each.rater.name, "last_saved": each.last_saved and each.last_saved.isoformat()}
            for each in self.raters
        ]
        return {**design, "systems": self.systems, "tables": self.tables, "state": self.state, "raters": raters}


def state_of(ratings: Ratings) -> str:
    if ratings.study.closed_at:
        return "closed"
    if not ratings.saved:
        return "not begun"
    answered = {rating.item for rating in ratings.latest}
    left_out = ratings.left_out
    due = [item for item in ratings.items if item.rater not in left_out]
    covered = {item.example_id for item in due} == set(ratings.tables)
    return "complete" if covered and answered.issuperset(due) else "in progress"


def study_status(name: str) -> Status:
    ratings = load_ratings(name)
    items = Counter(item.rater for item in ratings.items)
    raters = []
    for rater in ratings.raters:
        saved = [each for each in ratings.saved if each.rater == rater.name]
        raters.append(
            RaterStatus(
                rater,
                answered=len({each.position for each in saved}),
                items=items[rater.name],
                seconds=sum(each.seconds or 0 for each in saved),
                last_saved=max((each.saved_at for each in saved), default=None),
                misses=ratings.misses[rater.name],
                left_out=rater.name in ratings.left_out,
            )
        )
    return Status(ratings.study, ratings.systems, len(ratings.tables), raters, state_of(ratings))
