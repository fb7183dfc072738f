"""Checkpoints in safetensors. Each file appears whole or not at all, so a run can be killed at any moment."""

import json
import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from filelock import FileLock, Timeout
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from numnlg.errors import NumnlgError
from numnlg.files.atomic import replacing, write_text

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Epoch:
    training_loss: float
    held_out_loss: float
    seconds: float
    cpu_seconds: float
    hardware: str = "a device that was not recorded"


def _damaged(path: Path, error: Exception) -> NumnlgError:
    return NumnlgError(f"The checkpoint {path} is damaged ({error}). Delete its folder to train again.")


def _write(path: Path, tensors: Mapping[str, Tensor], epochs: list[Epoch]) -> None:
    on_cpu = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    with replacing(path) as temporary:
        try:
            save_file(on_cpu, temporary, {"epochs": json.dumps([asdict(epoch) for epoch in epochs])})
        except SafetensorError as error:
            raise NumnlgError(f"{path} could not be written: {error}. Check the free space.") from error


def _read(path: Path, model: nn.Module) -> tuple[dict[str, Tensor], list[Epoch]]:
    """Load the weights into the model. Returns the file's other tensors, and its epochs."""
    try:
        with safe_open(path, framework="pt") as file, torch.no_grad():
            weights = dict(model.named_parameters())
            for name, parameter in weights.items():
                parameter.copy_(file.get_tensor(name))
            others = {name: file.get_tensor(name).clone() for name in set(file.keys()) - set(weights)}
            return others, [Epoch(**epoch) for epoch in json.loads(file.metadata()["epochs"])]
    except (SafetensorError, FileNotFoundError) as error:
        raise _damaged(path, error) from error


class Checkpoints:
    """`best` has the weights with the lowest held-out loss, and `last` what resuming needs, until training ends."""

    def __init__(self, folder: Path) -> None:
        self._best = folder / "best.safetensors"
        self._last = folder / "last.safetensors"
        self._history = folder / "epochs.json"

    def finished(self) -> list[Epoch]:
        """The epochs of a training that ran to its end; none before that."""
        if not (self._history.is_file() and self._best.is_file()):
            return []
        try:
            return [Epoch(**epoch) for epoch in json.loads(self._history.read_bytes())]
        except (ValueError, TypeError) as error:
            raise _damaged(self._history, error) from error

    def finish(self, epochs: list[Epoch]) -> None:
        write_text(self._history, json.dumps([asdict(epoch) for epoch in epochs], indent=2))
        self._last.unlink(missing_ok=True)

    def save_best(self, model: nn.Module, epochs: list[Epoch]) -> None:
        _write(self._best, dict(model.named_parameters()), epochs)

    def load_best(self, model: nn.Module) -> None:
        _read(self._best, model)

    def save_last(self, model: nn.Module, optimiser: torch.optim.Optimizer, epochs: list[Epoch]) -> None:
        state = optimiser.state_dict()["state"]
        moments = {f"{index}/{name}": tensor for index, each in state.items() for name, tensor in each.items()}
        _write(self._last, dict(model.named_parameters()) | moments, epochs)

    def resume(self, model: nn.Module, optimiser: torch.optim.Optimizer) -> list[Epoch]:
        """Restore the last epoch, if there is one. Returns the epochs so far."""
        if not self._last.is_file():
            return []
        moments, epochs = _read(self._last, model)
        state: dict[int, dict[str, Tensor]] = defaultdict(dict)
        for key, tensor in moments.items():
            index, _, name = key.partition("/")
            state[int(index)][name] = tensor
        optimiser.load_state_dict(optimiser.state_dict() | {"state": dict(state)})
        return epochs


@contextmanager
def open_checkpoints(folder: Path) -> Iterator[Checkpoints]:
    """The folder's checkpoints, for this process alone, without what a killed run left half written."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock")
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        log.info("Waiting for another run that is training in %s.", folder)
        held = lock.acquire()
    with held:
        for abandoned in [*folder.glob(".*.part"), *folder.glob(".tmp*")]:
            abandoned.unlink()
        yield Checkpoints(folder)
