"""The tables and paragraphs of a LaTeX paper."""

import re
from collections.abc import Sequence
from dataclasses import replace

from numnlg import limits
from numnlg.papers.paper import Citation, Paper, PaperTable, Paragraph, Place, mentions
from numnlg.tables.latex import commands
from numnlg.tables.latex.floats import body, find_floats, is_float
from numnlg.tables.latex.macros import Expander
from numnlg.tables.latex.rendering import Renderer, cell_text, citation
from numnlg.tables.latex.sources import Folder, Source
from numnlg.tables.latex.tokens import Token
from numnlg.tables.latex.tree import Cursor, Group, Node, nest

_NO_PROSE = re.compile(
    r"(?:equation|align|alignat|gather|multline|eqnarray|displaymath|algorithm|algorithmic|tikzpicture|listing"
    r"|thebibliography|CCSXML|tabular|array)\*?"
)
_OWN_SYSTEM = re.compile(r"our[a-z]*|(?:method|model|sys|system|approach)(?:name)?", re.IGNORECASE)
_NAMING_REFERENCES = {"cref", "Cref", "autoref", "Autoref", "crefrange", "Crefrange"}
_TABLE_WORD = re.compile(r"\btab(?:les?|s?\.)\W*$", re.IGNORECASE)
_FIGURE_WORD = re.compile(r"\bfig(?:ures?|s?\.)\W*$", re.IGNORECASE)


class _Prose(Renderer):
    """Renders a document's body into paragraphs."""

    def __init__(self, tables: Sequence[PaperTable], figures: dict[str, str]) -> None:
        super().__init__()
        self.paragraphs: list[Paragraph] = []
        self.warnings: list[str] = []
        self._tables, self._figures = tables, figures
        self._references: list[tuple[int, tuple[PaperTable, ...] | None]] = []
        """The piece that each reference printed, and what it cites."""

    def _cites_a_table(self) -> bool:
        typed = mentions(" ".join(self.text().split()), self._tables)
        return any(tables for _, tables in self._references) or any(each.tables for each in typed)

    def end_paragraph(self) -> None:
        if self._cites_a_table():
            limits.PARAGRAPH_LENGTH.check(len(self.text()), f"{self.pieces[0][1].place}: the paragraph")
            if (paragraph := self._paragraph()).tables:
                self.paragraphs.append(paragraph)
        self.pieces, self._references, self.in_math = [], [], False

    def _paragraph(self) -> Paragraph:
        characters: list[str] = []
        places: list[Place] = []
        spans = []
        for text, token in self.pieces:
            start = len(characters)
            is_verbatim = token.kind == "text" and not token.depth and len(text) == token.end - token.start
            for at, character in enumerate(text):
                if character.isspace() and (not characters or characters[-1].isspace()):
                    characters[-1:] = ["\n"] if character == "\n" and characters else characters[-1:]
                    continue
                characters.append(" " if character.isspace() and character != "\n" else character)
                span = (token.start + at, token.start + at + 1) if is_verbatim else (token.start, token.end)
                places.append(Place(token.source, *span))
            spans.append((start, len(characters)))
        text = "".join(characters).rstrip()
        cited = [Citation(*spans[piece], tables) for piece, tables in self._references if piece < len(spans)]
        typed = [
            each
            for each in mentions(text, self._tables)
            if not any(other.start < each.end and each.start < other.end for other in cited)
        ]
        return Paragraph(text, places, tuple(sorted([*cited, *typed], key=lambda each: each.start)))

    def space(self, token: Token) -> None:
        if token.kind == "par":
            self.end_paragraph()
        else:
            super().space(token)

    def math(self, token: Token, cursor: Cursor) -> None:
        if self.in_math or token.text not in ("$$", "\\["):
            super().math(token, cursor)
            return
        for node in cursor:
            if isinstance(node, Token) and node.kind in ("math", "par") and node.text != "$":
                break
        self.write(" ", token)

    def group(self, group: Group) -> None:
        if is_float(group) and self.text(-3).rstrip().endswith(".") and not self._cites_a_table():
            # TeX would go on with the paragraph, but what stands before a float is not about what is cited after it.
            self.end_paragraph()
        elif is_float(group) or _NO_PROSE.fullmatch(group.environment):
            self.write(" ", group.opening)
        elif group.environment == "abstract":
            self.end_paragraph()
            super().group(group)
            self.end_paragraph()
        else:
            super().group(group)
            self.write("\n" * (group.environment in ("itemize", "enumerate", "description")), group.opening)

    def command(self, token: Token, cursor: Cursor) -> None:
        if token.text in commands.HEADINGS or token.text in ("par", "newpage", "clearpage"):
            cursor.take("*om" * (token.text in commands.HEADINGS))
            self.end_paragraph()
        elif token.text == "item":
            self.write("\n", token)
            self.render(cursor.optional())
        elif token.text in ("caption", "captionof"):
            cursor.take("*om" if token.text == "caption" else "*mom")
        elif token.text != "appendix":
            super().command(token, cursor)

    def cite(self, token: Token, key: str) -> None:
        self._references.append((len(self.pieces), None))
        self.write(citation(key, naming=token.text in commands.NAMING_CITATIONS) or " ", token)

    def link(self, token: Token, label: str, content: Sequence[Node]) -> None:
        if cited := tuple(table for table in self._tables if label in table.labels):
            self._references.append((len(self.pieces), cited))
            self.write(" ", token)
        self.render(content)

    def refer(self, token: Token, labels: list[str]) -> None:
        cited = [table for label in labels for table in self._tables if label in table.labels]
        if token.text in commands.RANGES and cited:
            cited = list(self._tables[self._tables.index(cited[0]) : self._tables.index(cited[-1]) + 1])
        before = self.text(-3)
        tables: tuple[PaperTable, ...] | None
        if cited and token.text != "pageref":
            numbers = list(dict.fromkeys(table.number.rstrip("abcdefghij") or "1" for table in cited))
            word, text, tables = "Table" + "s" * (len(numbers) > 1), " and ".join(numbers), tuple(cited)
        elif labels[0] in self._figures or _FIGURE_WORD.search(before):
            word, text, tables = "Figure", self._figures.get(labels[0]) or "1", ()
        elif _TABLE_WORD.search(before) or labels[0].startswith(("tab:", "table:", "tbl:")):
            word, text, tables = "Table", "??", ()
            self.warnings.append(
                f"{token.place}: no table has the label {labels[0]}, so nothing is checked against it."
            )
        else:
            # No claim rests on the number of a section or an equation, so it is not worked out.
            word, text, tables = "Section", "A", None
        self._references.append((len(self.pieces), tables))
        self.write(f"{word} {text}" if token.text in _NAMING_REFERENCES else text, token)


