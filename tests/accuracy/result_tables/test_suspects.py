import pytest

from numnlg.accuracy import check
from numnlg.accuracy.classifiers import LabelledSentence, SentenceClassifiers
from numnlg.accuracy.result_tables import suspects

TAUGHT = [LabelledSentence(f"It is splendid {number}", frozenset({"not_checkable"})) for number in range(10, 40)]


@pytest.fixture(autouse=True)
def untrained():
    suspects.default_classifiers.cache_clear()


def test_further_sentences_teach_the_classifiers(tables):
    def pointed_at(classifiers):
        return [
            (found.text, found.verdict) for found in check(tables["qa"], "It is splendid.", classifiers=classifiers)
        ]

    assert pointed_at(True) == []
    assert pointed_at(suspects.train_classifiers(TAUGHT)) == [("splendid", "suspect")]


def test_a_sentence_that_the_checker_decided_gets_no_suspects(tables):
    classifiers = suspects.train_classifiers(TAUGHT)
    findings = check(tables["qa"], "Splendid LeapNet beats Scanner.", classifiers=classifiers)
    assert [found.verdict for found in findings] == ["supported"]


def test_classifiers_are_trained_once_and_kept(monkeypatch):
    trained = suspects.default_classifiers(suspects.classifiers_version())
    suspects.default_classifiers.cache_clear()
    monkeypatch.setattr(SentenceClassifiers, "train", None)
    assert suspects.default_classifiers(suspects.classifiers_version()) == trained


def test_the_version_follows_the_training_text(tmp_path, monkeypatch):
    with_the_sample = suspects.classifiers_version()
    (tmp_path / "numericnlg").mkdir()
    (tmp_path / "numericnlg" / "table_desc_train.json").write_text("[]")
    monkeypatch.setenv("NUMNLG_DATA", str(tmp_path))
    assert suspects.classifiers_version() != with_the_sample
