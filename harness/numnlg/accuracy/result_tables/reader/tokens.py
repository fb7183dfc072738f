"""A text as the reader takes it in: sentences of words, numbers and marks."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from numnlg.accuracy.numbers import Number, read_numbers
from numnlg.accuracy.result_tables.lexicon import fold
from numnlg.accuracy.result_tables.passages import Passage, passages

_PIECE = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?|->|=>|\S")
_MARKS = {"−": "-", "–": "-", "‐": "-", "‑": "-", "’": "'", "->": "→", "=>": "→", "“": '"', "”": '"'}


@dataclass(frozen=True, slots=True)
class Token:
    word: str
    """Without case and accents."""
    start: int
    end: int
    """`start` and `end` index the text as it was given."""
    written: str
    glued: bool
    """Whether no space precedes it."""
    number: Number | None = None

    @property
    def is_mark(self) -> bool:
        return not (self.word[:1].isalnum() or self.number)


@dataclass(frozen=True, eq=False)
class Sentence:
    passage: Passage
    tokens: tuple[Token, ...]


def _spans(text: str) -> Iterator[tuple[int, int, Number | None]]:
    position = 0
    for number in (*read_numbers(text), None):
        yield from (
            (*piece.span(), None) for piece in _PIECE.finditer(text, position, number.start if number else len(text))
        )
        if number:
            yield number.start, number.end, number
            position = number.end


def _word(written: str, number: Number | None) -> str:
    return written.replace(" ", "").casefold() if number else _MARKS.get(written) or fold(written) or written


def words_of(text: str) -> list[str]:
    """The words and numbers of a caption or a header, spelt as tokens are."""
    words = ((_word(text[start:end], number), number) for start, end, number in _spans(text))
    return [word for word, number in words if number or word[0].isalnum()]


def read_sentences(text: str, abbreviations: Container[str] = ()) -> list[Sentence]:
    """
    >>> [token.word for token in read_sentences("**F1** rose by +2 . 5%.")[0].tokens]
    ['f', '1', 'rose', 'by', '+2.5', '%', '.']
    """
    sentences = []
    for passage in passages(text, abbreviations):
        plain, offsets = passage.text, passage.offsets
        tokens = tuple(
            Token(
                _word(plain[start:end], number),
                offsets[start],
                offsets[end - 1] + 1,
                plain[start:end],
                start > 0 and not plain[start - 1].isspace(),
                number,
            )
            for start, end, number in _spans(plain)
        )
        if tokens:
            sentences.append(Sentence(passage, tokens))
    return sentences
