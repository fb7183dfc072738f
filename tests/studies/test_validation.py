import csv
import io
import json
from collections import Counter

import pytest

from numnlg.accuracy.findings import Finding
from numnlg.store.study_rows import StudyText
from numnlg.studies import export_study, study_report
from numnlg.studies.answers import Mark
from numnlg.studies.majority import settle
from numnlg.studies.ratings import Validation
from numnlg.studies.words import with_findings, with_sentences, word_spans, wording
from numnlg.text.sentences import sentence_spans

TEXT = "Ours gets 84.2 points. It is the best model. Nothing in {n}"


@pytest.fixture
def played(submit, create, play, marking, fixed_checker):
    """Two texts. Ann and Bo finish both; Cy finishes one and only begins the other."""
    submit("=mine", TEXT)
    keys = create("validation", ["=mine"])
    play(keys["ann"], marking({"84.2": "number", "the best": "word"}), lambda screen: 10)
    play(keys["bo"], marking({"Ours": "name", "84.2": "number", "best": "context"}), lambda screen: 20)
    cy = marking({"Ours": "name", "Nothing": "name"})
    play(keys["cy"], lambda screen: cy(screen) if screen.position < 4 else None, lambda screen: 50)


def test_a_whole_study_gives_the_figures_worked_out_by_hand(played, alpha_by_definition):
    figures = study_report("s").figures

    mine = figures["systems"]["=mine"]
    assert (mine["texts"], mine["raters"], mine["ratings"], figures["state"]) == (2, 3, 5, "in progress")
    # "Ours" has two votes of three in one text, and one of two in the other.
    assert mine["scores"] == {"errors_per_text": 2.5, "error_free_share": 0}
    assert mine["intervals"]["errors_per_text"] == [2, 3]
    assert {key: count for key, count in mine["errors"].items() if count} == {"number": 2, "name": 1, "word": 2}
    assert (mine["ties"], mine["category_ties"]) == (1, 2)

    checker = figures["checker"]
    assert (checker["counts"]["precision"], checker["counts"]["recall"]) == ([4, 6], [4, 5])
    assert (checker["rules"]["precision"], checker["classifiers"]["precision"]) == (0.5, 1)
    assert figures["decisions"] == {"accepted": 5, "changed": 4, "rejected": 6, "added": 3}

    ann, bo, cy = "--#----w" + "w-----", "n-#-----" + "c-----", "n-------" + "---n--"
    words = [*zip(ann, bo, cy, strict=True), *zip(ann, bo, strict=True)]
    assert figures["agreement"] == pytest.approx(
        {
            "alpha_words": alpha_by_definition(words),
            "alpha_sentences": alpha_by_definition(["111", "110", "001", "11", "11", "00"]),
            "span_f1": 2 * (2 + 2 + 0 + 1) / (5 + 5 + 4 + 5),
            "span_f1_with_category": 2 * (1 + 1 + 0 + 1) / 19,
        }
    )
    assert figures["seconds_per_text"] == {"timed": 5, "median": 60, "mean": (30 + 30 + 60 + 60 + 150) / 5}


def test_precision_says_how_many_findings_it_leaves_out(submit, create, play, marking, fixed_checker):
    submit("mine", TEXT)
    keys = create("validation", ["mine"], tables=1, panel=["ann", "bo"])
    agreed = {"84.2": "number", "best": "word"}
    play(keys["ann"], marking(agreed))
    play(keys["bo"], marking(agreed | {"Nothing": "name"}))
    report = study_report("s")
    assert (report.figures["checker"]["precision"], report.figures["findings_on_ties"]) == (1, 1)
    assert "leaves out 1 of 3 findings" in (note := report.sheets[1].notes[0])
    assert "0.667 (2/3)" in note


def test_exports_keep_each_decision_beside_the_finding(played):
    rows = [json.loads(line) for line in export_study("s", "jsonl", rater="ann").splitlines()]
    assert [(row["action"], row["finding_text"], row["text"]) for row in rows] == 2 * [
        ("accepted", "84.2", "84.2"),
        ("changed", "best", "the best"),
        ("rejected", "Nothing", None),
    ]
    everyone = list(csv.DictReader(io.StringIO(export_study("s"))))
    assert {row["system"] for row in everyone} == {"'=mine"}
    assert {row["rater"] for row in everyone if row["finished"] == "False"} == {"cy"}
    settled = [json.loads(line) for line in export_study("s", "jsonl", "settled").splitlines()]
    assert Counter((row["text"], row["tie"], row["tied_categories"]) for row in settled) == {
        ("Ours", False, None): 1,
        ("Ours", True, None): 1,
        ("84.2", False, None): 2,
        ("best", False, "word context"): 2,
    }


def test_a_finding_on_which_raters_tie_is_neither_right_nor_wrong(submit, create, play, marking, fixed_checker):
    submit("mine", TEXT)
    keys = create("validation", ["mine"], tables=1, panel=["ann", "bo"])
    play(keys["ann"], marking({"84.2": "number", "best": "word"}))
    play(keys["bo"], marking({"84.2": "number"}))
    assert study_report("s").figures["checker"]["counts"]["precision"] == [1, 2]


