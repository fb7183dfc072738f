"""Removing the prompt from outputs that open with it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from itertools import takewhile

from numnlg.datasets import Split
from numnlg.tables import represent

_NEXT_CHARACTER = re.compile(r"\S")
_CUE = re.compile(r".{0,300}(?:[:\n]|=>|>(?=\s))", re.DOTALL)
_ROLE = re.compile(r"\A\s*+(?:#++ )?(?:assistant|answer|response|output|description):", re.IGNORECASE)
# Longest first, since one input can open with another.
_INPUTS = ("markdown", "data-ops", "ops", "data", "naive")
_NEARLY_ALL = 0.9


def _around(text: str, prompt: str) -> tuple[str, str] | None:
    """What comes before and after the prompt, whose white space a tokeniser may have changed."""
    if len(text) < len(prompt) / 2 or not (wanted := "".join(prompt.split())):
        return None
    packed = "".join(text.split())
    if (start := packed.find(wanted)) < 0:
        return None
    last = start + len(wanted)
    end = next(found.end() for count, found in enumerate(_NEXT_CHARACTER.finditer(text), 1) if count == last)
    return packed[:start], text[end:]


def _without_cue(rests: Mapping[str, str]) -> dict[str, str]:
    """Without the end of a prompt's template, such as "Description:", which is the same in every output."""
    pairs = zip(min(rests.values(), default=""), max(rests.values(), default=""), strict=False)
    shared = "".join(first for first, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    cue = _CUE.match(shared) if len(set(rests.values())) > 2 else None
    return {id: rest[cue.end() if cue else 0 :].strip() for id, rest in rests.items()}


def _in_template(texts: Mapping[str, str], input_of: Callable[[str], str]) -> dict[str, str]:
    """What follows the input, if nearly every output has the same words, its input, and then more.

    One output that quotes its input is a model's own doing, and stays as it is.
    """
    if len(texts) < 2:
        return {}
    parts, missed = {}, 0
    for id, text in texts.items():
        if found := _around(text, input_of(id)):
            parts[id] = found
        elif (missed := missed + 1) > (1 - _NEARLY_ALL) * len(texts):
            return {}
    heads = Counter(head for head, rest in parts.values() if rest.strip())
    if max(heads.values(), default=0) < max(2, len(texts) / 2):
        return {}
    return _without_cue({id: rest for id, (_, rest) in parts.items()})


def _input(split: Split, form: str, id: str) -> str:
    return represent(split[id].table, form)


def without_prompts(texts: Mapping[str, str], prompts: Mapping[str, str], split: Split) -> dict[str, str]:
    """The texts by id, without the prompt that their record has, the standard prompt, or a prompt around an input."""
    filled = {id: text for id, text in texts.items() if text}
    found = _in_template(filled, lambda id: prompts.get(id, ""))
    if not found:
        tables = {id: split[id].table for id, text in filled.items() if "---" in text}
        parts = {id: _around(texts[id], represent(table, "prompt")) for id, table in tables.items()}
        found = _without_cue({id: _ROLE.sub("", each[1]) for id, each in parts.items() if each})
    for form in _INPUTS:
        found = found or _in_template(filled, partial(_input, split, form))
    return {**texts, **found}
