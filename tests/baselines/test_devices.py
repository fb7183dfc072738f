import pytest
import torch

from numnlg.errors import InputError
from numnlg_baselines.devices import choose_device, mixed_precision
from numnlg_baselines.models.beam_search import beam_search

FAMILIES = ["t5-data-copy", "gpt2-data-copy", "pointer-generator"]


def on_gpu(test):
    return pytest.mark.gpu(pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")(test))


@pytest.mark.parametrize(("cuda", "mps", "chosen"), [(True, True, "cuda"), (False, True, "mps"), (False, False, "cpu")])
def test_auto_takes_the_best_device_and_a_missing_one_is_refused(monkeypatch, cuda, mps, chosen):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    assert choose_device("auto").type == chosen
    if not cuda:
        with pytest.raises(InputError, match="no 'cuda' device"):
            choose_device("cuda")


@pytest.mark.parametrize("name", FAMILIES)
def test_loss_and_search_work_in_bf16(untrained, sample, name):
    describer = untrained(name)
    pairs = [describer.pair(example) for example in sample.examples[:3]]
    with torch.autocast("cpu", torch.bfloat16):
        loss = describer.model.loss(pairs).item()
        found = beam_search(describer.model, [pair.source for pair in pairs], describer.settings, 4)
    assert loss == pytest.approx(describer.model.loss(pairs).item(), rel=0.02)
    assert all(-100 < each.score < 0 for each in found)


@on_gpu
@pytest.mark.parametrize("name", FAMILIES)
def test_cuda_agrees_with_the_cpu(untrained, sample, name):
    cpu, cuda = untrained(name), untrained(name, device="cuda")
    pairs = [cpu.pair(example) for example in sample]
    expected = cpu.model.loss(pairs).item()
    assert cuda.model.loss(pairs).item() == pytest.approx(expected, rel=1e-3)
    with mixed_precision(cuda.model.device):
        assert cuda.model.loss(pairs).item() == pytest.approx(expected, rel=0.02)
    sources = [pair.source for pair in pairs]
    on_cpu, on_cuda = ([each.score for each in beam_search(d.model, sources, d.settings, 12)] for d in (cpu, cuda))
    assert on_cuda == pytest.approx(on_cpu, rel=0.01)


@on_gpu
@pytest.mark.parametrize("name", FAMILIES)
def test_cuda_trains_and_generates(fitted, sample, name):
    baseline = fitted(name, device="cuda", epochs=4)
    losses = baseline.details()["run"]["training"]["losses"]
    assert losses[-1] < losses[0]
    assert len(baseline.generate(sample.tables)) == len(sample)
