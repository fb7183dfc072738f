import random
import signal
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
import torch

from numnlg.datasets import load_split
from numnlg.errors import NumnlgError
from numnlg.runtime import progress
from numnlg_baselines.models.base import Pair, longest_first
from numnlg_baselines.recipes import load_settings
from numnlg_baselines.training import loop
from numnlg_baselines.training.dropout import FastDropout
from numnlg_baselines.training.held_out import divide

FAMILIES = ["t5-data-copy", "gpt2-data", "pointer-generator"]


def weights(baseline):
    return next(baseline.options.workdir.glob("*/best.safetensors"))


def same_weights(first, second):
    from safetensors.torch import load_file

    first, second = load_file(weights(first)), load_file(weights(second))
    return all(torch.equal(first[name], second[name]) for name in first)


def losses(baseline):
    return baseline.details()["run"]["training"]["held_out_losses"]


@pytest.mark.parametrize(("name", "rate"), [("t5-data-copy", 0.005), ("gpt2-data", 0.01), ("pointer-generator", 0.02)])
def test_each_family_can_overfit_a_few_examples(untrained, small_table, tmp_path, name, rate):
    texts = {"a" * 12: "table 4 wins.", "o" * 12: "it is low.", "z" * 12: "we lose."}
    examples = [
        replace(load_split("sample", "val")[0], table=replace(small_table, caption=caption, rows=()), reference=text)
        for caption, text in texts.items()
    ]
    settings = {"epochs": 4, "optimiser": "adamw", "learning_rate": rate, "max_source_tokens": 48, "batch_size": 6}
    describer = untrained(name, examples * 80, **settings)
    describer.train(examples, tmp_path, name, "a CPU")
    tables = [example.table for example in examples]
    assert describer.describe(tables, describer.settings, name).texts == list(texts.values())


def test_the_pointer_generator_learns_to_copy_words_that_it_never_saw(untrained, small_table, tmp_path):
    def about(word):
        return replace(
            load_split("sample", "val")[0], table=replace(small_table, caption=word), reference=f"{word} wins"
        )

    describer = untrained("pointer-generator", [about(f"net{n}") for n in range(80)], epochs=6, learning_rate=0.5)
    describer.train([about("other")], tmp_path, "pointer", "a CPU")
    assert describer.describe([about("zork").table], describer.settings, "pointer").texts == ["zork wins"]


@pytest.mark.parametrize(
    ("name", "optimiser"), [("t5-data-copy", "adafactor"), ("gpt2-data", "adam"), ("pointer-generator", "adagrad")]
)
def test_an_interrupted_run_resumes_and_ends_like_an_unbroken_one(fitted, sample, name, optimiser):
    fitted = partial(fitted, optimiser=optimiser)

    def interrupt(task, done, total):
        if "epoch 3" in task and done:
            raise KeyboardInterrupt

    with progress.listening(interrupt), pytest.raises(KeyboardInterrupt):
        fitted(name, epochs=3)
    tasks = set()
    with progress.listening(lambda task, done, total: tasks.add(task)):
        resumed = fitted(name, epochs=3)
    unbroken = fitted(name, epochs=3, folder="other")
    assert tasks == {f"{name}: epoch 3 of at most 3"}
    assert losses(resumed) == losses(unbroken)
    assert same_weights(resumed, unbroken)
    assert resumed.generate(sample.tables) == unbroken.generate(sample.tables)
    assert not same_weights(resumed, fitted(name, epochs=3, seed=1, folder="third"))


def test_a_checkpoint_serves_any_decoding_but_no_other_training(fitted, monkeypatch):
    first = fitted("t5-ops")
    monkeypatch.setattr(loop, "train_epoch", lambda *_: pytest.fail("trained again"))
    assert losses(fitted("t5-ops", beams=4, length_penalty=0.5)) == losses(first)
    with pytest.raises(pytest.fail.Exception):
        fitted("t5-ops", learning_rate=0.01)


def test_a_reused_checkpoint_names_the_device_that_trained_it(fitted):
    first = fitted("pointer-generator", threads=1)
    history = weights(first).with_name("epochs.json")
    today = first.details()["run"]["hardware"]
    history.write_text(history.read_text().replace(today, "another machine"))
    assert (
        fitted("pointer-generator").details()["run"]["hardware"] == f"trained on another machine; generated on {today}"
    )


def test_the_papers_weight_decay_moves_a_weight(untrained):
    model = untrained("gpt2-data").model
    weight = model.network.transformer.ln_f.weight
    weight.grad = torch.zeros_like(weight)
    loop.make_optimiser(model, load_settings("paper", "gpt2", {})).step()
    assert (weight < 1).all()


def test_the_papers_t5_learns_with_adafactor_at_a_constant_relative_rate(untrained, sample):
    describer = untrained("t5-data")
    model, batch = describer.model, [describer.pair(example) for example in sample]
    settings, before = load_settings("paper", "t5", {}), loop.mean_loss(model, batch, 10)
    optimiser = loop.make_optimiser(model, settings)
    weight = model.network.encoder.final_layer_norm.weight
    loop.train_epoch(model, optimiser, [batch], settings.max_gradient_norm)
    assert (weight - 1).abs().tolist() == pytest.approx([1e-3] * len(weight), rel=0.01)
    loop.train_epoch(model, optimiser, [batch] * 5, settings.max_gradient_norm)
    assert loop.mean_loss(model, batch, 10) < before


