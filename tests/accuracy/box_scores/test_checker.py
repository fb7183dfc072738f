from dataclasses import replace

import pytest

from numnlg.accuracy.box_scores import MODES, BoxScoreChecker, load_games, load_gold, to_spans
from numnlg.accuracy.box_scores.evaluation import cross_validate, cross_validate_classifiers
from numnlg.accuracy.box_scores.games import Game
from numnlg.accuracy.classifiers import LabelledSentence
from numnlg.accuracy.span_scoring import ErrorSpan, score_spans
from numnlg.errors import InputError


def found(checker, text):
    game = Game("T001", text, load_games("train")[0].box_score)
    return [(finding.text, finding.verdict, finding.category) for finding in checker.predict(game)]


def test_full_adds_suspects_with_their_probability_to_the_contradictions(training):
    text = "Casper Thorne had 13 points . The Suns will play the Spurs on Thursday ."
    full = BoxScoreChecker.train("full")
    assert found(BoxScoreChecker.train("verified"), text) == [("13", "contradicted", "number")]
    assert found(full, text) == [("13", "contradicted", "number"), ("Spurs", "suspect", "name")]
    certain, guess = full.predict(replace(load_games("train")[0], text=text))
    assert (certain.source, certain.probability) == ("rule", None)
    assert guess.source == "classifier" and 0.5 < guess.probability < 1


def test_full_learns_its_suspects_from_the_errors_that_it_is_given(training):
    games = load_games("train")
    days = [ErrorSpan(game.id, len(game.tokens) - 1, len(game.tokens) - 1, "name") for game in games]
    checker = BoxScoreChecker.train("full", games, days)
    assert found(checker, "The Suns will play the Spurs on Thursday .") == [("Thursday", "suspect", "name")]


def test_full_refuses_to_learn_without_errors(training):
    with pytest.raises(InputError, match="Train on more labelled texts"):
        BoxScoreChecker.train("full", load_games("train"), [])


def test_paper_looks_up_names_and_numbers_and_points_at_words(training):
    text = "Milo Ashgrove had 31 points and nine rebounds on Friday against the Utah Jazz . Ivo Brandt dazzled ."
    assert found(BoxScoreChecker.train("paper"), text) == [
        ("nine", "suspect", "number"),
        ("Friday", "suspect", "name"),
        ("Utah Jazz", "suspect", "name"),
        ("dazzled", "suspect", "word"),
    ]


def test_paper_accepts_a_number_anywhere_in_the_row(training):
    paper = BoxScoreChecker.train("paper")
    assert found(paper, "Milo Ashgrove had 38 points on Tuesday .") == []
    assert found(paper, "Milo Ashgrove had 39 points on Tuesday .") == [("39", "suspect", "number")]


def test_extra_sentences_teach_the_classifiers(training):
    extra = [LabelledSentence("Someone soared", frozenset({"context"}))] * 8
    assert found(BoxScoreChecker.train("paper"), "Ivo Brandt soared .") == []
    taught = BoxScoreChecker.train("paper", extra_sentences=extra)
    assert found(taught, "Ivo Brandt soared .") == [("soared", "suspect", "context")]


def test_cross_validation_never_learns_from_the_text_that_it_predicts(training, monkeypatch):
    games, gold, predicted = load_games("train"), load_gold("train"), []

    class Spy:
        def __init__(self, mode, games, errors):
            self.seen = {game.id for game in games}

        def predict(self, game):
            assert game.id not in self.seen and len(self.seen) == 9
            predicted.append(game.id)
            return []

    monkeypatch.setattr(BoxScoreChecker, "train", Spy)
    cross_validate("full", games, gold, folds=4)
    assert sorted(predicted) == [game.id for game in games]


def test_classifiers_that_are_always_right_have_f1_of_one(training):
    scores = cross_validate_classifiers(load_games("train"), load_gold("train"), folds=3)
    assert (scores.gate_f1, scores.multi_label_f1) == (1, 1)


def test_reaches_its_documented_figures_on_the_real_texts(real_data):
    games, gold = load_games("train"), load_gold("train")
    full, verified = (score_spans(gold, cross_validate(mode, games, gold)).overall for mode in ("full", "verified"))
    assert [share.value for share in vars(full).values()] == pytest.approx([0.848, 0.869, 0.770, 0.833], abs=0.005)
    assert [share.value for share in vars(verified).values()] == pytest.approx([0.556, 0.932, 0.475, 0.885], abs=0.0005)


@pytest.mark.parametrize("mode", MODES)
def test_a_prediction_does_not_depend_on_the_id_of_the_text(training, mode):
    checker, game = BoxScoreChecker.train(mode), load_games("train")[0]
    assert to_spans(game, checker.predict(game))
    assert checker.predict(replace(game, id="other")) == checker.predict(game)
