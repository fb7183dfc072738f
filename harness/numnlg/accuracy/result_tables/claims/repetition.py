"""Degenerate text: a phrase that loops, or a sentence said again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from numnlg.accuracy.result_tables.claims.claim import Claim, undecided
from numnlg.accuracy.result_tables.markup import Passage
from numnlg.accuracy.result_tables.tokens import Tokens

_LONGEST_LOOP = 12
_SHORTEST_SENTENCE = 5
_ROUNDS = 3


def _loop(tokens: Tokens) -> tuple[int, int] | None:
    """The first and last token of the repeats of a phrase that comes three times in a row."""
    words = [token.word for token in tokens]
    for period in range(1, _LONGEST_LOOP + 1):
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


def repetitions(sentences: Sequence[tuple[Passage, Tokens]]) -> Iterator[tuple[Passage, Claim]]:
    seen = set()
    for passage, tokens in sentences:
        key = (passage.above, passage.text.casefold())
        span = (
            (0, len(tokens) - 1) if key in seen and len(passage.text.split()) >= _SHORTEST_SENTENCE else _loop(tokens)
        )
        seen.add(key)
        if span and tokens:
            repeated = replace(tokens[span[0]], end=tokens[span[1]].end)
            yield passage, undecided(repeated, "wording", "this repeats the words before it", "other")
