"""The reader, from text to readings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from threadpoolctl import ThreadpoolController

from numnlg.accuracy.result_tables.claims import Amount, Claim, Rank, UnknownName, Unread
from numnlg.accuracy.result_tables.forms import amount_in, amount_of, claim_of
from numnlg.accuracy.result_tables.lexicon import is_tagged
from numnlg.accuracy.result_tables.reader import names
from numnlg.accuracy.result_tables.reader.chances import Chances, chances_in
from numnlg.accuracy.result_tables.reader.citations import citations
from numnlg.accuracy.result_tables.reader.network import Network
from numnlg.accuracy.result_tables.reader.proposals import Proposals
from numnlg.accuracy.result_tables.reader.tokens import Token, read_sentences
from numnlg.accuracy.result_tables.reader.windows import Window, Windows
from numnlg.accuracy.result_tables.reading import Reading
from numnlg.accuracy.result_tables.schema import Schema

_PRAISE_REACH = 4


def _name_span(tokens: Sequence[Token], place: int) -> tuple[int, int]:
    """The first and last token of the name that starts at this one, such as `Kestrel-XL`."""

    def joins(index: int) -> bool:
        return (
            0 < index < len(tokens)
            and tokens[index].glued
            and all(not token.is_mark or token.word in "-+" for token in tokens[index - 1 : index + 1])
        )

    first = last = place
    while joins(first):
        first -= 1
    while joins(last + 1):
        last += 1
    return first, last


def _with_words(claim: Claim, window: Window, place: int) -> Claim:
    """What the network does not predict: the number given to an unknown name, and praise for a superlative."""
    tokens = window.tokens
    if isinstance(claim, UnknownName):
        near = sorted(np.flatnonzero(window.sentences == window.sentences[place]), key=lambda i: abs(i - place))
        held = (tokens[i].number for i in near if window.figures[i, :, 1].any() and not window.names[i].any())
        return UnknownName(next((amount_of(number) for number in held if number and number.decimals), None))
    if isinstance(claim, Rank) and claim.direction == "higher" and not claim.negated:
        before = tokens[max(0, place - _PRAISE_REACH) : place]
        if any(is_tagged(token.word, "praise") for token in before):
            return replace(claim, praised=True)
    return claim


def _alternatives(window: Window, place: int, chances: Chances, schema: Schema) -> list[tuple[Claim, float]]:
    token = window.tokens[place]
    amount: Amount | None = amount_of(token.number) if token.number else amount_in(token.word)
    found: dict[Claim, float] = defaultdict(float)
    for form, chance in Proposals(chances, window.grid, schema).forms(token.number, amount is not None).items():
        found[_with_words(claim_of(form, amount), window, place)] += chance
    return sorted(found.items(), key=lambda alternative: -alternative[1]) or [(Unread(), float(chances.kinds.sum()))]


class LearnedReader:
    signature = "learned"

    def __init__(self, vocabulary: Sequence[str], networks: Mapping[str, np.ndarray]) -> None:
        self._vocabulary = {word: index for index, word in enumerate(vocabulary)}
        self._network = Network(networks)
        self._threads = ThreadpoolController()

    def _claims(self, window: Window, schema: Schema) -> Iterator[Reading]:
        taken = -1
        for place, chances in chances_in(window, self._network, self._vocabulary).items():
            alternatives = _alternatives(window, place, chances, schema)
            if place > taken:
                first, last = place, place
                if isinstance(alternatives[0][0], UnknownName):
                    first, last = _name_span(window.tokens, place)
                    if window.names[first : last + 1, :, names.WHOLE].all(0).any():
                        continue
                taken = last
                start, end = window.tokens[first].start, window.tokens[last].end
                yield Reading(start, end, tuple(alternatives), chance=float(chances.kinds.sum()))

    def read(self, text: str, table: Schema) -> list[Reading]:
        # The matrices are too small to share out, and threads that wait for them would spin.
        with self._threads.limit(limits=1, user_api="blas"):
            return self._read(text, table)

    def _read(self, text: str, table: Schema) -> list[Reading]:
        sentences = read_sentences(text, table.abbreviations)
        sentence_of = {token.start: sentence for sentence in sentences for token in sentence.tokens}
        readings, elsewhere = citations(sentences, table.caption.number)
        cited = {reading.start for reading in readings}
        for window in Windows(table).of(sentences):
            for reading in self._claims(window, table):
                sentence = sentence_of[reading.start]
                span = sentence.tokens[0].start, sentence.tokens[-1].end
                doubt = "the sentence cites another table" if sentence in elsewhere else ""
                if reading.start not in cited:
                    readings.append(replace(reading, sentence=span, doubt=doubt))
        return sorted(readings, key=lambda reading: reading.start)
