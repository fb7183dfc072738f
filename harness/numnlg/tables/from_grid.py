"""From the grid of any format to a Table, with every doubt about it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from numnlg import limits
from numnlg.errors import InputError
from numnlg.tables import reshaping, row_names
from numnlg.tables.cell import Cell
from numnlg.tables.from_rows import assemble, is_number, notation_doubts, raggedness, section
from numnlg.tables.grid import Grid, GridRow
from numnlg.tables.header_rows import filled_levels, header_depth, is_word, lacks_header, names_rows, score_columns
from numnlg.tables.inline import tidy
from numnlg.tables.markdown import CAPTION
from numnlg.tables.notation import in_one_notation, undecided_comma
from numnlg.tables.table import Doubt, Header, Table

SHAPE = "A table has a header row, and then a row for each system, with its name first."

_STAND_IN = re.compile(r"Unnamed: ?\d+(?:_level_\d+)?|NaN|nan")
_SEVERAL = re.compile(r"[^\w(\[]*[\d.]+%?[*†‡]* ?(?:[/|]|[-–—~∼→×x] ?|to |, | )(?: ?[-−+]?\.?\d|(?<=[/|]) ?[-–—])")


def has_numbers(grid: Grid) -> bool:
    return any(is_number(cell) for row in grid.rows[1:] for cell in row.cells[1:]) or any(
        is_number(row.cell(0)) and len(row.cells) > 1 for row in grid.rows[1:]
    )


def _is_title(row: GridRow, margin: int) -> bool:
    filled = set(row.cells) - {""}
    return len(filled) == 1 and bool(row.cell(margin)) and (row.merged or not any(row.cells[margin + 1 :]))


def _is_note(row: GridRow) -> bool:
    return row.merged and len(set(row.cells) - {""}) <= 2 and len(row.cells[-1]) > 15 and is_word(row.cells[-1])


def _without_empty_columns(rows: list[GridRow]) -> list[GridRow]:
    filled = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    return [replace(row, cells=[row.cells[column] for column in filled if column < len(row.cells)]) for row in rows]


def _trimmed(grid: Grid) -> tuple[list[GridRow], str]:
    """The rows without the titles above them, the notes below them and the empty columns; and the caption."""
    rows = [replace(row, cells=[tidy(cell) for cell in row.cells]) for row in grid.rows]
    rows = [row for row in rows if any(row.cells)]
    captions = [
        row
        for row in rows
        if CAPTION.match(next(filter(None, row.cells))) and (len(set(row.cells) - {""}) == 1 or row is rows[0])
    ][:2]
    rows = [row for row in rows if not any(row is each for each in captions)]
    margin = min((next(column for column, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    start = next((index for index, row in enumerate(rows) if not _is_title(row, margin)), None)
    if start is None:
        raise InputError(
            f"{grid.file} holds no table of two or more columns. {SHAPE} Put commas or tabs between cells."
        )
    titles = " ".join(", ".join(dict.fromkeys(filter(None, row.cells))) for row in captions[:1] or rows[:start])
    rows = rows[start:]
    while len(rows) > 1 and (_is_title(rows[-1], margin) or _is_note(rows[-1])):
        rows.pop()
    limits.TABLE_CELLS.check(len(rows) * max(len(row.cells) for row in rows), grid.file)
    return _without_empty_columns(rows), " ".join(f"{grid.caption} {titles}".split())


def _square(rows: list[GridRow], grid: Grid) -> None:
    """Pad the rows to one width. A row of numbers that does not fit the header is in doubt, or refused."""
    counts = Counter(len(row.cells) for row in rows if any(map(is_number, row.cells[1:])) and row is not rows[0])
    head = rows[: next((index for index, row in enumerate(rows) if index and any(map(is_number, row.cells[1:]))), 1)]
    usual = max(counts, key=lambda count: (counts[count], count), default=0)
    if (
        len(counts) == 1
        and len(head) == 1
        and len(head[0].cells) == usual - 1
        and head[0].cells[0]
        and not names_rows(head[0].cells[0])
    ):
        head[0].cells.insert(0, "")  # R writes no cell above the row names.
    for row in head[1:]:
        if (
            len(row.cells) == usual - 1
            and not grid.rows[0].merged
            and all(row.cells)
            and len(row.cells) > 1
            and not names_rows(row.cells[0])
        ):
            row.cells.insert(0, "")
    for above, row in pairwise(head):
        # Or its labels have slipped to the left, and the cell that it lacks is at the end.
        is_open = not all(above.cells[1:]) and above.cell(0) not in ("", row.cells[0])
        if (
            is_open
            and len(row.cells) == usual
            and all(row.cells[:-1])
            and not (row.cells[-1] or names_rows(row.cells[0]))
        ):
            row.cells = ["", *row.cells[:-1]]
    named = max(len(row.cells) for row in head)
    last_label = max(column for row in head for column, cell in enumerate(row.cells) if cell) + 1
    width = max(len(row.cells) for row in rows)
    for row in rows[len(head) :]:
        is_long = any(map(is_number, row.cells[named:]))
        if (
            is_long
            and (grid.is_delimited or usual > named)
            and not (len(head) == 1 and not head[0].cells[0] and len(counts) == 1)
        ):
            raise InputError(
                f"{grid.file}, line {row.line}: the row has more cells than the header. "
                "Name every column, and quote or escape what is not meant to part cells."
            )
        if (is_long and len(counts) > 1) or (
            len(row.cells) < min(last_label, max(counts, default=0)) and any(map(is_number, row.cells[1:]))
        ):
            row.doubt = raggedness(len(row.cells), named)
    for row in rows:
        row.cells += [""] * (width - len(row.cells))
    for row in head:
        row.cells = ["" if _STAND_IN.fullmatch(cell) else cell for cell in row.cells]


def _panels(rows: list[GridRow]) -> list[list[GridRow]]:
    """The rows, parted wherever a header starts anew."""
    columns = score_columns(rows)
    starts = [0]
    seen_numbers = False
    for index, row in enumerate(rows[:-1]):
        scores = [row.cells[column] for column in columns]
        if index and any(map(is_number, scores)):
            seen_numbers = True
        elif seen_numbers and any(map(is_word, scores)) and len(set(row.cells) - {""}) > 1:
            is_repeat = scores == [rows[0].cells[column] for column in columns]
            is_fenced = row.ruled and (rows[index + 1].ruled or len(set(scores)) == len(scores))
            is_fenced &= not all(each.ruled for each in rows[1:])
            if is_repeat or is_fenced or row.cells[0] in ("", rows[0].cells[0]) or names_rows(row.cells[0]):
                starts.append(index - (bool(section(rows[index - 1].cells)) and index - 1 > starts[-1] + 1))
                seen_numbers = False
    return [rows[start:end] for start, end in pairwise([*starts, len(rows)])]


def _unfolded(rows: list[GridRow]) -> list[list[GridRow]]:
    """The parts that stand beside each other, each with its own column of names under the same title."""
    head = next(
        (row for row in rows[:3] if row.cells[0] and row.cells[0] in row.cells[2:] and not section(row.cells)), None
    )
    if not head or len(set(head.cells)) == 1:
        return [rows]
    edges = [
        column
        for column, title in enumerate(head.cells)
        if not column
        or (
            title == head.cells[0] != head.cells[column - 1]
            and 2 * sum(is_word(row.cells[column]) for row in rows) > len(rows)
        )
    ]
    parts = ([replace(row, cells=row.cells[start:end]) for row in rows] for start, end in pairwise([*edges, None]))
    return [[row for row in part if any(row.cells)] for part in parts]


def separate_tables(grid: Grid) -> list[Grid]:
    """The tables that stand one below another in a CSV file or a sheet. A header that is only repeated starts none."""
    rows = [row for row in grid.rows if any(row.cells)]
    starts = [0]
    header: list[str] = []
    seen_numbers = False
    for index, row in enumerate(rows[:-1]):
        filled = list(filter(None, row.cells))
        if header and any(map(is_number, filled[1:])):
            seen_numbers = True
        elif len(filled) > 1 or (filled and not row.cells[0] and is_word(filled[0]) and row.ruled and seen_numbers):
            start = index - (len(set(rows[index - 1].cells) - {""}) == 1 and index > 1)
            is_apart = rows[start].ruled and not all(each.ruled for each in rows[1:])
            is_header = any(map(is_word, filled[1:] or filled)) and (is_apart or filled[:1] == header[:1])
            if seen_numbers and is_header and (filled != header or is_apart):
                starts.append(start)
                header, seen_numbers = [], False
            header = header or filled
    return [replace(grid, rows=rows[start:end]) for start, end in pairwise([*starts, len(rows)])]


def _header_levels(rows: Sequence[GridRow]) -> list[GridRow]:
    """The header's rows, with those that pandas prints as tuples set apart."""
    labels = [row_names.tuple_labels(cell.replace("\n", " ")) for cell in rows[0].cells]
    depth = max(map(len, labels))
    first = [
        replace(
            rows[0], cells=[each[at] if at < len(each) else "" for each in labels], merged=rows[0].merged or depth > 1
        )
        for at in range(depth)
    ]
    return [*first, *(replace(row, cells=[cell.replace("\n", " ") for cell in row.cells]) for row in rows[1:])]


