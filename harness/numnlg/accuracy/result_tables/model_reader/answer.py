"""From the model's reply to readings. Nothing in it is trusted, and whatever is not valid stays undecided."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from numnlg.accuracy.result_tables import claims
from numnlg.accuracy.result_tables.claims import Cells, Claim, from_json, to_json
from numnlg.accuracy.result_tables.outright import amounts_at
from numnlg.accuracy.result_tables.reading import Reading
from numnlg.accuracy.result_tables.schema import AXES, Schema
from numnlg.errors import InputError
from numnlg.files.decode import without_fence
from numnlg.text.sentences import sentence_spans

Span = tuple[int, int]


def _undecided(span: Span, sentence: Span, why: str) -> Reading:
    return Reading(*span, ((claims.Unread(), 1.0),), sentence, doubt=why)


def _occurrences(words: object, text: str, sentence: Span) -> list[Span]:
    """As whole words and whole numbers: `2` is not found in `12` or `2.5`."""
    if not (isinstance(words, str) and words.strip()):
        return []
    spaced = r"\s+".join(map(re.escape, words.split()))
    before = r"(?<![^\W_])(?<!\d\.)" if words.strip()[0].isalnum() else ""
    after = r"(?!\.?\d)" if words.strip()[-1].isdigit() else r"(?![^\W_])" * words.strip()[-1].isalpha()
    return [found.span() for found in re.compile(before + spaced + after).finditer(text, *sentence)]


def _has_unknown_fields(written: object, known: object) -> bool:
    """A misspelt `negated` would turn a claim into its opposite."""
    if not (isinstance(written, dict) and isinstance(known, dict)):
        return False
    return any(name not in known or _has_unknown_fields(value, known[name]) for name, value in written.items())


def _cells(cells: Cells, schema: Schema) -> Cells:
    tidy = [tuple(sorted(set(lines))) for lines in (cells.rows, cells.columns)]
    if not all(each and each[0] >= 0 and each[-1] < len(schema.lines[a]) for each, a in zip(tidy, AXES, strict=True)):
        raise InputError("the model names cells that the table does not have")
    return Cells(*tidy)


def _claim(written: object, text: str, span: Span, schema: Schema) -> Claim:
    """Raises `InputError`, whose message is the finding's explanation."""
    try:
        claim: Any = from_json(written)
    except InputError:
        claim = None
    if claim is None or _has_unknown_fields(written, to_json(claim)) or getattr(claim, "place", 1) < 1:
        raise InputError("the model wrote no valid claim for this")
    if isinstance(claim, claims.UnknownName):
        if any(schema.named(axis, [text[slice(*span)]]) for axis in AXES):
            raise InputError("the model takes one of the table's names for an unknown one")
        return claims.UnknownName()
    changes: dict[str, Any] = {
        side: _cells(getattr(claim, side), schema) for side in ("own", "rival") if hasattr(claim, side)
    }
    if isinstance(claim, claims.TableNumber) or hasattr(claim, "amount"):
        stated = claim.number if isinstance(claim, claims.TableNumber) else claim.amount.value
        amounts = amounts_at(text, *span)
        fitting = [each for each in amounts if abs(stated) in (abs(each.value), abs(each.value * each.scale))]
        if not fitting:
            raise InputError("the model's number is not the one in the text")
        if hasattr(claim, "amount"):
            # The digits, and so the precision, are the text's. The model only says how they are meant.
            bound = fitting[0].bound if claim.amount.bound == "exact" else claim.amount.bound
            changes["amount"] = replace(fitting[0], bound=bound)
    return replace(claim, **changes)


def _reading(item: object, text: str, sentences: Sequence[Span], earlier: Sequence[Reading], schema: Schema) -> Reading:
    whole = sentences[0][0], sentences[-1][1]
    if not (isinstance(item, dict) and type(item.get("sentence")) is int and 0 < item["sentence"] <= len(sentences)):
        return _undecided(whole, whole, "the model names a sentence that the text does not have")
    sentence = sentences[item["sentence"] - 1]
    if not (spans := _occurrences(item.get("words"), text, sentence)):
        return _undecided(sentence, sentence, "the model quotes words that this sentence does not have")
    taken = {(each.start, each.end) for each in earlier}
    span = next((each for each in spans if each not in taken), spans[-1])
    try:
        return Reading(*span, ((_claim(item.get("claim"), text, span, schema), 1.0),), sentence)
    except InputError as error:
        return _undecided(span, sentence, str(error))


def readings_in(reply: str, text: str, schema: Schema, *, cut: bool = False) -> list[Reading]:
    """For a text that is not blank. A reading that is not valid has a `doubt`, which says why."""
    sentences = sentence_spans(text)
    try:
        items = json.loads(without_fence(reply))["claims"]
    except (ValueError, KeyError, TypeError, RecursionError):
        items = None
    if not isinstance(items, list):
        whole = sentences[0][0], sentences[-1][1]
        return [_undecided(whole, whole, f"the model's reply {'was cut off' if cut else 'is no list of claims'}")]
    readings: list[Reading] = []
    for item in items:
        readings.append(_reading(item, text, sentences, readings, schema))
    return sorted(dict.fromkeys(readings), key=lambda reading: reading.start)
