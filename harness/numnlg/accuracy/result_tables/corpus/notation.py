"""The notation of labels, as in `Ours {beats|better r2c1 r1} Base`. `data/checker/README.md` defines it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from numnlg.accuracy.result_tables.claims import Cells
from numnlg.accuracy.result_tables.forms import CHOICES, KINDS, WITH_CELLS, WITH_RIVAL, Form
from numnlg.errors import InputError

MARK = re.compile(r"\{([^{}|]+)\|([^{}|]+)\}")
_LINES = r"\*|\d+(?:-\d+)?(?:,\d+(?:-\d+)?)*"
_CELLS = re.compile(rf"(?:r(?P<rows>{_LINES}))?(?:c(?P<columns>{_LINES}))?")
_FLAGS = {flag: (choice, index) for choice, flags in CHOICES.items() for index, flag in enumerate(flags) if index}


@dataclass(frozen=True)
class Mark:
    """The label of the words that carry one claim."""

    start: int
    end: int
    form: Form
    is_false: bool


def _lines(listed: str, count: int, skipped: int) -> tuple[int, ...]:
    if listed == "*":
        return tuple(range(count))
    runs = ([int(end) for end in run.split("-")] for run in listed.split(","))
    lines = sorted({line - 1 - skipped for run in runs for line in range(run[0], run[-1] + 1)})
    if not lines or lines[0] < 0 or lines[-1] >= count:
        raise InputError(f"'{listed}' is outside the table")
    return tuple(lines)


def _cells(written: str, shape: tuple[int, int], skipped: int, own: Cells | None) -> Cells:
    """The rival's cells may leave out the axis that they share with the own cells."""
    found = _CELLS.fullmatch(written)
    if not found or not ((found["rows"] and found["columns"]) or own):
        raise InputError(f"'{written}' names no cells; write them like r2c3")
    rows = _lines(found["rows"], shape[0], 0) if found["rows"] else own.rows if own else ()
    return Cells(rows, _lines(found["columns"], shape[1], skipped) if found["columns"] else own.columns if own else ())


def read_label(label: str, shape: tuple[int, int], skipped: int = 0) -> tuple[Form, bool]:
    """The form of the claim, and whether it is labelled false."""
    kind, *rest = label.replace("!", " ").split() or [""]
    if kind not in KINDS:
        raise InputError(f"'{kind}' is no kind of claim")
    sides: list[Cells] = []
    for _ in range((kind in WITH_CELLS) + (kind in WITH_RIVAL)):
        if not rest:
            raise InputError(f"'{kind}' needs {'own and rival cells' if kind in WITH_RIVAL else 'cells'}")
        sides.append(_cells(rest.pop(0), shape, skipped, sides[0] if sides else None))
    if unknown := [flag for flag in rest if flag not in _FLAGS]:
        raise InputError(f"'{unknown[0]}' is no flag")
    chosen: Mapping[str, int] = dict(_FLAGS[flag] for flag in rest)
    own, rival = (*sides, None, None)[:2]
    return Form(kind, own, rival, tuple(chosen.get(choice, 0) for choice in CHOICES)), "!" in label


def read_marked(marked: str, shape: tuple[int, int], skipped: int = 0) -> tuple[str, list[Mark]]:
    """The text without its labels, and the labels."""
    pieces, marks = [], []
    position = length = 0
    for found in MARK.finditer(marked):
        start = length + found.start() - position
        pieces += [marked[position : found.start()], found[1]]
        position, length = found.end(), start + len(found[1])
        try:
            marks.append(Mark(start, length, *read_label(found[2], shape, skipped)))
        except InputError as error:
            raise InputError(f"{found[0]}: {error}.") from error
    return "".join([*pieces, marked[position:]]), marks
