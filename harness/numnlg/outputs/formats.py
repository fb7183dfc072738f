"""Files of outputs: telling their format, reading them, and writing the plain form."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from numnlg.datasets import Split, require_split
from numnlg.errors import InputError, require_type
from numnlg.files.decode import decode, read_bytes, without_fence
from numnlg.files.grid import parse_delimited, parse_xlsx
from numnlg.files.json_text import json_values
from numnlg.files.parquet import is_parquet, parquet_as_json_lines
from numnlg.files.xlsx import is_xlsx
from numnlg.outputs.alignment import Outputs, align_records
from numnlg.outputs.clues import Clues
from numnlg.outputs.entry import Entry
from numnlg.outputs.from_grid import grid_records
from numnlg.outputs.from_json import json_records
from numnlg.outputs.from_lines import is_log, line_records, resaved_log
from numnlg.outputs.names import POSITIONS, field_key, is_id_name, is_output_name
from numnlg.outputs.picking import pick
from numnlg.outputs.problems import OutputsError

# Prose may open with a bracket too: "[1] report ...".
_OPENS_JSON = re.compile(r"""\s*+(?:\{\s*+["'}]|\[\s*+(?:["'{\[\]]|null\b))""")
_CELL_BREAK = re.compile(r"[\t;,|]")
_NUMBER_AND_CELL = re.compile(r'\d{1,6}[,;]"')
_LINES_SEARCHED = 20
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def _has_columns(text: str, clues: Clues) -> bool:
    lines = [line[:10_000] for line in text.split("\n", _LINES_SEARCHED)[:_LINES_SEARCHED] if line]
    for line in lines:
        cells = [cell.strip(' "') for cell in _CELL_BREAK.split(line[:1000])]
        has_key = any(is_id_name(cell) or field_key(cell) in POSITIONS for cell in cells)
        is_header = has_key and any(map(is_output_name, cells)) and not any(" " in cell for cell in cells[1:-1])
        if len(cells) > 1 and (is_header or clues.is_id(cells[0]) or any(map(clues.is_unmistakable, cells))):
            return True
    return len(lines) > 1 and all("\t" in line.strip() or _NUMBER_AND_CELL.match(line) for line in lines)


def _records(content: bytes, clues: Clues, name: str, column: str | None) -> tuple[list[Entry], str | None]:
    """The records, and what is left of `column` where it led to them."""
    suffix, expected = name.rpartition(".")[2].lower(), len(clues.split)
    if is_xlsx(content) and suffix == "eval":
        raise InputError(f"{name} is a packed inspect_ai log. Unpack it with `inspect log convert --to json`.")
    if is_xlsx(content):
        return grid_records(lambda test: parse_xlsx(content, name, is_header=test), clues, name, column, "row"), column
    if is_parquet(content):
        rows = json_values(parquet_as_json_lines(content, name), name)
        return [Entry(f"row {row.line}", None, row.value, row.fault) for row in rows], column
    text = decode(content, name)
    if not text or (text.isspace() and text.count("\n") != expected):
        return [], column
    if suffix in {"json", "jsonl", "ndjson"} or _OPENS_JSON.match(without_fence(text)):
        return json_records(text, clues, name, column)
    if log := resaved_log(text, clues):
        return line_records(log, clues), column
    if suffix == "csv" or (not is_log(text) and (suffix == "tsv" or _has_columns(text, clues))):
        return grid_records(
            lambda test: parse_delimited(text, name, is_header=test), clues, name, column, "line"
        ), column
    return line_records(text, clues), column


def read_outputs(
    source: Path | str | bytes,
    split: Split,
    *,
    name: str | None = None,
    column: str | None = None,
    partial: bool = False,
    clean: bool = False,
    raw: bool = False,
) -> Outputs:
    """The outputs in a file, checked and put in the split's order. Raises OutputsError with every problem found.

    A str is a path, never text to score. Bytes are the content of an upload, and `name` is its file name. `column`
    is the name of the output's field, or a path to it. The other options are those of `align_outputs`.
    """
    require_type(source, str | bytes | PathLike, "The source", "Give a file's path. `score` takes a list as it is.")
    require_type(column, str | None, "The column", "Give its name.")
    require_split(split)
    name = name or ("the upload" if isinstance(source, bytes) else str(source))
    clues = Clues(split)
    try:
        records, column = _records(source if isinstance(source, bytes) else read_bytes(source), clues, name, column)
        records, notes = pick(records, clues, name, column)
    except InputError as error:
        raise OutputsError(error.message) from error
    outputs = align_records(records, split, name, partial=partial, clean=clean, raw=raw)
    return replace(outputs, warnings=(*notes, *outputs.warnings))


def to_jsonl(ids: Sequence[str], texts: Sequence[str]) -> str:
    """The plain form of a file of outputs. Each record is one line, even to a reader that breaks at U+2028.

    >>> print(to_jsonl(["X20-0001table_2"], ["Ours is best."]), end="")
    {"id": "X20-0001table_2", "output": "Ours is best."}
    """
    return "".join(
        json.dumps({"id": id, "output": text}, ensure_ascii=False).translate(_LINE_BREAKS) + "\n"
        for id, text in zip(ids, texts, strict=True)
    )
