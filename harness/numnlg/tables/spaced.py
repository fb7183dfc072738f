"""Tables whose cells only spaces set apart, as they come from a console or are copied from a PDF."""

import re
from collections.abc import Sequence

from numnlg.errors import InputError
from numnlg.tables.cell import SIZE_UNITS, TIME_UNITS, parse_cell
from numnlg.tables.grid import Grid, GridRow
from numnlg.tables.header_rows import names_rows
from numnlg.tables.inline import plain
from numnlg.tables.markdown import CAPTION

_RULE = re.compile(r"[\s=─━+-]{3,}")
_CHUNK = re.compile(r"\S+(?: \S+)*")
# What belongs to the word before it: a spread, a remark in brackets, an arrow, or the other side of a slash.
_WORD = re.compile(r"\S+(?: ?(?:±|\+/?-|/) ?\S+|(?<=[±/]) \S+| \([^()]*\)\S*| [↑↓%*†‡]+(?!\S))*")
_DELIMITED = re.compile(r"[\t;|]|(?<!\d),|,(?!\d)")


def _is_score(word: str) -> bool:
    cell = parse_cell(word.replace(",", "."))
    return cell.number is not None or cell.is_blank or parse_cell(word).number is not None


def _words(line: str) -> list[str]:
    words: list[str] = []
    for word in _WORD.findall(" ".join(line.split())):
        if words and words[-1][-1].isdigit() and (word in TIME_UNITS or word in SIZE_UNITS):
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def _aligned(lines: Sequence[str]) -> list[list[str]] | None:
    """The cells, if runs of spaces set apart columns that no cell straddles."""
    chunks = [list(_CHUNK.finditer(line)) for line in lines]
    if len({len(row) for row in chunks}) == 1:
        return [[chunk[0] for chunk in row] for row in chunks] if len(chunks[0]) > 1 else None
    columns: list[list[int]] = []
    for start, end in sorted(chunk.span() for row in chunks for chunk in row):
        if columns and start < columns[-1][1]:
            columns[-1][1] = max(columns[-1][1], end)
        else:
            columns.append([start, end])
    rows = [[line[start:end].strip() for start, end in columns] for line in lines]
    return rows if len(columns) > 1 and not any("  " in cell for row in rows for cell in row) else None


def _counted(lines: Sequence[str], numbers: Sequence[int], name: str) -> list[list[str]] | None:
    """The cells, from how many numbers the rows end in."""
    header, *rows = map(_words, lines)
    counts = [next((at for at, word in enumerate(row[:0:-1]) if not _is_score(word)), len(row) - 1) for row in rows]
    if 2 * sum(map(bool, counts)) <= len(counts):
        return None
    width = min(filter(None, counts))
    # Every name may end in a number, as in `Llama 2`, but not if that number looks like a score.
    if names_rows(header[0]) and not any("." in row[-width] for row in rows if len(row) > width):
        width = min(width, len(header) - 1)
    if not width or len(header) not in (width, width + 1):
        line = numbers[1 + counts.index(min(filter(None, counts)))]
        raise InputError(
            f"{name}, line {line}: only spaces set the cells apart, and the header's {len(header)} words do not "
            f"match this row's {width} numbers. Put tabs, commas or two spaces between the cells."
        )
    return [
        [" ".join(row[:-width]), *row[-width:]] if count else [" ".join(row)]
        for row, count in zip([header, *rows], [width, *counts], strict=True)
    ]


def spaced_grid(lines: Sequence[str], name: str) -> Grid | None:
    """None where the text has delimiters, or is no table."""
    filled = [(number, line.rstrip()) for number, line in enumerate(lines, 1) if line.strip()]
    captions = [line.strip() for _, line in filled if CAPTION.match(line)]
    kept = [(n, line) for n, line in filled if not (CAPTION.match(line) or _RULE.fullmatch(line) or line[:3] == "```")]
    if len(kept) < 2 or 2 * sum(bool(_DELIMITED.search(line)) for _, line in kept) > len(kept) - 1:
        return None
    numbers, texts = zip(*kept, strict=True)
    if any("\t" in text for text in texts) or all("," in text for text in texts[:2]):
        return None
    if not (cells := _aligned(texts) or _counted(texts, numbers, name)):
        return None
    rows = [GridRow(number, [plain(cell) for cell in row]) for number, row in zip(numbers, cells, strict=True)]
    return Grid(name, rows, plain(captions[0]) if captions else "")
