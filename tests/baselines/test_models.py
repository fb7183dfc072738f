"""The fast paths give what the plain ones in `transformers` give."""

import pytest
import torch

from numnlg_baselines.models.base import IGNORED
from numnlg_baselines.models.beam_search import beam_search
from numnlg_baselines.unfinished import without_unfinished_sentence

FAMILIES = ["t5-data", "gpt2-data", "pointer-generator"]


@pytest.fixture
def lively(untrained, sample):
    """A random model whose outputs depend on their input and end at different lengths, and pairs of uneven length."""

    def build(name, **overrides):
        describer = untrained(name, **overrides)
        model = describer.model
        with torch.no_grad():
            for parameter in model.parameters():
                parameter.normal_(mean=1 if parameter.dim() == 1 and name == "t5-data" else 0, std=0.3)
        pairs = [describer.pair(example) for example in sample.examples[:6]]
        for index, pair in enumerate(pairs):
            del pair.source[: 7 * index], pair.target[: 2 * index]
        written = [
            token
            for each in beam_search(model, [pair.source for pair in pairs], describer.settings, 8)
            for token in each.tokens[2:]
        ]
        model.end_token = max(set(written), key=written.count)
        return model, describer.settings, pairs

    return build


@pytest.mark.parametrize("name", ["t5-data", "gpt2-data"])
@pytest.mark.parametrize(("beams", "penalty"), [(5, 1.0), (3, 2.0), (2, 0.0)])
def test_beam_search_finds_what_transformers_finds(lively, name, beams, penalty):
    model, settings, pairs = lively(name, beams=beams, length_penalty=penalty, no_repeat_ngram=0)
    found = beam_search(model, [pair.source for pair in pairs], settings, 12)
    if name == "gpt2-data" or not penalty:
        assert any(each.ended for each in found)
    for pair, hypothesis in zip(pairs, found, strict=True):
        prompt = pair.source if name == "t5-data" else [*pair.source, model.start_token]
        ids = torch.tensor([prompt])
        options = {"num_beams": beams, "length_penalty": penalty, "max_new_tokens": 12, "eos_token_id": model.end_token}
        expected = model.network.generate(ids, attention_mask=torch.ones_like(ids), pad_token_id=0, **options)
        new = expected[0, 1 if name == "t5-data" else len(prompt) :].tolist()
        assert hypothesis.tokens + [model.end_token] * hypothesis.ended == new


@pytest.mark.parametrize("name", FAMILIES)
def test_batched_output_equals_single_output(lively, name):
    model, settings, pairs = lively(name, beams=3)
    batched = beam_search(model, [pair.source for pair in pairs], settings, 12)
    assert [each.tokens for each in batched] == [beam_search(model, [p.source], settings, 12)[0].tokens for p in pairs]
    assert len({tuple(each.tokens) for each in batched}) > 1


@pytest.mark.parametrize("name", FAMILIES)
def test_the_score_in_search_is_the_loss_in_training(lively, name):
    model, settings, pairs = lively(name, beams=3, length_penalty=0)
    for pair, found in zip(pairs, beam_search(model, [pair.source for pair in pairs], settings, 9), strict=True):
        pair.target[:] = found.tokens + [model.end_token] * found.ended
        assert model.loss([pair]).item() == pytest.approx(-found.score, rel=1e-3, abs=1e-4)


@pytest.mark.parametrize("name", FAMILIES)
def test_padding_does_not_change_the_loss(lively, name):
    model, _, pairs = lively(name)
    assert model.loss(pairs).item() == pytest.approx(sum(model.loss([pair]).item() for pair in pairs), rel=1e-4)


@pytest.mark.parametrize("name", ["t5-data", "gpt2-data"])
def test_the_loss_is_that_of_transformers_on_the_description_alone(lively, name):
    model, _, (pair, *_) = lively(name)
    ids, labels = pair.source, pair.target
    if name == "gpt2-data":
        ids, labels = [*ids, model.start_token, *labels], [IGNORED] * (len(ids) + 1) + labels
    expected = model.network(torch.tensor([ids]), labels=torch.tensor([labels])).loss.item()
    assert model.loss([pair]).item() / len(pair.target) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("size", [1, 2, 3])
def test_no_ngram_is_repeated(untrained, sample, size):
    describer = untrained("gpt2-data", no_repeat_ngram=size, length_penalty=5)
    (found,) = beam_search(describer.model, [describer.pair(sample[0]).source], describer.settings, 20)
    ngrams = list(zip(*(found.tokens[start:] for start in range(size)), strict=False))
    assert len(set(ngrams)) == len(ngrams) > 10


def test_t5_reads_the_summarize_prefix(untrained, sample):
    describer = untrained("t5-data")
    assert describer.model.decode(describer.pair(sample[0]).source, "").startswith("summarize: table 2 shows")


def test_gpt2_keeps_room_for_the_output(untrained, sample):
    describer = untrained("gpt2-data-ops", max_source_tokens=5000, max_target_tokens=600, beams=1)
    assert 300 < max(len(describer.pair(example).source) for example in sample) <= 1024 - 600
    assert describer.describe(sample.tables[:1], describer.settings, "gpt2").cuts["inputs_cut"] == 1


@pytest.mark.parametrize(
    ("text", "kept"), [("it wins. it has 85", "it wins."), ("it wins. it does.",) * 2, ("it has 85",) * 2]
)
def test_an_unfinished_last_sentence_goes(text, kept):
    assert without_unfinished_sentence(text) == kept