def _cell_doubts(table: Table) -> Iterator[Doubt]:
    def is_bracketed(cell: Cell) -> bool:
        return cell.text.startswith("(") and cell.text.endswith(")") and cell.digits[0] not in "+-"

    for column in zip(*table.rows, strict=True):
        numbers = [cell for cell in column if cell.number is not None]
        is_mixed = not all(map(is_bracketed, numbers))
        for cell in numbers:
            # A much smaller number after a space is a spread or a gain in small type.
            is_aside = (
                " " in cell.text
                and "/" not in cell.text
                and cell.further
                and abs(cell.further[0]) < abs(cell.number or 0) / 3
            )
            is_count = re.fullmatch(r"\d+ ?/ ?\d+.*", cell.text) and len({each.further[:1] for each in numbers}) == 1
            is_plain = cell.spread is None and "10" not in cell.unit
            if cell.further and is_plain and _SEVERAL.match(cell.text) and not is_aside and not is_count:
                yield Doubt("has several numbers, and the header does not name each", cell.row, cell.column)
            elif re.fullmatch(r"[\d.,]+[-−]", cell.text):
                yield Doubt("ends in a dash, which may mean a negative number", cell.row, cell.column)
            elif is_mixed and is_bracketed(cell):
                yield Doubt("is in brackets, which may mean a spread or a negative number", cell.row, cell.column)


