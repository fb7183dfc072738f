"""Cross-validation by text: every text is predicted by a checker that did not learn from it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from numnlg.accuracy.box_scores.checker import BoxScoreChecker, labelled_sentences
from numnlg.accuracy.box_scores.games import Game
from numnlg.accuracy.box_scores.span_files import to_spans
from numnlg.accuracy.classifiers import LEARNED_CATEGORIES, SentenceClassifiers
from numnlg.accuracy.span_scoring import ErrorSpan
from numnlg.errors import InputError
from numnlg.runtime import progress


def _folds(games: Sequence[Game], count: int, seed: int) -> Iterator[tuple[list[Game], list[Game]]]:
    if not 2 <= count <= len(games):
        raise InputError(f"{len(games)} texts cannot be split into {count} folds. Choose from 2 to {len(games)}.")
    shuffled = random.Random(seed).sample(list(games), len(games))
    for fold in range(count):
        yield [game for place, game in enumerate(shuffled) if place % count != fold], shuffled[fold::count]
        progress.report("Cross-validating", fold + 1, count)


def cross_validate(
    mode: str, games: Sequence[Game], errors: Sequence[ErrorSpan], *, folds: int = 10, seed: int = 0
) -> list[ErrorSpan]:
    """The predicted spans of all the games. Only what is learned is held out: the rules are the same in every fold."""
    spans = []
    for training, held_out in _folds(games, folds, seed):
        checker = BoxScoreChecker.train(mode, training, errors)
        spans += [span for game in held_out for span in to_spans(game, checker.predict(game))]
    return sorted(spans, key=lambda span: (span.text_id, span.first))


@dataclass(frozen=True)
class ClassifierScores:
    gate_f1: float
    """Of the sentences with a word, context or not-checkable error."""
    multi_label_f1: float
    """Micro-averaged over those three categories, on the sentences that have one."""


def _f1(pairs: Sequence[tuple[bool, bool]]) -> float:
    marked = sum(truth + guess for truth, guess in pairs)
    return 2 * sum(truth and guess for truth, guess in pairs) / marked if marked else 0.0


def cross_validate_classifiers(
    games: Sequence[Game], errors: Sequence[ErrorSpan], *, folds: int = 10, seed: int = 0
) -> ClassifierScores:
    """The two F1 figures that the paper gives for its classifiers."""
    gate, labels = [], []
    for training, held_out in _folds(games, folds, seed):
        classifiers = SentenceClassifiers.train(labelled_sentences(training, errors))
        for sentence in labelled_sentences(held_out, errors):
            truth = sentence.categories.intersection(LEARNED_CATEGORIES)
            gate.append((bool(truth), classifiers.error_probability(sentence.text) > 0.5))
            if truth:
                guess = classifiers.categories(sentence.text)
                labels += [(category in truth, category in guess) for category in LEARNED_CATEGORIES]
    return ClassifierScores(_f1(gate), _f1(labels))
