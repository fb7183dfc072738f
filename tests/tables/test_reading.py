import io

import pytest
from openpyxl import Workbook

from numnlg import check
from numnlg.errors import InputError
from numnlg.tables.batch import read_batch
from numnlg.tables.from_rows import table_from_rows
from numnlg.tables.reading import read_table

CSV = "Model,F1,Time\nBase,80.1,3\nOurs,82.4,5\n"
LATEX = r"""\begin{table}\begin{tabular}{l|cc} \toprule
Model & F1 & Time \\ \midrule % seconds
Base~\citep{x} & 80.1 & 3 \\ Ours & \textbf{82.4} & $5$ \\ \bottomrule
\end{tabular}\end{table}"""


def workbook():
    book, saved = Workbook(), io.BytesIO()
    for row in (["Model", "F1", "Time"], ["Base", 80.1, 3], ["Ours", 82.4, 5]):
        book.active.append(row)
    book.create_sheet("Notes", 0).append(["Scores of the second run"])
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "source",
    [
        CSV.replace(",", "\t"),
        CSV.replace(",", ";").replace(".", ","),
        CSV.replace("\n", "\r\n").encode("utf-16"),
        "\n" + CSV.replace("\n", ",,\n\n"),
        ",Model,F1,Time\n,Base,80.1,3\n,Ours,82.4,5\n",
        CSV + "Exported by hand\n",
        "| Model | F1 | Time |\n|:--|--:|--:|\n| Base | 80.1 | 3 |\n| **Ours** | **82.4** | `5` |\n",
        "Model | F1 | Time\n--- | --- | ---\nBase | 80.1 | 3\nOurs | 82.4 | 5\n",
        "F1,Time,Model\n80.1,3,Base&nbsp;\n８２.４,5,Ours\n",
        LATEX,
        workbook(),
    ],
    ids=["tsv", "commas", "utf-16", "blanks", "margin", "footer", "markdown", "no-bars", "names-last", "latex", "xlsx"],
)
def test_every_way_of_saving_gives_the_same_table(source):
    assert read_table(source) == read_table(CSV)


def test_a_path_is_read_and_a_mistyped_one_refused(tmp_path):
    (tmp_path / "results.csv").write_text(CSV)
    assert read_table(tmp_path / "results.csv") == read_table(str(tmp_path / "results.csv")) == read_table(CSV)
    with pytest.raises(InputError, match="no file"):
        read_table(tmp_path / "result.csv")


@pytest.mark.parametrize("source", ["Table 2: Scores, by model\n" + CSV, CSV + '"Table 2: Scores, by model"\n'])
def test_the_caption_is_found_above_or_below(source):
    assert read_table(source).caption == "Table 2: Scores, by model"
    assert read_table(source, caption="Mine").caption == "Mine"


def two_sheets():
    book, saved = Workbook(), io.BytesIO()
    for sheet, score in ((book.active, 80.1), (book.create_sheet("Second"), 72.4)):
        sheet.append(["Model", "F1"])
        sheet.append(["Ours", score])
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "source",
    [
        two_sheets(),
        "Model,F1\nOurs,80.1\n\nModel,F1\nOurs,72.4\n",
        "Dev\nModel,F1\nOurs,80.1\n\nTest\nSystem,WER\nOurs,72.4\n",
        "|Model|F1|\n|-|-|\n|Ours|80.1|\n\n|Model|F1|\n|-|-|\n|Ours|72.4|\n",
        "".join(f"<table><tr><th>Model<th>F1<tr><td>Ours<td>{score}</table>\n" for score in (80.1, 72.4)),
        "".join(f"\\begin{{tabular}}{{lc}}Model&F1\\\\Ours&{score}\\end{{tabular}}\n" for score in (80.1, 72.4)),
    ],
    ids=["xlsx", "csv", "titled", "markdown", "html", "latex"],
)
def test_one_of_several_tables_has_to_be_chosen(source):
    with pytest.raises(InputError, match=r"holds 2 tables.*which=1"):
        read_table(source)
    assert [read_table(source, which=place).rows[0][0].number for place in (1, "2")] == [80.1, 72.4]
    with pytest.raises(InputError, match="has no table '3'"):
        read_table(source, which=3)


