"""Checking outputs against a split, and putting them in its order."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field

from numnlg import limits
from numnlg.datasets import Split, find_split_of, require_split
from numnlg.errors import Cure, Message, option
from numnlg.files.decode import unify_line_ends
from numnlg.outputs.advice import advise, some
from numnlg.outputs.cleaning import clean_output
from numnlg.outputs.clues import Clues
from numnlg.outputs.entry import Entry
from numnlg.outputs.fit import misplaced
from numnlg.outputs.labels import with_labels
from numnlg.outputs.picking import pick
from numnlg.outputs.problems import FEW, OutputsError, counted, first_few, quote
from numnlg.outputs.replies import text_in
from numnlg.outputs.unwrapping import unwrap

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_PIECE = re.compile(r".{1,200}(?![^\x00-\x7f])|.{1,200}", re.DOTALL)
_KINDS = {bool: "true or false", int: "a number", float: "a number", list: "a list", dict: "an object"}
_RAW = option("raw", True)
_ALL_MISSING = Cure("missing", " The error's `missing` has them all.", " `numnlg validate` lists them all.")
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
    """Whether anything was removed from a text, by default or on request."""


def _composed(text: str) -> str:
    # In pieces, because NFC takes quadratic time on a long run of accents.
    return text if text.isascii() else _PIECE.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text)


def _normalised(value: object) -> str:
    if not isinstance(value, str):
        return ""
    storable = value.replace("\x00", "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    plain = storable.replace("\ufeff", "").replace("\xa0", " ").replace("\u202f", " ")
    return _composed(unify_line_ends(plain)).strip()


def _fault(record: Entry) -> str:
    """What is wrong with this record's output, with the cure; empty if nothing is."""
    value = record.value
    # pandas gives NaN for an empty cell.
    if record.fault or value is None or (isinstance(value, float) and math.isnan(value)):
        return record.fault
    if not isinstance(value, str):
        kind = next((words for kind, words in _KINDS.items() if isinstance(value, kind)), type(value).__name__)
        return f"the output is {kind}, not text. Give one string for each table."
    return limits.RAW_OUTPUT_LENGTH.refusal("the output") if len(value) > limits.RAW_OUTPUT_LENGTH.most else ""


def _faults(records: Sequence[Entry], name: str) -> Iterator[str]:
    places = defaultdict(list)
    keyed = any(record.id is not None and not record.fault for record in records)
    for record in records:
        if fault := _fault(record):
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
    if other := find_split_of(ids, split.id.dataset):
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
        rest = _ALL_MISSING if len(missing) > FEW else ""
        problems.append(Message(problem, " Add their outputs, even if empty", _SCORE_THE_REST, ".", rest))
    return {id: found[id][0] for id in split.ids if id in found}, problems


def _misplacement(by_id: Mapping[str, Entry], texts: Mapping[str, str], split: Split, name: str) -> tuple[str, bool]:
    """What to say of texts that describe other tables than theirs, and whether they are too many to be chance."""
    prompts = {id: record.prompt for id, record in by_id.items() if record.prompt and record.id is None}
    fits = [misplaced(each, split) for each in (texts, prompts) if each]
    worst = max(fits, key=lambda each: (each.is_plain, len(each.tables)), default=None)
    if not (worst and (found := worst.tables)):
        return "", False
    listed = first_few((f"{by_id[id].place} is given for {id} but fits {other}" for id, other in found.items()), 3)
    problem = f"{name}: the text of {counted(list(found), 'output')} fits another table than its own: {listed}. "
    if all(record.id is None for record in by_id.values()):
        cure = Message("Put the outputs in the order of ", _IDS, ", or give each its id.")
    else:
        cure = Message("Check the order in which ids and outputs were paired.")
    return Message(problem, cure), worst.is_plain


