import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from numnlg.baseline import RunOptions, baseline_class
from numnlg.errors import InputError, UnavailableError
from numnlg_baselines.devices import announce_device, choose_device, mixed_precision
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


def test_the_paper_recipe_takes_the_cpu_only_when_asked_to(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    with pytest.raises(UnavailableError, match=r"meant for a GPU.*device='cpu'"):
        baseline_class("t5-data")("t5-data", RunOptions("paper")).fit({})
    assert choose_device("cpu", needs_gpu=True).type == "cpu"


@pytest.mark.parametrize("name", ["t5-data", "prompted"])
def test_the_device_is_announced(fitted, sample, caplog, name):
    with caplog.at_level("INFO", "numnlg_baselines"):
        fitted(name).generate(sample.tables[:1])
    assert f"{name}: on cpu (" in caplog.text


@pytest.mark.parametrize(("mixed", "precision"), [(True, "bf16"), (False, "fp32")])
def test_the_record_names_the_models_own_precision(monkeypatch, mixed, precision):
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda device: "A GPU")
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda **_: True)
    assert announce_device("m", torch.device("cuda"), mixed=mixed) == f"A GPU, {precision}"


def test_decoding_casts_each_weight_once_and_keeps_clear_of_cudnn_attention(untrained, sample):
    describer = untrained("t5-data")
    layer = describer.model.network.decoder.block[0].layer[-1].DenseReluDense.wi
    casts, cudnn = [], []
    layer.register_forward_hook(lambda *_: cudnn.append(torch.backends.cuda.cudnn_sdp_enabled()))

    class Casts(TorchDispatchMode):
        def __torch_dispatch__(self, function, types, args=(), kwargs=None):
            if function.overloadpacket in (torch.ops.aten._to_copy, torch.ops.aten.to):
                casts.append(args[0].data_ptr())
            return function(*args, **kwargs or {})

    with torch.autocast("cpu", torch.bfloat16), Casts():
        beam_search(describer.model, [describer.pair(sample[0]).source], describer.settings, 4)
    assert cudnn == [False] * 4
    assert casts.count(layer.weight.data_ptr()) == 1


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
