"""Warnings about outputs that can be scored, but will score worse than their author expects."""

import re
from collections.abc import Mapping

from numnlg.errors import Message, option
from numnlg.outputs.cleaning import clutter_in
from numnlg.outputs.problems import counted, first_few, quote

_PRE_TOKENISED = re.compile(r"\d \. \d|[^\W\d_] - [^\W\d_]{1,20} - [^\W\d_]")
_LOST = {"#NAME?", "#VALUE!", "#REF!", "#ERROR!", "#N/A", "None", "nan", "NaN", "NA", "null", "NULL"}


def _some(ids: list[str]) -> str:
    return f"{counted(ids, 'output')} ({first_few(ids)})"


def advise(given: Mapping[str, str], scored: Mapping[str, str]) -> list[str]:
    """Warnings about the texts of each id, as they were given and as they will be scored."""
    warnings = []
    if changed := [id for id, text in scored.items() if text != given[id]]:
        warnings.append(f"Cleaning changed {_some(changed)}.")
    if empty := [id for id, text in scored.items() if not text]:
        warnings.append(f"An empty output scores 0 and stays in the mean: {_some(empty)}.")
    if tokenised := [id for id, text in scored.items() if _PRE_TOKENISED.search(text)]:
        warnings.append(
            f"Text looks pre-tokenised, like '85 . 3' or 'state - of - the - art', in {_some(tokenised)}. That can "
            "halve BLEU: detokenise it first."
        )
    if lost := [id for id, text in scored.items() if text in _LOST]:
        warnings.append(
            f"{quote(scored[lost[0]])} or the like is the whole text of {_some(lost)}. A spreadsheet or a script "
            "may have lost the output; it is scored as it stands."
        )
    clutter = {id: kinds for id, text in scored.items() if (kinds := clutter_in(text))}
    if clutter:
        kinds = list(dict.fromkeys(kind for each in clutter.values() for kind in each))
        found = f"Found {', '.join(kinds)} in {_some(list(clutter))}. This is scored as submitted; "
        warnings.append(Message(found, option("clean", True), " removes it."))
    if len(scored) > 2 and not empty and len(set(scored.values())) == 1:
        warnings.append("Every output is the same text. Check that this is the right column, and that the model ran.")
    return warnings
