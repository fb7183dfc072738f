"""Errors that reach the user as a message, with no traceback, and the cures that messages carry."""

from collections.abc import Callable
from dataclasses import dataclass
from types import UnionType


@dataclass(frozen=True)
class Cure:
    """The part of a message that depends on how the user works. The app finds its control by `name`."""

    name: str
    python: str
    command: str

    def __str__(self) -> str:
        return self.python


def option(name: str, value: object = None, *, flag: str | None = None) -> Cure:
    """A function's argument, which the command has as a flag of the same name unless `flag` gives another.

    >>> option("new_version", True)
    Cure(name='new_version', python='`new_version=True`', command='--new-version')
    """
    flag = flag or f"--{name.replace('_', '-')}"
    python = f"`{name}`" if value is None else f"`{name}={value!r}`"
    return Cure(name, python, flag if value is None or value is True else f"{flag} {value}")


class Message(str):
    """Texts, cures, other messages and errors, joined. As a string it speaks to a user of Python.

    An f-string keeps only that wording, so a message goes into a longer one as a part.

    >>> message = Message("Choose one with ", option("column"), ".")
    >>> message, for_command(message)
    ('Choose one with `column`.', 'Choose one with --column.')
    """

    parts: tuple[str | Cure, ...]

    def __new__(cls, *given: object) -> "Message":
        parts: list[str | Cure] = []
        for each in given:
            part = each.message if isinstance(each, NumnlgError) else each
            if isinstance(part, Message):
                parts += part.parts
            else:
                # A file's name can hold bytes that are not text.
                parts.append(part if isinstance(part, Cure) else str(part).encode(errors="backslashreplace").decode())
        message = super().__new__(cls, "".join(part.python if isinstance(part, Cure) else part for part in parts))
        message.parts = tuple(parts)
        return message

    def worded(self, voice: Callable[[Cure], str]) -> str:
        return "".join(voice(part) if isinstance(part, Cure) else part for part in self.parts)


def for_command(*parts: object) -> str:
    """A message, or an error's, for a user of the command line."""
    return Message(*parts).worded(lambda cure: cure.command)


class NumnlgError(Exception):
    """A failure whose message names the cause and the cure. It takes the parts of a `Message`."""

    exit_code = 1

    @property
    def message(self) -> Message:
        return Message(*self.args)

    def __str__(self) -> str:
        return str(self.message)


class InputError(NumnlgError, ValueError):
    """A file, name or option that the user has to correct."""

    exit_code = 2


class UnavailableError(NumnlgError):
    """Something that the work needs is missing: a data file, a model, WordNet, an optional package."""


def require_type(value: object, kind: type | UnionType, what: str, cure: str) -> None:
    """Refuse an argument of the wrong type at the door, where it would otherwise fail deep inside."""
    if not isinstance(value, kind):
        given = "None" if value is None else f"of the type {type(value).__name__}"
        raise InputError(f"{what} is {given}. {cure}")
