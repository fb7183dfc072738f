"""From the corpus to the file of weights."""

import numpy as np

from numnlg.accuracy.result_tables.corpus.texts import Labelled
from numnlg.accuracy.result_tables.learning.calibration import fit_policy, trials
from numnlg.accuracy.result_tables.learning.lessons import encoded, lesson, vocabulary_of
from numnlg.accuracy.result_tables.learning.training import train
from numnlg.accuracy.result_tables.reader.learned import LearnedReader
from numnlg.accuracy.result_tables.weights import Weights


def rebuild(texts: list[Labelled], epochs: int, seed: int, networks: int) -> Weights:
    """The reader learns from the training part, and the decision from how that reader does on the tuning part."""
    training = list(encoded(text for text in texts if text.source.part == "training"))
    vocabulary = vocabulary_of(training)
    indexes = {word: index for index, word in enumerate(vocabulary)}
    lessons = [lesson(window, text.marks, schema, indexes) for text, schema, windows in training for window in windows]
    trained = []
    for index in range(networks):
        *_, learner = train(lessons, len(vocabulary), epochs, seed + index)
        # As they will be stored.
        trained.append({name: array.astype(np.float16).astype(np.float32) for name, array in learner.arrays().items()})
    held_out = trials(LearnedReader(vocabulary, trained), (text for text in texts if text.source.part == "tuning"))
    return Weights(vocabulary, trained, fit_policy(held_out))
