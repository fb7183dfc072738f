"""A split's inputs, for a submitter's model."""

import json

from numnlg.datasets.split import Split
from numnlg.tables import represent


def export_inputs(split: Split, representation: str = "prompt", *, references: bool = False) -> str:
    """JSON Lines with `id` and `input`, and on request `reference`."""
    lines = [
        {"id": example.id, "input": represent(example.table, representation)}
        | ({"reference": example.reference} if references else {})
        for example in split
    ]
    return "".join(f"{json.dumps(line)}\n" for line in lines)
