"""A window's arrays, with its words as indexes into the vocabulary."""

from collections.abc import Mapping

import numpy as np

from numnlg.accuracy.result_tables.reader.network import Inputs
from numnlg.accuracy.result_tables.reader.positions import positions
from numnlg.accuracy.result_tables.reader.tokens import Token
from numnlg.accuracy.result_tables.reader.windows import LABEL_WORDS, Window

PADDING, UNKNOWN = 0, 1


def entry(token: Token) -> str:
    """What stands for the token in the vocabulary. Digits are all alike, since the cells say what they mean."""
    return "0" if token.word[0].isdigit() or (token.number and token.number.form == "digits") else token.word


def inputs_of(window: Window, vocabulary: Mapping[str, int]) -> Inputs:
    """Of one window, without the axis that counts windows."""
    grid = window.grid
    label_words = np.full((len(grid.label_words), LABEL_WORDS), PADDING)
    for line, words in enumerate(grid.label_words):
        label_words[line, : len(words)] = [vocabulary.get(word, UNKNOWN) for word in words]
    is_row = np.arange(len(label_words)) < grid.height
    return Inputs(
        words=np.array([vocabulary.get(entry(token), UNKNOWN) for token in window.tokens]),
        features=window.features,
        present=np.ones(len(window.tokens), np.float32),
        positions=positions(window.tokens, window.sentences, *np.split(window.names, [grid.height], 1)),
        names=window.names,
        figures=window.figures,
        traits=grid.traits,
        label_words=label_words,
        relations=grid.relations,
        axes=np.stack([is_row, ~is_row]).astype(np.float32),
    )
