"""Where a model runs, and in which precision."""

import platform
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

import torch

from numnlg.errors import InputError, NumnlgError, option
from numnlg_baselines.recipes import MODEL, SETTING

_OUT_OF_MEMORY = re.compile("out of memory|can't allocate memory|not enough memory", re.IGNORECASE)


def choose_device(name: str) -> torch.device:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name == "auto":
        return torch.device(next(kind for kind, there in present.items() if there))
    if not present.get(name):
        raise InputError(
            f"torch {torch.__version__} finds no '{name}' device on this machine. Use ", option("device", "auto"), "."
        )
    return torch.device(name)


def has_bf16(device: torch.device) -> bool:
    return bool(device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False))


def mixed_precision(device: torch.device) -> AbstractContextManager[object]:
    """bf16 where the GPU has it. Never fp16, in which T5 overflows."""
    return torch.autocast("cuda", torch.bfloat16) if has_bf16(device) else nullcontext()


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", info.read_text()) if info.is_file() else None
    return named[1] if named else platform.processor() or platform.machine()


def describe_device(device: torch.device) -> str:
    if device.type == "cuda":
        return f"{torch.cuda.get_device_name(device)}, {'bf16' if has_bf16(device) else 'fp32'}"
    if device.type == "mps":
        return "Apple GPU, fp32"
    return f"{_processor()} ({torch.backends.cpu.get_cpu_capability()}), threads: {torch.get_num_threads()}, fp32"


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
