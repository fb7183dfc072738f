"""The board in two sentences: who leads, who is tied with it, and who has the best overlap."""

from collections.abc import Sequence

from numnlg.board.ranking import Board, leading, rankable
from numnlg.metrics import ScoreSpec, metric_of, score_specs
from numnlg.store.system import System

OVERLAP_METRICS = ("bleu", "rouge-l", "meteor", "bertscore", "parent")
USUAL_OVERLAP = "rouge-l"
_MOST_NAMED = 3


def is_overlap(spec: ScoreSpec) -> bool:
    return metric_of(spec.key).name in OVERLAP_METRICS


def _named(systems: Sequence[System]) -> str:
    """Such as `a`, `a and b`, or `a, b and 5 others`."""
    *first, last = [each.label for each in systems]
    if len(systems) > _MOST_NAMED:
        first, last = first[: _MOST_NAMED - 1], f"{len(systems) - _MOST_NAMED + 1} others"
    return f"{', '.join(first)} and {last}" if first else last


def _lead(board: Board) -> str:
    ranked = [entry for entry in board.entries if entry.rank]
    if not ranked:
        return ""
    leader, *tied = (entry.system for entry in ranked if entry.rank == 1)
    score = f"{leader.scores[board.sort.key]:.2f}"
    if len(ranked) == 1:
        return f"{leader.label} is the only ranked system, with {score} on {board.sort.label}."
    lead = f"{leader.label} leads on {board.sort.label} with {score}"
    if tied:
        return f"{lead}, but is statistically tied with {_named(tied)}."
    return f"{lead}, significantly ahead of the next system."


def _overlap(board: Board) -> str:
    spec = score_specs()[USUAL_OVERLAP]
    ranked = rankable([entry.system for entry in board.entries], spec)
    if len(ranked) < 2 or is_overlap(board.sort):
        return ""
    level = leading(ranked, spec)
    best = [each for each in ranked if each.id in level]
    score = f"{spec.label} {best[0].scores[spec.key]:.2f}"
    return f"{_named(best)} {'has' if len(best) == 1 else 'have'} the best overlap with the references ({score})."


def summary(board: Board) -> str:
    """Empty where there is nothing to compare."""
    return " ".join(filter(None, (_lead(board), _overlap(board))))
