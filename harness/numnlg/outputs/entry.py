"""One output as it was handed in, before any check."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Entry:
    place: str
    """Where the user finds it, such as `line 3`."""
    id: str | None
    """None where outputs are matched to tables by their order."""
    value: object = None
    fault: str = ""
    """Why the output could not be read, with the cure."""
