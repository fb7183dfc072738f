"""The reader, from text to readings."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from threadpoolctl import ThreadpoolController

from numnlg.accuracy.result_tables.claims import About, Claim, Outside, UnknownName, Unread
from numnlg.accuracy.result_tables.forms import amount_in, amount_of, claim_of
from numnlg.accuracy.result_tables.reader import names, plain_words
from numnlg.accuracy.result_tables.reader.chances import Chances, chances_in
from numnlg.accuracy.result_tables.reader.citations import citations
from numnlg.accuracy.result_tables.reader.counts import recounted, stated_counts
from numnlg.accuracy.result_tables.reader.network import Network
from numnlg.accuracy.result_tables.reader.proposals import Proposals
from numnlg.accuracy.result_tables.reader.tokens import Sentence, Token, read_sentences
from numnlg.accuracy.result_tables.reader.windows import Window, Windows
from numnlg.accuracy.result_tables.reader.wording import wording_of
from numnlg.accuracy.result_tables.reading import Reading
from numnlg.accuracy.result_tables.schema import Schema

_windows = lru_cache(maxsize=8)(Windows)
"""A trainer asks about several texts for each table."""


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


def _alternatives(
    window: Window, place: int, claims: Mapping[int, Chances], sentence: Sentence, schema: Schema
) -> tuple[tuple[Claim, float], ...]:
    token, chances = window.tokens[place], claims[place]
    amount = amount_of(token.number) if token.number else amount_in(token.word)
    found: dict[Claim, float] = defaultdict(float)
    for form, chance in Proposals(chances, window.grid, schema).forms(token.number, amount is not None).items():
        for claim, share in plain_words.refined(claim_of(form, amount), window, place, sentence, schema):
            found[claim] += chance * share
    found = recounted(found, stated_counts(window.tokens, place, claims), schema)
    return tuple(sorted(found.items(), key=lambda alternative: -alternative[1])) or ((Unread(), 0.0),)


class LearnedReader:
    signature = "learned"

    def __init__(self, vocabulary: Sequence[str], networks: Mapping[str, np.ndarray]) -> None:
        self._vocabulary = {word: index for index, word in enumerate(vocabulary)}
        self._network = Network(networks)
        self._threads = ThreadpoolController()

    def _claims(self, window: Window, sentence_of: Mapping[int, Sentence], schema: Schema) -> Iterator[Reading]:
        doubt = "" if window.first or plain_words.has_a_subject(window, schema) else "the text names no system"
        taken = -1
        claims = chances_in(window, self._network, self._vocabulary)
        for place, chances in claims.items():
            sentence = sentence_of[window.tokens[place].start]
            alternatives = _alternatives(window, place, claims, sentence, schema)
            claim, first, last = alternatives[0][0], place, place
            if isinstance(claim, UnknownName):
                first, last = _name_span(window.tokens, place)
                is_known = window.names[first : last + 1, :, names.WHOLE].all(0).any()
                if is_known or window.tokens[place].is_mark:
                    continue
            if place > taken:
                taken = last
                own_doubt = doubt if isinstance(claim, About) else ""
                if plain_words.may_be_excepted(claim, sentence):
                    own_doubt = "the sentence makes an exception"
                start, end = window.tokens[first].start, window.tokens[last].end
                chance, wording = float(chances.kinds.sum()), wording_of(window, place, self._vocabulary)
                yield Reading(start, end, alternatives, doubt=own_doubt, chance=chance, wording=wording)

    def read(self, text: str, table: Schema) -> list[Reading]:
        sentences = read_sentences(text, table.abbreviations)
        sentence_of = {token.start: sentence for sentence in sentences for token in sentence.tokens}
        found: list[Reading] = []
        settings: list[Token] = []
        # The matrices are too small to share out, and threads that wait for them would spin.
        with self._threads.limit(limits=1, user_api="blas"):
            for window in _windows(table).of(sentences):
                found += self._claims(window, sentence_of, table)
                settings += plain_words.settings(window)
        counts = Counter(sentence_of[reading.start] for reading in found)
        unclaimed = (token for token in settings if not counts[sentence_of[token.start]])
        found += [Reading(token.start, token.end, ((Outside(), 1.0),)) for token in unclaimed]
        readings, elsewhere = citations(sentences, table.caption)
        cited = {reading.start for reading in readings}
        for reading in found:
            sentence = sentence_of[reading.start]
            # A name is wrong only if something is claimed of it.
            is_idle = isinstance(reading.alternatives[0][0], UnknownName) and counts[sentence] == 1
            if reading.start not in cited and not is_idle:
                doubt = "the sentence cites another table" if sentence in elsewhere else reading.doubt
                span = sentence.tokens[0].start, sentence.tokens[-1].end
                readings.append(replace(reading, sentence=span, doubt=doubt))
        return sorted(readings, key=lambda reading: reading.start)
