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


def _shown(typed: Any, cell: Any) -> str:
    # pandas and openpyxl store any text that starts with "=" as a formula, which has no result.
    value = typed.value if cell.value is None and cell.data_type != "str" else cell.value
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


def _unpacked(content: bytes, name: str) -> io.BytesIO:
    """The same archive with nothing compressed, so that openpyxl meets no more than has been measured here.

    XML entities could still grow past that size, but openpyxl refuses them where defusedxml is installed.
    """
    unpacked = io.BytesIO()
    elements = 0
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(unpacked, "w") as copy:
        members = [member for member in archive.infolist() if member.filename.endswith((".xml", ".rels"))]
        limits.XLSX_UNPACKED_SIZE.check(sum(member.file_size for member in members), name)
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("zipfile cannot bound the output of other compression methods")
            with archive.open(member) as file:
                xml = file.read(member.file_size)
            elements += 1 + xml.count(b"<") - xml.count(b"</")
            limits.XLSX_ELEMENTS.check(elements, name)
            copy.writestr(member.filename, xml)
    return unpacked


def _cells(archive: io.BytesIO, name: str, *, results: bool) -> list[list[tuple[Any, ...]]]:
    import openpyxl

    workbook = openpyxl.load_workbook(archive, read_only=True, data_only=results, keep_links=False)
    sheets: list[list[tuple[Any, ...]]] = []
    cells = characters = 0
    for sheet in (sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"):
        # Some programs declare a wrong size, and openpyxl would cut the sheet to it.
        sheet.reset_dimensions()
        sheets.append([])
        for number, row in enumerate(sheet.iter_rows(), 1):
            # Gaps are not stored, and a repeated text is stored once, so a small file can stand for a huge sheet.
            cells += len(row)
            characters += sum(len(cell.value) for cell in row if isinstance(cell.value, str))
            limits.FILE_LINES.check(number, name)
            limits.GRID_CELLS.check(cells, name)
            limits.XLSX_UNPACKED_SIZE.check(characters, name)
            sheets[-1].append(row)
    return sheets


def _sheets(content: bytes, name: str) -> list[Sheet]:
    archive = _unpacked(content, name)
    typed = _cells(archive, name, results=False)
    # One load gives a cell's formula or its result, never both, and an output that opens with "=" has only the first.
    has_formulas = any(cell.data_type == "f" for sheet in typed for row in sheet for cell in row)
    computed = _cells(archive, name, results=True) if has_formulas else typed
    return [
        [list(map(_shown, *rows)) for rows in zip(*sheets, strict=True)] for sheets in zip(typed, computed, strict=True)
    ]


def read_sheets(content: bytes, name: str) -> list[Sheet]:
    """Every row of every visible sheet, from row 1. A formula gives its stored result, else its own text."""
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
