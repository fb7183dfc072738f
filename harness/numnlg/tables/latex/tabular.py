"""The rows and cells of one tabular."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from numnlg import limits
from numnlg.tables.grid import GridRow, Span, spread
from numnlg.tables.latex import commands
from numnlg.tables.latex.rendering import cell_text
from numnlg.tables.latex.tokens import Token
from numnlg.tables.latex.tree import Cursor, Group, Node, is_command, written

_ROW_ENDS = ("\\", "tabularnewline", "cr")
_COUNT = re.compile(r"-?\d{1,4}")
_LENGTH = re.compile(r"\s*\[[-+ ]*[\d.]+ ?(?:pt|ex|em|mm|cm|in|bp)")
_JOINERS = {".", "±", "/"}
_MOST_JOINED = 200


def _count(text: str) -> int:
    return int(found[0]) if (found := _COUNT.match(text)) else 1


def _span(nodes: Sequence[Node]) -> Span:
    """The cell, with the reach that any command in it gives it."""
    columns = rows = 1

    def without_reach(nodes: Sequence[Node]) -> list[Node]:
        nonlocal columns, rows
        kept: list[Node] = []
        cursor = Cursor(nodes)
        for node in cursor:
            if isinstance(node, Group):
                kept.append(node if node.environment else Group(node.opening, without_reach(node.nodes)))
            elif is_command(node, "multicolumn"):
                count, _, content = cursor.take("mmm")
                columns = max(1, _count(written(count)))
                kept.append(Group(node, without_reach(content)))
            elif is_command(node, "multirow", "multirowcell", "multirowthead"):
                arguments = cursor.take("omomom" if node.text == "multirow" else "omoom")
                rows = _count(written(arguments[1]))
                kept.append(Group(node, without_reach(arguments[-1])))
            else:
                kept.append(node)
        return kept

    return Span(cell_text(without_reach(nodes)), columns, rows)


def _spans(cells: Sequence[Sequence[Node]]) -> list[Span]:
    spans: list[Span] = []
    covered = 0
    for nodes in cells:
        cursor = Cursor(nodes)
        # In tabularray and nicematrix, the cells that a wide one covers are still written.
        if covered:
            covered -= 1
        elif is_command(first := cursor.peek(), "SetCell", "Block"):
            cursor.mandatory()
            options, argument = map(written, cursor.take("om"))
            if is_command(first, "Block"):
                options = "r={},c={}".format(*argument.partition("-")[::2])
            rows, columns = (_count(options.replace(" ", "").partition(f"{axis}=")[2]) for axis in "rc")
            spans.append(Span(cell_text(list(cursor)), max(1, columns), rows))
            covered = max(1, columns) - 1
        else:
            spans.append(_span(nodes))
    return spans


def _rows(nodes: Sequence[Node], name: str) -> Iterator[tuple[GridRow, list[Span]]]:
    cells: list[list[Node]] = [[]]
    first: Token | None = None
    ruled = False
    count = 0
    cursor = Cursor(nodes)
    for node in cursor:
        token = node.opening if isinstance(node, Group) else node
        if is_command(node, *_ROW_ENDS):
            # The next row may start with `[CLS]` or a starred name, which TeX would take for options too.
            if cursor.touches_next() or _LENGTH.match(cursor.upcoming()):
                cursor.take("*o")
            if first:
                yield GridRow(first.source.line(first.start), [], ruled), _spans(cells)
                ruled = False
            cells, first = [[]], None
        elif token.kind == "command" and (token.text in commands.RULES or token.text in commands.PARTIAL_RULES):
            cursor.take((commands.RULES | commands.PARTIAL_RULES)[token.text])
            ruled |= token.text in commands.RULES
        elif is_command(node, "caption"):
            cursor.take("*om")
        elif token.kind == "sign" and token.text == "&":
            cells.append([])
            first = first or token
            limits.TABLE_CELLS.check(count := count + 1, name)
        elif not is_command(node, "startdata", "enddata"):
            cells[-1].append(node)
            if token.kind not in ("space", "par"):
                first = first or token
    if first:
        yield GridRow(first.source.line(first.start), [], ruled), _spans(cells)


def _without_repeats(nodes: Sequence[Node]) -> list[Node]:
    """A longtable without the head and the foot that it repeats on each page."""
    parts: dict[str, list[Node]] = {}
    part: list[Node] = []
    for node in nodes:
        if isinstance(node, Token) and is_command(node, "endfirsthead", "endhead", "endfoot", "endlastfoot"):
            parts[node.text], part = part, []
        else:
            part.append(node)
    return [*parts.get("endfirsthead", parts.get("endhead", [])), *part]


def _joiners(specification: Sequence[Node]) -> list[str]:
    """For each column, what is printed between it and the next if that makes them one, as in `r@{.}l`."""
    joiners: list[str] = []
    cursor = Cursor(specification)
    while cursor.peek() is not None and len(joiners) < _MOST_JOINED:
        is_option = cursor.has_group()
        letter = written(cursor.mandatory())
        if is_option:
            continue
        if letter == "*":
            count, repeated = cursor.take("mm")
            joiners += _joiners(repeated)[:_MOST_JOINED] * min(_count(written(count)), _MOST_JOINED)
        elif letter in ("@", "!"):
            if (between := cell_text(cursor.mandatory())) in _JOINERS and joiners:
                joiners[-1] = between
        elif letter.isalpha():
            cursor.optional()
            joiners.append("")
    return joiners


def _join(row: GridRow, spans: Sequence[Span], joiners: Sequence[str]) -> None:
    starts = set(accumulate(span.columns for span in spans))
    for column in range(min(len(row.cells) - 1, len(joiners)), 0, -1):
        if joiner := joiners[column - 1]:
            right = row.cells.pop(column)
            if right and column in starts:
                row.cells[column - 1] += joiner + right


def tabular_rows(nodes: Sequence[Node], environment: str, name: str) -> list[GridRow]:
    """The rows that are not blank. `environment` is empty for bare rows."""
    cursor = Cursor(nodes)
    signature = commands.TABULARS.get(environment, "")
    arguments = cursor.take(signature)
    joiners = _joiners(arguments[signature.rindex("m")]) if signature else []
    rows = list(_rows(_without_repeats(list(cursor)), name))
    placed = spread(rows, name, placeholders=True)
    if any(joiners):
        for row, spans in rows:
            _join(row, spans, joiners)
    return placed
