import json
import subprocess
import sys
from pathlib import Path

import pytest

from numnlg.accuracy.classifiers import LabelledSentence, SentenceClassifiers
from numnlg.errors import InputError

NAMES = ["Alder", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple"]
SENTENCES = [
    LabelledSentence(template.format(name), frozenset(categories))
    for name in NAMES
    for template, categories in [
        ("{} always wins", ["word"]),
        ("{} trains faster", ["not_checkable"]),
        ("{} reaches ninety", ["number"]),
        ("{} is listed", []),
    ]
]


@pytest.fixture(scope="module")
def classifiers():
    return SentenceClassifiers.train(SENTENCES)


def test_points_at_the_telling_words_by_character(classifiers):
    text = "Oak is listed.  Oak WINS. Oak is faster and trains."
    found = classifiers.findings(text)
    assert [(text[f.start : f.end], f.category) for f in found] == [
        ("WINS", "word"),
        ("faster", "not_checkable"),
        ("trains", "not_checkable"),
    ]
    assert all(f.verdict == "suspect" and f.source == "classifier" and f.probability > 0.5 for f in found)


def test_looks_only_at_the_given_sentences(classifiers):
    assert [f.start for f in classifiers.findings("Oak wins. Oak wins.", [(10, 19)])] == [14]


def test_a_sentence_that_fails_the_gate_gets_no_finding(classifiers):
    sentence = "Oak is listed, is listed and reaches ninety wins"
    assert classifiers.error_probability(sentence) < 0.5
    assert classifiers.findings(sentence, threshold=0) == []


def test_numbers_are_left_to_rules_unless_asked_for(classifiers):
    assert classifiers.categories("Oak reaches ninety") == set()
    assert SentenceClassifiers.train(SENTENCES, ["number"]).categories("Oak reaches ninety") == {"number"}


def test_the_earlier_category_wins_a_word():
    both = [LabelledSentence(f"{name} shines", frozenset({"context", "word"})) for name in NAMES]
    found = SentenceClassifiers.train(both + SENTENCES[3::4]).findings("Oak shines")
    assert [f.category for f in found] == ["word"]


def test_probabilities_equal_those_of_scikit_learn(classifiers):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    reference = make_pipeline(TfidfVectorizer(), LogisticRegression(class_weight="balanced"))
    reference.fit([s.text for s in SENTENCES], [bool(s.categories - {"number"}) for s in SENTENCES])
    for sentence in ["Elm wins, wins and is listed", "nothing known", ""]:
        expected = reference.predict_proba([sentence])[0, 1]
        assert classifiers.error_probability(sentence) == pytest.approx(expected, abs=1e-4)


def test_saved_classifiers_predict_the_same_without_scikit_learn(classifiers):
    command = [sys.executable, Path(__file__).with_name("scripts") / "predict_from_saved.py", "Oak wins"]
    saved = json.dumps(classifiers.to_json())
    printed = subprocess.run(command, input=saved, capture_output=True, text=True, check=True)
    [expected] = classifiers.findings("Oak wins")
    assert json.loads(printed.stdout) == [[expected.to_json()], False]


@pytest.mark.parametrize("sentences", [[], SENTENCES[0::4], SENTENCES[3::4]])
def test_refuses_to_learn_from_one_class(sentences):
    with pytest.raises(InputError, match="both with and without"):
        SentenceClassifiers.train(sentences)


def test_refuses_an_unknown_format(classifiers):
    with pytest.raises(InputError, match="Train them again"):
        SentenceClassifiers.from_json({**classifiers.to_json(), "format": 99})
