"""The library as a program or a notebook calls it."""

import io
import subprocess
import sys

import pandas as pd
import pytest

import numnlg
from numnlg import InputError, Table
from numnlg.board import export
from numnlg.tables.frames import as_table

CSV = "Model,Accuracy,F1\nBase,70.5,80.1\nOurs,75.2,82.4\n"
FRAME = pd.read_csv(io.StringIO(CSV))
TEXT = "Ours reaches 99.9 F1."


@pytest.mark.parametrize(
    "table",
    [CSV, FRAME.to_html(index=False).replace("\n", ""), "|Model|F1|\n|-|-|\n|Base|80.1|\n|Ours|82.4|", CSV.encode()],
)
def test_a_table_may_be_text(table):
    [found] = numnlg.check(table, TEXT)
    assert (found.verdict, found.correction) == ("contradicted", "82.4")


@pytest.mark.parametrize(
    "frame",
    [
        FRAME,
        FRAME.set_index("Model"),
        FRAME.set_index("Model").rename_axis(None).astype("float32"),
        FRAME.set_index("Model").T,
        FRAME[::-1].convert_dtypes(),
        FRAME.assign(F1=[80.1, 82.3 + 0.1], Accuracy=[None, 75.2]),
        FRAME.assign(Layers=[6, 12]).set_index(["Model", "Layers"]),
        pd.concat({"Test": FRAME.set_index("Model")}, axis=1),
    ],
)
def test_a_finding_in_a_dataframe_indexes_the_dataframe(frame):
    [found] = numnlg.check(frame, TEXT)
    assert (found.verdict, found.correction) == ("contradicted", "82.4")
    assert [frame.iloc[cell] for cell in found.cells] == [pytest.approx(82.4)]


def test_a_dataframe_reads_as_its_file_does(tmp_path):
    (tmp_path / "t.csv").write_text(CSV)
    assert as_table(FRAME, "Results")[0] == as_table(tmp_path / "t.csv", "Results")[0]


def test_a_table_is_built_from_numbers():
    table = Table.build(row_headers=["A", 2], column_headers=[("Test", 2020)], contents=[[1.5], [None]])
    assert ([cell.number for cell in table.cells()], table.column_headers) == ([1.5, None], (("Test", "2020"),))


def test_to_pandas_has_a_row_for_each_example(sample, outputs):
    evaluation = numnlg.score(["", *outputs[1:]], sample, ["rouge-l", "accuracy"])
    frame = evaluation.to_pandas()
    assert (frame.index.name, list(frame.index)) == ("id", sample.ids)
    assert frame["rouge-l"].mean() == pytest.approx(evaluation.scores["rouge-l"])
    assert pd.isna(frame["contradicted-share"].iloc[0])


WRONG = {
    "table": lambda split: numnlg.check(None, TEXT),
    "rows": lambda split: numnlg.check([["Ours", 1]], TEXT),
    "text": lambda split: numnlg.check(CSV, [TEXT]),
    "swapped": lambda split: numnlg.check(TEXT, split[0].table),
    "ours": lambda split: numnlg.check(CSV, TEXT, ours=3),
    "caption": lambda split: numnlg.check(CSV, TEXT, caption=3),
    "split": lambda split: numnlg.score(split.references, "test"),
    "outputs": lambda split: numnlg.score(None, split),
    "numbers": lambda split: numnlg.score(range(10), split),
    "frame": lambda split: numnlg.score(FRAME, split),
    "metrics": lambda split: numnlg.score(split.references, split, 3),
    "metric": lambda split: numnlg.score(split.references, split, [len]),
    "data set": lambda split: numnlg.load_split(None),
    "split's name": lambda split: numnlg.load_split("sample", ["test"]),
    "key": lambda split: split[None],
    "file": lambda split: numnlg.read_outputs(split.references, split),
    "file's split": lambda split: numnlg.read_outputs(b"text", "test"),
    "contents": lambda split: Table.build(row_headers=["A"], column_headers=["F1"], contents=[3]),
    "tokenizer": lambda split: numnlg.ComputeMetrics(split, "t5-small"),
    "compared": lambda split: numnlg.compare({"bleu": 1}, {"bleu": 2}),
    "submitted split": lambda split: numnlg.submit(split.references, "test", "mine"),
    "system": lambda split: numnlg.submit(split.references, split, {"name": "mine"}),
    "board": lambda split: numnlg.leaderboard(split),
    "order": lambda split: numnlg.leaderboard("sample", sort=["bleu"]),
    "a number of columns": lambda split: numnlg.leaderboard("sample", columns=3),
    "a number as a column": lambda split: numnlg.leaderboard("sample", columns=[3]),
    "a flag as the record": lambda split: numnlg.submit(split.references, split, "mine", record=True),
    "a split as the board": lambda split: export(split, "csv"),
}


@pytest.mark.parametrize("mistake", WRONG)
def test_a_wrong_type_is_an_input_error(sample, mistake):
    with pytest.raises(InputError):
        WRONG[mistake](sample)


def test_a_metric_that_was_not_asked_for_prints_nothing():
    program = (
        "import numnlg; split = numnlg.load_split('sample'); texts = [table.caption for table in split.tables]; "
        "numnlg.compare(*(numnlg.score(each, split, ['bleu']) for each in (texts, split.references))); "
        "numnlg.submit(texts, split, 'mine', metrics=['rouge-l']); numnlg.leaderboard('sample')"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert (run.stdout, run.stderr) == ("", "")
