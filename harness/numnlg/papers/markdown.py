"""The tables and paragraphs of a Markdown paper."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from markdown_it import MarkdownIt

from numnlg import limits
from numnlg.files.decode import unify_line_ends
from numnlg.papers.paper import Citation, Paper, PaperTable, Paragraph, Place, mentions
from numnlg.tables.grid import Grid
from numnlg.tables.html import html_grids, is_html
from numnlg.tables.latex.sources import Source
from numnlg.tables.markdown import caption_text, markdown_grids
from numnlg.text.markup import plain_with_offsets

_BLOCKS = MarkdownIt("commonmark").enable("table").disable("inline")
_CAPTION = re.compile(
    r"(?:Table|TABLE|Tab\.) ?(?P<number>(?:[A-Z]\.?)?\d+(?:\.\d+)?[a-z]?|[IVX]+)"
    r"(?:[:.|](?!\d)| [-–—|]|$| (?=[A-Z]))|Table:"
)
_LABEL = re.compile(r"\{#([\w:.-]+)[^{}]*\}|<a (?:id|name)=[\"']([^\"']+)")
_REFERENCE = re.compile(r"\[?@(tbl[:-][\w-]+)\]?|\\c?ref\{([^{}]+)\}|(?<=\])\(#([\w:.-]+)\)")
_NEARBY = re.compile(
    r"\b(?:(?P<below>following table|next table|table below)|above table|table above|previous table)\b", re.IGNORECASE
)
_HIDDEN = re.compile(
    r"<!--.*?(?:-->|\Z)|~~[^~]+~~|\[\^[^\[\]]+\]|(?<=\])\([^()\s]*\)|^ *>+",
    re.DOTALL | re.MULTILINE,
)
_PICTURE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)")
_LINK = re.compile(r"\[([^\[\]]*)\](?=\()")


@dataclass
class _Block:
    kind: Literal["prose", "heading", "table"]
    start: int
    end: int
    """Lines, from 0."""
    grid: Grid | None = None
    table: PaperTable | None = None
    is_item: bool = False


def _blocks(source: Source) -> Iterator[_Block]:
    text = unify_line_ends(source.text)
    lines = text.split("\n")
    done = 0
    for token in _BLOCKS.parse(text):
        if not token.map or token.map[0] < done:
            continue
        start, end = token.map
        if token.type == "table_open":
            # markdown-it takes a line that follows the table without a gap for a row.
            last = max(index for index in range(start, end) if "|" in lines[index]) + 1
            yield from (
                _Block("table", start, last, grid) for grid in markdown_grids(lines[start:last], source.name, start + 1)
            )
            if last < end:
                yield _Block("prose", last, end)
        elif token.type == "html_block" and is_html(token.content) and not token.content.lstrip().startswith("<!--"):
            end = (
                next((index + 1 for index in range(end - 1, len(lines)) if "</table>" in lines[index].lower()), end)
                if "</table>" not in token.content.lower()
                else end
            )
            done = end
            yield from (
                _Block("table", start, end, grid)
                for grid in html_grids("\n".join(lines[start:end]), source.name, start + 1)
            )
        elif token.type == "heading_open":
            yield _Block("heading", start, end)
        elif token.type == "paragraph_open" or (
            token.type == "html_block" and _CAPTION.match(caption_text(token.content))
        ):
            yield _Block("prose", start, end, is_item=token.hidden or (token.level > 1))


def _span(source: Source, block: _Block) -> tuple[int, int]:
    starts = [*source.line_starts[block.start : block.end + 1], len(source.text)]
    return starts[0], starts[min(block.end - block.start, len(starts) - 1)]


def _with_captions(source: Source, blocks: list[_Block]) -> list[_Block]:
    """The blocks without the captions, which have gone to their tables. Tables without numbers are counted."""
    written = [source.text[slice(*_span(source, block))] if not block.grid else "" for block in blocks]
    free = {
        index for index, text in enumerate(written) if _CAPTION.match(caption_text(text[:300])) or text.startswith(": ")
    }
    tables = [index for index, block in enumerate(blocks) if block.grid]
    limits.PAPER_TABLES.check(len(tables), source.name)
    limits.PAPER_CELLS.check(
        sum(len(row.cells) for block in blocks if block.grid for row in block.grid.rows), source.name
    )
    side = -1 if sum(index - 1 in free for index in tables) >= sum(index + 1 in free for index in tables) else 1
    captions: dict[int, int] = {}
    for step in (side, -side):
        captions |= {
            index: index + step
            for index in tables
            if index not in captions and index + step in free - {*captions.values()}
        }
    grids = {}
    for index in tables:
        grid = blocks[index].grid
        assert grid
        text = written[captions[index]] if index in captions else ""
        labels = (*grid.labels, *(max(found) for found in _LABEL.findall(text)))
        grids[index] = replace(
            grid,
            caption=grid.caption or caption_text(_LABEL.sub(lambda found: found[0] * (not found[1]), text)),
            labels=labels,
        )
    numbers = {
        index: found["number"]
        for index, grid in grids.items()
        if (found := _CAPTION.match(grid.caption)) and found["number"]
    }
    for place, (index, grid) in enumerate(grids.items(), 1):
        blocks[index].table = PaperTable.of(
            grid, numbers.get(index, "") if numbers else str(place), blocks[index].start + 1
        )
    return [block for index, block in enumerate(blocks) if index not in captions.values()]


def _paragraph(source: Source, blocks: Sequence[_Block], tables: Sequence[PaperTable]) -> Paragraph:
    """A paragraph, with the items of any list that follows it on lines of their own."""
    text = ""
    places: list[Place] = []
    citations = []
    for block in blocks:
        start, end = _span(source, block)
        written = _PICTURE.sub(lambda picture: "\u200b" * len(picture[0]), source.text[start:end])
        limits.PARAGRAPH_LENGTH.check(
            len(text) + len(written.replace("\u200b", "")), f"{source.place(start)}: the paragraph"
        )
        # Zero-width spaces take the place of what is not shown, and are then read through like other markup.
        shown = _REFERENCE.sub(lambda found: ("" if found[3] else "Table").ljust(len(found[0]), "\u200b"), written)
        shown = (
            _LINK.sub("\u200b\\1\u200b", shown)
            if "](#" not in written
            else shown.replace("[", "\u200b").replace("]", "\u200b")
        )
        hidden = [found.span() for found in _HIDDEN.finditer(written)]
        characters = list(shown)
        for first, last in hidden:
            characters[first:last] = "\u200b" * (last - first)
        plain, offsets = plain_with_offsets("".join(characters), 0, len(characters))
        kept = [at for at, character in enumerate(plain) if character != " " or (at and plain[at - 1] != " ")]
        for found in _REFERENCE.finditer(written):
            cited = tuple(table for table in tables if max(found.groups("")) in table.labels)
            at = len(text) + max(0, bisect_right(kept, found.start(), key=offsets.__getitem__) - 1)
            if cited and not any(first < found.start() < last for first, last in hidden):
                citations.append(Citation(at, at + 1, cited))
        text += "".join(plain[at] for at in kept) + "\n"
        places += [
            *(Place(source, start + offsets[at], start + offsets[at] + 1) for at in kept),
            Place(source, end, end),
        ]
    citations += mentions(text, tables)
    return Paragraph(text.rstrip(), places, tuple(sorted(citations, key=lambda each: each.start)))


def markdown_paper(source: Source) -> Paper:
    blocks = _with_captions(source, list(_blocks(source)))
    tables = [block.table for block in blocks if block.table]
    runs: list[list[_Block]] = []
    for block in blocks:
        if block.is_item and runs and runs[-1][-1].kind == "prose":
            runs[-1].append(block)
        else:
            runs.append([block])
    paragraphs = {index: _paragraph(source, run, tables) for index, run in enumerate(runs) if run[0].kind == "prose"}
    placed = {index: run[0].table for index, run in enumerate(runs) if run[0].table}
    for index, paragraph in paragraphs.items():
        for found in _NEARBY.finditer(paragraph.text):
            near = [table for at, table in placed.items() if (at > index) == bool(found["below"])]
            cited = Citation(*found.span(), tuple(near[:1] if found["below"] else near[-1:]))
            paragraphs[index] = replace(
                paragraphs[index],
                citations=tuple(sorted([*paragraphs[index].citations, cited], key=lambda each: each.start)),
            )
    # A table without a caption that nothing cites, as in a README, is what the paragraphs beside it are about.
    cited_tables = {table for paragraph in paragraphs.values() for table in paragraph.tables}
    alone = {
        at: table
        for at, table in placed.items()
        if table not in cited_tables and table.table and not table.table.caption
    }
    for index, paragraph in paragraphs.items():
        if not paragraph.citations and (beside := tuple(alone[at] for at in (index - 1, index + 1) if at in alone)):
            paragraphs[index] = replace(paragraph, citations=(Citation(0, 0, beside),))
    return Paper(source.name, tuple(tables), tuple(paragraph for paragraph in paragraphs.values() if paragraph.tables))
