"""The headers of a table, with what flat formats leave in its body or only imply."""

from collections import Counter

from numnlg.tables import Cell, Header, Table

_HEADER_ROWS = 3
_VARIANT_SIGNS = ("+", "-", "−", "–", "w/")


def is_word(cell: Cell) -> bool:
    return cell.number is None and not cell.is_blank and cell.text.lstrip("([#%@")[:1].isalpha()


def column_headers(table: Table) -> list[Header]:
    """Rows of words at the top of the body are the lower levels of the header."""
    headers = list(table.column_headers)
    for row in table.rows[: min(_HEADER_ROWS, len(table.rows) - 1)]:
        words = [cell.text for cell in row if cell.number is None and not cell.is_blank]
        if len(set(words)) < min(2, len(row)) or 2 * len(words) <= len(row):
            break
        headers = [(*header, cell.text) for header, cell in zip(headers, row, strict=True)]
    return headers


def row_headers(table: Table) -> list[Header]:
    """Columns of words name the rows too, and a row such as `+ coverage` that recurs is named for the one above."""
    worded = [column for column in zip(*table.rows, strict=True) if all(cell.number is None for cell in column)]
    headers = [
        (*(column[row].text for column in worded if len(worded) < len(table.column_headers)), *header)
        for row, header in enumerate(table.row_headers)
    ]
    counts, base = Counter(headers), ""
    for row, header in enumerate(headers):
        if header and not header[-1].startswith(_VARIANT_SIGNS):
            base = header[-1]
        elif header and counts[header] > 1:
            headers[row] = (*header[:-1], f"{base} {header[-1]}".strip())
    return headers
