from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from numnlg.accuracy.result_tables.checker import Checker
from numnlg.accuracy.result_tables.corpus.sources import invented_sources
from numnlg.accuracy.result_tables.corpus.texts import open_texts
from numnlg.accuracy.result_tables.decide import decide
from numnlg.accuracy.result_tables.learning.lessons import encoded, lesson, vocabulary_of
from numnlg.accuracy.result_tables.reader.network import Inputs, Network
from numnlg.accuracy.result_tables.weights import Weights

torch = pytest.importorskip("torch")


@pytest.fixture(scope="module")
def texts():
    return [text for text in open_texts(invented_sources()) if text.group == "sentences"]


def test_numpy_gives_what_torch_gives_in_a_padded_batch(texts, monkeypatch):
    from numnlg.accuracy.result_tables.learning import training

    monkeypatch.setattr(training, "_HAS_BFLOAT16", False)
    read = list(encoded(texts[::40]))
    words = {word: index for index, word in enumerate(vocabulary_of(read))}
    lessons = [lesson(windows[0], text.marks, schema, words) for text, schema, windows in read]
    learner = training.Learner(len(words))
    learner.is_learning = False
    batch, answers = (training.padded(each) for each in zip(*lessons, strict=True))
    with torch.no_grad():
        states, queries, kinds = learner.read_tokens(batch)
        scores = learner.read_claims(batch, states, queries, answers.at, answers.real)
    network = Network({name: array[None] for name, array in learner.arrays().items()})
    for index, (inputs, wanted) in enumerate(lessons):
        alone = Inputs(*(array[None] for array in inputs))
        *read_alone, own_kinds = network.read_tokens(alone)
        own_scores = network.read_claims(alone, *read_alone, wanted.at[None], wanted.real[None])
        for ours, theirs in zip((own_kinds, *own_scores), (kinds, *scores), strict=True) if wanted.real.all() else ():
            np.testing.assert_allclose(ours[0], theirs[index][tuple(map(slice, ours[0].shape))], atol=1e-3)


def test_rebuilt_weights_have_learned_and_can_be_stored(texts, tables, tmp_path):
    from numnlg.accuracy.result_tables.learning.rebuild import rebuild

    weights = rebuild([replace(text, group="paragraphs") for text in texts], epochs=10, seed=0, networks=1)
    weights.save(tmp_path / "weights.npz")
    stored = Weights.load(tmp_path / "weights.npz")
    text = "Scanner reaches 63.9 on Recipes F1."
    checked = [
        Checker(tables["qa"], (), each.reader(), partial(decide, policy=each.policy)).check(text)
        for each in (weights, stored)
    ]
    assert checked[0] == checked[1]
    assert [each.finding.text for each in checked[0]] == ["63.9"]
