"""Settling disagreements by majority. What has no majority is a tie, and is reported as one."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from numnlg.accuracy.findings import CATEGORIES, Category, Finding
from numnlg.accuracy.span_scoring import ErrorSpan
from numnlg.store.study_rows import StudyText
from numnlg.studies.answers import Mark
from numnlg.studies.ratings import Validation
from numnlg.studies.words import words_under

T = TypeVar("T", bound=Hashable)


def majority(votes: Sequence[T]) -> T | None:
    """What more than half of the votes say, or None.

    >>> majority([2, 3, 2]), majority([1, 2, 3]), majority(["a", "b"])
    (2, None, None)
    """
    return next((vote for vote, count in Counter(votes).items() if 2 * count > len(votes)), None)


@dataclass(frozen=True)
class Settled:
    """Words that at least half of a text's raters marked."""

    text: StudyText
    words: range
    votes: int
    raters: int
    categories: tuple[Category, ...]
    """Those with the most votes, in order of precedence. Several are a tie, which the first wins."""
    correction: str

    @property
    def is_tie(self) -> bool:
        """Exactly half of the raters see an error."""
        return 2 * self.votes == self.raters

    @property
    def span(self) -> ErrorSpan:
        comment = f"{self.votes} of {self.raters} raters"
        return ErrorSpan(
            str(self.text.id), self.words.start + 1, self.words.stop, self.categories[0], self.correction, comment
        )


def error_spans(text: StudyText, errors: Iterable[Mark | Finding]) -> list[ErrorSpan]:
    """In the form that the shared task's scoring takes."""
    return [
        ErrorSpan(str(text.id), words.start + 1, words.stop, error.category, error.correction or "")
        for error in errors
        if error.category and (words := words_under(text, error.start, error.end))
    ]


_Vote = tuple[str, Mark]


def _runs(votes: Sequence[set[_Vote]], words: Iterable[int]) -> list[range]:
    """Neighbouring words are one error if more than half of those who marked both made them one mark."""
    runs: list[range] = []
    for word in words:
        if runs and runs[-1].stop == word:
            both = {rater for rater, _ in votes[word - 1]} & {rater for rater, _ in votes[word]}
            if 2 * len(votes[word - 1] & votes[word]) > len(both):
                runs[-1] = range(runs[-1].start, word + 1)
                continue
        runs.append(range(word, word + 1))
    return runs


def settle(validations: Sequence[Validation]) -> list[Settled]:
    """The errors and the ties of one text, in order. The vote is word by word, so spans need not be equal."""
    text, raters = validations[0].text, len(validations)
    votes: list[set[_Vote]] = [set() for _ in text.words]
    for validation in validations:
        for mark in validation.marks:
            for word in words_under(text, mark.start, mark.end):
                votes[word].add((validation.rater, mark))
    won = [word for word, given in enumerate(votes) if 2 * len(given) > raters]
    counted = {vote for word in won for vote in votes[word]}
    # A mark that merely reaches beyond an agreed error is no second opinion on whether there is one.
    tied = [word for word, given in enumerate(votes) if 2 * len(given) == raters and not given <= counted]

    def settled(words: range) -> Settled:
        given = {vote for word in words for vote in votes[word]}
        categories = Counter(category for _, category in {(rater, mark.category) for rater, mark in given})
        corrections = Counter(sorted(mark.correction for _, mark in given if mark.correction))
        leading = tuple(each for each in CATEGORIES if categories[each] == max(categories.values()))
        correction = corrections.most_common(1)[0][0] if corrections else ""
        return Settled(text, words, max(len(votes[word]) for word in words), raters, leading, correction)

    return sorted(map(settled, [*_runs(votes, won), *_runs(votes, tied)]), key=lambda each: each.words.start)


def settled_errors(validations: Sequence[Validation]) -> list[ErrorSpan]:
    return [each.span for each in settle(validations) if not each.is_tie]


def without_ties(spans: Iterable[ErrorSpan], given: Sequence[Validation]) -> list[ErrorSpan]:
    """The spans that these raters can judge. One on which they tie is neither right nor wrong."""
    settled = settle(given)
    return [span for span in spans if {each.is_tie for each in settled if each.span.overlaps(span)} != {True}]


def checker_spans(findings: Iterable[Finding], given: Sequence[Validation], source: str | None) -> list[ErrorSpan]:
    """The errors from one source, or from all, that the raters can judge."""
    chosen = [finding for finding in findings if source in (None, finding.source)]
    return without_ties(error_spans(given[0].text, chosen), given)
