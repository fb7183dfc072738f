"""Files of outputs: telling their format, reading them, and writing the plain form."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from numnlg.datasets import Split
from numnlg.errors import InputError
from numnlg.files.decode import decode, read_bytes, without_fence
from numnlg.files.grid import parse_delimited, parse_xlsx
from numnlg.files.xlsx import is_xlsx
from numnlg.outputs.alignment import Outputs, align_records
from numnlg.outputs.entry import Entry
from numnlg.outputs.fields import FieldChooser, is_id_name, is_output_name, looks_like_id
from numnlg.outputs.from_grid import grid_records
from numnlg.outputs.from_json import json_records
from numnlg.outputs.problems import OutputsError

# Prose may open with a bracket too: "[1] report ...".
_OPENS_JSON = re.compile(r"""\s*+(?:\{\s*+["'}]|\[\s*+(?:["'{\[\]]|null\b))""")
_CELL_BREAK = re.compile(r"[\t;,|]")
_LABEL_BREAK = re.compile(r"[:\s]++")
_LINES_SEARCHED = 20
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def _has_columns(text: str) -> bool:
    for line in text.split("\n", _LINES_SEARCHED)[:_LINES_SEARCHED]:
        cells = [cell.strip(' "') for cell in _CELL_BREAK.split(line[:1000])]
        is_header = any(map(is_id_name, cells)) and any(map(is_output_name, cells))
        if len(cells) > 1 and (is_header or any(map(looks_like_id, cells))):
            return True
    return False


def _plain_records(text: str, expected: int, chooser: FieldChooser) -> list[Entry]:
    """One output a line, in the split's order unless every line opens with its id."""
    chooser.refuse_column()
    lines = list(enumerate(text.removesuffix("\n").split("\n"), 1))
    labelled = [(number, _LABEL_BREAK.split(line.strip(), maxsplit=1)) for number, line in lines if line.strip()]
    if labelled and all(looks_like_id(parts[0]) for _, parts in labelled):
        return [Entry(f"line {number}", parts[0], "".join(parts[1:])) for number, parts in labelled]
    while len(lines) > expected and not lines[-1][1].strip():
        lines.pop()
    return [Entry(f"line {number}", None, line) for number, line in lines]


def _records(content: bytes, expected: int, chooser: FieldChooser) -> list[Entry]:
    name = chooser.name
    if is_xlsx(content):
        return grid_records(lambda test: parse_xlsx(content, name, is_header=test), chooser, delimited=False)
    text = decode(content, name)
    if not text or (text.isspace() and text.count("\n") != expected):
        return []
    suffix = name.rpartition(".")[2].lower()
    if suffix in {"json", "jsonl", "ndjson"} or _OPENS_JSON.match(without_fence(text)):
        return json_records(text, chooser)
    if suffix in {"csv", "tsv"} or _has_columns(text):
        return grid_records(lambda test: parse_delimited(text, name, is_header=test), chooser, delimited=True)
    return _plain_records(text, expected, chooser)


def read_outputs(
    source: Path | str | bytes,
    split: Split,
    *,
    name: str | None = None,
    column: str | None = None,
    partial: bool = False,
    clean: bool = False,
) -> Outputs:
    """The outputs in a file, checked and put in the split's order. Raises OutputsError with every problem found.

    A str is a path, never text to score. Bytes are the content of an upload, and `name` is its file name. `column`
    chooses the column or JSON key of the output, `partial` allows a subset of the ids, and `clean` applies
    `clean_output`.
    """
    chooser = FieldChooser(name or ("the upload" if isinstance(source, bytes) else str(source)), column)
    try:
        records = _records(source if isinstance(source, bytes) else read_bytes(source), len(split), chooser)
    except InputError as error:
        raise OutputsError(error.message) from error
    outputs = align_records(records, split, chooser.name, partial=partial, clean=clean)
    return replace(outputs, warnings=(*chooser.notes, *outputs.warnings))


def to_jsonl(ids: Sequence[str], texts: Sequence[str]) -> str:
    """The plain form of a file of outputs. Each record is one line, even to a reader that breaks at U+2028.

    >>> print(to_jsonl(["X20-0001table_2"], ["Ours is best."]), end="")
    {"id": "X20-0001table_2", "output": "Ours is best."}
    """
    return "".join(
        json.dumps({"id": id, "output": text}, ensure_ascii=False).translate(_LINE_BREAKS) + "\n"
        for id, text in zip(ids, texts, strict=True)
    )
