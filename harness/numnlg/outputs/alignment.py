"""Checking outputs against a split, and putting them in its order."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field

from numnlg import limits
from numnlg.datasets import Split, find_split_of
from numnlg.errors import Cure, Message, option
from numnlg.files.decode import unify_line_ends
from numnlg.outputs.advice import advise
from numnlg.outputs.cleaning import clean_output, without_reasoning
from numnlg.outputs.entry import Entry
from numnlg.outputs.problems import FEW, OutputsError, counted, first_few, quote

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_PIECE = re.compile(r".{1,200}(?![^\x00-\x7f])|.{1,200}", re.DOTALL)
_KINDS = {bool: "true or false", int: "a number", float: "a number", list: "a list", dict: "an object"}
_CLEAN = option("clean", True)
_IDS = Cure("ids", "`split.ids`", "`numnlg data export`")
_SCORE_THE_REST = Cure(
    "score_the_rest", ", or score the rest with `partial=True`", ", or score the rest with `numnlg score --partial`"
)


@dataclass(frozen=True)
class Outputs:
    """Outputs that are fit to score, in the split's order: all of them, unless a part was asked for."""

    ids: tuple[str, ...]
    texts: tuple[str, ...] = field(repr=False)
    """Valid UTF-8 in NFC, without NUL, with `\\n` for line ends and no white space around them. Null is empty."""
    warnings: tuple[str, ...] = ()
    cleaned: bool = False
    """Whether cleaning changed any text."""


def _composed(text: str) -> str:
    # In pieces, because NFC takes quadratic time on a long run of accents.
    return text if text.isascii() else _PIECE.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text)


