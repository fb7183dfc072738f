"""Refusals and warnings."""

import json
import pickle
import re

import pandas as pd
import pytest

from numnlg import limits
from numnlg.datasets import load_split
from numnlg.errors import InputError
from numnlg.outputs import OutputsError, align_outputs, read_outputs


def refusal(content, split, name="o.jsonl", **options):
    with pytest.raises(OutputsError) as refused:
        read_outputs(content if isinstance(content, bytes) else content.encode(), split, name=name, **options)
    return refused.value


def test_every_problem_is_reported_at_once_with_its_line(sample, jsonl_lines):
    ids = sample.ids
    jsonl_lines[1] = jsonl_lines[1][:-9]
    jsonl_lines[2] = json.dumps({"id": ids[2], "output": ["a", "b"]})
    jsonl_lines[3] = json.dumps({"id": ids[3]})
    jsonl_lines[4] = json.dumps({"output": "a"})
    jsonl_lines[5] = json.dumps({"id": "typo", "output": "a"})
    jsonl_lines[6] = jsonl_lines[0]
    jsonl_lines[7] = jsonl_lines[7][:-1] + ', "output": "again"}'
    error = refusal("\n".join(jsonl_lines), sample)
    expected = [
        "o.jsonl, line 2: this is not valid JSON",
        "o.jsonl, line 3: the output is a list, not text",
        "o.jsonl, line 4: there is no 'output'",
        "o.jsonl, line 5: there is no id",
        "o.jsonl, line 8: 'output' is given twice",
        "o.jsonl has 1 id that sample/test lacks: 'typo' (line 6)",
        f"o.jsonl repeats 1 id: {ids[0]} (line 1, line 7)",
        f"o.jsonl is missing 3 of the 10 ids of sample/test: {ids[4]}, {ids[5]}, {ids[6]}.",
    ]
    assert [problem[: len(start)] for problem, start in zip(error.problems, expected, strict=True)] == expected
    assert all(problem in str(error) for problem in error.problems)
    assert isinstance(error, InputError)
    assert pickle.loads(pickle.dumps(error)).problems == error.problems


def test_the_split_that_foreign_ids_belong_to_is_named(name, write, sample):
    ids = load_split("sample", "val").ids
    unknown, _ = refusal(write(name, [("id", "output"), *((id, "a") for id in ids)]), sample, name).problems
    assert "belong to sample/val: choose that with `load_split('sample', 'val')`" in unknown
    assert ids[4] in unknown and ids[5] not in unknown and "and 3 more" in unknown


def test_ids_of_another_data_set_name_its_flag(real_data, sample, jsonl_lines):
    assert "load_split('sample', 'test')" in str(refusal("\n".join(jsonl_lines), load_split("numericnlg", "val")))


def test_row_numbers_give_the_order_but_other_numbers_are_no_ids(name, write, sample, texts):
    rows = list(enumerate(texts))[::-1]
    assert read_outputs(write(name, [("id", "output"), *rows]), sample, name=name).texts == texts
    rows = [(100 + n, text) for n, text in rows]
    assert "such as 'X00-1021table_2'" in str(refusal(write(name, [("id", "output"), *rows]), sample, name))


def test_every_missing_id_can_be_had(sample, jsonl_lines):
    error = refusal(jsonl_lines[0] + "\n" + jsonl_lines[1], sample)
    assert list(error.missing) == sample.ids[2:]
    assert "`missing` has them all" in str(error)


def test_a_repeated_key_of_a_json_object_is_a_repeated_id(sample, pairs):
    text = json.dumps(dict(pairs), indent=1)[:-2] + f',\n"{sample.ids[0]}": "again"}}'
    assert f"repeats 1 id: {sample.ids[0]} (line 2, line 12)" in str(refusal(text, sample, "o.json"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("o.txt", "a\n" * 9, "9 outputs without ids, but sample/test has 10 tables"),
        ("o.txt", "a\n" * 11, "11 outputs without ids, but sample/test has 10 tables"),
        ("o.txt", "a\n\n" + "a\n" * 9, "An empty line counts as an empty output: remove line 2"),
        ("o.txt", "", "o.txt is empty"),
        ("o.json", "[]", "o.json is empty"),
        ("o.csv", "id,output\n", "o.csv is empty"),
        ("o.json", '[\n"a",\n"b" "c"]', "o.json, line 3: this is not valid JSON"),
        ("o.json", '{"id": ["a", "b"], "output": ["c"]}', "2 ids but 1 of 'output'"),
        ("o.csv", "id,output\nX00-1021table_2,Ours wins, by far\n", "line 2: there are more cells than the header's 2"),
        ("o.csv", "a,b\nc,d\n", "there is no header that says which column is the output"),
        ("o.csv", "id,output,output\n", "Rename one"),
        ("o.xlsx", "PK\x03\x04", "not an xlsx workbook"),
    ],
)
def test_refusals_name_their_cause(name, content, message, sample):
    assert message in str(refusal(content, sample, name))


