"""Warnings about outputs that can be scored, but will score worse than their author expects."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from numnlg.errors import Message, option
from numnlg.outputs.cleaning import clutter_in
from numnlg.outputs.problems import counted, first_few, quote

PRE_TOKENISED = re.compile(r"[0-9] \. [0-9]|[A-Za-z] - [A-Za-z]{1,20} - [A-Za-z]|[A-Za-z0-9] , .{0,300} \.$")
_LOST = re.compile(
    r"#(?:NAME\?|VALUE!|REF!|ERROR!)$|\[?(?:\w{0,40}(?:error|exception)(?: code)?(?::|\]|$)|traceback \(most)"
    r"|\w{1,40}\(\w{1,30}=|<[\w.]{1,80} object at |[\[{]{1,2}['\"]",
    re.IGNORECASE,
)


def some(ids: Sequence[str]) -> str:
    return f"{counted(ids, 'output')} ({first_few(ids)})"


def too_many_alike(copies: int, outputs: int) -> bool:
    """Whether so many copies of one text are more than tables with the same caption explain."""
    return copies >= max(2, outputs / 50)


def advise(texts: Mapping[str, str]) -> list[str]:
    """Warnings about the texts of each id, as they will be scored."""
    warnings = []
    if empty := [id for id, text in texts.items() if not text]:
        warnings.append(f"An empty output scores 0 and stays in the mean: {some(empty)}.")
    if tokenised := [id for id, text in texts.items() if PRE_TOKENISED.search(text)]:
        warnings.append(
            f"Text looks pre-tokenised, like '85 . 3' or 'state - of - the - art', in {some(tokenised)}. That can "
            "halve BLEU: detokenise it first."
        )
    if lost := [id for id, text in texts.items() if _LOST.match(text)]:
        warnings.append(
            f"{quote(texts[lost[0]])} or the like is the whole text of {some(lost)}. A spreadsheet or a script "
            "may have lost the output; it is scored as it stands."
        )
    clutter = {id: kinds for id, text in texts.items() if (kinds := clutter_in(text))}
    if clutter:
        kinds = list(dict.fromkeys(kind for each in clutter.values() for kind in each))
        found = f"Found {', '.join(kinds)} in {some(list(clutter))}. This is scored as submitted; "
        warnings.append(Message(found, option("clean", True), " removes it."))
    for common, copies in Counter(filter(None, texts.values())).most_common(1):
        if too_many_alike(copies, len(texts)):
            alike = [id for id, text in texts.items() if text == common]
            which = "Every output is" if copies == len(texts) else f"{some(alike)} are"
            warnings.append(
                f"{which} the same text, {quote(common)}. Check that this is the right column, and that the model ran."
            )
    return warnings
