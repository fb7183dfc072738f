"""Finding a document's tables, each with its caption, its number and its labels."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase

from numnlg import limits
from numnlg.tables.grid import Grid
from numnlg.tables.latex import commands
from numnlg.tables.latex.macros import Expander
from numnlg.tables.latex.rendering import cell_text
from numnlg.tables.latex.sources import Folder, Source
from numnlg.tables.latex.tabular import tabular_rows
from numnlg.tables.latex.tokens import Token
from numnlg.tables.latex.tree import Cursor, Group, Node, is_command, nest, written

_TABLE_FLOAT = re.compile(
    r"(?:sideways|wrap|SC|margin)?table\*?|(?:long|x?l|deluxe)tab(?:le|ular)\*?|(?:long|tall)tblr"
)
_FIGURE_FLOAT = re.compile(r"(?:sideways|wrap|SC|margin)?figure\*?")
_BOXES = {"minipage", "center", "threeparttable"}
_PARTS = {"subtable", "subfigure"}
_AMPERSAND = re.compile(r"(?<!\\)&")


@dataclass
class Float:
    """What one caption heads."""

    opening: Token
    is_table: bool = True
    caption: str | None = None
    number: str = ""
    """Such as `2`, or `2b` for a part. Empty without a caption."""
    labels: list[str] = field(default_factory=list)
    tabulars: list[Group] = field(default_factory=list)
    parts: list["Float"] = field(default_factory=list)

    def grid(self, tabular: Group, outer: str = "") -> Grid:
        file = tabular.opening.source.name
        rows = tabular_rows(tabular.nodes, tabular.environment, f"{tabular.opening.place}: the table")
        return Grid(file, rows, " ".join(f"{self.caption or ''} {outer}".split()), tuple(self.labels))


def is_float(group: Group) -> bool:
    name = group.environment
    if name in _BOXES:
        return any(is_command(node, "captionof") for node in _within(group.nodes))
    return bool(_TABLE_FLOAT.fullmatch(name) or _FIGURE_FLOAT.fullmatch(name)) or _is_tabular(group)


def _within(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        if isinstance(node, Group):
            yield from _within(node.nodes)


def _is_tabular(group: Group) -> bool:
    """One of a single column only stacks lines or other tabulars, and so does one with tabulars of rows in it."""
    return group.environment in commands.TABULARS and _has_cells(group) and not _holds_tables(group)


def _has_cells(group: Group) -> bool:
    return any(isinstance(node, Token) and node.kind == "sign" and node.text == "&" for node in group.nodes)


def _holds_tables(group: Group) -> bool:
    inner = (node for node in _within(group.nodes) if isinstance(node, Group) and node.environment in commands.TABULARS)
    return any(_has_cells(each) and sum(is_command(node, "\\") for node in each.nodes) > 2 for each in inner)


def _contents(nodes: Sequence[Node], is_table: bool, *, in_cells: bool = False) -> Iterator[Float | Group | str]:
    """In order: a Float for each caption and each part, the tabulars, and the labels."""
    cursor = Cursor(nodes)
    for node in cursor:
        if isinstance(node, Token):
            if is_command(node, "caption", "captionof", "tablecaption", "topcaption", "subcaption", "tbl"):
                starred = cursor.take("*")[0]
                kind = written(cursor.mandatory()) == "table" if node.text == "captionof" else is_table
                caption = cursor.take("om")[1]
                if not starred:
                    yield Float(node, kind, cell_text(caption), "part" * (node.text == "subcaption"))
                yield from _contents(caption, is_table, in_cells=True)
            elif is_command(node, "subfloat", "subtable", "subfigure", "subcaptionbox"):
                first, second, third = cursor.take("moo" if node.text == "subcaptionbox" else "ooo")
                caption = first if node.text == "subcaptionbox" else third or second or first
                yield _part(node, [*caption, *cursor.mandatory()], cell_text(caption))
            elif is_command(node, "label"):
                yield written(cursor.mandatory())
        elif node.environment in _PARTS:
            yield _part(node.opening, node.nodes, "")
        elif _is_tabular(node) and not in_cells:
            yield from (each for each in _contents(node.nodes, is_table, in_cells=True) if not isinstance(each, Group))
            yield node
        elif node.environment == "minipage":
            # A caption that shares a minipage with tabulars is theirs, wherever the other captions stand.
            inner = list(_contents(node.nodes, is_table))
            captions = [each for each in inner if isinstance(each, Float) and not each.number and not each.tabulars]
            is_whole = len(captions) == 1 and any(isinstance(each, Group) for each in inner)
            yield from _paired(inner, node.opening, is_table) if is_whole else inner
        else:
            yield from _contents(node.nodes, is_table, in_cells=in_cells)


def _part(opening: Token, nodes: Sequence[Node], caption: str) -> Float:
    part = Float(opening, caption=caption, number="part")
    for each in _contents(nodes, True):
        if isinstance(each, Float):
            part.caption = each.caption
        elif isinstance(each, Group):
            part.tabulars.append(each)
        else:
            part.labels.append(each)
    return part


def _paired(contents: Sequence[Float | Group | str], opening: Token, is_table: bool) -> list[Float]:
    """A float for each caption in an environment. Captions stand all above their tabulars, or all below."""
    floats = [each for each in contents if isinstance(each, Float) and not each.number] or [Float(opening, is_table)]
    heads = [each for each in floats if not each.tabulars and (each.is_table or len(floats) == 1)] or floats
    positions = {id(each): index for index, each in enumerate(heads)}
    first = next((each for each in contents if isinstance(each, Group) or id(each) in positions), None)
    index = 0 if isinstance(first, Group) else -1
    labelled = floats[0]
    for each in contents:
        head = heads[max(0, min(index, len(heads) - 1))]
        if isinstance(each, str):
            labelled.labels.append(each)
        elif isinstance(each, Group):
            head.tabulars.append(each)
        elif each.number:
            head.parts += [each] * bool(each.tabulars)
        else:
            labelled = each
            index += id(each) in positions
    return floats


def find_floats(nodes: Sequence[Node]) -> list[Float]:
    """The tables and figures in their order, numbered as LaTeX numbers them by default."""
    found: list[Float] = []

    def visit(nodes: Sequence[Node]) -> None:
        for group in (node for node in nodes if isinstance(node, Group)):
            if is_float(group):
                is_table = not _FIGURE_FLOAT.fullmatch(group.environment)
                contents = _contents([group] if _is_tabular(group) else group.nodes, is_table)
                found.extend(_paired(list(contents), group.opening, is_table))
            else:
                visit(group.nodes)

    visit(nodes)
    counts = {True: 0, False: 0}
    for each in found:
        if each.caption is not None:
            counts[each.is_table] += 1
            each.number = str(counts[each.is_table])
        for part, letter in zip(each.parts, ascii_lowercase * len(each.parts), strict=False):
            part.number = each.number + letter
    return found


def body(nodes: list[Node]) -> list[Node]:
    """What is inside the `document` environment, or everything if there is none."""
    documents = (node for node in _within(nodes) if isinstance(node, Group) and node.environment == "document")
    return next((document.nodes for document in documents), nodes)


def _lacks_row_ends(text: str) -> bool:
    """Whether it is rows as a script prints them for pasting, each on a line, without the `\\\\`."""
    lines = [line for line in text.split("\n") if line.strip()]
    return len(lines) > 1 and "\\\\" not in text and all(" & " in line for line in lines)


def is_latex(text: str) -> bool:
    """Whether it has a tabular, or rows of one."""
    has_rows = any("&" in line.rpartition("\\\\")[0] and not line.startswith("|") for line in text.split("\n"))
    return has_rows or _lacks_row_ends(text) or any(f"\\begin{{{name}}}" in text for name in commands.TABULARS)


def _with_percent_signs(text: str) -> str:
    """pandas leaves `%` unescaped. It is no comment where that would run a whole row into the next."""
    if "\\%" in text:
        return text
    lines = text.split("\n")
    counts = [len(_AMPERSAND.findall(line)) for line in lines]
    for index, line in enumerate(lines[:-1]):
        before, percent, after = line.partition("%")
        if percent and before.strip() and "\\\\" not in before and after.rstrip().endswith("\\\\"):
            following = lines[index + 1].strip()
            is_whole = counts[index + 1] == counts[index] or re.match(r"\\(?:[a-z]*rule|[hc]line|end)|$", following)
            if counts[index] and is_whole and not re.fullmatch(r"\s*\\[a-z]*(?:rule|line)\s*", before):
                lines[index] = line.replace("%", "\\%")
    return "\n".join(lines)


def latex_grids(text: str, name: str, folder: Folder) -> list[Grid]:
    """Every tabular in a file, or its bare rows if it has none."""
    if _lacks_row_ends(text):
        text = text.replace("\n", " \\\\\n")
    nodes = body(nest(Expander(folder).expand(Source(name, _with_percent_signs(text)))))
    tabulars = [
        (part, tabular, each.caption or "" if part is not each else "")
        for each in find_floats(nodes)
        for part in (each, *each.parts)
        for tabular in part.tabulars
    ]
    limits.PAPER_TABLES.check(len(tabulars), name)
    grids = [part.grid(tabular, outer) for part, tabular, outer in tabulars]
    return grids or [Grid(name, tabular_rows(nodes, "", name))]
