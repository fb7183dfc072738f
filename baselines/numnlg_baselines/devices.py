"""Where a model runs, and in which precision."""

import logging
import platform
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from numnlg.errors import InputError, NumnlgError, UnavailableError, option
from numnlg_baselines.recipes import MODEL, SETTING

log = logging.getLogger(__name__)

_OUT_OF_MEMORY = re.compile("out of memory|can't allocate memory|not enough memory", re.IGNORECASE)


def _why_no_cuda() -> str:
    if torch.version.cuda is None:
        return "This torch was built without CUDA: install a build that has it."
    return f"It was built for CUDA {torch.version.cuda}: check that `nvidia-smi` shows a GPU, and a driver for that."


def choose_device(name: str, *, needs_gpu: bool = False) -> torch.device:
    """With `needs_gpu`, `auto` does not settle for the CPU."""
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name != "auto" and not present.get(name):
        why = f"{_why_no_cuda()} Or use " if name == "cuda" else "Use "
        raise InputError(
            f"torch {torch.__version__} finds no '{name}' device on this machine. {why}", option("device", "cpu"), "."
        )
    kind = next(kind for kind, there in present.items() if there) if name == "auto" else name
    if needs_gpu and name == "auto" and kind == "cpu":
        raise UnavailableError(
            f"This recipe is meant for a GPU, and torch {torch.__version__} finds none. {_why_no_cuda()} "
            "To run it on the CPU all the same, use ",
            option("device", "cpu"),
            ".",
        )
    return torch.device(kind)


def has_bf16(device: torch.device) -> bool:
    return bool(device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False))


def mixed_precision(device: torch.device) -> AbstractContextManager[object]:
    """bf16 where the GPU has it. Never fp16, in which T5 overflows."""
    return torch.autocast("cuda", torch.bfloat16) if has_bf16(device) else nullcontext()


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", info.read_text()) if info.is_file() else None
    return named[1] if named else platform.processor() or platform.machine()


def describe_device(device: torch.device, *, mixed: bool = True) -> str:
    """`mixed` says that the model takes bf16 where it can."""
    if device.type == "cuda":
        return f"{torch.cuda.get_device_name(device)}, {'bf16' if mixed and has_bf16(device) else 'fp32'}"
    if device.type == "mps":
        return "Apple GPU, fp32"
    return f"{_processor()} ({torch.backends.cpu.get_cpu_capability()}), threads: {torch.get_num_threads()}, fp32"


def announce_device(name: str, device: torch.device, *, mixed: bool = True) -> str:
    """Tell the user where a baseline runs, and return the same for its record."""
    described = describe_device(device, mixed=mixed)
    log.info("%s: on %s (%s).", name, device.type, described)
    return described


@contextmanager
def decoding() -> Iterator[None]:
    """For generating token by token.

    cuDNN's attention, which torch prefers on recent GPUs, compiles a kernel for each shape, and each step has a new
    one. Under `inference_mode`, autocast would cast every weight again at every step.
    """
    with torch.no_grad(), sdpa_kernel([SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]):
        yield


@contextmanager
def computing(threads: int, smaller: str) -> Iterator[None]:
    """Use this many threads (0: as many as now). On running out of memory, advise lowering the settings `smaller`."""
    before = torch.get_num_threads()
    torch.set_num_threads(threads or before)
    try:
        yield
    except (RuntimeError, MemoryError) as error:
        if isinstance(error, RuntimeError) and not _OUT_OF_MEMORY.search(str(error)):
            raise
        raise NumnlgError(
            f"Out of memory. Lower {smaller} with ", SETTING, ", or choose a smaller model with ", MODEL, "."
        ) from error
    finally:
        torch.set_num_threads(before)
