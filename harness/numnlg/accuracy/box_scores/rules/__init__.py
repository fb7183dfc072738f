"""The kinds of claim. A rule takes one reading of a sentence and yields what is false or undecided in it."""

from collections.abc import Callable, Iterator

from numnlg.accuracy.box_scores.claim import Claim
from numnlg.accuracy.box_scores.rules import (
    game_flow,
    outcome,
    player_statistics,
    ranks,
    rosters,
    scores,
    season,
    team_statistics,
)
from numnlg.accuracy.box_scores.sentence import Sentence

RULES: tuple[Callable[[Sentence], Iterator[Claim]], ...] = (
    *player_statistics.RULES,
    *ranks.RULES,
    *rosters.RULES,
    *team_statistics.RULES,
    *scores.RULES,
    *outcome.RULES,
    *season.RULES,
    *game_flow.RULES,
)
"""Where two claims share a word, that of the earlier rule is kept."""
