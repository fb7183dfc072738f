"""Reading through Markdown, LaTeX and reasoning blocks, and finding the line that a bullet hangs from."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from numnlg.text.sentences import sentence_spans

_SYMBOLS = {"times": "×", "rightarrow": "→", "to": "→", "pm": "±", "approx": "≈", "sim": "~", "geq": "≥", "leq": "≤"}
_REASONING = re.compile(r"<(think|thinking|reasoning)>.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_REASONING_END = re.compile(r"</think>", re.IGNORECASE)
_MARKUP = re.compile(
    r"""
    \\(?P<symbol>times|rightarrow|to|pm|approx|sim|geq|leq)\b
    | \\(?:text[a-z]{0,6}|math[a-z]{0,6}|emph|underline|bf|it|em)\b
    | \\[()\[\],;!] | \\(?=[^\w\s])
    | </?(?:b|i|u|em|strong|sub|sup|code|span|mark|br|p|li|ul)\ ?/?>
    | (?<=\])\(https?://[^\s()]{0,300}\) | https?://\S+
    | _(?=\{|\d\b) | (?<![^\W_])_++ | _++(?![^\W_])
    | [*`${}\u200b\u00ad\ufeff\u0300-\u036f\u3099\u309a]
    | (?P<space>(?<=[^\W\d])~(?=[\w\\])|[\u00a0\u202f\u2009\r])
    | (?P<subscript>[₀-₉])
    """,
    re.VERBOSE,
)
_LINE_START = re.compile(
    r"(?P<indent>[ \t]*+)(?:>+ *)?(?:(?P<heading>#{1,6} +)|(?P<bullet>(?:[-*+•◦–]|\d{1,2}[.)]) +))?"
)
_BOLD_LINE = re.compile(r"\*\*[^*]+\*\*:?\s*")
_LAST_WORD = re.compile(r"\b(\w+)\.$")
_WRAPPED_WIDTH = 60


@dataclass(frozen=True, eq=False)
class Passage:
    """One sentence without its markup."""

    text: str
    offsets: tuple[int, ...]
    """Where each of its characters is in the text as it was given."""
    line: int
    above: int | None
    """The line that introduces this one: a heading, a line that ends in a colon, or an outer bullet."""
    is_bullet: bool


@dataclass
class _Line:
    start: int
    end: int
    depth: int
    """Headings are outermost, then prose, then bullets by their indent."""


_HEADING, _PROSE, _BULLET = range(3)


def _without_reasoning(text: str) -> str:
    text = _REASONING.sub(lambda block: " " * len(block[0]), text)
    # Some chat templates open the block in the prompt, so the output only closes it.
    closed = _REASONING_END.search(text)
    return " " * closed.end() + text[closed.end() :] if closed else text


def _lines(text: str) -> Iterator[_Line]:
    """The lines without their bullets. Lines that were wrapped in mid-sentence are joined, and tables left out."""
    last: _Line | None = None
    for line in re.finditer(r"[^\n]+", text):
        opening = _LINE_START.match(line[0])
        assert opening
        body = line[0][opening.end() :].rstrip()
        if not body or (body.startswith("|") and body.count("|") > 2):
            continue
        depth = _BULLET + len(opening["indent"]) if opening["bullet"] else _PROSE
        if opening["heading"] or (depth == _PROSE and _BOLD_LINE.fullmatch(body)):
            depth = _HEADING
        if last and depth == _PROSE and last.depth != _HEADING and last.end + 1 == line.start():
            unfinished = not text[max(last.start, last.end - 3) : last.end].rstrip().endswith((":", "."))
            if unfinished and ":" not in body and (body[0].islower() or last.end - last.start > _WRAPPED_WIDTH):
                last.end = line.end()
                continue
        if last:
            yield last
        last = _Line(line.start() + opening.end(), line.end(), depth)
    if last:
        yield last


def _plain(text: str, start: int, end: int) -> tuple[str, list[int]]:
    pieces: list[str] = []
    offsets: list[int] = []
    for mark in _MARKUP.finditer(text, start, end):
        pieces.append(text[start : mark.start()])
        offsets.extend(range(start, mark.start()))
        if mark.lastgroup:
            subscript = mark["subscript"] and str(ord(mark["subscript"]) - ord("₀"))
            pieces.append(subscript or _SYMBOLS.get(mark["symbol"], " "))
            offsets.append(mark.start())
        start = mark.end()
    return "".join([*pieces, text[start:end]]).replace("\n", " "), [*offsets, *range(start, end)]


def plain_text(text: str) -> str:
    """
    >>> plain_text("**Macro** $F_{1}$")
    'Macro F1'
    """
    return _plain(text, 0, len(text))[0]


def _sentences(line: str, abbreviations: Container[str]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for start, end in sentence_spans(line):
        shortened = spans and _LAST_WORD.search(line, max(spans[-1][0], spans[-1][1] - 12), spans[-1][1])
        if shortened and shortened[1].casefold() in abbreviations and not line[start].isupper():
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def passages(text: str, abbreviations: Container[str] = ()) -> Iterator[Passage]:
    """The sentences. A full stop after one of the `abbreviations`, such as a header's `Ens.`, may not end one."""
    text = _without_reasoning(text)
    open_lines: list[tuple[int, int]] = []
    for number, line in enumerate(_lines(text)):
        while open_lines and open_lines[-1][1] >= line.depth:
            open_lines.pop()
        above = open_lines[-1][0] if open_lines else None
        plain, offsets = _plain(text, line.start, line.end)
        for start, end in _sentences(plain, abbreviations):
            yield Passage(plain[start:end], tuple(offsets[start:end]), number, above, line.depth >= _BULLET)
        open_lines.append((number, line.depth))
