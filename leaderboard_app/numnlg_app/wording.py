"""The library's messages for someone who has the Submit page's controls in place of the command's flags."""

import re

COLUMN = "Column to score"
CLEAN = "Clean the outputs"
NEW_VERSION = "This is a new version"

_REWORDED = {
    r"--column(?: NAME)?": f"“{COLUMN}”",
    r"--clean": f"“{CLEAN}”",
    r"Add --new-version": f"Tick “{NEW_VERSION}”",
    r"add --new-version": f"tick “{NEW_VERSION}”",
    r"pass (?:--dataset \w+ )?--split \w+": "choose that board under “Data set and split”",
    r", or score the rest with `numnlg score --partial`": "",
    r"`numnlg data export`": "the starter file",
}


def for_the_app(message: str) -> str:
    """
    >>> for_the_app("Choose one with --column NAME.")
    'Choose one with “Column to score”.'
    """
    for flag, control in _REWORDED.items():
        message = re.sub(flag, control, message)
    return message
