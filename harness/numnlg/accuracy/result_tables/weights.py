"""The learned weights, which ship as one file of plain arrays. `numnlg checker-train` rebuilds it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from numnlg.accuracy.result_tables.decide import Policy
from numnlg.accuracy.result_tables.reader.learned import LearnedReader
from numnlg.files.atomic import replacing

SHIPPED = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True)
class Weights:
    vocabulary: Sequence[str]
    networks: Mapping[str, np.ndarray]
    """The first axis of each array counts the networks."""
    policy: Policy

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {name: each.astype(np.float16) for name, each in self.networks.items()}
        arrays["vocabulary"] = np.array(self.vocabulary)
        arrays |= {f"policy {name}": each for name, each in asdict(self.policy).items()}
        with replacing(path) as temporary, temporary.open("wb") as file:
            np.savez_compressed(file, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Weights":
        with np.load(path) as file:
            arrays = dict(file)
        policy = Policy(*(arrays.pop(f"policy {field.name}")[()] for field in fields(Policy)))
        vocabulary = arrays.pop("vocabulary").tolist()
        return cls(vocabulary, {name: each.astype(np.float32) for name, each in arrays.items()}, policy)

    def reader(self) -> LearnedReader:
        return LearnedReader(self.vocabulary, self.networks)


@cache
def shipped() -> tuple[LearnedReader, Policy]:
    weights = Weights.load(SHIPPED)
    return weights.reader(), weights.policy
