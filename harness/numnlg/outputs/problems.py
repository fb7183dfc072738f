"""Telling the user everything that is wrong with their outputs, briefly."""

from collections.abc import Iterable, Sequence

from numnlg.errors import InputError, Message

FEW = 5
_LONGEST_QUOTE = 60


class OutputsError(InputError):
    """Outputs that cannot be scored. Each of `problems` names a place, a cause and a cure."""

    def __init__(self, *problems: str, missing: Sequence[str] = ()) -> None:
        self.missing = tuple(missing)
        """Every id that has no output. A message names only the first few."""
        self.problems = tuple(map(Message, problems))
        super().__init__(*self.problems)

    @property
    def message(self) -> Message:
        if len(self.problems) == 1:
            return self.problems[0]
        listed = (Message("\n- ", problem) for problem in self.problems)
        return Message(f"The outputs have {len(self.problems)} problems:", *listed)


def quote(text: str) -> str:
    """A user's text in a message: short, on one line, with invisible characters spelled out."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def first_few(items: Iterable[str], few: int = FEW) -> str:
    """
    >>> first_few("abcdefg")
    'a, b, c, d, e and 2 more'
    """
    listed = list(items)
    return ", ".join(listed[:few]) + (f" and {len(listed) - few:,} more" if len(listed) > few else "")


def counted(items: Sequence[object], noun: str) -> str:
    return f"{len(items):,} {noun}{'' if len(items) == 1 else 's'}"
