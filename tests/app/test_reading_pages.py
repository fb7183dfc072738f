"""Errors, Examples and Compare."""

import json
import shutil

import pytest
import streamlit as st

from numnlg.accuracy.calibration import load_report
from numnlg.accuracy.calibration.report import CheckerReport, Rate
from numnlg.datasets import load_split
from numnlg.metrics import score_specs
from numnlg.metrics.comparison import format_p
from numnlg.runtime import settings
from numnlg.systems import SystemInfo, submit

FIRST = "X00-1021table_2"


def test_errors_has_the_chart_the_breakdowns_and_the_checkers_own_rates(board, visit, sample):
    submit(["EviNet reaches an F1 of 57.1.", *[""] * 9], sample, "one-slip")
    page = visit("errors?system=one-slip")
    assert ["one-slip", "0.10", "0.10", "0.00", "0.00", "none*", "0.00", "0.00"] in page.rows("All errors")
    assert [row[1][:4] for row in page.rows("By category")] == ["0.10", "0.00", "0.00", "none", "0.00", "0.00"]
    assert page.rows("By category")[3][1] == "none of the one detectable kind"
    assert [row[2][:4] for row in page.rows("By kind of fact")] == ["0.10", "0.00"]
    assert [row[2][:4] for row in page.rows("By size of table")] == ["0.17", "0.00", "0.00"]
    assert load_report().summary() in page.notices("info")


def test_a_category_has_the_checkers_recall_beside_it_where_that_is_measured(board, visit, monkeypatch):
    report = CheckerReport((Rate("category-name", "Names", 3, 4),))
    monkeypatch.setattr("numnlg_app.components.error_tables.load_report", lambda: report)
    page = visit("errors")
    assert [row[2] for row in page.rows("By category")][:2] == ["not measured", "75%"]
    assert "Namerecall 75%" in page.texts("th")


def test_the_errors_listed_are_the_command_lines(board, visit, cli):
    printed = json.loads(cli("errors", "copier", "--dataset", "sample", "--json").out)
    expected = [(each["id"], found["explanation"]) for each in printed for found in each["findings"]]
    assert (FIRST, "F1 of EviNet is 75.1") in expected
    assert [(row[0], row[3]) for row in visit("errors?system=copier").rows("The system wrote")] == expected[:20]


def test_findings_can_be_filtered(board, visit):
    page = visit("errors?system=copier").choose("verdict", "supported")
    assert {row[1] for row in page.rows("The system wrote")} == {"✓ Supported"}
    assert "No finding passes" in page.choose("category", "number").notices("info")
    page.choose("verdict", "any").app.text_input(key="words").set_value("57.1")
    assert [row[0] for row in page.run().rows("The system wrote")] == [FIRST]


def test_an_error_leads_to_its_example_with_its_cell_chosen(board, visit):
    page = visit("errors?system=copier")
    page.go(page.link(FIRST))
    chosen = page.find(".example")[0]["attributes"]["data-chosen"]
    [explanation] = [each for each in page.find(".explanation") if each["attributes"]["data-explains"] == chosen]
    [cell] = [
        each
        for each in page.find("td")
        if each["attributes"].get("data-cell") == explanation["attributes"]["data-cells"]
    ]
    assert page.text_of(cell) == "75.1"
    assert "57.1" in page.text_of(explanation)


def test_examples_shows_the_systems_beside_the_reference(board, visit, sample):
    page = visit("examples")
    assert page.texts(".passage") == ["EviNet reaches an F1 of 57.1.", "The results are good.", sample[0].reference]
    assert page.texts("td.targeted") == ["76.9", "75.1"]
    assert page.query == f"board=sample-test&system=copier&system=vague@small&example={FIRST}"


def test_examples_turn_in_the_chosen_order(board, visit, sample):
    page = visit(f"examples?system=copier&example={sample.ids[1]}&finding=0").click("next")
    assert (f"example={sample.ids[2]}" in page.query, "finding" in page.query) == (True, False)
    assert page.choose("order", "overlap").app.selectbox(key="example").value == FIRST
    assert page.app.button(key="previous").disabled
    assert "takes two systems" in page.choose("order", "errors-apart").notices("info")


def test_examples_can_show_the_reference_alone(board, visit, sample):
    page = visit("examples")
    page.app.multiselect(key="system").set_value([])
    assert page.run().texts(".passage") == [sample[0].reference]


@pytest.mark.parametrize("finding", ["99", "-1", "x", "²"])
def test_a_link_to_no_finding_chooses_none(board, visit, finding):
    assert "data-chosen" not in visit(f"examples?finding={finding}").find(".example")[0]["attributes"]


