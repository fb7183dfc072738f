import pytest

from numnlg.baseline import RunOptions, baseline_class
from numnlg.datasets import load_split
from numnlg.errors import UnavailableError
from numnlg.tables import Table


@pytest.fixture
def small_table():
    """Shaped like the paper's Figure 2: the target wins the first and the last metric."""
    return Table.build(
        name="Table 4",
        caption="Span finding on the held-out recipes.",
        row_headers=[("Parser", "Our joint tagger"), ("Parser", "Novak et al. (2031)")],
        column_headers=["Precision", "Recall", "F1"],
        metrics=["Precision", "Recall", "F1"],
        contents=[["71.5", "60.1", "65.3"], ["66.0", "62.4", "64.1"]],
        targets=["Our joint tagger"],
    )


@pytest.fixture
def fitted(tmp_path):
    """A baseline that has been through `fit` on the sample, with the smoke recipe."""

    def fit(name, *, seed=0, device="cpu", folder="work", **overrides):
        baseline = baseline_class(name)(name, RunOptions("smoke", seed, device, overrides, tmp_path / folder))
        baseline.fit({split: load_split("sample", split) for split in baseline.training_splits()})
        return baseline

    return fit


@pytest.fixture
def untrained():
    """A `Describer` with the smoke recipe's random weights."""

    def build(name, examples=None, device="cpu", **overrides):
        import torch

        from numnlg_baselines.describer import Describer
        from numnlg_baselines.recipes import load_settings
        from numnlg_baselines.variants import Variant

        variant = Variant.named(name)
        settings = load_settings("smoke", variant.family, overrides)
        describer = Describer(
            variant, settings, examples or load_split("sample", "val").examples, 0, torch.device(device)
        )
        describer.model.eval()
        return describer

    return build


@pytest.fixture(scope="session")
def t5_small():
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    from numnlg_baselines.hub import find_model

    source = find_model("google-t5/t5-small")
    try:
        source.load(AutoModelForSeq2SeqLM)
        source.load(AutoTokenizer)
    except UnavailableError:
        pytest.skip("needs t5-small")
    return source
