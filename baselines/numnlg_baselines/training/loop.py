"""Training with early stopping. Every epoch has its own seed, so a resumed run equals an unbroken one."""

import logging
import math
import random
import time
from collections.abc import Iterable, Sequence

import torch

from numnlg.errors import NumnlgError
from numnlg.runtime import progress
from numnlg_baselines.devices import mixed_precision
from numnlg_baselines.models.base import Generator, Pair, fits_in_memory
from numnlg_baselines.recipes import SETTING, PointerSettings, Settings
from numnlg_baselines.training.checkpoints import Checkpoints, Epoch
from numnlg_baselines.training.dropout import FastDropout

log = logging.getLogger(__name__)

_POOL_BATCHES = 32
_CPU_PASS_TOKENS = 1200


def _by_length(model: Generator, pairs: Sequence[Pair], size: int) -> list[list[Pair]]:
    ordered = sorted(pairs, key=model.length_key)
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def grouped_batches(model: Generator, pairs: Sequence[Pair], size: int, chance: random.Random) -> list[list[Pair]]:
    """Batches of similar lengths, drawn from random pools, in random order."""
    shuffled = chance.sample(list(pairs), len(pairs))
    pool = size * _POOL_BATCHES
    starts = range(0, len(shuffled), pool)
    batches = [batch for start in starts for batch in _by_length(model, shuffled[start : start + pool], size)]
    chance.shuffle(batches)
    return batches


def make_optimiser(model: Generator, settings: Settings) -> torch.optim.Optimizer:
    options = {"lr": settings.learning_rate, "weight_decay": settings.weight_decay}
    if settings.optimiser == "adagrad":
        initial = settings.initial_accumulator if isinstance(settings, PointerSettings) else 0
        return torch.optim.Adagrad(model.parameters(), initial_accumulator_value=initial, **options)
    if settings.optimiser == "adafactor":
        # As in T5's own code, the rate is relative to each weight's size, and constant for the first 1/rate² steps.
        return torch.optim.Adafactor(model.parameters(), **options)
    adam = torch.optim.Adam if settings.optimiser == "adam" else torch.optim.AdamW
    return adam(model.parameters(), fused=model.device.type in ("cpu", "cuda"), **options)


def _tokens(pairs: Iterable[Pair]) -> int:
    return sum(len(pair.target) for pair in pairs)


def _padded_tokens(pairs: Sequence[Pair]) -> int:
    return len(pairs) * (max(len(pair.source) for pair in pairs) + max(len(pair.target) for pair in pairs))


def _passes(batch: list[Pair], *, small: bool) -> list[list[Pair]]:
    """The batch in parts whose gradients add up, each of which fits in memory.

    `small` is for a CPU, which gains nothing from a large pass, and pays for its padding.
    """
    passes = [batch[:1]]
    for pair in batch[1:]:
        grown = [*passes[-1], pair]
        fits = fits_in_memory(len(grown), max(len(each.source) for each in grown))
        if not fits or (small and _padded_tokens(grown) > _CPU_PASS_TOKENS):
            passes.append([])
        passes[-1].append(pair)
    return passes


def train_epoch(
    model: Generator, optimiser: torch.optim.Optimizer, batches: Iterable[list[Pair]], max_gradient_norm: float
) -> float:
    """One step a batch. Returns the mean loss of a token."""
    model.train()
    total, tokens = 0.0, 0
    for batch in batches:
        for part in _passes(batch, small=model.device.type == "cpu"):
            with mixed_precision(model.device), FastDropout():
                loss = model.loss(part)
            (loss / _tokens(batch)).backward()
            total += loss.item()
        if max_gradient_norm:
            torch.nn.utils.clip_grad_norm_(model.parameters(), max_gradient_norm)
        optimiser.step()
        optimiser.zero_grad()
        tokens += _tokens(batch)
    return total / tokens


@torch.no_grad()
def mean_loss(model: Generator, pairs: Sequence[Pair], batch_size: int) -> float:
    model.eval()
    parts = [part for batch in _by_length(model, pairs, batch_size) for part in _passes(batch, small=False)]
    with mixed_precision(model.device):
        return float(sum(model.loss(part).item() for part in parts) / _tokens(pairs))


def best_epoch(epochs: Sequence[Epoch]) -> int:
    """Counted from 1."""
    return 1 + min(range(len(epochs)), key=lambda index: epochs[index].held_out_loss)


def _is_over(epochs: Sequence[Epoch], settings: Settings) -> bool:
    return len(epochs) >= settings.epochs or (bool(epochs) and len(epochs) - best_epoch(epochs) >= settings.patience)


def train(
    model: Generator,
    pairs: Sequence[Pair],
    held_out: Sequence[Pair],
    settings: Settings,
    checkpoints: Checkpoints,
    *,
    seed: int,
    name: str,
    hardware: str,
) -> list[Epoch]:
    """Leave the model with its best weights, doing only the epochs that `checkpoints` does not have yet."""
    epochs = checkpoints.finished()
    if not epochs:
        optimiser = make_optimiser(model, settings)
        if epochs := checkpoints.resume(model, optimiser):
            log.info("%s: resuming after epoch %d.", name, len(epochs))
        while not _is_over(epochs, settings):
            number, started, cpu_started = len(epochs) + 1, time.monotonic(), time.process_time()
            chance = random.Random(f"{seed}/{number}")
            torch.manual_seed(chance.getrandbits(63))
            batches = grouped_batches(model, pairs, settings.batch_size, chance)
            task = f"{name}: epoch {number} of at most {settings.epochs}"
            loss = train_epoch(model, optimiser, progress.track(batches, task), settings.max_gradient_norm)
            held_out_loss = mean_loss(model, held_out, settings.batch_size)
            if not math.isfinite(loss + held_out_loss):
                raise NumnlgError(
                    f"The loss is not a number in epoch {number}. Lower learning_rate with ", SETTING, "."
                )
            times = time.monotonic() - started, time.process_time() - cpu_started
            epochs.append(Epoch(loss, held_out_loss, *times, hardware))
            log.info("%s: epoch %d, training loss %.3f, held-out loss %.3f.", name, number, loss, held_out_loss)
            if best_epoch(epochs) == number:
                checkpoints.save_best(model, epochs)
            if not _is_over(epochs, settings):
                checkpoints.save_last(model, optimiser, epochs)
        checkpoints.finish(epochs)
    else:
        log.info("%s: using the trained checkpoint.", name)
    checkpoints.load_best(model)
    model.eval()
    return epochs
