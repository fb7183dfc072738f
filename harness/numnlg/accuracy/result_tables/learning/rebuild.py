"""From the corpus to the file of weights."""

import zlib
from collections.abc import Sequence

import numpy as np

from numnlg.accuracy.result_tables.corpus.texts import Labelled
from numnlg.accuracy.result_tables.learning.calibration import fit_policy, trials
from numnlg.accuracy.result_tables.learning.lessons import encoded, lesson, vocabulary_of
from numnlg.accuracy.result_tables.learning.training import train
from numnlg.accuracy.result_tables.reader.learned import LearnedReader
from numnlg.accuracy.result_tables.weights import Weights

FOLDS = 8
"""Each network is kept from another eighth of the training papers, whose texts then show how it errs on new ones."""
_Arrays = dict[str, np.ndarray]


def _is_for_training(text: Labelled) -> bool:
    return text.source.part == "training" and text.group != "cases"


def _fold(text: Labelled) -> int:
    return zlib.crc32(text.source.paper.encode()) % FOLDS


def _stacked(networks: Sequence[_Arrays]) -> _Arrays:
    """Rounded as they will be stored."""
    return {name: np.array([each[name] for each in networks], np.float16).astype(np.float32) for name in networks[0]}


def _calibrated(vocabulary: list[str], networks: Sequence[_Arrays], texts: Sequence[Labelled]) -> Weights:
    # The pitfalls were written to mislead, so they say nothing of how often a reading is right.
    texts = [text for text in texts if text.group != "pitfalls"]
    alone = [
        trial
        for index, network in enumerate(networks)
        for trial in trials(
            LearnedReader(vocabulary, _stacked([network])),
            (text for text in texts if _is_for_training(text) and _fold(text) == index),
        )
    ]
    stacked = _stacked(networks)
    together = trials(LearnedReader(vocabulary, stacked), (text for text in texts if not _is_for_training(text)))
    return Weights(vocabulary, stacked, fit_policy(alone, together))


def rebuild(texts: Sequence[Labelled], epochs: int, seed: int, networks: int) -> Weights:
    """The reader learns from the training part, and the decision from how it does on texts that it has not seen."""
    training = list(encoded(filter(_is_for_training, texts)))
    vocabulary = vocabulary_of(training)
    indexes = {word: index for index, word in enumerate(vocabulary)}
    lessons = [
        (_fold(text), lesson(window, text.marks, schema, indexes))
        for text, schema, windows in training
        for window in windows
    ]
    trained = [
        train([each for fold, each in lessons if fold != index], len(vocabulary), epochs, seed + index).arrays()
        for index in range(networks)
    ]
    return _calibrated(vocabulary, trained, texts)
