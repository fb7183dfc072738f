"""From the corpus to the file of weights."""

import numpy as np

from numnlg.accuracy.result_tables.corpus.texts import Labelled
from numnlg.accuracy.result_tables.learning.calibration import fit_policy, trials
from numnlg.accuracy.result_tables.learning.lessons import encoded, lesson, vocabulary_of
from numnlg.accuracy.result_tables.learning.training import train
from numnlg.accuracy.result_tables.reader.learned import LearnedReader
from numnlg.accuracy.result_tables.weights import Weights


def calibrated(vocabulary: list[str], trained: list[dict[str, np.ndarray]], texts: list[Labelled]) -> Weights:
    # Rounded as they will be stored.
    stacked = {name: np.array([each[name] for each in trained], np.float16).astype(np.float32) for name in trained[0]}
    # The pitfalls were written to mislead, so they say nothing of how often a reading is right.
    held_out = (text for text in texts if text.source.part == "tuning" and text.group != "pitfalls")
    return Weights(vocabulary, stacked, fit_policy(trials(LearnedReader(vocabulary, stacked), held_out)))


def rebuild(texts: list[Labelled], epochs: int, seed: int, networks: int) -> Weights:
    """The reader learns from the training part, and the decision from how that reader does on the tuning part."""
    training = list(encoded(text for text in texts if text.source.part == "training"))
    vocabulary = vocabulary_of(training)
    indexes = {word: index for index, word in enumerate(vocabulary)}
    lessons = [lesson(window, text.marks, schema, indexes) for text, schema, windows in training for window in windows]
    trained = []
    for index in range(networks):
        *_, learner = train(lessons, len(vocabulary), epochs, seed + index)
        trained.append(learner.arrays())
    return calibrated(vocabulary, trained, texts)
