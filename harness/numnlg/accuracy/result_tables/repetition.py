"""Degenerate text: a phrase that loops, or a sentence said again."""

import re
from collections.abc import Iterator, Sequence

from numnlg.accuracy.findings import Finding
from numnlg.accuracy.result_tables.passages import passages

_LONGEST_LOOP = 12
_SHORTEST_SENTENCE = 5
_ROUNDS = 3
_WORD = re.compile(r"\d+(?:\.\d+)?|\w+|\S")


def _loop(words: Sequence[str]) -> tuple[int, int] | None:
    """The first and last word of the repeats of a phrase that comes three times in a row."""
    for period in range(1, _LONGEST_LOOP + 1) if len(words) - len(set(words)) >= _ROUNDS else ():
        run = 0
        for index in range(period, len(words) + 1):
            if index < len(words) and words[index] == words[index - period]:
                run += 1
                continue
            if run >= max(_ROUNDS, (_ROUNDS - 1) * period) and any(
                word.isalpha() or len(word) > 4 for word in words[index - run : index]
            ):
                return index - run, index - 1
            run = 0
    return None


def repetitions(text: str) -> Iterator[Finding]:
    seen = set()
    for passage in passages(text):
        found = list(_WORD.finditer(passage.text))
        key = (passage.above, passage.text.casefold())
        is_repeated = key in seen and len(passage.text.split()) >= _SHORTEST_SENTENCE
        seen.add(key)
        if span := (0, len(found) - 1) if is_repeated else _loop([word[0].casefold() for word in found]):
            start, end = passage.offsets[found[span[0]].start()], passage.offsets[found[span[1]].end() - 1] + 1
            yield Finding(
                start, end, text[start:end], "unverifiable", "other", explanation="this repeats the words before it"
            )
