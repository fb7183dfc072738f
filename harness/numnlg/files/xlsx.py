"""The sheets of a workbook, with each cell as the text that a spreadsheet shows."""

import io
import re
import warnings
import zipfile
from datetime import datetime, time
from typing import Any

from numnlg import limits
from numnlg.errors import InputError
from numnlg.files.decode import unify_line_ends

_FIXED_POINT = re.compile(r"(?:#,##)?0(?:\.(0{1,15}))?(%?)")
# Excel writes a character that XML cannot hold as _x000D_.
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f])_")

Sheet = list[list[str]]


def is_xlsx(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return unify_line_ends(_ESCAPE.sub(lambda code: chr(int(code[1], 16)), value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if fixed := _FIXED_POINT.fullmatch(cell.number_format or ""):
        return f"{value * (100 if fixed[2] else 1):.{len(fixed[1] or '')}f}{fixed[2]}"
    return f"{value:.15g}"


def _sheets(content: bytes, name: str) -> list[Sheet]:
    import openpyxl

    # zipfile never unpacks more than a member's declared size.
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        limits.XLSX_UNPACKED_SIZE.check(sum(member.file_size for member in archive.infolist()), name)
    workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    sheets = []
    cells = 0
    for sheet in (sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"):
        # Some programs declare a wrong size, and openpyxl would cut the sheet to it.
        sheet.reset_dimensions()
        rows: Sheet = []
        for row in sheet.iter_rows():
            cells += max(1, len(row))
            limits.GRID_CELLS.check(cells, name)
            rows.append([_shown(cell) for cell in row])
        sheets.append(rows)
    return sheets


def read_sheets(content: bytes, name: str) -> list[Sheet]:
    """Every row of every visible sheet, from row 1. A formula gives its stored result."""
    limits.FILE_SIZE.check(len(content), name)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _sheets(content, name)
    except InputError:
        raise
    # A damaged workbook raises anything from KeyError to zlib.error.
    except Exception as error:
        raise InputError(
            f"{name} is a zip archive, but not an xlsx workbook that can be read. Unpack it, or save it again as xlsx "
            "or CSV."
        ) from error
