"""Dropout for CPUs, where torch draws one random number for each element, on one thread."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

_LEVELS = 2**16


def _dropout(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    if not (training and 0 < p < 0.99 and input.is_cpu):
        return functional.dropout(input, p, training, inplace)
    dropped = round(p * _LEVELS)
    words = torch.empty(-(-input.numel() // 4), dtype=torch.int64).random_(-(2**63), None)
    draws = words.view(torch.int16)[: input.numel()].view(input.shape)
    mask = torch.ge(draws, dropped - _LEVELS // 2, out=torch.empty(input.shape, dtype=input.dtype))
    return input * mask.mul_(_LEVELS / (_LEVELS - dropped))


class FastDropout(TorchFunctionMode):
    """In this context, dropout on a CPU gets four decisions from each random number."""

    def __torch_function__(self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return (_dropout if func is functional.dropout else func)(*args, **(kwargs or {}))
