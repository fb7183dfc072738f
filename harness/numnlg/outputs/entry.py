"""One output as it was handed in, before any check."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Entry:
    place: str
    """Where the user finds it, such as `line 3`."""
    id: str | None
    """None where outputs are matched to tables by their order. A reader puts a record's key here, whatever it is."""
    value: object = None
    """From a reader, the whole record. Once picked, its output."""
    fault: str = ""
    """Why the output could not be read, with the cure."""
    prompt: str = ""
    """What the record says that the model was given."""
