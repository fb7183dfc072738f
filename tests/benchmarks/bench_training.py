"""One training epoch on real tables: numnlg's path against a plain Trainer, with the same model, pairs and batch size.

    python tests/benchmarks/bench_training.py [--system t5-data] [--recipe paper] [--tables 48] [--threads 1]

The Trainer gets randomly ordered batches, each padded to its longest member, and its own defaults otherwise.
The models are t5-small and distilgpt2, whatever the recipe.
"""

import argparse
import random
import tempfile
import time

import torch
from transformers import AutoTokenizer, DataCollatorForSeq2Seq, PrinterCallback, Trainer, TrainingArguments

from numnlg.datasets import load_split
from numnlg_baselines.describer import Describer
from numnlg_baselines.devices import choose_device, describe_device, has_bf16
from numnlg_baselines.models.base import IGNORED
from numnlg_baselines.recipes import load_settings
from numnlg_baselines.training.loop import grouped_batches, make_optimiser, train_epoch
from numnlg_baselines.variants import Variant


def timed(work):
    started, cpu_started = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - started, time.process_time() - cpu_started


def numnlg_epoch(describer, pairs):
    model, settings = describer.model, describer.settings
    # The first step of a process pays for lazy imports, which the Trainer would then get for free.
    train_epoch(model, make_optimiser(model, settings), [pairs[:1]], settings.max_gradient_norm)
    batches = grouped_batches(model, pairs, settings.batch_size, random.Random(0))
    return timed(lambda: train_epoch(model, make_optimiser(model, settings), batches, settings.max_gradient_norm))


def trainer_epoch(describer, pairs, device):
    model, settings = describer.model, describer.settings
    if describer.variant.family == "t5":
        rows = [(pair.source, pair.target) for pair in pairs]
    else:
        prompts = [([*pair.source, model.start_token], pair.target) for pair in pairs]
        rows = [(prompt + target, [IGNORED] * len(prompt) + target) for prompt, target in prompts]
    network = describer.origin.load(model.loader)
    network.resize_token_embeddings(model.network.config.vocab_size, mean_resizing=False)
    tokenizer = describer.origin.load(AutoTokenizer)
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    with tempfile.TemporaryDirectory() as scratch:
        arguments = TrainingArguments(
            scratch,
            num_train_epochs=1,
            per_device_train_batch_size=settings.batch_size,
            learning_rate=settings.learning_rate,
            lr_scheduler_type="constant",
            bf16=has_bf16(device),
            use_cpu=device.type == "cpu",
            save_strategy="no",
            report_to="none",
            disable_tqdm=True,
        )
        dataset = [{"input_ids": ids, "labels": labels} for ids, labels in rows]
        trainer = Trainer(network, arguments, DataCollatorForSeq2Seq(tokenizer), dataset)
        trainer.remove_callback(PrinterCallback)
        return timed(trainer.train)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", nargs="+", default=["t5-data", "gpt2-data"])
    parser.add_argument("--recipe", default="paper", help="Gives the lengths and the batch size.")
    parser.add_argument("--tables", type=int, default=48)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--device", default="cpu")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    device = choose_device(options.device)
    examples = load_split("numericnlg", "val").examples[: options.tables]
    print(f"{len(examples)} val tables, lengths and batch size of '{options.recipe}', {describe_device(device)}")
    for name in options.system:
        variant = Variant.named(name)
        small = load_settings("few-shot", variant.family, {}).model
        describer = Describer(
            variant, load_settings(options.recipe, variant.family, {"model": small}), examples, 0, device
        )
        pairs = [describer.pair(example) for example in examples]
        ours, plain = numnlg_epoch(describer, pairs), trainer_epoch(describer, pairs, device)
        for clock, fast, slow in zip(("wall", "CPU"), ours, plain, strict=True):
            print(
                f"{name} ({small}), {clock}: numnlg {fast:.1f} s, Trainer {slow:.1f} s, {slow / fast:.2f} times as fast"
            )


if __name__ == "__main__":
    main()
