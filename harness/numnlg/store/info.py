"""What is known about a system besides its outputs."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue, ValidationError, field_validator

from numnlg.errors import InputError

Kind = Literal["submitted", "baseline", "control", "reference"]
REFERENCE_METRICS = ("accuracy", "length")
"""The metrics of the references' own row. Their overlap with themselves would say nothing."""

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def _one_line(text: str) -> str:
    if _UNPRINTABLE.search(text):
        raise ValueError("it must be one line of printable text")
    return text


Label = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(_one_line)]
Text = Annotated[str, Field(max_length=20_000)]


class SystemInfo(BaseModel):
    """Only the name is required."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    name: Label
    recipe: Label | None = None
    kind: Kind = "submitted"
    authors: Text = ""
    link: Text = ""
    description: Text = ""
    training_data: Text = ""
    trained_on: tuple[Literal["train", "val", "test"], ...] = ()
    """Splits that were used for training or for choosing a model. The system is not ranked on them."""
    model: Text = ""
    prompt: Text = ""
    decoding: Text = ""
    cleaned: bool = False
    """Whether reasoning blocks, preambles and markup were removed from the outputs before scoring."""
    run: dict[str, JsonValue] = {}
    """A baseline's seed, settings, hardware and time."""

    @field_validator("name", "recipe")
    @classmethod
    def _without_separator(cls, label: str | None) -> str | None:
        if label and "@" in label:
            raise ValueError("it must not contain '@', which separates a name from a recipe")
        return label

    @field_validator("link")
    @classmethod
    def _web_address(cls, link: str) -> str:
        parts = urlsplit(link)
        if link and (parts.scheme not in ("http", "https") or not parts.netloc or re.search(r"\s", link)):
            raise ValueError("it must be a web address that starts with http:// or https://")
        return link

    @property
    def label(self) -> str:
        """How commands refer to the system: `NAME@RECIPE`, or the name where there is no recipe."""
        return f"{self.name}@{self.recipe}" if self.recipe else self.name

    @classmethod
    def checked(cls, **fields: Any) -> "SystemInfo":
        """As the constructor, but a bad field raises `InputError` with a message for the user."""
        try:
            return cls(**fields)
        except ValidationError as error:
            raise InputError(describe_problems(error, "The system's")) from error


def describe_problems(error: ValidationError, subject: str) -> str:
    return "\n".join(
        f"{subject} {'.'.join(map(str, problem['loc'])) or 'content'} is not valid: "
        f"{problem['msg'].removeprefix('Value error, ')}."
        for problem in error.errors()[:5]
    )


def choose_by_label(label: str, known: Sequence[SystemInfo], where: str) -> int:
    """The position of the system called `NAME@RECIPE`, or `NAME` where that is unambiguous."""
    labels = [each.label for each in known]
    if label in labels:
        return labels.index(label)
    matches = [position for position, each in enumerate(known) if each.name == label]
    if len(matches) > 1:
        raise InputError(f"'{label}' could be {' or '.join(labels[each] for each in matches)}. Name one of them.")
    if not matches:
        close = get_close_matches(label, labels, n=1)
        hint = f"Did you mean '{close[0]}'?" if close else "`numnlg leaderboard` lists the systems."
        raise InputError(f"No system '{label}' is {where}. {hint}")
    return matches[0]
