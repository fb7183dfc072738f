"""Seeded corruptions of correct sentences, from which the classifiers learn."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from random import Random

from numnlg.accuracy.classifiers import LabelledSentence
from numnlg.accuracy.findings import Category
from numnlg.accuracy.result_tables.lexicon import WORD_LISTS
from numnlg.text.sentences import sentences

_LISTS = tomllib.loads((WORD_LISTS / "corruptions.toml").read_text("utf-8"))
_PAIRS = [pair.strip().split("/") for pair in _LISTS["opposites"].split(",")]
_OPPOSITES = {one: other for pair in _PAIRS[::-1] for one, other in (pair, pair[::-1])}
_DIRECTED = re.compile(rf"\b(?:{'|'.join(sorted(_OPPOSITES, key=len, reverse=True))})\b", re.IGNORECASE)
_ENDING_RATES: dict[Category, float] = {"not_checkable": 0.1, "context": 0.05}


def training_sentences(references: Iterable[str], random: Random) -> Iterator[LabelledSentence]:
    """Each sentence as correct, and copies with a direction reversed or a false ending. It needs no tables."""
    for reference in references:
        for sentence in sentences(reference):
            yield LabelledSentence(sentence)
            if words := list(_DIRECTED.finditer(sentence)):
                word = random.choice(words)
                reversed_ = sentence[: word.start()] + _OPPOSITES[word[0].casefold()] + sentence[word.end() :]
                yield LabelledSentence(reversed_, frozenset({"word"}))
            for category, rate in _ENDING_RATES.items():
                if random.random() < rate:
                    ending = random.choice(_LISTS[category].strip().splitlines())
                    yield LabelledSentence(f"{sentence.rstrip('. ')}{ending}.", frozenset({category}))