def _own_names(expander: Expander) -> set[str]:
    """What macros such as `\\ours` print."""
    return {cell_text(nest(macro.body)) for name, macro in expander.macros.items() if _OWN_SYSTEM.fullmatch(name)}


def _tables(nodes: Sequence[Node], name: str, own: set[str]) -> tuple[list[PaperTable], dict[str, str]]:
    """The tables, and the number of each figure by its label."""
    tables = []
    figures: dict[str, str] = {}
    cells = 0
    for whole in find_floats(nodes):
        for part in (whole, *whole.parts):
            labels = tuple(dict.fromkeys([*part.labels, *whole.labels]))
            place = part.opening.source.name, part.opening.source.line(part.opening.start)
            if not whole.is_table:
                figures |= dict.fromkeys(part.labels, part.number)
                continue
            if not part.tabulars and not part.parts:
                tables.append(
                    PaperTable(part.number, labels, *place, None, "It has no tabular, and a picture is not read.")
                )
            for tabular in part.tabulars:
                grid = replace(part.grid(tabular, whole.caption or "" if part is not whole else ""), labels=labels)
                limits.PAPER_CELLS.check(cells := cells + sum(len(row.cells) for row in grid.rows), name)
                found = PaperTable.of(grid, part.number, tabular.opening.source.line(tabular.opening.start))
                headers = (*found.table.row_headers, *found.table.column_headers) if found.table else ()
                tables.append(replace(found, ours=tuple(sorted(own.intersection(filter(None, sum(headers, ())))))))
            limits.PAPER_TABLES.check(len(tables), name)
    return tables, figures


def latex_paper(source: Source, folder: Folder) -> Paper:
    expander = Expander(folder)
    nodes = body(nest(expander.expand(source)))
    tables, figures = _tables(nodes, source.name, _own_names(expander))
    prose = _Prose(tables, figures)
    prose.render(nodes)
    prose.end_paragraph()
    return Paper(source.name, tuple(tables), tuple(prose.paragraphs), tuple(prose.warnings))
