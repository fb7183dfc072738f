"""Which examples are trained on, and which decide when to stop."""

import hashlib
from collections.abc import Mapping

from numnlg.datasets import Example, Split
from numnlg.errors import InputError
from numnlg_baselines.recipes import Settings


def divide(splits: Mapping[str, Split], settings: Settings) -> tuple[list[Example], list[Example]]:
    """The training and the held-out examples. The division depends on the ids alone, never on the seed."""
    split = splits[settings.training_split]
    if not settings.held_out_share:
        return list(split), list(splits["val"])
    count = max(1, round(len(split) * settings.held_out_share))
    if count >= len(split):
        raise InputError(f"held_out_share leaves none of the {len(split)} tables of {split.id} to train on. Lower it.")
    held_out = set(sorted(split.ids, key=lambda id: hashlib.sha256(id.encode()).digest())[:count])
    return [each for each in split if each.id not in held_out], [each for each in split if each.id in held_out]
