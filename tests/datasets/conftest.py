import json

import pytest

from numnlg.runtime import settings


def _entry(number):
    return {
        "paper_id": f"2000.{number:05}",
        "table_caption": f"Table {number + 1}: Accuracy of the taggers on corpus {number}.",
        "table_column_names": ["[EMPTY]", "[BOLD] Accuracy"],
        "table_content_values": [["Base", f"7{number}.1"], ["<italic>Ours</italic>", f"[BOLD] 8{number}.4"]],
        "text": f"Our tagger is clearly the more accurate one on corpus {number}. [CONTINUE] It reaches 8{number}.4.",
    }


@pytest.fixture
def scigen_entries():
    """Invented files in SciGen's format, by name."""
    return {"test-CL.json": {"0": _entry(0), "7": _entry(1)}, "test-Other.json": {"0": _entry(2)}}


@pytest.fixture
def save_scigen(scigen_entries):
    """Writes `scigen_entries`, as they then are, into NUMNLG_DATA."""

    def save():
        (folder := settings.data_dir() / "scigen").mkdir(exist_ok=True)
        for name, entries in scigen_entries.items():
            (folder / name).write_text(json.dumps(entries))

    return save
