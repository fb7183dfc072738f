"""Input past a limit is refused, and input just below one is read, under a cap on memory and processor time."""

import io
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import duckdb
import openpyxl
import pandas as pd
import pytest

from numnlg import limits

READER = Path(__file__).with_name("scripts") / "read_under_caps.py"
NEARLY = limits.FILE_SIZE.most - 1000


def xlsx(rows, text="a"):
    """A workbook with this XML for its rows, whose one shared string is `text`."""
    namespace = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    strings = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    empty, file = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(empty)
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        parts = {name: old.read(name).decode() for name in old.namelist()}
        parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
            "</Types>", f'<Override PartName="/xl/sharedStrings.xml" ContentType="{strings}"/></Types>'
        )
        parts["xl/sharedStrings.xml"] = f"<sst {namespace}><si><t>{text}</t></si></sst>"
        parts["xl/worksheets/sheet1.xml"] = f"<worksheet {namespace}><sheetData>{rows}</sheetData></worksheet>"
        for name, xml in parts.items():
            new.writestr(name, xml)
    return file.getvalue()


def repeated(*pieces):
    return json.dumps([(piece * limits.OUTPUT_LENGTH.most)[: limits.OUTPUT_LENGTH.most] for piece in pieces])


def parquet(query):
    with tempfile.NamedTemporaryFile(suffix=".parquet") as file:
        duckdb.connect().execute(f"COPY ({query}) TO '{file.name}' (COMPRESSION zstd)")
        return Path(file.name).read_bytes()


def shared_text_parquet(text, rows):
    return pd.DataFrame({"output": pd.Categorical.from_codes([0] * rows, [text])}).to_parquet()


