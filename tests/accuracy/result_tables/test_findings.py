"""What a finding holds, and what the checker makes of unusual tables and texts."""

import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numnlg.accuracy import check
from numnlg.accuracy.result_tables.lexicon import TAGS
from numnlg.tables import Table
from numnlg.tables.reading import read_table


def only(table, text, **options):
    (finding,) = check(table, text, **options)
    return finding


def test_a_wrong_value_names_its_cell_and_its_correction(tables):
    finding = only(tables["qa"], "FusionReader has a Forum F1 of 60.6.")
    assert (finding.category, finding.kind, finding.cells) == ("number", "descriptive", ((2, 3),))
    assert (finding.explanation, finding.correction) == ("Forum F1 of FusionReader is 57.3", "57.3")


def test_a_wrong_comparison_rests_on_both_cells(tables):
    finding = only(tables["qa"], "On Legal F1, HopNet beats FusionReader.")
    assert (finding.category, finding.kind, finding.cells) == ("word", "inferred", ((3, 5), (2, 5)))


@pytest.mark.parametrize(
    ("table", "text", "words", "verdict", "category", "correction"),
    [
        ("qa", "Retriever ranks second on Forum F1.", "second", "contradicted", "number", "third"),
        ("qa", "QuadNet gets 72.5 F1 on Trivia.", "QuadNet", "contradicted", "name", "HopNet (ours)"),
        ("speech", "HMM-GMM achieves the highest WER.", "highest", "contradicted", "context", None),
        ("qa", "We train for 37 epochs.", "37", "unverifiable", "not_checkable", None),
        ("qa", "HopNet is faster than Retriever.", "faster", "unverifiable", "not_checkable", None),
        ("qa", "it is on the set on the set on the set.", "on the set on the set", "unverifiable", "other", None),
        ("qa", "QuadNet beats Retriever.", "beats", "unverifiable", None, None),
    ],
)
def test_categories(tables, table, text, words, verdict, category, correction):
    finding = only(tables[table], text)
    assert (finding.text, finding.verdict, finding.category, finding.correction) == (
        words,
        verdict,
        category,
        correction,
    )


def test_a_number_that_is_merely_somewhere_in_the_table_is_not_supported(tables):
    assert only(tables["qa"], "An F1 of 57.3 is quite usual.").verdict == "unverifiable"


def test_spans_index_the_text_with_its_markup(tables):
    text = "<think>99.9</think>\r\n* **HopNet** gets $\\mathbf{75.2}$ F$_1$ on Trivia"
    finding = only(tables["qa"], text)
    assert text[finding.start : finding.end] == finding.text == "75.2"


def test_our_model_is_whatever_the_caller_says():
    table = read_table("Model,F1\nAlpha,82.4\nBeta,80.1\nGamma,79.0")
    text = "Our model reaches 82.4 F1."
    assert only(table, text).verdict == "unverifiable"
    assert only(table, text, ours=["alpha"]).verdict == "supported"
    assert only(table, text, ours=["Beta"]).verdict == "contradicted"
    assert only(replace(table, targets=("Alpha",)), text).verdict == "supported"
    assert only(replace(table, caption="Results of our Beta parser."), text).verdict == "contradicted"


@pytest.mark.parametrize(
    ("caption", "column", "verdict"),
    [
        ("Results", "Wobble", "supported"),
        ("Results", "Wobble ↓", "contradicted"),
        ("Results (lower is better)", "Wobble", "contradicted"),
        ("Perplexity of two models", "Test", "contradicted"),
        ("Error analysis with F1", "Test", "supported"),
    ],
)
def test_which_way_is_better(caption, column, verdict):
    table = read_table(f"Model,{column}\nAlpha,82.4\nBeta,80.1", caption=caption)
    assert only(table, "Alpha outperforms Beta.").verdict == verdict


@pytest.mark.parametrize("in_header", ["NFC", "NFD"])
@pytest.mark.parametrize("in_text", ["NFC", "NFD"])
def test_accents_link_however_they_are_encoded(in_header, in_text):
    table = read_table(unicodedata.normalize(in_header, "Model,F1\nGödelNet,82.4\nCafé,80.1"))
    assert only(table, unicodedata.normalize(in_text, "Café beats GödelNet.")).verdict == "contradicted"


def test_an_unlisted_metric_that_runs_against_a_listed_one_has_no_better_side():
    table = read_table("Model,F1,Wobble,Vigour\nAlpha,70.0,9.5,1.5\nBeta,75.0,6.5,2.5\nGamma,80.0,2.5,3.5")
    assert only(table, "Gamma has the best Wobble.").verdict == "unverifiable"
    assert only(table, "Gamma has the highest Wobble.").verdict == "contradicted"
    assert only(table, "Alpha has the best Vigour.").verdict == "contradicted"


def test_a_header_with_a_minus_after_the_name_is_an_ablation():
    table = read_table("Model,F1\nAlpha,82.4\nAlpha -gating,80.1")
    assert only(table, "Gating improves F1.").verdict == "supported"


_WORDS = st.sampled_from(
    [*sorted(TAGS), *("HopNet FusionReader Retriever Trivia Legal F1 EM Params 72.5 3 0 1e99 second " * 30).split()]
    + list(",.()%:;/-+\n*") * 20
)
_LABELS = st.one_of(
    st.sampled_from(["", "A", "Ours", "+B", "w/o A", "F1", "WER", "1", "2", "4", "Avg"]), st.text(max_size=8)
)
_CELLS = st.one_of(st.sampled_from(["", "-", "0", "1.5", "-2", "0.31", "1e300", "5M", "3 ± 1*"]), st.text(max_size=5))
_TABLES = st.builds(
    Table.build,
    row_headers=st.lists(st.lists(_LABELS, max_size=3), max_size=4),
    column_headers=st.lists(st.lists(_LABELS, max_size=3), max_size=4),
    contents=st.lists(st.lists(_CELLS, max_size=4), max_size=4),
    caption=st.text(max_size=20),
)


def assert_well_formed(table, text):
    findings = check(table, text)
    assert findings == check(table, text)
    for finding in findings:
        assert finding.text == text[finding.start : finding.end] != ""
        assert finding.explanation
        assert (finding.verdict, finding.is_error) not in (("supported", True), ("contradicted", False))
        assert all(0 <= row < len(table.rows) and 0 <= column < len(table.rows[row]) for row, column in finding.cells)


@settings(max_examples=200)
@given(words=st.lists(_WORDS, max_size=30))
def test_any_run_of_known_words_gives_well_formed_findings(tables, words):
    assert_well_formed(tables["qa"], " ".join(words))


@given(_TABLES, st.text(max_size=60))
def test_any_table_and_text_give_well_formed_findings(table, text):
    claims = "A beats the baseline by 2% on average, from 0 to 1.5. Ours is best, 2x faster. B has the largest gain. "
    assert_well_formed(table, claims + text)
