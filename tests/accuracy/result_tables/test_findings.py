"""What a finding holds, and what the checker makes of unusual tables and texts."""

import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numnlg.accuracy import check
from numnlg.accuracy.result_tables.lexicon import TAGS
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.accuracy.result_tables.weights import shipped
from numnlg.tables import Table
from numnlg.tables.reading import read_table


def only(table, text, **options):
    (finding,) = check(table, text, **options)
    return finding


def test_a_wrong_value_names_its_cell_and_its_correction(tables):
    finding = only(tables["qa"], "BlendReader has a Chats F1 of 60.6.")
    assert (finding.category, finding.kind, finding.cells) == ("number", "descriptive", ((2, 3),))
    assert (finding.explanation, finding.correction) == ("Chats F1 of BlendReader is 57.3", "57.3")


def test_a_wrong_comparison_rests_on_both_cells(tables):
    finding = only(tables["qa"], "On Patents F1, LeapNet beats BlendReader.")
    assert (finding.category, finding.kind, finding.cells) == ("word", "inferred", ((3, 5), (2, 5)))


@pytest.mark.parametrize(
    ("table", "text", "words", "verdict", "category", "correction"),
    [
        ("qa", "Scanner ranks second on Chats F1.", "second", "contradicted", "number", "third"),
        ("qa", "QuadNet gets 72.5 F1 on Recipes.", "QuadNet", "contradicted", "name", "LeapNet (ours)"),
        ("speech", "Sphinx achieves the highest WER.", "highest", "contradicted", "context", None),
        ("qa", "We train for 37 epochs.", "37", "unverifiable", "not_checkable", None),
        ("qa", "LeapNet is faster than Scanner.", "faster", "unverifiable", "not_checkable", None),
        ("qa", "it is on the set on the set on the set.", "on the set on the set", "unverifiable", "other", None),
        ("qa", "Scanner outperforms Scanner.", "outperforms", "contradicted", "name", None),
        ("qa", "Table 5 shows the results.", "5", "contradicted", "number", "2"),
    ],
)
def test_categories(tables, table, text, words, verdict, category, correction):
    finding = check(tables[table], text)[0]
    assert (finding.text, finding.verdict, finding.category, finding.correction) == (
        words,
        verdict,
        category,
        correction,
    )


def test_a_number_that_is_merely_somewhere_in_the_table_is_not_supported(tables):
    verdicts = {found.text: found.verdict for found in check(tables["qa"], "An F1 of 57.3 is quite usual.")}
    assert verdicts["57.3"] == "unverifiable"


def test_spans_index_the_text_with_its_markup(tables):
    text = "<think>99.9</think>\r\n* **LeapNet** gets $\\mathbf{75.2}$ F$_1$ on Recipes"
    finding = only(tables["qa"], text)
    assert text[finding.start : finding.end] == finding.text == "75.2"


def test_our_model_is_whatever_the_caller_says():
    table = read_table("Model,F1\nAlder,82.4\nBirch,80.1\nCedar,79.0")
    text = "Our model has the best F1."
    assert only(table, text).verdict != "supported"
    assert only(table, text, ours=["alder"]).verdict == "supported"
    assert only(table, text, ours=["Birch"]).verdict == "contradicted"
    winner, loser = (only(replace(table, targets=(name,)), text).probability for name in ("Alder", "Birch"))
    assert winner < 0.3 < loser
    assert only(replace(table, caption="Results of our Birch parser."), text).verdict == "contradicted"


def test_who_our_model_is_does_not_depend_on_the_values():
    def readings(values):
        table = Table.build(row_headers=["Alder", "Birch", "Cedar"], column_headers=["F1"], contents=values)
        return shipped()[0].read("Our model is best.", Schema(table))

    assert readings([["82.4"], ["80.1"], ["79.0"]]) == readings([["79.0"], ["80.1"], ["82.4"]]) != []


def test_a_sentence_about_another_table_is_not_accused(tables):
    text = "Table 2 has our results. In Table 7, Scanner reaches 12.5 on Recipes F1."
    assert [found.verdict for found in check(tables["qa"], text)] == ["supported", "unverifiable"]


def test_a_claim_is_found_anywhere_in_a_long_text_and_a_large_table():
    names = [f"Net{first}{second}" for first in "abcdefghij" for second in "klmnopqrst"]
    table = Table.build(row_headers=names, column_headers=["F1"], contents=[[f"{i}.5"] for i in range(100)])
    text = " ".join(f"{names[i]} reaches an F1 of {i + (i == 57)}.5." for i in range(20, 80))
    findings = check(table, text)
    assert [found.cells for found in findings] == [((i, 0),) for i in range(20, 80)]
    assert [found.text for found in findings if found.verdict != "supported"] == ["58.5"]


@pytest.mark.parametrize("in_header", ["NFC", "NFD"])
@pytest.mark.parametrize("in_text", ["NFC", "NFD"])
def test_accents_link_however_they_are_encoded(in_header, in_text):
    table = read_table(unicodedata.normalize(in_header, "Model,F1\nGödelNet,82.4\nCafé,80.1"))
    assert only(table, unicodedata.normalize(in_text, "Café beats GödelNet.")).verdict == "contradicted"


def test_a_header_with_a_minus_after_the_name_is_an_ablation():
    table = read_table("Model,F1\nAlpha,82.4\nAlpha -gating,80.1")
    assert only(table, "Gating improves F1.").verdict == "supported"


_WORDS = st.sampled_from(
    [*sorted(TAGS), *("LeapNet BlendReader Scanner Recipes Patents F1 EM Params 72.5 3 0 1e99 second " * 30).split()]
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


@settings(max_examples=100)
@given(words=st.lists(_WORDS, max_size=30))
def test_any_run_of_known_words_gives_well_formed_findings(tables, words):
    assert_well_formed(tables["qa"], " ".join(words))


@given(_TABLES, st.text(max_size=60))
def test_any_table_and_text_give_well_formed_findings(table, text):
    claims = "A beats the baseline by 2% on average, from 0 to 1.5. Ours is best, 2x faster. B has the largest gain. "
    assert_well_formed(table, claims + text)


@pytest.mark.parametrize(("name", "verdict"), [("BlendReader", "supported"), ("LeapNet", "contradicted")])
def test_to_be_the_best_on_a_set_is_to_beat_the_other_systems(tables, name, verdict):
    assert only(tables["qa"], f"{name} is the best on Patents F1.").verdict == verdict


def test_a_symbol_is_no_invented_name(tables):
    assert "name" not in [found.category for found in check(tables["speech"], "\ufffd: Murmur gets 5.1 WER.")]
