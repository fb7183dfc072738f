"""The checker's figures, and the kinds of claim that must come out right."""

from pathlib import Path

import pytest

from numnlg import load_split
from numnlg.accuracy import Finding, check
from numnlg.accuracy.calibration import load_report
from numnlg.accuracy.calibration.cases import case_rates
from numnlg.accuracy.calibration.sealed import sealed_rates
from numnlg.accuracy.result_tables.corpus.samples import Error, Sample, tally
from numnlg.accuracy.result_tables.corpus.sources import load_sources

ROOT = Path(__file__).parents[3]


def test_the_shipped_figures_are_those_of_the_sealed_texts(corpus_data):
    """Another processor may round a probability across a threshold, so a count may be off by a little."""
    measured, shipped = sealed_rates(load_sources()), load_report().rates
    assert [rate.key for rate in measured] == [rate.key for rate in shipped]
    for ours, theirs in zip(measured, shipped, strict=True):
        assert (ours.hits, ours.total) == pytest.approx((theirs.hits, theirs.total), abs=1, rel=0.002), ours.key


@pytest.mark.parametrize("page", ["README.md", "docs/checker.md"])
def test_the_docs_give_the_shipped_figures(page):
    assert load_report().summary() in " ".join((ROOT / page).read_text("utf-8").split())


def test_the_figures_follow_their_definitions():
    sample = Sample(None, "", true=((0, 2), (4, 6)), errors=(Error((10, 20), (12, 14)), Error((30, 40), (32, 34))))
    spans = [(1, 2, "supported"), (4, 6, "contradicted"), (10, 11, "contradicted"), (18, 19, "contradicted")]
    counts = tally(
        sample, [Finding(start, end, "", verdict) for start, end, verdict in [*spans, (33, 34, "supported")]]
    )
    assert [counts[key] for key in ("caught", "unfounded", "confirmed", "endorsed", "clean")] == [1, 1, 1, 1, 0]


def test_the_cases_with_known_answers():
    (rate,) = case_rates(Path(__file__).with_name("claims.jsonl"))
    assert (rate.hits, rate.total) == (30, 30)


@pytest.mark.parametrize(
    ("id", "text", "supported"),
    [
        ("D16-1186table_8", "Requirements have higher recall (0.96 vs. 0.85).", ["higher", "0.96", "0.85"]),
        (
            "D18-1275table_3",
            "DCNN improves on both Bi-LSTM baselines, by 3.7 and 0.8 points, respectively.",
            ["improves", "3.7", "0.8"],
        ),
        ("D18-1441table_5", "+strCom nearly triples the strCom score (0.22 to 0.64).", ["triples", "0.22", "0.64"]),
        ("D19-1399table_3", "DGLSTM-CRF with three layers achieves the best F1 of 88.52.", []),
    ],
)
def test_numbers_go_to_the_lines_that_the_words_give_them(real_data, id, text, supported):
    findings = check(load_split("numericnlg", "val")[id].table, text)
    assert [found.text for found in findings if found.verdict == "supported"] == supported
    assert len(findings) == (len(supported) or 2)


def test_a_wrong_number_is_held_against_the_setting_that_follows_it(real_data):
    text = "DrQA achieves 69.5 EM and 78.8 F1 on the development set and 71.3 EM and 79.0 F1 on the test set."
    findings = check(load_split("numericnlg", "val")["P17-1171table_4"].table, text)
    assert [(found.text, found.cells) for found in findings if found.verdict != "supported"] == [("71.3", ((4, 2),))]


def test_no_caption_is_an_error(real_data):
    findings = [found for table in load_split("numericnlg", "val").tables for found in check(table, table.caption)]
    assert [found for found in findings if found.verdict == "contradicted"] == []
