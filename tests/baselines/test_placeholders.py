import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numnlg.datasets import load_split
from numnlg.tables import Table
from numnlg_baselines.placeholders import PLACEHOLDERS, fill, to_template
from numnlg_baselines.placeholders.survival import survival

OURS, RIVAL = "our joint tagger", "novak et al. (2031)"
FIRST_FILLS = {
    "<table_id>": "table 4",
    "<header_target>": OURS,
    "<metric_target>": "precision",
    "<value_target>": "71.5",
    "<header_other>": RIVAL,
    "<metric_other>": "precision",
    "<value_other>": "66.0",
    "<cat_header>": "parser",
    "<metric>": "precision, recall, f1",
    "<header_max>": OURS,
    "<cat_header_max>": "parser",
    "<metric_max>": "precision",
    "<value_max>": "71.5",
    "<header_min>": OURS,
    "<cat_header_min>": "parser",
    "<metric_min>": "recall",
    "<value_min>": "60.1",
    "<header_diff1>": OURS,
    "<header_diff2>": RIVAL,
    "<cat_header_diff>": "parser",
    "<metric_diff>": "precision",
    "<value_diff>": "5.5",
}


def test_every_placeholder_of_the_paper_takes_its_first_record(small_table):
    assert {placeholder: fill(placeholder, small_table) for placeholder in PLACEHOLDERS} == FIRST_FILLS


@pytest.mark.parametrize(
    ("description", "template"),
    [
        (
            "Table 4 shows that our joint tagger gets higher precision and F1 score.",
            "<table_id> shows that <header_max> gets higher <metric_max> and <metric_max> score.",
        ),
        ("It has 71.5, 60.1 and 5.5 more.", "it has <value_max>, <value_min> and <value_diff> more."),
        ("It trails by 2.3.", "it trails by <value_diff>."),
        ("We give precision, recall, F1.", "we give <metric>."),
        ("It is best (71.5%).", "it is best ( <value_max>%)."),
        ("Table 41 has 171.5, 71.55 and 5.5.1 recalls.", "table 41 has 171.5, 71.55 and 5.5.1 recalls."),
        ("A high-precision parser-like tool.", "a high-precision parser-like tool."),
    ],
)
def test_alignment_matches_whole_strings_and_prefers_the_operation_table(small_table, description, template):
    assert to_template(description, small_table) == template


def test_alignment_goes_on_to_the_data_table():
    table = Table.build(
        row_headers=["A", "Mid", "Low", "Top"],
        column_headers=["Acc"],
        contents=[["20.5"], ["30.7"], ["10.1"], ["40.2"]],
        targets=["Mid"],
    )
    assert to_template("A gain: 30.7 over 20.5", table) == "a gain: <value_target> over <value_other>"


@pytest.mark.parametrize(
    ("template", "text"),
    [
        (
            "as in <table_id>, <header_max> gets higher <metric_max> and <metric_max>.",
            f"as in table 4, {OURS} gets higher precision and f1.",
        ),
        (
            "<metric_max> is <value_max> and <metric_max> is <value_max>.",
            "precision is 71.5 and f1 is 65.3.",
        ),
        (
            "<header_max> wins. <metric_max> is <value_max>. <header_max> has <value_max>.",
            f"{OURS} wins. f1 is 65.3. {RIVAL} has 62.4.",
        ),
        (
            "<header_diff1> beats <header_diff2> by <value_diff> <metric_diff>.",
            f"{OURS} beats {RIVAL} by 5.5 precision.",
        ),
        ("<header_max> beats <header_min> ( <value_min>).", f"{OURS} beats {RIVAL} (66.0)."),
    ],
)
def test_filling_keeps_a_sentence_to_one_content_set_and_moves_on_in_the_next(small_table, template, text):
    assert fill(template, small_table) == text


def test_a_header_is_the_label_that_tells_the_systems_apart():
    table = Table.build(
        row_headers=[("Neural", "Big"), ("Neural", "Small"), ("Linear", "Ridge")],
        column_headers=[("Dev", "Acc"), ("Test", "Acc")],
        metrics=["Acc", "Acc"],
        contents=[["9", "8"], ["7", "6"], ["5", "4"]],
    )
    assert fill("<header_max>", table) == "big"


def test_text_from_the_table_is_inserted_as_it_is(small_table):
    table = replace(small_table, name=r"Table \1 \g<0>")
    assert fill("see <table_id>", table) == r"see table \1 \g<0>"


BARE = Table.build(row_headers=[], column_headers=[], contents=[["-"]])


@given(st.lists(st.sampled_from([*PLACEHOLDERS, ".", "and", "("])), st.integers(0, 10))
def test_no_placeholder_is_left(pieces, index):
    table = [*load_split("sample", "test").tables, BARE][index]
    assert not re.search(r"<\w+>", fill(" ".join(pieces), table))


def test_survival_counts_the_strings_that_come_back(small_table):
    example = replace(load_split("sample", "val")[0], table=small_table, reference="Table 4 has recall of 71.5.")
    measured = survival([example])
    assert (measured.placeholders, measured.restored, measured.unchanged_texts) == (3, 2, 0)
    assert (measured.words, measured.surviving_words) == (7, 6)


def test_most_of_the_val_references_survives(real_data):
    measured = survival(load_split("numericnlg", "val").examples)
    assert measured.placeholders > 500
    assert measured.surviving_words / measured.words > 0.9
