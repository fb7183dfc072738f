"""JSON and JSON Lines from users, within the limits, with the line of every value and fault.

`json` does the parsing. It is called a value at a time, since it keeps no lines and stops at the first fault.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from numnlg import limits
from numnlg.errors import InputError
from numnlg.files.decode import without_fence

# Joining files that each begin with a BOM leaves one between values. People add comments and commas there.
_BETWEEN_VALUES = re.compile(r"(?:[\s\ufeff]++|(?<=[}\"]),|(?://|#)[^\n]*+)*+")
_BETWEEN_MEMBERS = re.compile(r"[\s,:]*")
_MOST_FAULTS = 20
_CURE = "Write the file with a JSON library, such as Python's json.dumps."


class JsonObject(dict[str, object]):
    """A dict that also has its `pairs`, where a repeated key still shows."""

    __slots__ = ("pairs",)

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


_DECODER = json.JSONDecoder(object_pairs_hook=JsonObject, strict=False)


@dataclass(frozen=True)
class JsonValue:
    line: int
    text: str
    value: object = None
    fault: str = ""
    """Why `text` is not JSON, with the cure. `line` is then the line of the fault."""

    def member_lines(self) -> list[int]:
        """The line on which each item of this list, or each pair of this object, starts."""
        lines = []
        line, start, end = self.line, 0, 1
        while (following := _skip(_BETWEEN_MEMBERS, self.text, end)) < len(self.text) - 1:
            line, start = line + self.text.count("\n", start, following), following
            lines.append(line)
            end = _DECODER.raw_decode(self.text, start)[1]
        return lines[::2] if isinstance(self.value, dict) else lines


def _skip(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _nesting(value: object) -> int:
    depth, level = 0, [value]
    while containers := [item for item in level if isinstance(item, list | dict)]:
        depth += 1
        level = [child for item in containers for child in (item.values() if isinstance(item, dict) else item)]
    return depth


def _cause(error: json.JSONDecodeError) -> str:
    found = error.doc[error.pos]
    if "trailing comma" in error.msg or (found in "]}" and error.doc[: error.pos].rstrip().endswith(",")):
        return "a comma before the closing bracket"
    return "a single or curly quote" if found in "'‘“" else error.msg.removesuffix(" at").lower()


def _broken(text: str, start: int, line: int, error: ValueError) -> JsonValue:
    """From `start` to the next line of JSON Lines, or to the end where the fault is inside one long document."""
    found = text.find("\n{", start) if text[start] != "[" else -1
    end = found if found >= 0 else len(text)
    piece = text[start:end].rstrip()
    if not isinstance(error, json.JSONDecodeError):
        cause = "a number is too long"
    elif error.pos >= start + len(piece) or error.msg.startswith("Unterminated"):
        cause = "the value that starts here is cut off"
    else:
        line += text.count("\n", start, error.pos)
        cause = f"{_cause(error)} at column {error.colno}"
    return JsonValue(line, piece, fault=f"this is not valid JSON ({cause}). {_CURE}")


def json_values(text: str, name: str) -> Iterator[JsonValue]:
    """Each top-level value: one for a JSON file, many for JSON Lines. Reading goes on after a broken line."""
    # Counted before parsing, since a file of brackets would take many times its size in memory.
    limits.JSON_VALUES.check(sum(map(text.count, ",[{")), name)
    text = without_fence(text)
    line, start, end = 1, 0, 0
    values = 0
    faults: list[JsonValue] = []
    while (following := _skip(_BETWEEN_VALUES, text, end)) < len(text):
        line, start = line + text.count("\n", start, following), following
        values += 1
        limits.FILE_LINES.check(values, name)
        try:
            value, end = _DECODER.raw_decode(text, start)
        except RecursionError as error:
            raise InputError(limits.JSON_NESTING.refusal(f"{name}, line {line}")) from error
        except ValueError as error:
            broken = _broken(text, start, line, error)
            end = start + len(broken.text)
            faults.append(broken)
            if len(faults) > _MOST_FAULTS:
                raise InputError(
                    f"{name}, line {faults[0].line}: {faults[0].fault} At least {_MOST_FAULTS} more lines are not JSON."
                ) from error
            yield broken
        else:
            limits.JSON_NESTING.check(_nesting(value), f"{name}, line {line}")
            yield JsonValue(line, text[start:end], value)
