"""Models from the Hub and from local folders."""

from unittest.mock import Mock

import pytest
import torch
from huggingface_hub.errors import GatedRepoError
from transformers import AutoConfig, PreTrainedTokenizerFast

from numnlg.errors import InputError, UnavailableError
from numnlg.runtime import model_hub
from numnlg_baselines.hub import find_model
from numnlg_baselines.models.beam_search import beam_search
from numnlg_baselines.models.subwords import byte_tokenizer


@pytest.fixture
def folder(untrained, tmp_path):
    untrained("gpt2-data").model.network.save_pretrained(tmp_path / "mine")
    PreTrainedTokenizerFast(tokenizer_object=byte_tokenizer(), eos_token="</s>").save_pretrained(tmp_path / "mine")
    return tmp_path / "mine"


def test_a_local_folder_trains_and_is_recorded_by_its_contents(fitted, folder, sample):
    baseline = fitted("gpt2-ops-copy", model=str(folder))
    assert len(baseline.generate(sample.tables)) == len(sample)
    assert baseline.details()["model"].startswith("mine@local-")
    (folder / "config.json").write_text((folder / "config.json").read_text() + "\n")
    assert str(find_model(str(folder))) != baseline.details()["model"]


@pytest.mark.parametrize(
    ("name", "place", "message"),
    [
        ("t5-data", "mine", "is a gpt2 model, and this baseline needs a t5 one"),
        ("t5-data", ".", "does not hold a model"),
        ("t5-data", "mistyped", "neither a folder nor a model"),
        ("prompted", "mine", "no chat template"),
    ],
)
def test_an_unsuitable_model_is_refused(fitted, folder, sample, name, place, message):
    with pytest.raises(InputError, match=message):
        fitted(name, model=str(folder.parent / place)).generate(sample.tables)


@pytest.mark.parametrize("revision", ["", "0" * 40])
def test_without_a_network_a_model_that_is_not_cached_is_refused_with_the_cure(fitted, monkeypatch, revision):
    monkeypatch.setattr(model_hub, "hub_answers", lambda: False)
    with pytest.raises(UnavailableError, match=r"give `overrides.*` a local folder"):
        fitted("t5-data", model="example/never-cached", revision=revision)


def test_a_gated_model_is_told_to_ask_for_access(monkeypatch):
    def refuse(*_, **__):
        raise GatedRepoError("403", response=Mock(headers={}))

    monkeypatch.setattr(model_hub, "hub_answers", lambda: True)
    monkeypatch.setattr("transformers.utils.hub.hf_hub_download", refuse)
    with pytest.raises(UnavailableError, match=r"is gated\. Ask for access"):
        find_model("example/gated", "0" * 40).load(AutoConfig)


def test_the_real_t5_decodes_as_in_transformers_and_tells_placeholders_apart(untrained, t5_small, small_table):
    describer = untrained("t5-data-copy", model=t5_small.name, beams=3)
    model = describer.model
    source = model.encode_source(describer.source(small_table).text)
    (found,) = beam_search(model, [source], describer.settings, 8)
    expected = model.network.generate(torch.tensor([source]), num_beams=3, no_repeat_ngram_size=3, max_new_tokens=8)
    assert found.tokens == expected[0, 1:].tolist()
    added = model.network.get_input_embeddings().weight[model.subwords.first_added : len(model.subwords)]
    assert torch.pdist(added).min() > 0.05 * added.norm(dim=1).mean()


@torch.no_grad()
def test_the_real_t5_copies_symbols_that_its_vocabulary_lacks_before_any_training(untrained, t5_small):
    model = untrained("t5-data", model=t5_small.name).model
    symbols, prefix = "<≤≥±×†βλ", "the gain holds with p"
    states, mask = model.read([model.encode_source(f"{prefix}{symbol}0.05 on both sets.") for symbol in symbols])
    written = torch.tensor([[model.start_token, *model.subwords.encode(prefix)]] * len(symbols))
    hidden = model.network.decoder(input_ids=written, encoder_hidden_states=states, encoder_attention_mask=mask)[0]
    assert model.subwords.decode(model.logits(hidden[:, -1]).argmax(1).tolist()) == symbols