RUNAWAY = ["<think>", "</think>a", "<s>", "user\n", "a@@ ", "['", "<|a", "\n ", "a , ", "[INST]"]
CASES = {
    "lines.txt": (lambda: "\n" * NEARLY, "100,000 lines"),
    "one output.txt": (lambda: "word " * (NEARLY // 5), "20,000 characters"),
    "accents.txt": (lambda: "\u0301\u0323" * (NEARLY // 4), "20,000 characters"),
    "nested.json": (lambda: "[" * 1_000_000, "50 levels of nesting"),
    "brackets.json": (lambda: "[" + "[]," * (NEARLY // 3) + "[]]", "JSON values"),
    "objects.json": (lambda: "[" + "{}," * (limits.JSON_VALUES.most // 2 - 1) + "{}]", "100,000 lines"),
    "values.jsonl": (lambda: "1 " * (NEARLY // 2), "100,000 lines"),
    "keys.jsonl": (lambda: json.dumps({f"{n}table_1": "" for n in range(200_000)}) + "\n{}", "20,000 columns"),
    "wide.jsonl": (lambda: json.dumps([dict.fromkeys(range(200_000))]), "20,000 columns or keys"),
    "wide.csv": (lambda: "id,output" + ",a" * 200_000, "20,000 columns or keys"),
    "broken.jsonl": (lambda: "{x\n" * 90_000, "not JSON"),
    "commas.csv": (lambda: "," * NEARLY, "1,000,000 cells"),
    "open quote.csv": (lambda: 'id,output\na,"' + "a" * NEARLY, "line 2: a cell is past the limit"),
    "unpacked.xlsx": (lambda: xlsx(" " * (limits.XLSX_UNPACKED_SIZE.most + 1)), "bytes when unpacked"),
    "elements.xlsx": (lambda: xlsx("<row>" + "<c/>" * 5_000_000 + "</row>"), "XML elements"),
    "far row.xlsx": (lambda: xlsx('<row r="999999999"><c><v>1</v></c></row>'), "100,000 lines"),
    "far columns.xlsx": (lambda: xlsx('<row><c r="XFD1"/></row>' * 50_000), "1,000,000 cells"),
    "shared text.xlsx": (lambda: xlsx('<row><c t="s"><v>0</v></c></row>' * 9000, "a " * 500_000), "when unpacked"),
    "reasoning.json": (lambda: json.dumps([piece * 100_000 for piece in RUNAWAY]), "20,000 characters"),
    "deep fields.jsonl": (lambda: (json.dumps({"a": [[{"b": [1] * 8}] * 8] * 8}) + "\n") * 500, "no column is named"),
    "many rows.jsonl": (lambda: '{"a": 1, "b": "c d e f", "output": "g"}\n' * 30_000, "30,000 outputs"),
    "rows.parquet": (lambda: parquet("SELECT 'a' AS output FROM range(5000000)"), "100,000 lines"),
    "packed.parquet": (lambda: parquet("SELECT repeat('a', 4000000) || range AS output FROM range(10)"), "unpacked"),
    "shared text.parquet": (lambda: shared_text_parquet("a" * 900_000, 5000), "when unpacked"),
    "lists.parquet": (lambda: parquet("SELECT repeat([1], 500000) AS output FROM range(10)"), "JSON values"),
    "markup.json": (
        lambda: repeated("the ", "*a ", "$a ", "\\(", "[", "<think>", "Sure! ", "\n ", "Here is text ", "$_{"),
        "10 read",
    ),
}
LONG_CELL = "1 " * limits.TABLE_LENGTH.most
TABLE_CASES = {
    "rows.md": ("table", lambda: ("|" + "ab|" * 100 + "\n") * 99_000, "1,000,000 characters"),
    "spans.tex": ("table", lambda: r"\begin{tabular}{c}" + r"\multicolumn{99}{c}{a}&" * 40_000, "20,000 cells"),
    "cell.xlsx": ("table", lambda: xlsx('<row><c t="s"><v>0</v></c></row>', LONG_CELL), "1,000,000 characters"),
    "columns.tex": ("table", lambda: r"\begin{tabular}{" + "*{99}{" * 20 + "c" + "}" * 21 + r"a&b\\c&d", "no numbers"),
    "spans.html": ("table", lambda: "<table>" + "<tr><td colspan=999 rowspan=999>1<td>2" * 900, "20,000 cells"),
    "nested.html": ("table", lambda: "<table><tr><td>" * 10_000, "nest too deeply"),
    "doubling.tex": ("paper", lambda: r"\def\a#1{\a{#1#1}}\a{x}", "500,000 LaTeX tokens"),
    "braces.tex": ("paper", lambda: "{" * 10_000, "60 levels"),
    "boxes.tex": ("paper", lambda: r"\begin{table}" + r"\begin{minipage}{1}\caption{a}" * 50, "50 tables read"),
    "paragraph.md": ("paper", lambda: "[" * 900_000, "20,000 characters"),
    "faulty.jsonl": ("batch", lambda: json.dumps({"rows": [[{}] * 100_000]}), "20,000 cells"),
    "cell.jsonl": ("batch", lambda: json.dumps({"rows": [[LONG_CELL]]}), "1,000,000 characters"),
}
EVERY_CASE = {name: ("outputs", *case) for name, case in CASES.items()} | TABLE_CASES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")


def read_under_caps(path, reading="outputs"):
    # Each thread of a maths library reserves address space, which the cap counts.
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, READER, reading, path]
    run = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert run.returncode == 0, run.stderr[-1000:]
    return run.stdout


@pytest.mark.parametrize("name", EVERY_CASE)
def test_extreme_files_get_a_clear_answer_within_the_caps(name, tmp_path):
    reading, make, answer = EVERY_CASE[name]
    content, path = make(), tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    assert answer in read_under_caps(path, reading)
    path.unlink()


def test_a_file_larger_than_memory_is_not_loaded(tmp_path):
    path = tmp_path / "checkpoint.bin"
    with path.open("wb") as file:
        file.truncate(4_000_000_000)
    assert "past the limit of 32,000,000 bytes" in read_under_caps(path)
    path.unlink()


def test_the_checker_reads_words_repeated_to_the_limit_within_the_caps(tmp_path):
    path = tmp_path / "outputs.json"
    path.write_text(repeated("best ", "1.5 ", "EviNet ", "EviNet outperforms ", "(", "accuracy of 76.9, and "))
    assert "6 checked" in read_under_caps(path, "check")