def _panel_table(rows: list[GridRow], caption: str, grid: Grid) -> Table:
    columns = score_columns(rows)
    if len(rows) > 1 and columns and lacks_header(rows, columns):
        raise InputError(
            f"{grid.file}, line {rows[0].line}: the first row holds scores, so there is no header. "
            "Add a row that names the columns, such as Model,F1."
        )
    depth = header_depth(rows, columns) if columns else 1
    head = _header_levels(rows[:depth])
    sheet = reshaping.Sheet([row.cells for row in head], rows[depth:])
    if grid.semicolons and (found := undecided_comma([row.cells[1:] for row in sheet.body])):
        raise InputError(
            f"{grid.file}, line {sheet.body[found[0]].line}: between semicolons, the comma in {found[1][:30]} may "
            "mark decimals or thousands. Write decimals with a point, and thousands without a mark."
        )
    reshaping.split_stacked_rows(sheet)
    row_names.mark_sections(sheet)
    if not sheet.entries():
        raise InputError(f"{grid.file} has no numbers below its header on line {rows[0].line}. {SHAPE}")
    sheet.levels = filled_levels(head, min(columns, default=1))
    reshaping.join_spread_columns(sheet)
    reshaping.widen(sheet)
    reshaping.join_continued_rows(sheet, min(columns, default=1))
    names = row_names.name_columns(sheet)
    row_names.fill_names(sheet, names)
    reshaping.split_slashed_columns(sheet, names, caption)
    limits.TABLE_CELLS.check(sheet.width * len(sheet.body), grid.file)
    body, either = in_one_notation([row.cells for row in sheet.body])
    doubts = [Doubt(row.doubt, index) for index, row in enumerate(sheet.body) if row.doubt]
    table = assemble(sheet.levels, body, names, caption, [*doubts, *notation_doubts(either, names)])
    if not any(cell.number is not None for cell in table.cells()):
        raise InputError(f"{grid.file} has no numbers below its header on line {rows[0].line}. {SHAPE}")
    nameless = [
        Doubt("is in a column without a name", cell.row, cell.column)
        for cell in table.cells()
        if cell.number is not None and not table.column_headers[cell.column] and len(table.column_headers) > 1
    ]
    return replace(table, doubts=(*table.doubts, *_cell_doubts(table), *nameless))