@pytest.mark.parametrize("path", ["outptus.jsonl", "Ours is best.\n" * 10, "Ours is best. " * 500], ids=range(3))
def test_a_string_is_a_path_and_never_text_to_score(path, sample):
    with pytest.raises(OutputsError, match="Check the path"):
        read_outputs(path, sample)


def test_messages_are_short_and_printable_whatever_the_ids(sample):
    ids = [f"\x1b[2J\ud800{n}" + "x" * 500 for n in range(1000)]
    message = str(refusal("\n".join(json.dumps({"id": id, "output": 1}) for id in ids), sample, "\udcff.jsonl"))
    assert len(message.encode()) < 1500
    assert message.replace("\n", "").isprintable()


def test_partial_takes_a_subset_in_the_splits_order(sample, pairs):
    outputs = align_outputs(dict([pairs[7], pairs[2]]), sample, partial=True)
    assert list(zip(outputs.ids, outputs.texts, strict=True)) == [pairs[2], pairs[7]]
    assert "Only 2 of the 10 tables" in outputs.warnings[0]


@pytest.mark.parametrize(("outputs", "message"), [(["a"], "needs an id"), ({"x": "a"}, "lacks: 'x'"), ({}, "is empty")])
def test_partial_still_needs_known_ids(outputs, message, sample):
    with pytest.raises(OutputsError, match=message):
        align_outputs(outputs, sample, partial=True)


@pytest.mark.parametrize("outputs", ["0123456789", b"0123456789", set("0123456789"), None])
def test_python_outputs_must_be_in_order_or_by_id(outputs, sample):
    with pytest.raises(OutputsError, match="Give a list of 10 strings"):
        align_outputs(outputs, sample)


@pytest.mark.parametrize(
    ("given", "text", "warning"),
    [
        (None, "", "scores 0 and stays in the mean"),
        (float("nan"), "", "scores 0 and stays in the mean"),
        (" \n", "", "scores 0 and stays in the mean"),
        ("It gets 85 . 3 F1 .", "It gets 85 . 3 F1 .", "pre-tokenised"),
        ("state - of - the - art", "state - of - the - art", "pre-tokenised"),
        ("<think>Hm.</think>Best.", "Best.", "Removed a reasoning block.*raw=True"),
        ("Sure! **Best** $F_1$.", "Sure! **Best** $F_1$.", "Markdown, LaTeX, a chat preamble.*clean=True"),
        ("a\x00b\ud800", "ab\ufffd", "NUL was removed"),
        ("#NAME?", "#NAME?", "may have lost the output"),
    ],
    ids=ascii,
)
def test_a_doubtful_output_is_kept_with_one_warning_that_names_it(given, text, warning, sample, texts):
    outputs = align_outputs([given, *texts[1:]], sample)
    assert outputs.texts == (text, *texts[1:])
    (message,) = outputs.warnings
    assert re.search(warning, message)
    assert f"1 output ({sample.ids[0]})" in message


def test_a_series_is_joined_by_its_index_where_that_holds_ids(sample, texts):
    assert align_outputs(pd.Series(texts, index=sample.ids)[::-1], sample).texts == texts
    assert align_outputs(pd.Series(texts), sample).texts == texts


def test_one_text_for_every_table_is_pointed_out(sample):
    assert "Every output is the same" in align_outputs(["t5"] * len(sample), sample).warnings[0]


def test_invisible_differences_do_not_make_outputs_different(sample, texts):
    outputs = align_outputs(["\ufeff cafe\u0301\xa085.3\r\nb\rc \n", *texts[1:]], sample)
    assert outputs.texts[0] == "café 85.3\nb\nc"


def test_cleaning_is_recorded_where_it_changed_something(sample, texts):
    outputs = align_outputs(["**Ours** wins.", *texts[1:]], sample, clean=True)
    assert (outputs.texts[0], outputs.cleaned) == ("Ours wins.", True)
    assert outputs.warnings == (f"Cleaning changed 1 output ({sample.ids[0]}).",)
    assert not align_outputs(texts, sample, clean=True).cleaned


def test_the_length_limit_is_exact_and_spares_reasoning_that_is_cleaned_away(sample, texts):
    longest = "a" * limits.OUTPUT_LENGTH.most
    assert align_outputs([longest, *texts[1:]], sample).texts[0] == longest
    with pytest.raises(OutputsError, match="index 0: the output is past the limit of 20,000 characters"):
        align_outputs([longest + "a", *texts[1:]], sample, clean=True)
    thoughtful = [f"<think>{longest}</think>Best.", *texts[1:]]
    with pytest.raises(OutputsError, match="past the limit"):
        align_outputs(thoughtful, sample, raw=True)
    outputs = align_outputs(thoughtful, sample)
    assert (outputs.texts[0], outputs.cleaned) == ("Best.", True)


@pytest.mark.parametrize("word", ["None", "nan", "<NA>"])
def test_a_word_for_no_output_is_empty(word, sample, texts):
    assert align_outputs([word, *texts[1:]], sample).texts[0] == ""
