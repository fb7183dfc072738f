import json
import random
import re

import pytest

from numnlg.datasets import load_split
from numnlg.studies import add_rater, export_study, open_screen, save_answer, study_report, study_status
from numnlg.studies.attention import attention_question
from numnlg.tables import Table, header_text

MEASURES = ["descriptive_supported", "descriptive_contradicted", "inferred_supported", "inferred_contradicted"]


def look_up(table, question, options):
    """Answer the question from the table, as a rater does."""
    if "the row" not in question:
        [present] = set(options) & {cell.text for cell in table.cells()}
        return present
    places = []
    for axis in ("row", "column"):
        named = re.search(f"the {axis} “(.*?)”", question)[1]
        [place] = [n for n, header in enumerate(table.headers(axis)) if header_text(header) == named]
        places.append(place)
    return table.rows[places[0]][places[1]].text


def rater(good, bad, *, misses=0):
    def decide(screen):
        if screen.question:
            right = screen.options.index(look_up(screen.table, screen.question, screen.options))
            return {"option": (right + (screen.position < misses)) % 4}
        return dict(zip([*MEASURES, "relevance"], good if "Good" in screen.texts[0] else bad, strict=True))

    return decide


@pytest.fixture
def keys(submit, create, play):
    submit("good", "Good {n}.")
    submit("bad", "Bad {n}.")
    keys = create("facts", ["good", "bad"], panel=["ann", "bo", "cy", "di"], raters=4)
    play(keys["ann"], rater([2, 0, 1, 0, 4], [0, 0, 0, 3, 1]))
    play(keys["bo"], rater([2, 0, 2, 1, 4], [0, 0, 0, 3, 2]))
    play(keys["cy"], rater([1, 1, 6, 0, 3], [0, 0, 1, 2, 2]))
    play(keys["di"], rater([9, 9, 9, 9, 1], [9, 9, 9, 9, 4], misses=1))
    return keys


def test_a_whole_study_gives_the_papers_table_4_without_the_inattentive(keys, alpha_by_definition):
    report = study_report("s")
    good, bad = report.figures["systems"].values()
    assert list(good["scores"].values()) == pytest.approx([5 / 3, 1 / 3, 100 / 6, 3, 1 / 3, 10, 11 / 3])
    assert list(bad["scores"].values()) == pytest.approx([0, 0, None, 1 / 3, 8 / 3, 800 / 9, 5 / 3])
    assert (good["texts"], good["raters"], good["ratings"], report.figures["raters_left_out"]) == (2, 3, 6, 1)
    assert report.sheets[0].rows[1] == ["bad", "0.00", "0.00", "–", "0.33", "2.67", "88.89", "1.67", "2", "3", "6"]
    assert "Left out for failing an attention question: 1 of 4 raters." in report.sheets[0].notes

    # 1, 2 and 6 inferred facts have no majority.
    assert list(good["majority"]["scores"].values()) == [2, 0, 0, 2, 0, 0, 4]
    assert (good["majority"]["ties"], bad["majority"]["ties"]) == (2, 0)
    agreement = report.figures["agreement"]
    units = 2 * [(1, 2, 6), (0, 0, 1)]
    assert agreement["alpha_inferred_supported"] == pytest.approx(alpha_by_definition(units, lambda a, b: (a - b) ** 2))
    rank = {1: 1.5, 2: 4.5, 3: 7.5, 4: 10.5}
    ordinal = alpha_by_definition(2 * [(4, 4, 3), (1, 2, 2)], lambda a, b: (rank[a] - rank[b]) ** 2)
    assert agreement["alpha_relevance"] == pytest.approx(ordinal)

    rows = [json.loads(line) for line in export_study("s", "jsonl").splitlines()]
    assert len(rows) == 4 * 2 * 3
    assert [row["rater"] for row in rows if row["right"] is False] == ["di"]
    assert {row["rater"] for row in rows if row["left_out"]} == {"di"}
    settled = [json.loads(line) for line in export_study("s", "jsonl", "settled").splitlines()]
    assert [(row["measure"], row["value"]) for row in settled if row["tie"]] == 2 * [("inferred_supported", 2)]


def test_a_rater_who_was_left_out_can_be_tolerated_corrected_or_replaced(keys, play):
    assert study_report("s", allowed_misses=1).figures["systems"]["good"]["raters"] == 4

    key = add_rater("s", "ed", like="di").key
    assert study_status("s").state == "in progress"
    counting = rater([2, 0, 1, 0, 4], [0, 0, 0, 3, 1])
    play(key, lambda screen: None if screen.question else counting(screen))
    assert study_report("s").figures["systems"]["good"]["raters"] == 3, "skipping the question is not passing it"
    play(key, counting)
    assert study_status("s").state == "complete"
    save_answer(keys["di"], 0, counting(open_screen(keys["di"], 0)))
    assert study_report("s").figures["systems"]["good"]["raters"] == 5


def test_a_study_whose_raters_are_all_left_out_is_not_complete(submit, create, play):
    submit("good", "Good.")
    play(create("facts", ["good"], tables=1, panel=["ann"])["ann"], rater([1, 0, 0, 0, 4], None, misses=1))
    assert study_status("s").state == "in progress"


def test_a_study_with_too_few_raters_who_count_is_not_complete(keys, cli):
    status = study_status("s")
    assert (status.state, status.short_tables) == ("in progress", 2)
    assert "2 of 2 tables have too few raters who count" in cli("study", "status", "s").err
    assert "too few raters who count on 2 of 2 tables" in study_report("s").title


@pytest.mark.parametrize(
    ("rows", "columns", "contents"),
    [
        (["A", "B"], [("F1", "-"), ("F1", "std"), "Size"], [["80.1", "0.3", "7"], ["82.4", "0.2", "9"]]),
        (["A", "B"], [("F1", "x"), ("F1", "x", "2"), "Size"], [["80.1", "(0.3)", "7"], ["82.4", "(0.2)", "9"]]),
        (["A", "B"], ["F1", "", "Size"], [["80.1 ± 0.3", "0.3", "7"], ["82.4 ± 0.2", "0.2", "9"]]),
    ],
)
def test_no_question_is_about_a_spread_or_about_a_mean_beside_one(rows, columns, contents):
    table = Table.build(row_headers=rows, column_headers=columns, contents=contents)
    questions = [attention_question(table, random.Random(seed)) for seed in range(20)]
    assert {each.options[each.right] for each in questions} == {"7", "9"}


def _has_one_right_option(table):
    question = attention_question(table, random.Random(0))
    assert len(set(question.options)) == 4
    assert question.options[question.right] == look_up(table, question.text, question.options)


def test_attention_questions_have_one_right_answer():
    same = Table.build(row_headers=["a", "a"], column_headers=["", ""], contents=[["1.0", "1"], ["1", "n/a"]])
    words = Table.build(row_headers=["a"], column_headers=["b"], contents=[["yes"]])
    for table in [
        same,
        words,
        *(each for split in ("train", "val", "test") for each in load_split("sample", split).tables),
    ]:
        _has_one_right_option(table)
    blank = attention_question(
        Table.build(row_headers=["a", "b"], column_headers=["c"], contents=[["-"], ["-"]]), random.Random(0)
    )
    assert blank.options[blank.right] == "2"


def test_every_real_table_gets_an_attention_question(real_data):
    for table in load_split("numericnlg", "val").tables:
        _has_one_right_option(table)