def _side_by_side(tables: Sequence[Table], name: str) -> Table:
    """One table of a wide one's stacked parts. Rows and columns of the same name are the same, unless they clash."""
    rows: dict[tuple[Header, int], int] = {}
    columns: dict[tuple[Header, int], int] = {}
    texts: dict[tuple[int, int], str] = {}
    doubts = []
    for table in tables:
        places = []
        for headers, known in ((table.row_headers, rows), (table.column_headers, columns)):
            seen: Counter[Header] = Counter()
            places.append(
                [known.setdefault((header, seen.update([header]) or seen[header]), len(known)) for header in headers]
            )
        for cell in table.cells():
            place = places[0][cell.row], places[1][cell.column]
            if cell.text and texts.setdefault(place, cell.text) != cell.text:
                doubts.append(Doubt(f"is also given as {cell.text}, in another part of the table", *place))
        doubts += [
            Doubt(each.cause, places[0][each.row], None if each.column is None else places[1][each.column])
            for each in table.doubts
        ]
    limits.TABLE_CELLS.check(len(rows) * len(columns), name)
    joined = Table.build(
        caption=tables[0].caption,
        row_headers=[header for header, _ in rows],
        column_headers=[header for header, _ in columns],
        contents=[[texts.get((row, column), "") for column in range(len(columns))] for row in range(len(rows))],
    )
    return replace(joined, doubts=tuple(doubts))


def table_from_grid(grid: Grid) -> Table:
    rows, caption = _trimmed(grid)
    _square(rows, grid)
    panels = [part for panel in _panels(rows) for part in _unfolded(panel)]
    if len(panels) == 1:
        return _panel_table(rows, caption, grid)
    # What stands above the names of each part, or as a title above its header, says what that part is about.
    titles = [panel.pop(0).cells[0] if section(panel[0].cells) and len(panel) > 1 else "" for panel in panels]
    corners = [panel[0].cells[0] for panel in panels]
    if any(titles) and not titles[0]:
        titles[0] = caption.removeprefix(grid.caption).strip()
    tables = []
    for panel, title, corner in zip(panels, titles, corners, strict=True):
        if len(set(corners)) > 1:
            title = title or ("" if names_rows(corner) else corner)
            panel[0].cells[0] = ""
        table = _panel_table(_without_empty_columns(panel), caption, grid)
        tables.append(
            replace(table, column_headers=tuple((title, *path) if title else path for path in table.column_headers))
        )
    return _side_by_side(tables, grid.file)