def _descriptions(
    by_id: Mapping[str, Entry], given: dict[str, str], split: Split, clean: bool
) -> tuple[dict[str, str], list[str]]:
    """The texts to score, and what was done to them."""
    unwrapped, removed = unwrap(given, {id: record.prompt for id, record in by_id.items()}, split)
    texts = {id: text if text == given[id] else _normalised(text) for id, text in unwrapped.items()}
    notes: list[str] = []
    if removed:
        listed = "; ".join(f"{kind} from {some(ids)}" for kind, ids in removed.items())
        notes.append(Message(f"Removed {listed}. ", _RAW, " scores the text untouched."))
    if not clean:
        return texts, notes
    cleaned = {id: clean_output(text) if len(text) <= limits.OUTPUT_LENGTH.most else text for id, text in texts.items()}
    if changed := [id for id in texts if cleaned[id] != texts[id]]:
        notes.append(f"Cleaning changed {some(changed)}.")
    return cleaned, notes


def descriptions_in(texts: Mapping[str, str], split: Split) -> dict[str, str]:
    """The texts by id as they would be scored, with no refusal and no warning. One past the limit is cut there."""
    given = {id: _normalised(text[: limits.RAW_OUTPUT_LENGTH.most]) for id, text in texts.items()}
    return {id: _normalised(text[: limits.OUTPUT_LENGTH.most]) for id, text in unwrap(given, {}, split)[0].items()}


def align_records(
    records: Sequence[Entry], split: Split, name: str, *, partial: bool, clean: bool, raw: bool
) -> Outputs:
    """`name` is what messages call the records' source."""
    if clean and raw:
        raise OutputsError(Message(option("clean", True), " and ", _RAW, " contradict each other. Choose one."))
    if not records:
        raise OutputsError(
            f"{name} is empty: it has 0 outputs, and {split.id} has {len(split)} tables. Give one for each."
        )
    if all(record.id is None for record in records):
        records = with_labels(records, Clues(split))
    by_id, problems = _join(records, split, name, partial)
    given = {id: "" if _fault(record) else _normalised(record.value) for id, record in by_id.items()}
    texts, warnings = (given, []) if raw else _descriptions(by_id, given, split, clean)
    if long := [by_id[id].place for id, text in texts.items() if len(text) > limits.OUTPUT_LENGTH.most]:
        problems.append(f"{name}, {first_few(long)}: {limits.OUTPUT_LENGTH.refusal('the output')}")
    misplacement, is_plain = _misplacement(by_id, texts, split, name)
    if is_plain and not raw:
        problems.append(Message(misplacement, " If this is meant, ", _RAW, " scores them as they are."))
    if problems := [*_faults(records, name), *problems]:
        has_ids = any(record.id for record in records)
        raise OutputsError(*problems, missing=[id for id in split.ids if id not in by_id and has_ids and not partial])
    warnings += [*filter(None, [misplacement]), *advise(texts)]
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
    raw: bool = False,
) -> Outputs:
    """A list in the split's order, or a mapping from id to text, with the same checks as a file gets.

    Reasoning, special tokens and an echoed prompt are removed unless `raw`. With `clean`, a preamble and markup are
    too. `partial` allows a subset of the ids.
    """
    require_split(split)
    if hasattr(outputs, "columns"):
        raise OutputsError(
            "The outputs are a table. Give one column, by id if it has ids, such as `frame.set_index('id')['output']`."
        )
    # A pandas Series is no Mapping, and reading it by position would pair texts with the wrong tables.
    if hasattr(outputs, "items"):
        name = "The mapping of outputs"
        keyed = [Entry(f"item {number}", str(id), text) for number, (id, text) in enumerate(outputs.items(), 1)]
        records, _ = pick(keyed, Clues(split), name)
        return align_records(records, split, name, partial=partial, clean=clean, raw=raw)
    if isinstance(outputs, str | bytes | Set) or not isinstance(outputs, Iterable):
        raise OutputsError(
            f"The outputs are one {type(outputs).__name__}. Give a list of {len(split)} strings in the order of "
            f"{split.id}, or a mapping from id to string; a file is read with `read_outputs`."
        )
    records = [Entry(f"index {index}", None, text_in(text)) for index, text in enumerate(outputs)]
    return align_records(records, split, "The list of outputs", partial=partial, clean=clean, raw=raw)
