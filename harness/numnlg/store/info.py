"""What is known about a system besides its outputs."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue, ValidationError, field_validator

from numnlg.errors import InputError

Kind = Literal["submitted", "baseline", "control", "reference"]
REFERENCE_METRICS = ("accuracy", "length")
"""The metrics of the references' own row. Their overlap with themselves would say nothing."""

_DESCRIPTION = {"authors", "link", "description", "training_data", "trained_on", "model", "prompt", "decoding"}
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_JOINERS = "\u200c\u200d"
"""Invisible, but Persian, Indic scripts and emoji need them."""
_BLANKS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_GREEK_TWINS = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEZHIKMNOPTYXo")
_CYRILLIC_TWINS = str.maketrans("авеіјкмнорѕстху‐‑–—−", "abeijkmhopsctxy-----")


def likeness(label: str) -> str:
    """The same for labels that a reader would take for one another.

    >>> likeness("My  Ｍodel\\u200d")
    'my model'
    """
    plain = _BLANKS.sub("", unicodedata.normalize("NFKC", label))
    visible = "".join(character for character in plain if unicodedata.category(character) != "Cf")
    return " ".join(visible.translate(_GREEK_TWINS).casefold().translate(_CYRILLIC_TWINS).split())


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
    """A baseline's seed, settings, hardware and time. What differs between several runs is in its list `each`."""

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

    def check_label(self) -> None:
        """Refuse a label with hidden characters. Not a validator, since a system that is stored must always load."""
        hidden = [each for each in self.label if unicodedata.category(each) == "Cf" and each not in _JOINERS]
        if hidden or not likeness(self.name):
            code = ord((hidden or [self.name[0]])[0])
            raise InputError(f"The name {self.label!a} holds the invisible character U+{code:04X}. Type it anew.")

    def following(self, earlier: "SystemInfo") -> "SystemInfo":
        """As a new version of `earlier`, which supplies each part of the description that was not given."""
        kept = earlier.model_dump(include=_DESCRIPTION - self.model_fields_set, exclude_defaults=True)
        return self.model_copy(update=kept)

    def of_run(self, run: int) -> "SystemInfo":
        """As it was given for one of several runs, counted from 1."""
        each = self.run.get("each")
        if not (isinstance(each, list) and run <= len(each) and isinstance(own := each[run - 1], dict)):
            return self
        return self.model_copy(update={"run": {key: value for key, value in self.run.items() if key != "each"} | own})

    @staticmethod
    def of_runs(runs: Sequence["SystemInfo"]) -> "SystemInfo":
        """The first run's description, with what every run learned from, and the `run` of each."""
        first, *others = runs
        if other := next((each for each in others if (each.label, each.kind) != (first.label, first.kind)), None):
            raise InputError(f"{first.label} and {other.label} are two systems. Give all runs one name and recipe.")
        shared = {
            key: value for key, value in first.run.items() if all((key, value) in each.run.items() for each in others)
        }
        own = [{key: value for key, value in each.run.items() if key not in shared} for each in runs]
        merged = {
            "run": shared | {"each": own} if any(own) else shared,
            "trained_on": tuple(dict.fromkeys(split for each in runs for split in each.trained_on)),
            "cleaned": any(each.cleaned for each in runs),
        }
        return first.model_copy(update={key: value for key, value in merged.items() if value != getattr(first, key)})

    @classmethod
    def checked(cls, **fields: Any) -> "SystemInfo":
        """As the constructor, but a bad field raises `InputError` with a message for the user."""
        try:
            info = cls(**fields)
        except ValidationError as error:
            raise InputError(describe_problems(error, "The system's")) from error
        info.check_label()
        return info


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
