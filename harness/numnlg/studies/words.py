"""Texts as words. Raters mark whole words within one sentence, so the checker's findings are fitted to those."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace

from numnlg.accuracy.findings import Finding
from numnlg.store.study_rows import Span, StudyText

_WORD = re.compile(r"(?:(?<![\w)\]%])[-+−])?(?:\d+|(?<![\w.])(?=\.\d))(?:\.\d+|,\d{3}(?!\d))*(?![^\W_])|[^\W_]+|\S")


def word_spans(text: str) -> list[Span]:
    """
    >>> text = "F1 is −0.5, or .28"
    >>> [text[start:end] for start, end in word_spans(text)]
    ['F1', 'is', '−0.5', ',', 'or', '.28']
    """
    return [word.span() for word in _WORD.finditer(text)]


def words_under(text: StudyText, start: int, end: int) -> range:
    """The positions of the words that these characters touch."""
    first = bisect_right(text.words, start, key=lambda word: word[1])
    return range(first, bisect_left(text.words, end, key=lambda word: word[0]))


def characters_of(text: StudyText, words: range) -> Span:
    return (text.words[words[0]][0], text.words[words[-1]][1]) if words else (0, 0)


def words_of_sentence(text: StudyText, sentence: int) -> range:
    return range(*text.sentences[sentence])


def wording(text: StudyText, words: range) -> str:
    return text.text[slice(*characters_of(text, words))]


def findings_in(text: StudyText, sentence: int) -> list[Finding]:
    start, end = characters_of(text, words_of_sentence(text, sentence))
    return [finding for finding in text.findings if start <= finding.start < end]


def with_findings(text: StudyText, findings: Iterable[Finding]) -> StudyText:
    """Of findings that share a word, a rule's error is kept before a pointer, and that before a claim with no error."""
    taken: set[int] = set()
    kept = []
    for finding in sorted(
        findings, key=lambda each: (not each.is_error, each.verdict == "suspect", each.end - each.start)
    ):
        words = words_under(text, finding.start, finding.end)
        if not words:
            continue
        words = range(words.start, min(words.stop, next(stop for _, stop in text.sentences if words.start < stop)))
        # A long error, such as a repetition, is still offered on the words that shorter ones leave free.
        free = [word for word in words if word not in taken]
        if free and (finding.is_error or len(free) == len(words)):
            words = range(free[0], next((word for word in range(free[0], words.stop) if word in taken), words.stop))
            taken.update(words)
            start, end = characters_of(text, words)
            kept.append(replace(finding, start=start, end=end, text=text.text[start:end]))
    return replace(text, findings=tuple(sorted(kept, key=lambda finding: finding.start)))


def with_sentences(text: StudyText, words: Sequence[Span], sentences: Iterable[Span]) -> StudyText:
    """`sentences` are character spans. A text without words has one empty sentence, so that it is still shown."""
    text = replace(text, words=tuple(words))
    starts = sorted({0, *(words_under(text, *sentence).start for sentence in sentences)} - {len(words)}) or [0]
    return replace(text, sentences=tuple(zip(starts, [*starts[1:], len(words)], strict=True)))
