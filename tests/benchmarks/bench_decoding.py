"""Beam search on one batch of val tables: numnlg's against `generate()` of transformers, with the same weights.

    python tests/benchmarks/bench_decoding.py [--system t5-data] [--recipe few-shot] [--tables 8] [--threads 1]

The models are t5-small and distilgpt2, not fine-tuned, whatever the recipe. `generate()` gets the library's own choice
of attention. Repeated n-grams are allowed on both sides, because `generate()` would also ban those of GPT-2's input,
and so write other texts.
"""

import argparse
import time

import torch

from numnlg.datasets import load_split
from numnlg_baselines.describer import Describer
from numnlg_baselines.devices import choose_device, decoding, describe_device
from numnlg_baselines.models.beam_search import beam_search
from numnlg_baselines.recipes import load_settings
from numnlg_baselines.variants import Variant


def numnlg_search(describer, sources, steps):
    return [each.tokens for each in beam_search(describer.model, sources, describer.settings, steps)]


def library_search(describer):
    model, settings, is_t5 = describer.model, describer.settings, describer.variant.family == "t5"
    network = describer.origin.load(model.loader, dtype=torch.float32)
    network.resize_token_embeddings(model.network.config.vocab_size, mean_resizing=False)
    network.load_state_dict(model.network.state_dict())
    network.to(model.device).eval()

    @decoding()
    def search(describer, sources, steps):
        ids, mask = model.padded(sources if is_t5 else [[*each, model.start_token] for each in sources], left=not is_t5)
        rows = network.generate(
            ids,
            attention_mask=mask.long(),
            num_beams=settings.beams,
            length_penalty=settings.length_penalty,
            max_new_tokens=steps,
            pad_token_id=model.end_token,
        )[:, 1 if is_t5 else ids.shape[1] :].tolist()
        return [row[: [*row, model.end_token].index(model.end_token)] for row in rows]

    return search


def timed(search, describer, sources):
    search(describer, sources[:1], 2)  # Pays for lazy imports.
    started, cpu_started = time.perf_counter(), time.process_time()
    found = search(describer, sources, describer.settings.max_target_tokens)
    return found, (time.perf_counter() - started, time.process_time() - cpu_started)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", nargs="+", default=["t5-data", "gpt2-data"])
    parser.add_argument("--recipe", default="few-shot", help="Gives the lengths, the beams and the length penalty.")
    parser.add_argument("--tables", type=int, default=8)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--device", default="cpu")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    device = choose_device(options.device)
    examples = load_split("numericnlg", "val").examples[: options.tables]
    print(f"{len(examples)} val tables, lengths of '{options.recipe}', {describe_device(device)}")
    for name in options.system:
        variant = Variant.named(name)
        small = load_settings("few-shot", variant.family, {}).model
        settings = load_settings(options.recipe, variant.family, {"model": small, "no_repeat_ngram": 0})
        describer = Describer(variant, settings, examples, 0, device)
        describer.model.eval()
        sources = [describer.pair(example).source for example in examples]
        ours, our_times = timed(numnlg_search, describer, sources)
        theirs, their_times = timed(library_search(describer), describer, sources)
        same = sum(a == b for a, b in zip(ours, theirs, strict=True))
        print(f"{name} ({small}): {same} of {len(ours)} outputs are the same, of lengths {sorted(map(len, ours))}")
        for clock, fast, slow in zip(("wall", "CPU"), our_times, their_times, strict=True):
            print(f"  {clock}: numnlg {fast:.1f} s, generate() {slow:.1f} s, {slow / fast:.2f} times as fast")


if __name__ == "__main__":
    main()
