import json
from pathlib import Path
from random import Random

import pytest

from numnlg.accuracy import Finding
from numnlg.accuracy.calibration import Rate, load_report, measure
from numnlg.accuracy.result_tables.checker import Checker
from numnlg.accuracy.result_tables.corruption import corruptions
from numnlg.datasets import load_split


def test_each_supported_claim_is_corrupted_in_each_way_that_applies(tables):
    checker = Checker(tables["qa"])
    text = "HopNet gets 72.5 F1 on Trivia. FusionReader outperforms Retriever. HopNet is best on Forum."
    made = list(corruptions(checker, text, Random(0)))
    assert [each.kind for each in made] == ["value", "name", "name", "direction", "name", "superlative"]
    assert "Retriever outperforms FusionReader" in made[2].text
    assert all(each.is_caught(claim.finding for claim in checker.check(each.text)) for each in made)
    assert made == list(corruptions(checker, text, Random(0)))


def test_an_accusation_at_another_word_is_no_catch(tables):
    corruption = next(corruptions(Checker(tables["qa"]), "HopNet gets 72.5 F1 on Trivia.", Random(0)))
    assert not corruption.is_caught([Finding(0, 6, "HopNet", "contradicted", "name")])


@pytest.mark.parametrize(
    ("hits", "total", "bar", "met"),
    [
        (3, 10, ">= 30%", True),
        (2, 10, ">= 30%", False),
        (1, 10, "<= 5%", False),
        (0, 0, "<= 5%", None),
        (1, 2, "", None),
    ],
)
def test_a_rate_knows_whether_it_meets_its_bar(hits, total, bar, met):
    assert Rate("key", "label", hits, total, bar).met is met


def test_the_shipped_report_gives_precision_and_recall():
    report = load_report()
    assert report.rate("cases") == measure.case_rates(Path(__file__).parent / "claims.jsonl")[0]
    assert "of its accusations were right" in report.summary()
    assert "of the false claims" in report.summary()


def test_the_shipped_report_is_what_the_rules_give_today(real_data):
    report = load_report()
    measured = measure.reference_rates(load_split("numericnlg", "val"))
    assert measured == [report.rate(rate.key) for rate in measured], "Renew it: see docs/checker.md."


def test_measuring_again_keeps_the_out_of_sample_figures_apart(tmp_path):
    claims = tmp_path / "claims.jsonl"
    line = {"header": ["Model", "F1"], "rows": [["Ours", "82.4"]], "text": "Ours gets 70.1 F1.", "label": "refutes"}
    claims.write_text(json.dumps(line))
    rates = measure.scitab_rates(claims)
    assert [(rate.hits, rate.total) for rate in rates if "in-sample" in rate.label] == [(1, 1), (0, 0), (1, 1)]
    assert [(rate.hits, rate.total) for rate in rates if "unseen" in rate.label] == [(18, 58), (9, 64), (18, 27)]
