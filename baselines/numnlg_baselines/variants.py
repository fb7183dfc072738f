"""What a trained baseline's name says: family, representation and copy mechanism."""

import re
from dataclasses import dataclass

from numnlg.errors import InputError
from numnlg.tables import LINEARISATIONS

_NAME = re.compile(f"(t5|gpt2)-({'|'.join(LINEARISATIONS)})(-copy)?")
_FAMILIES = {"t5": "Fine-tuned T5", "gpt2": "Fine-tuned GPT-2", "pointer-generator": "Pointer-generator"}


@dataclass(frozen=True)
class Variant:
    family: str
    representation: str
    copy: bool

    @classmethod
    def named(cls, name: str) -> "Variant":
        if name == "pointer-generator":
            return cls(name, "naive", copy=False)
        if not (match := _NAME.fullmatch(name)):
            raise InputError(f"'{name}' is not a trained baseline. `numnlg baselines` lists them.")
        return cls(match[1], match[2], copy=bool(match[3]))

    def __str__(self) -> str:
        return f"{self.family}/{self.representation}/{'copy' if self.copy else 'plain'}"

    @property
    def description(self) -> str:
        copy = ", with the copy mechanism" if self.copy else ""
        return f"{_FAMILIES[self.family]} on the {self.representation} representation{copy}."
