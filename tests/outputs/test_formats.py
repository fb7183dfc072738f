"""The same outputs come out of every file that holds them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numnlg.datasets import load_split
from numnlg.outputs import Outputs, OutputsError, align_outputs, read_outputs, to_jsonl


def lines(items):
    return "".join(f"{item}\n" for item in items)


def objects(pairs):
    return [{"id": id, "output": text} for id, text in pairs]


def quoted(text):
    return '"' + text.replace('"', '""') + '"'


def csv_rows(pairs):
    return lines(f"{id},{quoted(text)}" for id, text in pairs)


SHAPES = {
    "plain.txt": lambda pairs: lines(text for _, text in pairs),
    "no final newline.txt": lambda pairs: "\n".join(text for _, text in pairs),
    "blank lines at the end.txt": lambda pairs: lines(text for _, text in pairs) + "\n \n",
    "ids before text.txt": lambda pairs: lines(f"{id}: {text}" for id, text in pairs[::-1]),
    "ids and tabs.txt": lambda pairs: lines(f"{id}\t{text}" for id, text in pairs[::-1]),
    "csv in disguise.txt": lambda pairs: "id,output\n" + csv_rows(pairs[::-1]),
    "json lines without a suffix": lambda pairs: lines(map(json.dumps, objects(pairs[::-1]))),
    "json lines in disguise.json": lambda pairs: "\n\n".join(map(json.dumps, objects(pairs))),
    "strings.json": lambda pairs: json.dumps([text for _, text in pairs]),
    "strings.jsonl": lambda pairs: lines(json.dumps(text) for _, text in pairs),
    "no ids.jsonl": lambda pairs: lines(json.dumps({"text": text}) for _, text in pairs),
    "by id.json": lambda pairs: json.dumps(dict(pairs[::-1]), indent=2),
    "by id.jsonl": lambda pairs: lines(json.dumps({id: text}) for id, text in pairs[::-1]),
    "objects by id.json": lambda pairs: json.dumps({id: {"output": text, "seconds": 1} for id, text in pairs}),
    "pairs.json": lambda pairs: json.dumps(pairs[::-1]),
    "wrapped.json": lambda pairs: json.dumps({"model": "m", "config": {}, "results": objects(pairs)}),
    "wrapped with a run id.json": lambda pairs: json.dumps({"id": "run-3", "outputs": objects(pairs)}),
    "wrapped strings.json": lambda pairs: json.dumps({"references": ["r"], "predictions": [t for _, t in pairs]}),
    "columns.json": lambda pairs: json.dumps({"id": [id for id, _ in pairs], "output": [t for _, t in pairs]}),
    "pandas.json": lambda pairs: json.dumps(
        {key: {n: pair[side] for n, pair in enumerate(pairs)} for side, key in enumerate(["id", "output"])}
    ),
    "by row number.json": lambda pairs: json.dumps(dict(enumerate(objects(pairs[::-1])))),
    "fenced.txt": lambda pairs: f"```json\n{json.dumps(objects(pairs))}\n```\n",
    "no header.csv": lambda pairs: csv_rows(pairs[::-1]),
    "title and no header.csv": lambda pairs: "Run 3\n" + csv_rows(pairs),
    "title.CSV": lambda pairs: "Predictions\nmodel,t5\n,\nID,Output\n\n" + csv_rows(pairs),
    "joined.csv": lambda pairs: f"id,output\n{csv_rows(pairs[:4])}id,output\n{csv_rows(pairs[4:])}",
    "one column.csv": lambda pairs: lines(["prediction", *(quoted(text) for _, text in pairs)]),
    "ids as typed.csv": lambda pairs: "id,output\n" + csv_rows((f" {id.lower()} ", text) for id, text in pairs),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_shape_gives_the_same_outputs(shape, encoding, sample, pairs, texts):
    content = SHAPES[shape](pairs).replace("\n", "\n" if encoding == "utf-8" else "\r\n").encode(encoding)
    assert read_outputs(content, sample, name=shape) == Outputs(tuple(sample.ids), texts)


def test_rows_are_joined_by_id_from_a_path(name, write, tmp_path, sample, pairs, texts):
    path = tmp_path / name
    path.write_bytes(write(name, [("id", "output"), *pairs[::-1]]))
    assert read_outputs(path, sample).texts == read_outputs(str(path), sample).texts == texts


@pytest.mark.parametrize(
    ("id", "output"),
    [("table_id_paper", "prediction"), ("ID", "TEXT"), ("Id", "Hypothesis"), ("key", "Generated_Text")],
)
def test_usual_names_are_recognised_beside_references(id, output, name, write, sample, pairs, texts):
    rows = [("table_id", "reference", output, id, "description")]
    rows += [("table_2", "gold", text, key, "gold") for key, text in pairs[::-1]]
    assert read_outputs(write(name, rows), sample, name=name) == Outputs(tuple(sample.ids), texts)


def test_of_two_id_columns_the_one_with_the_ids_is_used(name, write, sample, pairs, texts):
    rows = [("id", "paper", "output"), *((n, *pair) for n, pair in enumerate(pairs[::-1]))]
    assert read_outputs(write(name, rows), sample, name=name).texts == texts


def test_two_possible_outputs_are_refused_until_one_is_chosen(name, write, sample, pairs, texts):
    content = write(name, [("id", "text", "prediction"), *((id, "input", text) for id, text in pairs)])
    with pytest.raises(OutputsError, match=r"'text', 'prediction' could each be the output.*`column`"):
        read_outputs(content, sample, name=name)
    with pytest.raises(OutputsError, match=r"no column 'typo'.*'prediction'"):
        read_outputs(content, sample, name=name, column="typo")
    assert read_outputs(content, sample, name=name, column="Prediction").texts == texts


def test_the_only_other_column_is_taken_with_a_warning(name, write, sample, pairs, texts):
    outputs = read_outputs(write(name, [("id", "my model"), *pairs]), sample, name=name)
    assert outputs.texts == texts
    assert "'my model' was taken as the output" in outputs.warnings[0]


@pytest.mark.parametrize("header", [("id", "reference"), ("key", "gold"), ("id", "input")])
def test_references_and_inputs_are_never_guessed_to_be_outputs(header, name, write, sample, pairs):
    with pytest.raises(OutputsError, match="no column is named as the output"):
        read_outputs(write(name, [header, *pairs]), sample, name=name)


@pytest.mark.parametrize("shape", ["plain.txt", "strings.json", "by id.json", "no header.csv"])
def test_a_column_that_cannot_be_chosen_is_not_ignored(shape, sample, pairs):
    with pytest.raises(OutputsError, match="Leave out `column`"):
        read_outputs(SHAPES[shape](pairs).encode(), sample, name=shape, column="beam")


@pytest.mark.parametrize("character", "\u2028\u2029\x85\x0c\x0b\x1c")
@pytest.mark.parametrize("shape", ["plain.txt", "no header.csv", "ids and tabs.txt"])
def test_unusual_line_breaks_stay_inside_their_output(character, shape, sample, pairs):
    pairs[3] = (pairs[3][0], f"one{character}two")
    assert read_outputs(SHAPES[shape](pairs).encode(), sample, name=shape).texts[3] == f"one{character}two"


@pytest.mark.parametrize("index", [0, 4, 9])
def test_an_empty_line_is_an_empty_output(index, sample, texts):
    expected = (*texts[:index], "", *texts[index + 1 :])
    assert read_outputs(lines(expected).encode(), sample).texts == expected


@pytest.mark.parametrize("opening", ["[1] report 85.3.", "{Ours} wins.", "id, as we call it, wins.", "# of errors."])
def test_prose_that_opens_like_data_is_plain_text(opening, sample, texts):
    assert read_outputs(lines([opening, *texts[1:]]).encode(), sample).texts[0] == opening


def test_one_record_is_enough_for_a_partial_file(name, write, sample, pairs):
    outputs = read_outputs(write(name, [("id", "output"), pairs[2]]), sample, name=name, partial=True)
    assert list(zip(outputs.ids, outputs.texts, strict=True)) == [pairs[2]]


def test_an_output_never_changes_the_delimiter(sample, pairs):
    pairs[9] = (pairs[9][0], ", a, b")
    content = lines(f"{id}\t{text}" for id, text in [("id", "output"), *pairs])
    assert read_outputs(content.encode(), sample, name="o.tsv").texts[9] == ", a, b"


AWKWARD = st.lists(
    st.sampled_from([*'ab1 ,;|\t"\\=-{[é\u0301\xa0\u2028\x85😀\n', "\r\n", "id", "output", "```"]), max_size=12
).map("".join)


@settings(max_examples=30)
@given(st.lists(AWKWARD, min_size=10, max_size=10))
def test_any_texts_are_identical_from_a_file_and_from_python(name, write, texts):
    split = load_split("sample", "test")
    content = write(name, [("id", "output"), *zip(split.ids, texts, strict=True)])
    assert read_outputs(content, split, name=name) == align_outputs(texts, split)


@given(st.text(st.characters(exclude_categories=[])))
def test_accepted_outputs_can_be_stored_and_read_back_unchanged(text):
    split = load_split("sample", "test")
    outputs = align_outputs({split.ids[0]: text}, split, partial=True)
    written = to_jsonl(outputs.ids, outputs.texts)
    assert len(written.splitlines()) == 1
    assert read_outputs(written.encode(), split, partial=True).texts == outputs.texts


@given(st.data())
def test_a_damaged_file_is_read_or_refused_and_nothing_else(name, write, data):
    split = load_split("sample", "test")
    content = write(name, [("id", "output"), *((id, 'a, "b"') for id in split.ids)])
    start = data.draw(st.integers(0, 300))
    damaged = content[:start] + data.draw(st.binary(max_size=3)) + content[start + data.draw(st.integers(0, 30)) :]
    try:
        assert read_outputs(damaged, split, name=name).ids == tuple(split.ids)
    except OutputsError as error:
        assert all(name in problem for problem in error.problems)
