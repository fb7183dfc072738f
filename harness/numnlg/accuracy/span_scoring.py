"""Recall and precision of error spans against gold spans, as the accuracy shared task defines them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from numnlg.accuracy.findings import CATEGORIES, Category


@dataclass(frozen=True)
class ErrorSpan:
    text_id: str
    first: int
    last: int
    """`first` and `last` count the tokens of the whole text from 1, and both belong to the span."""
    category: Category | None
    correction: str = ""
    comment: str = ""

    def overlaps(self, other: "ErrorSpan") -> bool:
        return self.text_id == other.text_id and self.first <= other.last and other.first <= self.last


@dataclass(frozen=True)
class Share:
    count: int
    total: int

    @property
    def value(self) -> float | None:
        """From 0 to 1; None when there is nothing to count."""
        return self.count / self.total if self.total else None


@dataclass(frozen=True)
class SpanScore:
    recall: Share
    precision: Share
    token_recall: Share
    token_precision: Share

    def to_json(self) -> dict[str, Any]:
        shares: dict[str, Share] = vars(self)
        return {
            **{name: share.value for name, share in shares.items()},
            "counts": {name: [share.count, share.total] for name, share in shares.items()},
        }


@dataclass(frozen=True)
class SpanScores:
    overall: SpanScore
    """Ignores categories."""
    categories: dict[Category, SpanScore]

    def to_json(self) -> dict[str, Any]:
        categories = {category: score.to_json() for category, score in self.categories.items()}
        return {**self.overall.to_json(), "categories": categories}


def _count_matches(gold: Sequence[ErrorSpan], submitted: Sequence[ErrorSpan]) -> int:
    unused = defaultdict(list)
    for span in submitted:
        unused[span.text_id].append(span)
    matches = 0
    for wanted in gold:
        if taken := next((span for span in unused[wanted.text_id] if span.overlaps(wanted)), None):
            unused[wanted.text_id].remove(taken)
            matches += 1
    return matches


def _tokens(spans: Sequence[ErrorSpan]) -> set[tuple[str, int]]:
    return {(span.text_id, token) for span in spans for token in range(span.first, span.last + 1)}


def _score(gold: Sequence[ErrorSpan], submitted: Sequence[ErrorSpan]) -> SpanScore:
    matches = _count_matches(gold, submitted)
    wanted, given = _tokens(gold), _tokens(submitted)
    shared = len(wanted & given)
    return SpanScore(
        Share(matches, len(gold)), Share(matches, len(submitted)), Share(shared, len(wanted)), Share(shared, len(given))
    )


def score_spans(gold: Sequence[ErrorSpan], submitted: Sequence[ErrorSpan]) -> SpanScores:
    """In order, each gold span takes the first unused submitted span that shares a token with it.

    A category's figures come from matching again, with only the spans of that category.

    >>> gold = [ErrorSpan("a", 3, 3, "number"), ErrorSpan("a", 5, 5, "number")]
    >>> score_spans(gold, [ErrorSpan("a", 3, 5, "word")]).overall.recall
    Share(count=1, total=2)
    """

    def only(spans: Sequence[ErrorSpan], category: Category) -> list[ErrorSpan]:
        return [span for span in spans if span.category == category]

    by_category = {category: _score(only(gold, category), only(submitted, category)) for category in CATEGORIES}
    return SpanScores(_score(gold, submitted), by_category)
