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
_FEWER_FILES = "Check one part of it at a time."

FILE_SIZE = Limit(32 * _MB, "bytes", _RIGHT_FILE)
FILE_LINES = Limit(100_000, "lines", _RIGHT_FILE)
EXAMPLES = Limit(10_000, "tables", "Make several data sets of them.")
COLUMNS = Limit(20_000, "columns or keys", _FEWER_FIELDS)
OUTPUT_LENGTH = Limit(20_000, "characters", "A description is one paragraph: shorten it.")
RAW_OUTPUT_LENGTH = Limit(
    1_000_000, "characters with its reasoning", "A description has at most 20,000 characters: shorten it."
)
UNPACKED_SIZE = Limit(32 * _MB, "bytes when unpacked", _FEWER_FIELDS)
JSON_NESTING = Limit(50, "levels of nesting", _FEWER_FIELDS)
JSON_VALUES = Limit(2_000_000, "JSON values", _FEWER_FIELDS)
TABLE_CELLS = Limit(20_000, "cells", _SMALLER_TABLE)
TABLE_LENGTH = Limit(1_000_000, "characters", _SMALLER_TABLE)
GRID_CELLS = Limit(1_000_000, "cells", "Delete the rows and columns that are not needed.")
XLSX_ELEMENTS = Limit(250_000, "XML elements (about 3 a cell)", _ONE_SHEET)
XLSX_UNPACKED_SIZE = Limit(32 * _MB, "bytes when unpacked", _ONE_SHEET)
PAPER_LENGTH = Limit(2_000_000, "characters", _FEWER_FILES)
PAPER_FILES = Limit(500, "files", _FEWER_FILES)
PAPER_TABLES = Limit(200, "tables", _FEWER_FILES)
PAPER_CELLS = Limit(100_000, "cells in all its tables", _FEWER_FILES)
PAPER_PROSE = Limit(500_000, "characters of prose, counted once for each table that it cites", _FEWER_FILES)
LATEX_TOKENS = Limit(500_000, "LaTeX tokens, with macros expanded", "Look for a macro that multiplies its text.")
LATEX_NESTING = Limit(60, "levels of braces or macros", "Look for a macro that calls itself, or an unclosed brace.")
PAPER_UNPACKED_SIZE = Limit(32 * _MB, "bytes of text when unpacked", _FEWER_FILES)
RUNS = Limit(50, "runs", "Keep the first ones: more would hardly move the mean.")
PARAGRAPH_LENGTH = Limit(20_000, "characters", "Part it with a blank line.")
