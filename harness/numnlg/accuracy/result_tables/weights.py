"""The learned weights, which ship as one file of plain arrays. `numnlg checker-train` rebuilds it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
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
    networks: Sequence[Mapping[str, np.ndarray]]
    policy: Policy

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {
            name: np.stack([each[name] for each in self.networks]).astype(np.float16) for name in self.networks[0]
        }
        arrays["vocabulary"] = np.array(self.vocabulary)
        arrays["policy"] = self.policy.weights
        arrays["thresholds"] = np.array([self.policy.accuse_at, self.policy.support_at])
        with replacing(path) as temporary, temporary.open("wb") as file:
            np.savez_compressed(file, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Weights":
        with np.load(path) as file:
            arrays = dict(file)
        policy = Policy(arrays.pop("policy"), *arrays.pop("thresholds").tolist())
        vocabulary = arrays.pop("vocabulary").tolist()
        count = len(arrays["words"])
        return cls(
            vocabulary,
            [{name: each[i].astype(np.float32) for name, each in arrays.items()} for i in range(count)],
            policy,
        )

    def reader(self) -> LearnedReader:
        return LearnedReader(self.vocabulary, self.networks)


@cache
def shipped() -> tuple[LearnedReader, Policy]:
    weights = Weights.load(SHIPPED)
    return weights.reader(), weights.policy