def test_a_table_is_chosen_by_its_label():
    source = LATEX + LATEX.replace("80.1", "70.1").replace(r"\end{table}", r"\caption{B}\label{tab:b}\end{table}")
    assert read_table(source, which="tab:b").rows[0][0].number == 70.1


def test_rows_given_as_lists_name_what_was_not_read():
    rows = [["A", "1.0", "2.0"], ["B", "l.5", "2.0"], ["C", "1.0"], ["", "1.0", "2.0"], ["Net", "VGG16", "R50"]]
    table, _ = table_from_rows([["Model", "P", "R"]], rows)
    assert table.unread == {(1, 0), (2, 0), (2, 1), (3, 0), (3, 1)}


@pytest.mark.parametrize("row", ["Rowan,9O.5,1.0", "Rowan,90.5", ",90.5,1.0"])
def test_no_verdict_overlooks_a_cell_that_was_not_read(row):
    text = "Larch has the highest F1."
    assert [found.verdict for found in check(read_table("Model,F1,EM\nLarch,80.1,2.0\nTern,70.0,3.0\n"), text)] == [
        "supported"
    ]
    table = read_table(f"Model,F1,EM\nLarch,80.1,2.0\n{row}\nTern,70.0,3.0\n")
    assert [found.verdict for found in check(table, text)] == ["unverifiable"]


@pytest.mark.parametrize("stated", ["0.021", "2.1e-2", "2.1×10⁻²"])
def test_a_power_of_ten_may_be_stated_in_any_notation(stated):
    table = read_table("Model,MSE\nLarch,2.1×10⁻²\nRowan,8.7×10⁻⁴\n")
    assert check(table, f"Larch has an MSE of {stated}.")[0].verdict == "supported"


def test_merged_headers_are_filled_in():
    table = read_table("Data,Model,Dev,,Test,\n,,P,R,P,R\nNews,A,1,2,3,4\n,B,5,6,7,8\n")
    assert table.column_headers == (("Dev", "P"), ("Dev", "R"), ("Test", "P"), ("Test", "R"))
    assert table.row_headers[1] == ("Data", "News", "Model", "B")


def test_significance_marks_are_kept_and_thousands_are_no_decimals():
    table = read_table('Model,F1,Size\nA,80.1**,"1,240"\n')
    assert (table.rows[0][0].marks, table.rows[0][1].number) == ("**", 1240)


@pytest.mark.parametrize(
    ("cell", "number", "spread"),
    [
        ("1\xa0240", 1240, None),
        ("1\u202f240\u202f000,5", 1_240_000.5, None),
        (r"$12\,400\,\pm\,30$", 12_400, 30),
        ("80.1\xa0240", 80.1, None),
    ],
)
def test_a_thin_space_between_thousands_does_not_cut_the_number(cell, number, spread):
    [[read]] = read_table(f"Model\tSize\nA\t{cell}\n").rows
    assert (read.number, read.spread) == (number, spread)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("just\nwords\n", "no table"),
        (b"", "no table"),
        ("Model,F1\nA,good\n", "no numbers"),
        ("Model,F1\nA,80,1\nB,82.4\n", "line 2: the row has more cells"),
        ("|A|B|\n|-|-|\n|x|1|\n\nText\n\n|A|B|\n|-|-|\n|x|1|\n", "holds 2 tables"),
        ("Model,F1\n" + "A,1\n" * 10_001, "limit"),
    ],
    ids=["words", "empty", "no-numbers", "long-row", "two-tables", "huge"],
)
def test_what_is_no_table_is_refused_with_the_cause(source, message):
    with pytest.raises(InputError, match=message):
        read_table(source)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("[1]", "not a JSON object"),
        ('{"rows": []}', '"text" is missing'),
        ('{"text": "", "rows": [["a"]]}', 'no "header"'),
        ('{"text": "", "header": ["a"], "rows": "a"}', '"rows" is missing or has the wrong form'),
        ('{"text": ""}', 'no "id"'),
        ('{"text": ', "not valid JSON"),
    ],
)
def test_a_bad_batch_line_is_named(tmp_path, line, message):
    (tmp_path / "batch.jsonl").write_text(f'{{"id": "a", "text": ""}}\n{line}\n')
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        read_batch(tmp_path / "batch.jsonl")
