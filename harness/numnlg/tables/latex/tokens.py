"""LaTeX as tokens that know their place in the file, without comments and verbatim text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

from numnlg.tables.latex.sources import LINE_END, Source

Kind = Literal["text", "space", "par", "command", "begin", "end", "{", "}", "math", "sign"]

# pylatexenc gives a token for each character, which for whole words would take most of a paper's time.
_ORDINARY = re.compile(r"(?P<text>[^\s\\{}$%&#^_~\[\]()*]+|[\[\]()*])|(?P<space>\s+)|(?P<sign>[&#^_~])")
_COMMENT = re.compile(r"%[^\r\n]*+(?:(?:\r\r\n|\r\n?|\n)[ \t]*+(?![\r\n]))?")
_AFTER_WORD = re.compile(r"[ \t]*+(?:(?:\r\r\n|\r\n?|\n)[ \t]*+(?![\r\n]))?")
_INTERNAL_NAME = re.compile(r"[A-Za-z@]+")
_ADDRESS = re.compile(r"\{[^{}\r\n]{0,2000}\}")
_VERBATIM = {"comment", "verbatim", "verbatim*", "Verbatim", "lstlisting", "minted", "filecontents", "filecontents*"}
_LONGEST = 100
_NO_MACROS = LatexContextDb()
_KINDS: dict[str, Kind] = {
    "macro": "command",
    "begin_environment": "begin",
    "end_environment": "end",
    "brace_open": "{",
    "brace_close": "}",
    "mathmode_inline": "math",
    "mathmode_display": "math",
}


class Token(NamedTuple):
    kind: Kind
    text: str
    """A command's or an environment's name, or else the characters."""
    source: Source
    start: int
    end: int
    """What a macro expands to has the place of that macro."""
    depth: int = 0
    """How many macros it came through."""

    @property
    def place(self) -> str:
        return self.source.place(self.start)

    def split(self, at: int) -> tuple["Token", "Token"]:
        """A text token as two."""
        first, second = self._replace(text=self.text[:at]), self._replace(text=self.text[at:])
        if self.depth:
            return first, second
        return first._replace(end=self.start + at), second._replace(start=self.start + at)


def _after(text: str, closing: str, start: int) -> int:
    found = text.find(closing, start)
    return len(text) if found < 0 else found + len(closing)


@lru_cache(maxsize=1024)
def _first_token(text: str) -> tuple[Kind, str, int]:
    """Its kind, its text and its length."""
    try:
        found = LatexWalker(text, latex_context=_NO_MACROS, tolerant_parsing=True).get_token(0)
    except LatexWalkerEndOfStream:
        return "space", "", 1
    return _KINDS.get(found.tok, "text"), found.arg, max(1, found.pos + found.len)


def tokens(source: Source, *, internal: bool = False) -> Iterator[Token]:
    """With `internal`, as in a package, `@` is a letter from the start."""
    text, at = source.text, 0
    while at < len(text):
        if ordinary := _ORDINARY.match(text, at):
            kind: Kind = "text" if ordinary["text"] else "sign" if ordinary["sign"] else "space"
            if kind == "space" and len(LINE_END.findall(ordinary[0])) > bool(at):
                kind = "par"
            yield Token(kind, ordinary[0], source, at, ordinary.end())
            at = ordinary.end()
            continue
        if comment := _COMMENT.match(text, at):
            at = comment.end()
            continue
        # pylatexenc copies the rest of its text for each `\begin`, so it is given no more than one token can take.
        kind, name, length = _first_token(text[at : at + (_LONGEST if text[at] == "\\" else 2)])
        end = at + length
        if kind == "command":
            if internal and (whole := _INTERNAL_NAME.match(text, at + 1)):
                name = whole[0]
            end = at + 1 + len(name)
            internal = name == "makeatletter" or (internal and name != "makeatother")
        start, at = at, end
        if kind == "begin" and name in _VERBATIM:
            at = _after(text, f"\\end{{{name}}}", end)
        elif kind == "command" and name == "verb":
            end += text.startswith("*", end)
            at = _after(text, text[end : end + 1], end + 1)
            yield Token("text", text[end + 1 : at - 1], source, end + 1, at - 1)
        elif kind == "command" and name in ("url", "href") and (address := _ADDRESS.match(text, end)):
            at = address.end()
        else:
            yield Token(kind, name, source, start, end)
            # TeX drops the space after a command's name. It is kept as an empty one, since `\xspace` brings it back.
            if kind == "command" and name[-1:].isalpha() and (gap := _AFTER_WORD.match(text, end)) and gap[0]:
                yield Token("space", "", source, end, at := gap.end())
