"""The checker for basketball reports, in its three modes."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from numnlg.accuracy.box_scores.games import Game, load_games
from numnlg.accuracy.box_scores.paper_rules import paper_rule_findings
from numnlg.accuracy.box_scores.reading import Reading, contradictions, read_report
from numnlg.accuracy.box_scores.span_files import load_gold, span_characters
from numnlg.accuracy.box_scores.suspects import Example, SuspectModel
from numnlg.accuracy.classifiers import LabelledSentence, SentenceClassifiers
from numnlg.accuracy.findings import Finding
from numnlg.accuracy.span_scoring import ErrorSpan
from numnlg.errors import InputError

Mode = Literal["paper", "verified", "full"]
MODES: tuple[Mode, ...] = get_args(Mode)

log = logging.getLogger(__name__)


def check_mode(mode: str) -> Mode:
    for known in MODES:
        if mode == known:
            return known
    raise InputError(f"There is no mode '{mode}'. Choose one of {', '.join(MODES)}.")


def _marked(game: Game, errors: Iterable[ErrorSpan]) -> list[tuple[int, int, ErrorSpan]]:
    return [(*span_characters(game, error), error) for error in errors if error.text_id == game.id]


def labelled_sentences(games: Iterable[Game], errors: Sequence[ErrorSpan]) -> Iterator[LabelledSentence]:
    """Each sentence of the games, with the categories of the errors that start in it."""
    for game in games:
        marked = _marked(game, errors)
        for start, end in game.sentences:
            categories = (error.category for first, _, error in marked if start <= first < end and error.category)
            yield LabelledSentence(game.text[start:end], frozenset(categories))


def labelled_claims(game: Game, readings: Iterable[Reading], errors: Iterable[ErrorSpan]) -> Iterator[Example]:
    marked = _marked(game, errors)
    for reading in readings:
        for claim in reading.open_claims:
            start, end = reading.characters(claim)
            yield reading, claim, any(first < end and start < last for first, last, _ in marked)


@dataclass(frozen=True)
class BoxScoreChecker:
    """Get one from `train`."""

    mode: Mode
    _classifiers: SentenceClassifiers | None = None
    _suspects: SuspectModel | None = None

    @classmethod
    def train(
        cls,
        mode: str = "full",
        games: Sequence[Game] | None = None,
        errors: Sequence[ErrorSpan] | None = None,
        *,
        extra_sentences: Iterable[LabelledSentence] = (),
    ) -> "BoxScoreChecker":
        """Learn from games and all their errors; by default, from the task's training split and its gold.

        `verified` learns nothing and loads nothing. `extra_sentences` train the sentence classifiers, which only
        `paper` has: `full` learns from claims, which need their game, so give it further games and errors.
        """
        known = check_mode(mode)
        if known != "paper" and (extra_sentences := list(extra_sentences)):
            log.warning(
                "Only the paper mode learns from sentences, so the %d extra ones are not used.", len(extra_sentences)
            )
        if known == "verified":
            return cls(known)
        games = load_games("train") if games is None else games
        errors = load_gold("train") if errors is None else errors
        if known == "paper":
            return cls(known, SentenceClassifiers.train([*labelled_sentences(games, errors), *extra_sentences]))
        examples = [example for game in games for example in labelled_claims(game, read_report(game), errors)]
        return cls(known, None, SuspectModel.train(examples))

    def predict(self, game: Game) -> list[Finding]:
        """The errors in the game's text, in order, none overlapping. Cells index `game.box_score.table`."""
        if self._classifiers:
            found = paper_rule_findings(game)
            pointers = self._classifiers.findings(game.text, game.sentences)
            found += [new for new in pointers if not any(old.start < new.end and new.start < old.end for old in found)]
        else:
            readings = read_report(game)
            found = contradictions(game, readings) + (self._suspects.findings(game, readings) if self._suspects else [])
        return sorted(found, key=lambda finding: finding.start)
