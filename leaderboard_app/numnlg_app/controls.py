"""The controls that the library's messages point to."""

from numnlg.errors import Message

BOARD = "Data set and split"
COLUMN = "Column to score"
CLEAN = "Clean the outputs"
RAW = "Score them untouched"
NEW_VERSION = "This is a new version"

_CURES = {
    "split": f"“{BOARD}”",
    "column": f"“{COLUMN}”",
    "clean": f"“{CLEAN}”",
    "raw": f"“{RAW}”",
    "new_version": f"“{NEW_VERSION}”",
    "ids": "the starter file",
    "score_the_rest": "",
    "missing": "",
}


def for_app(message: str) -> str:
    """A cure that has no control is for whoever runs the app, who has the command line."""
    return Message(message).worded(lambda cure: _CURES.get(cure.name, cure.command))
