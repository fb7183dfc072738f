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
    """`not begun`, `in progress`, `complete`, or `closed`. A table with too few raters who count is not complete."""
    short_tables: int
    """How many tables have fewer raters than the design asks for, without those who are left out."""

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
        standing = {"state": self.state, "short_tables": self.short_tables}
        return {**design, "systems": self.systems, "tables": self.tables, **standing, "raters": raters}


def short_tables(ratings: Ratings) -> int:
    left_out = ratings.left_out
    shares = {(item.example_id, item.rater) for item in ratings.items if item.rater not in left_out}
    raters = Counter(table for table, _ in shares)
    return sum(raters[table] < ratings.study.raters_per_table for table in ratings.tables)


def state_of(ratings: Ratings) -> str:
    if ratings.study.closed_at:
        return "closed"
    if not ratings.saved:
        return "not begun"
    answered = {rating.item for rating in ratings.latest}
    left_out = ratings.left_out
    due = [item for item in ratings.items if item.rater not in left_out]
    return "complete" if answered.issuperset(due) and not short_tables(ratings) else "in progress"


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
    return Status(ratings.study, ratings.systems, len(ratings.tables), raters, state_of(ratings), short_tables(ratings))
