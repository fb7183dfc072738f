"""The tables of an HTML page or snippet."""

import re
from typing import Any

from lxml import etree

from numnlg import limits
from numnlg.errors import InputError
from numnlg.tables.grid import Grid, GridRow, Span, spread
from numnlg.tables.inline import without_latex
from numnlg.tables.scripts import script

_TABLE = re.compile(r"<(?:table|tr)[\s>]", re.IGNORECASE)
_HIDDEN = re.compile(r"(?:display: ?none|visibility: ?hidden)|ltx_phantom|ltx_note|sortkey|\breference\b")
_UNSEEN = {"script", "style", "annotation", "annotation-xml", "del", "s", "strike", "mphantom"}
_BREAKS = {"br", "p", "div", "li", "tr"}
_LONGEST_SPAN = 1000


def is_html(text: str) -> bool:
    return bool(_TABLE.search(text))


def _text(element: Any, before: str = "") -> str:
    text = re.sub(r"[ \t\r\n]+", " ", element.text or "")
    for child in element:
        style = f"{child.get('style', '')} {child.get('class', '')}" if isinstance(child.tag, str) else "display:none"
        if child.tag in _UNSEEN or _HIDDEN.search(style):
            pass
        elif child.tag == "math" and child.get("alttext"):
            text += f"${child.get('alttext')}$"
        elif child.tag in ("sup", "sub") or (child.tag == "small" and text[-1:].isdigit()):
            text += script(before + text, _text(child), raised=child.tag == "sup")
        else:
            edge = "\n" if child.tag in _BREAKS else " " * (child.tag == "td")
            text += edge + _text(child, (before + text)[-40:]) + edge
        text += re.sub(r"[ \t\r\n]+", " ", child.tail or "")
    return text


def _shown(element: Any) -> str:
    return "\n".join(map(without_latex, _text(element).split("\n"))).strip()


def _reach(cell: Any, attribute: str) -> int:
    given = cell.get(attribute, "").strip()[:6]
    return min(int(given) or 1, _LONGEST_SPAN) if given.isdecimal() else 1


def _grid(table: Any, name: str, first_line: int) -> Grid:
    rows = []
    part = None
    for row in table.xpath("tr | thead/tr | tbody/tr | tfoot/tr"):
        spans = [Span(_shown(cell), _reach(cell, "colspan"), _reach(cell, "rowspan")) for cell in row.xpath("td | th")]
        rows.append((GridRow(first_line + (row.sourceline or 1) - 1, [], ruled=row.getparent() is not part), spans))
        part = row.getparent()
    captions = table.xpath("caption | ancestor::figure[1]/figcaption")
    if not captions:
        beside = table.xpath("preceding-sibling::*[1] | following-sibling::*[1]")
        captions = [each for each in beside if each.tag != "table" and re.match(r"Table \d+[:.]", _shown(each))]
    caption = " ".join(_shown(captions[0]).split()) if captions else ""
    return Grid(name, spread(rows, name, placeholders=False), caption, tuple(table.xpath("@id")))


def html_grids(text: str, name: str, first_line: int = 1) -> list[Grid]:
    """Every table but those that only lay out others, or the lines of one cell."""
    limits.TABLE_CELLS.check(len(re.findall(r"<t[dh][\s>]", text, re.IGNORECASE)), name)
    if not re.search("<table", text, re.IGNORECASE):
        text = f"<table>{text}</table>"
    parser = etree.HTMLParser(encoding="utf-8", no_network=True)
    page = etree.fromstring(text.encode(errors="replace"), parser)
    if page is None or any(error.level_name == "FATAL" for error in parser.error_log):
        raise InputError(
            f"{name} is HTML that cannot be read whole, as its tags nest too deeply. Save the table alone."
        )
    tables = [table for table in page.iter("table") if table.xpath("(tr | */tr)[*[2]][2]")]
    limits.PAPER_TABLES.check(len(tables), name)
    outer = {ancestor for table in tables for ancestor in table.iterancestors("table")}
    return [_grid(table, name, first_line) for table in tables if table not in outer]
