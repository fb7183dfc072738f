"""A finding: one checked claim. Both domains, the store, the app and the studies share this form."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

Verdict = Literal["supported", "contradicted", "unverifiable", "suspect"]
Category = Literal["number", "name", "word", "context", "not_checkable", "other"]
Kind = Literal["descriptive", "inferred"]

VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
CATEGORIES: tuple[Category, ...] = get_args(Category)
"""In order of precedence: when several fit, the earlier one wins."""


@dataclass(frozen=True)
class Finding:
    start: int
    end: int
    """`start` and `end` index the text as it was given."""
    text: str
    verdict: Verdict
    """`suspect` is a classifier's pointer, and is never counted as a fact."""
    category: Category | None = None
    """None when the claim is supported or could not be linked to the table."""
    kind: Kind = "descriptive"
    cells: tuple[tuple[int, int], ...] = ()
    """The (row, column) of each cell that the verdict rests on."""
    explanation: str = ""
    source: str = "rule"
    """`rule`, `classifier`, or the name of a person."""
    correction: str | None = None
    """What the span should say, where the table tells."""
    probability: float | None = None
    """How likely the words are to be an error. For a classifier's pointer, it is the gate's score."""

    @property
    def is_error(self) -> bool:
        return self.category is not None

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "cells": [list(cell) for cell in self.cells]}

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Finding":
        return cls(**{**fields, "cells": tuple((row, column) for row, column in fields.get("cells", ()))})