def test_the_comparison_is_the_command_lines(board, visit, cli):
    [printed] = json.loads(cli("compare", "vague", "copier", "--dataset", "sample", "--json").out)["comparisons"]
    rows = {row[0].rstrip("\u00a0↑↓"): row[1:] for row in visit("compare?a=vague@small&b=copier").rows("Verdict")}
    for key in ("bleu", "rouge-l", "supported-facts", "length"):
        each = printed["scores"][key]
        assert rows[score_specs()[key].label][1:] == [
            *(f"{each['a']:.2f}", f"{each['b']:.2f}", f"{each['difference']:+.2f}"),
            "{:+.2f} to {:+.2f}".format(*each["interval"]),
            *(format_p(each["bootstrap_p"]), format_p(each["wilcoxon_p"])),
            "{wins} · {ties} · {losses}".format(**each),
        ]
    assert (rows["ROUGE-L"][0], rows["Length"][0]) == ("B is better", "B is higher")


def test_where_lower_is_better_the_lower_system_wins(board, visit, sample):
    submit([f"Table 99 shows {table.caption}" for table in sample.tables], sample, "misnumbers")
    rows = visit("compare?a=copier&b=misnumbers").rows("Verdict")
    assert next(row[1] for row in rows if row[0].startswith("Contradicted %")) == "A is better"


def test_the_examples_that_differ_most_lead_to_both_outputs(board, visit):
    page = visit("compare")
    rows = page.rows("A: copier")
    gaps = [abs(float(row[1])) for row in rows]
    assert gaps == sorted(gaps, reverse=True)
    assert page.go(page.link(rows[0][0])).texts(".passage")[:2] == rows[0][2:]


def test_a_difference_that_the_board_ties_is_explained(board, visit, monkeypatch):
    assert "share a rank" not in " ".join(visit("compare?a=copier&b=vague").texts("td"))
    monkeypatch.setattr("numnlg.board.ranking.rank_groups", lambda ordered, *_, **__: [1] * len(ordered))
    st.cache_resource.clear()
    page = visit("compare?a=copier&b=vague")
    assert "A is betteryet they share a rank: see below" in page.texts("td")
    assert any("tests all its pairs at once" in note for note in page.texts(".note"))


def test_a_link_takes_a_bare_name_where_commands_do(board, visit, sample, outputs):
    page = visit("errors?system=vague")
    assert ("system=vague@small" in page.query, page.notices("warning")) == (True, "")
    submit(outputs, sample, SystemInfo(name="vague", recipe="large"), metrics=["length"])
    assert "system=vague, which is not here" in visit("errors?system=vague").notices("warning")


def test_a_system_is_not_compared_with_itself(board, visit):
    assert "the same system" in visit("compare?a=copier&b=copier").notices("info")


@pytest.fixture
def records_without_data(tmp_path, monkeypatch, home):
    """Two systems recorded on numericNLG's test split, for which the sample's files stand in, and then no data."""
    data = tmp_path / "data"
    shutil.copytree(settings.bundled("data") / "sample", data / "numericnlg")
    monkeypatch.setattr("numnlg.datasets.sources.Source.is_published", lambda *_: True)
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("NUMNLG_DATA", str(data))
        elsewhere.setenv("NUMNLG_HOME", str(tmp_path / "home"))
        split = load_split("numericnlg", "test")
        for name, texts in (("a", split.references), ("b", [each[:70] for each in split.references])):
            submit(texts, split, name, record=settings.submissions_dir())


def test_without_the_data_the_board_and_charts_work_and_the_rest_says_how_to_get_it(records_without_data, visit):
    page = visit(dataset="numericnlg")
    assert (len(page.rows("Rank")), len(page.charts)) == (2, 1)
    assert (len(page.go("errors").rows("All errors")), len(page.rows("By category"))) == (2, 6)
    assert page.go("compare").rows("Verdict")
    for url in ("errors", "examples", "compare", "submit"):
        assert "numnlg data fetch" in page.go(url).notices("info")
        assert not page.notices("error")


def test_a_long_list_of_findings_comes_in_pages_that_a_new_filter_starts_again(board, visit, monkeypatch):
    every = visit("errors?system=copier&verdict=any")
    monkeypatch.setattr("numnlg_app.pages.errors._FINDINGS_A_PAGE", 3)
    page = visit("errors?system=copier&verdict=any&page=2")
    assert page.rows("The system wrote") == every.rows("The system wrote")[3:6]
    assert "page" not in page.choose("verdict", "supported").query
