import csv
import io
import re
import zipfile
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from numnlg.errors import InputError
from numnlg.files.grid import Row, find_header, parse_delimited, read_grid


def cells(content, **options):
    return [row.cells for row in read_grid(content, "f", **options)]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return book


def edited(content, pattern, replacement):
    """The workbook with its XML changed, as another program would have written it."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        assert any(re.search(pattern, old.read(name)) for name in old.namelist())
        for name in old.namelist():
            new.writestr(name, re.sub(pattern, replacement, old.read(name)))
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        'Model,F1\nBase,"80,1"\n',
        "Model;F1\nBase;80,1\n",
        "Model\tF1\nBase\t80,1",
        "Model|F1\nBase|80,1\n",
        "sep=:\nModel:F1\nBase:80,1\n",
        '"sep=;"\nModel;F1\nBase;80,1\n',
        '\nModel , F1\n,\n  \n Base , "80,1" \n\n',
        "```csv\nModel;F1\nBase;80,1\n```\n",
    ],
)
def test_delimiters_padding_and_blank_rows_make_no_difference(text):
    assert cells(text.encode()) == [("Model", "F1"), ("Base", "80,1")]


def test_rows_know_the_line_they_start_on():
    rows = parse_delimited('sep=,\na,b\n\n"two\nlines",c\nd\u2028e,f\n', "f")
    assert rows == [Row(2, ("a", "b")), Row(4, ("two\nlines", "c")), Row(6, ("d\u2028e", "f"))]
    assert rows[0].cell(5) == ""


def test_the_expected_header_decides_between_delimiters():
    text = b"id,text\n1,a;b;c\n2,a;b;c\n3,a;b;c,\n"
    assert cells(text, is_header=lambda row: "id" in row)[1] == ("1", "a;b;c")


@pytest.mark.parametrize("line", ['2,"never closed', '2,"Ours" wins'])
def test_a_stray_quote_in_csv_is_refused_and_never_swallows_rows(line):
    with pytest.raises(InputError, match="f, line 2: a quoted cell"):
        parse_delimited(f"1,a\n{line}\n3,c\n", "f")


def test_a_stray_quote_in_tsv_is_text():
    assert cells(b'1\t"Ours" wins\n2\t"open\n3\t"a ""b"""\n') == [("1", '"Ours" wins'), ("2", '"open'), ("3", 'a "b"')]


@given(
    st.lists(st.lists(st.text('ab 1,;|\t"\né'), min_size=2, max_size=2), max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_a_csv_library_writes_is_read_back(rows, delimiter, quoting):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([["id", "text"], *rows])
    stripped = [tuple(cell.strip() for cell in row) for row in rows]
    assert cells(file.getvalue().encode(), is_header=lambda row: "id" in row)[1:] == list(filter(any, stripped))


@pytest.mark.parametrize(
    ("text", "index"),
    [("a,b\n1,2", 0), ("Title,,\nNote\nModel,P,R\nx,1,2", 2), (",P,R\nx,1,2", 0), (",Title\n,a,b", 1), ("a\nb", None)],
)
def test_the_header_is_found_below_titles(text, index):
    assert find_header(parse_delimited(text, "f")) == index


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (85.3, "0.00", "85.30"),
        (0.853, "0.0%", "85.3%"),
        (0.1 + 0.2, "General", "0.3"),
        (12.0, "General", "12"),
        (datetime(2020, 1, 2), "yyyy-mm-dd", "2020-01-02"),
        ("a_x000D_\nb", "General", "a\nb"),
        ("= 85.3 on average", "General", "= 85.3 on average"),
    ],
)
def test_a_sheet_cell_reads_as_it_is_shown(value, number_format, shown):
    book = workbook([[value]])
    book.active["A1"].number_format = number_format
    assert cells(saved(book)) == [(shown,)]


@pytest.mark.parametrize(("kind", "result"), [(b"n", "2"), (b"str", "two"), (b"str", "")])
def test_a_formula_gives_its_stored_result(kind, result):
    stored = b'<c r="B1" t="%s"><f>A2</f><v>%s</v></c>' % (kind, result.encode())
    assert cells(edited(saved(workbook([["a", "=A2"]])), rb'<c r="B1".*?</c>', stored)) == [("a", result)]


def test_a_wrongly_declared_size_loses_no_rows():
    content = edited(saved(workbook([["a", "b"], [], ["c", "d"]])), b'ref="A1:B3"', b'ref="A1"')
    assert read_grid(content, "f") == [Row(1, ("a", "b")), Row(3, ("c", "d"))]


def test_the_sheet_is_the_one_visible_sheet_with_the_header():
    book = workbook([], [["notes"]], [["id"], ["1"]], [["id"], ["2"]])
    with pytest.raises(InputError, match="2 sheets"):
        cells(saved(book), is_header=lambda row: "id" in row)
    book.worksheets[2].sheet_state = "hidden"
    assert cells(saved(book), is_header=lambda row: "id" in row) == [("id",), ("2",)]
    assert cells(saved(book)) == [("notes",)]


def test_a_damaged_workbook_is_refused():
    content = saved(workbook([["a"]]))
    entity = edited(content, b"<worksheet", b'<!DOCTYPE x [<!ENTITY e "a">]><worksheet')
    for damaged in (content[:-100], edited(content, b"</sheetData>", b""), entity):
        with pytest.raises(InputError, match="not an xlsx workbook that can be read"):
            cells(damaged)