def _normalised(value: object) -> str:
    if not isinstance(value, str):
        return ""
    storable = value.replace("\x00", "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    plain = storable.replace("\ufeff", "").replace("\xa0", " ").replace("\u202f", " ")
    return _composed(unify_line_ends(plain)).strip()


def _fault(record: Entry, clean: bool) -> str:
    """What is wrong with this record's output, with the cure; empty if nothing is."""
    value = record.value
    # pandas gives NaN for an empty cell.
    if record.fault or value is None or (isinstance(value, float) and math.isnan(value)):
        return record.fault
    if not isinstance(value, str):
        kind = next((words for kind, words in _KINDS.items() if isinstance(value, kind)), type(value).__name__)
        return f"the output is {kind}, not text. Give one string for each table."
    limit = limits.OUTPUT_LENGTH
    # Composing accents is slow, and leaves at least a quarter of the characters.
    text = _normalised(value) if len(value) <= 4 * limit.most else value.strip()
    if len(text) <= limit.most:
        return ""
    if len(without_reasoning(text).strip()) > limit.most:
        return limit.refusal("the output")
    return (
        "" if clean else Message(limit.refusal("the output"), " ", _CLEAN, " would, by removing its reasoning block.")
    )


def _faults(records: Sequence[Entry], name: str, clean: bool) -> Iterator[str]:
    places = defaultdict(list)
    keyed = any(record.id is not None and not record.fault for record in records)
    for record in records:
        if fault := _fault(record, clean):
            places[fault].append(record.place)
        if keyed and not record.fault and not (record.id or "").strip():
            places["there is no id. Give every output its table's id."].append(record.place)
    for fault, where in list(places.items())[: FEW * FEW]:
        yield Message(f"{name}, {first_few(where)}: ", fault)
    if len(places) > FEW * FEW:
        yield f"{name} has {len(places) - FEW * FEW:,} more problems like these. Fix these first."


def _wrong_count(records: Sequence[Entry], split: Split, name: str, partial: bool) -> str:
    empty = [record.place for record in records if not str(record.value or "").strip()]
    cure = Message("Give one output for each table, in the order of ", _IDS, ", or give each its id.")
    if partial:
        cure = Message(option("partial", True), " needs an id with each output.")
    elif len(records) - len(empty) == len(split):
        cure = Message(f"An empty line counts as an empty output: remove {first_few(empty)}.")
    elif len(records) > len(split):
        cure = Message(cure, " In plain text, an output cannot hold a line break.")
    problem = f"{name} has {counted(records, 'output')} without ids, but {split.id} has {len(split)} tables. "
    return Message(problem, cure)


def _unknown_ids(unknown: Sequence[Entry], split: Split, name: str) -> str:
    ids = [str(record.id).strip() for record in unknown]
    listed = first_few(f"{quote(id)} ({record.place})" for id, record in zip(ids, unknown, strict=True))
    problem = f"{name} has {counted(ids, 'id')} that {split.id} lacks: {listed}."
    if other := find_split_of(ids):
        return Message(
            f"{problem} Such ids belong to {other}: choose that with ",
            other.choice(split.id),
            f", or hand in only the outputs for {split.id}.",
        )
    return Message(f"{problem} Use the ids that ", _IDS, f" gives, such as {quote(split[0].id)}.")


def _join(records: Sequence[Entry], split: Split, name: str, partial: bool) -> tuple[dict[str, Entry], list[str]]:
    """The record of each id, in the split's order, and the problems with the ids."""
    if all(record.id is None for record in records):
        if len(records) == len(split):
            return dict(zip(split.ids, records, strict=True)), []
        return {}, [] if any(record.fault for record in records) else [_wrong_count(records, split, name, partial)]
    spelling = {id.casefold(): id for id in split.ids}
    found: defaultdict[str, list[Entry]] = defaultdict(list)
    unknown: list[Entry] = []
    for record in records:
        if id := (record.id or "").strip():
            (found[spelling[id.casefold()]] if id.casefold() in spelling else unknown).append(record)
    problems = [_unknown_ids(unknown, split, name)] if unknown else []
    if repeated := [id for id, copies in found.items() if len(copies) > 1]:
        listed = first_few(f"{id} ({first_few(copy.place for copy in found[id])})" for id in repeated)
        problems.append(f"{name} repeats {counted(repeated, 'id')}: {listed}. Keep one output for each table.")
    missing = [id for id in split.ids if id not in found]
    if missing and not partial:
        problem = f"{name} is missing {len(missing)} of the {len(split)} ids of {split.id}: {first_few(missing)}."
        problems.append(Message(problem, " Add their outputs, even if empty", _SCORE_THE_REST, "."))
    return {id: found[id][0] for id in split.ids if id in found}, problems


def align_records(records: Sequence[Entry], split: Split, name: str, *, partial: bool, clean: bool) -> Outputs:
    """`name` is what messages call the records' source."""
    if not records:
        raise OutputsError(
            f"{name} is empty: it has 0 outputs, and {split.id} has {len(split)} tables. Give one for each."
        )
    by_id, problems = _join(records, split, name, partial)
    if problems := [*_faults(records, name, clean), *problems]:
        raise OutputsError(*problems)
    given = {id: _normalised(record.value) for id, record in by_id.items()}
    texts = {id: clean_output(text) for id, text in given.items()} if clean else given
    warnings = advise(given, texts)
    if damaged := [id for id, record in by_id.items() if _UNSTORABLE.search(str(record.value))]:
        warnings.append(
            f"NUL or half of a surrogate pair is in {counted(damaged, 'output')} ({first_few(damaged)}). NUL was "
            "removed, and a lone surrogate became U+FFFD."
        )
    if len(texts) < len(split):
        warnings.append(
            f"Only {len(texts)} of the {len(split)} tables of {split.id} have an output, so the scores cannot be "
            "compared with the board's."
        )
    return Outputs(tuple(texts), tuple(texts.values()), tuple(warnings), cleaned=texts != given)


def align_outputs(
    outputs: Sequence[str | None] | Mapping[str, str | None],
    split: Split,
    *,
    partial: bool = False,
    clean: bool = False,
) -> Outputs:
    """A list in the split's order, or a mapping from id to text, with the same checks as a file gets."""
    # A pandas Series indexed by id is no Mapping, and reading it by position would pair texts with the wrong tables.
    pairs = list(outputs.items()) if hasattr(outputs, "items") else []
    if isinstance(outputs, Mapping) or any(isinstance(id, str) for id, _ in pairs):
        records = [Entry(f"item {number}", str(id), text) for number, (id, text) in enumerate(pairs, 1)]
        return align_records(records, split, "The mapping of outputs", partial=partial, clean=clean)
    if isinstance(outputs, str | bytes | Set) or not isinstance(outputs, Iterable):
        raise OutputsError(
            f"The outputs are one {type(outputs).__name__}. Give a list of {len(split)} strings in the order of "
            f"{split.id}, or a mapping from id to string; a file is read with `read_outputs`."
        )
    records = [Entry(f"index {index}", None, text) for index, text in enumerate(outputs)]
    return align_records(records, split, "The list of outputs", partial=partial, clean=clean)
