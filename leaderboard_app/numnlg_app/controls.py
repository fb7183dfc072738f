"""What the pages' controls share, and the names by which the library's messages point to them."""

from typing import Any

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

KEPT: dict[str, Any] = {"persist_state": "session"}
"""For a field that keeps what was typed while the visitor is on another page."""


def for_app(message: str) -> str:
    """A cure that has no control is for whoever runs the app, who has the command line."""
    return Message(message).worded(lambda cure: _CURES.get(cure.name, cure.command))