def test_a_mark_that_joins_two_findings_rejects_neither(submit, create, play, marking, fixed_checker):
    submit("mine", "The best is 84.2 here.")
    play(create("validation", ["mine"], tables=1, panel=["ann"])["ann"], marking({"best is 84.2": "word"}))
    assert study_report("s").figures["decisions"] == {"accepted": 0, "changed": 2, "rejected": 0, "added": 0}


def test_a_raters_mark_on_which_the_others_tie_is_not_a_false_alarm(submit, create, play, marking, fixed_checker):
    submit("mine", "Ours gets 84.2 points.")
    keys = create("validation", ["mine"], tables=1, withhold=1)
    for name, further in (("ann", "gets"), ("bo", "gets"), ("cy", "points")):
        play(keys[name], marking({"84.2": "number", further: "word"}))
    # All three have "84.2" right, and Cy has "points" wrong. Ann's "gets" is Bo's word against Cy's, and so is Bo's.
    assert study_report("s").figures["pre_annotation"]["withheld"]["scores"]["precision"] == 3 / 4


def test_withholding_hides_findings_and_measures_their_effect(submit, create, play, marking, fixed_checker):
    submit("mine", TEXT)
    keys = create("validation", ["mine"], tables=4, panel=["ann", "bo"], withhold=0.5)
    helped, alone = marking({"84.2": "number", "best": "word"}), marking({"84.2": "number"})
    withheld = {}
    for name, key in keys.items():
        screens = play(
            key,
            lambda screen: (helped if screen.pre_annotated else alone)(screen),
            lambda screen: 10 if screen.pre_annotated else 25,
        )
        assert all(bool(screen.findings) == screen.pre_annotated for screen in screens)
        withheld[name] = {screen.texts[0] for screen in screens if not screen.pre_annotated}
    assert [len(texts) for texts in withheld.values()] == [2, 2]

    effect = study_report("s").figures["pre_annotation"]
    # Without findings a rater gets one error: all that an unhelped colleague got, and half of a helped one's.
    both = 2 * len(withheld["ann"] & withheld["bo"])
    assert both < 4
    recall = 4 / (both + 2 * (4 - both))
    assert effect["withheld"]["scores"] == pytest.approx(
        {"seconds_per_text": 75, "recall": recall, "precision": 1, "findings_marked": 1 / 3}
    )
    assert effect["difference"]["scores"]["seconds_per_text"] == -45
    assert effect["difference"]["scores"]["recall"] == pytest.approx(1 - recall)


def test_the_real_checker_fills_in_a_wrong_number(submit, create, play):
    submit("mine", "EviNet reaches an F1 of 57.1.")
    screens = play(create("validation", ["mine"], tables=10, panel=1)["rater-1"], lambda screen: None)
    [screen] = [each for each in screens if "ClaimCheck" in each.table.caption]
    assert [
        (each.text, each.category, each.correction) for each in screen.findings if each.verdict == "contradicted"
    ] == [("57.1", "number", "75.1")]


def test_an_empty_output_is_one_item_without_errors(submit, create, play, fixed_checker, sample):
    from numnlg import systems

    systems.submit(["Fine.", *[""] * 9], sample, "mine", metrics=["length"])
    assert len(play(create("validation", ["mine"], tables=10, panel=1)["rater-1"], lambda _: {"marks": []})) == 10
    figures = study_report("s").figures
    assert figures["systems"]["mine"]["scores"] == {"errors_per_text": 0, "error_free_share": 100}
    assert set(figures["agreement"].values()) == {None}


def _text(text):
    return with_sentences(StudyText(0, "id", None, "mine", text), word_spans(text), sentence_spans(text))


@pytest.mark.parametrize(
    ("raters", "settled"),
    [
        (["a b", "b c", ""], ["b"]),
        (["a b c", "a", "c"], ["a", "c"]),
        (["a b", "a b", "a|b"], ["a b"]),
        (["a b", "a|b", "a|b"], ["a", "b"]),
        (["a b", "a"], ["a"]),
        (["a|c d", "a"], ["a", "c d?"]),
        (["a", "a", "", ""], ["a?"]),
        (["a", "b", "c"], []),
        (["a|b c"], ["a", "b c"]),
    ],
)
def test_spans_are_settled_word_by_word(raters, settled):
    text = _text("a b c d")

    def marks(written):
        starts = {part: text.text.index(part) for part in written.split("|") if part}
        return tuple(Mark(start=start, end=start + len(part), category="word") for part, start in starts.items())

    given = [Validation(text, str(rater), True, marks(written), None) for rater, written in enumerate(raters)]
    assert [wording(text, each.words) + "?" * each.is_tie for each in settle(given)] == settled


def test_findings_are_fitted_to_whole_words_of_one_sentence_without_overlap():
    text = _text("😀 It gets 84.2 again and again. And again.")
    findings = [
        Finding(10, 12, "84", "contradicted", "number"),
        Finding(10, 14, "84.2", "suspect", "word"),
        Finding(5, 14, "gets 84.2", "supported"),
        Finding(10, 42, "", "contradicted", "other"),
    ]
    assert [(each.text, each.category) for each in with_findings(text, findings).findings] == [
        ("84.2", "number"),
        ("again and again.", "other"),
    ]
