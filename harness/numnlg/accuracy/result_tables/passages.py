"""The sentences of a text, without markup or reasoning, each with the line that it hangs from."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import lru_cache

from numnlg.text.markup import plain_with_offsets
from numnlg.text.reasoning import reasoning_spans
from numnlg.text.sentences import sentence_spans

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


@lru_cache(maxsize=1)
def _without_reasoning(text: str) -> str:
    """Cached, since the reader and the search for repetitions both ask."""
    pieces, position = [], 0
    for start, end in reasoning_spans(text):
        pieces += [text[position:start], " " * (end - start)]
        position = end
    return "".join([*pieces, text[position:]])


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
        plain, offsets = plain_with_offsets(text, line.start, line.end)
        for start, end in _sentences(plain, abbreviations):
            yield Passage(plain[start:end], tuple(offsets[start:end]), number, above, line.depth >= _BULLET)
        open_lines.append((number, line.depth))
