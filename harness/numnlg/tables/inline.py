"""A cell's text without its Markdown, HTML or LaTeX."""

import html
import re
import unicodedata

from markdown_it import MarkdownIt

from numnlg.tables.latex.commands import is_known
from numnlg.tables.latex.rendering import inline_text
from numnlg.tables.scripts import script

_INLINE = MarkdownIt("commonmark", {"maxNesting": 3}).enable("strikethrough")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
# `[HTML]CBCEFB` is what converters leave of a cell's colour, and an apostrophe what keeps a spreadsheet from computing.
_NOISE = re.compile(r"[\0\u200b\ufeff\u00ad]|\[HTML\] ?[0-9A-Fa-f]{6}|^'(?=[-+=\d])")
_LATEX = re.compile(r"\\(?:[a-zA-Z]+\{|[,;(])|\$[^$]+\$|[\^_]\{")
_COMMAND = re.compile(r"\\([a-zA-Z]{2,})")
_NO_LINK = re.compile(r"\](?=\([^()/#.]*\))")
_MARKDOWN = re.compile(r"[`\\]|[*_~].*[*_~]|</?[a-zA-Z]|\]\(|\[\^")
_FOOTNOTE = re.compile(r"\[\^[^\[\]]{1,30}\]")
_PANDOC_SCRIPT = re.compile(r"\^([^\s^]{1,20})\^")
_TAG = re.compile(r"<(/?)([a-zA-Z]+)")
_FORMATTING = {"a", "abbr", "b", "big", "center", "code", "div", "em", "font", "i", "img", "ins"}
_FORMATTING |= {"mark", "nobr", "p", "small", "span", "strong", "tt", "u"}
_THIN_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?:[\xa0\u2009\u202f]\d{3}(?!\d))+")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LONGEST_MARKED = 2000


def tidy(text: str) -> str:
    """With single spaces and ordinary digits. A line break within the cell stays."""
    text = _NOISE.sub("", unicodedata.normalize("NFC", text).translate(_FULL_WIDTH).strip())
    text = _THIN_THOUSANDS.sub(lambda number: re.sub(r"\D", "", number[0]), text)
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def _without_markdown(text: str) -> str:
    text = _PANDOC_SCRIPT.sub(r"<sup>\1</sup>", _NO_LINK.sub(r"\\]", _FOOTNOTE.sub("", text)))
    # The text so far, and then that of each script or deletion that is open.
    opened = [""]
    for token in _INLINE.parseInline(text)[0].children or ():
        found = _TAG.match(token.content) if token.type == "html_inline" else None
        closes, tag = (bool(found[1]), found[2].lower()) if found else (token.nesting < 0, token.tag)
        tag = "sub" if tag == "small" and (closes or opened[-1][-1:].isdigit()) else tag
        if tag in ("sup", "sub", "del") or (tag == "s" and (not found or "</s>" in text)):
            if not closes:
                opened.append("")
            elif len(opened) > 1:
                content = opened.pop()
                opened[-1] += script(opened[-1], content, raised=tag == "sup") if tag in ("sup", "sub") else ""
        elif tag == "br":
            opened[-1] += "\n"
        elif token.type != "image" and not (found and tag in _FORMATTING) and not token.content.startswith("<!--"):
            opened[-1] += token.content
    return " ".join(opened)


def without_latex(text: str) -> str:
    """A backslash alone does not make it LaTeX: `Model\\Dataset` stays."""
    if len(text) > _LONGEST_MARKED or not (_LATEX.search(text) or any(map(is_known, _COMMAND.findall(text)))):
        return text
    return inline_text(text)


def plain(text: str) -> str:
    """A cell without bold, italics and the like. Asterisks after a number are significance marks, and stay.

    >>> plain("**82.4**<sup>1</sup>"), plain("80.1**"), plain(r"$\\alpha$ = 1")
    ('82.4¹', '80.1**', 'α = 1')
    """
    text = without_latex(COLOUR_CODE.sub("", text).strip())
    if not _MARKDOWN.search(text) or len(text) > _LONGEST_MARKED:
        return tidy(html.unescape(text))
    # CommonMark leaves `**82.4%**†` and `**0.3**(a)` alone, for the punctuation beside the stars.
    return tidy(re.sub(r"(?<![\d*])\*\*([^*]+\**)\*\*", r"\1", _without_markdown(text)))
