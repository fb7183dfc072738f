"""The stated limits on input. Each is well above real use, and past it the refusal is quick."""

from dataclasses import dataclass

from numnlg.errors import InputError

_MB = 1_000_000


@dataclass(frozen=True)
class Limit:
    most: int
    unit: str
    cure: str

    def refusal(self, what: str) -> str:
        """The message for something that is past the limit. `what` names it: a file, or a place in one."""
        return f"{what} is past the limit of {self.most:,} {self.unit}. {self.cure}"

    def check(self, amount: int, what: str) -> None:
        if amount > self.most:
            raise InputError(self.refusal(what))


_RIGHT_FILE = "Check that it is the right file, and leave out what is not needed."
_FEWER_FIELDS = "Save only the fields that are needed."
_SMALLER_TABLE = "Keep only the rows and columns that the text is about."
_ONE_SHEET = "Save the one sheet that is needed as CSV."

FILE_SIZE = Limit(32 * _MB, "bytes", _RIGHT_FILE)
FILE_LINES = Limit(100_000, "lines", _RIGHT_FILE)
COLUMNS = Limit(20_000, "columns or keys", _FEWER_FIELDS)
OUTPUT_LENGTH = Limit(20_000, "characters", "A description is one paragraph: shorten it.")
JSON_NESTING = Limit(50, "levels of nesting", _FEWER_FIELDS)
JSON_VALUES = Limit(2_000_000, "JSON values", _FEWER_FIELDS)
TABLE_CELLS = Limit(20_000, "cells", _SMALLER_TABLE)
TABLE_LENGTH = Limit(1_000_000, "characters", _SMALLER_TABLE)
GRID_CELLS = Limit(1_000_000, "cells", "Delete the rows and columns that are not needed.")
XLSX_ELEMENTS = Limit(250_000, "XML elements (about 3 a cell)", _ONE_SHEET)
XLSX_UNPACKED_SIZE = Limit(32 * _MB, "bytes when unpacked", _ONE_SHEET)