def test_long_inputs_are_read_a_few_at_a_time():
    sources = [[0] * length for length in (4096, 2048, 2048, 2048, 2048, 100, 100)]
    assert longest_first(sources, 16) == [[0], [1, 2, 3, 4], [5, 6]]
    assert [len(part) for part in loop._passes([Pair(each, [0]) for each in sources], small=False)] == [1, 4, 2]


KILLED_WHILE_SAVING = Path(__file__).with_name("scripts") / "killed_while_saving.py"


def test_a_run_killed_while_it_saves_resumes_and_leaves_nothing_half_written(fitted, tmp_path, caplog):
    assert subprocess.run([sys.executable, KILLED_WHILE_SAVING, tmp_path / "work"]).returncode == -signal.SIGKILL
    assert list(tmp_path.glob("work/*/*.part"))
    with caplog.at_level("INFO", "numnlg_baselines"):
        resumed = fitted("pointer-generator", epochs=3)
    assert "resuming after epoch 1" in caplog.text
    assert not list(tmp_path.glob("work/*/*.part"))
    assert same_weights(resumed, fitted("pointer-generator", epochs=3, folder="other"))


def test_a_full_disk_is_named_and_training_works_once_there_is_room(fitted, tmp_path):
    resource = pytest.importorskip("resource")
    unbroken = fitted("pointer-generator", folder="other")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (weights(unbroken).stat().st_size // 2, before[1]))
    try:
        with pytest.raises(NumnlgError, match="free space"):
            fitted("pointer-generator")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert {path.name for path in tmp_path.glob("work/*/*")} <= {".lock"}
    assert same_weights(fitted("pointer-generator"), unbroken)


@pytest.mark.parametrize("file", ["best.safetensors", "epochs.json"])
def test_a_damaged_checkpoint_is_named(fitted, file):
    weights(fitted("pointer-generator")).with_name(file).write_bytes(b"half")
    with pytest.raises(NumnlgError, match=f"{file} is damaged"):
        fitted("pointer-generator")


def test_training_stops_after_three_epochs_without_progress_and_keeps_the_best(fitted, monkeypatch):
    scripted = iter([3.0, 2.0, 2.5, 2.0, 2.1, 1.0, 3.0, 2.0])
    monkeypatch.setattr(loop, "mean_loss", lambda *_: next(scripted))
    stopped = fitted("pointer-generator", epochs=10)
    assert losses(stopped) == [3.0, 2.0, 2.5, 2.0, 2.1]
    next(scripted)
    assert same_weights(stopped, fitted("pointer-generator", epochs=2, folder="other"))


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (torch.OutOfMemoryError("CUDA out of memory."), "Out of memory. Lower batch_size"),
        (RuntimeError("DefaultCPUAllocator: can't allocate memory"), "Out of memory. Lower batch_size"),
        (None, "Lower learning_rate"),
    ],
)
def test_a_failure_in_training_names_the_cure(fitted, monkeypatch, error, message):
    def failing(*_):
        if error:
            raise error
        return float("nan")

    monkeypatch.setattr(loop, "train_epoch", failing)
    with pytest.raises(NumnlgError, match=message):
        fitted("pointer-generator")


def test_few_shot_holds_out_the_same_20_val_tables_in_any_order(real_data):
    val, settings = load_split("numericnlg", "val"), load_settings("few-shot", "t5", {})
    examples, held_out = divide({"val": val}, settings)
    assert (len(examples), len(held_out)) == (116, 20)
    assert {example.id for example in examples + held_out} == set(val.ids)
    assert divide({"val": replace(val, examples=val.examples[::-1])}, settings)[1] == held_out[::-1]


def test_batches_hold_every_pair_once_with_little_padding(untrained):
    pairs = [Pair([0] * length, [0]) for length in range(1, 200)]
    batches = loop.grouped_batches(untrained("gpt2-data").model, pairs, 8, random.Random(0))
    assert sorted(len(pair.source) for batch in batches for pair in batch) == list(range(1, 200))
    assert sum(len(batch) * max(len(pair.source) for pair in batch) for batch in batches) < 1.05 * sum(range(200))


def test_fast_dropout_drops_its_share_everywhere_and_keeps_the_mean():
    torch.manual_seed(0)
    layer, ones = torch.nn.Dropout(0.1), torch.ones(50_001, 4, requires_grad=True)
    with FastDropout():
        dropped = layer(ones)
        assert torch.equal(layer.eval()(ones), ones)
    assert (dropped == 0).float().mean(0).tolist() == pytest.approx([0.1] * 4, abs=0.006)
    assert dropped.mean().item() == pytest.approx(1, abs=0.005)
    dropped.sum().backward()
    assert torch.equal(ones.grad, dropped)


def test_a_batch_in_several_passes_makes_the_same_step(untrained, sample, monkeypatch):
    def step(limit):
        monkeypatch.setattr(loop, "_CPU_PASS_TOKENS", limit)
        describer = untrained("pointer-generator")
        model, batch = describer.model, [describer.pair(example) for example in sample]
        loss = loop.train_epoch(model, loop.make_optimiser(model, describer.settings), [batch], 2.0)
        return len(loop._passes(batch, small=True)), loss, torch.nn.utils.parameters_to_vector(model.parameters())

    whole, parts = step(10_000), step(300)
    assert whole[0] == 1 < parts[0]
    assert parts[1] == pytest.approx(whole[1])
    assert torch.allclose(parts[2], whole[2], atol=1e-6)
