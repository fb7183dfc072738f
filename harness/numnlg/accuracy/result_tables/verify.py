"""The arithmetic: whether a claim holds in a table. It sees no text."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import singledispatch
from itertools import pairwise, product
from statistics import fmean

from numnlg.accuracy.findings import Category
from numnlg.accuracy.result_tables import claims
from numnlg.accuracy.result_tables.amounts import Outcome, conversions, fit
from numnlg.accuracy.result_tables.claims import About, Amount, Cells, Claim, Extent, Over
from numnlg.accuracy.result_tables.contests import (
    Contest,
    axis_of,
    cells_of,
    contests,
    is_open,
    lines_on,
    rivals_on,
    value_of,
)
from numnlg.accuracy.result_tables.schema import SCORES, Schema, across, numbers_in
from numnlg.tables import Cell

HOLDS, UNCLEAR, FAILS = Outcome.HOLDS, Outcome.UNCLEAR, Outcome.FAILS

_ON_A_PAR, _APART = 0.04, 0.12
"""Shares of the larger value."""
_PRINTED_GAIN = re.compile(r"\( ?[-+−–↑↓]")
_EXPLAINS_MARKS = re.compile(r"significan|\bp ?(?:-value ?)?[<≤]", re.IGNORECASE)
_MARKS_THE_OPPOSITE = re.compile(r"(?:\bnot?|non|\bin)[- ]?(?:statistically )?significan", re.IGNORECASE)


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    cells: tuple[Cell, ...] = ()
    """The evidence. For a comparison, own and rival cells alternate."""
    actual: float | None = None
    """The number that the table gives for what the claim states."""
    category: Category | None = None
    """The kind of error, where the claim does not hold."""


_NOTHING = Result(UNCLEAR)


def _sides(claim: Claim) -> list[Cells]:
    return [getattr(claim, side) for side in ("own", "rival") if hasattr(claim, side)]


def rests_on_unread(claim: Claim, schema: Schema) -> bool:
    """Whether one of its cells, or of its rivals', may hold a number that was not read."""
    unread = schema.unread - schema.unnamed_parts if isinstance(claim, claims.Value) else schema.unread
    places = (product(cells.rows, cells.columns) for cells in _sides(claim))
    return bool(unread) and not all(map(unread.isdisjoint, places))


def verify(claim: Claim, schema: Schema) -> Result:
    """
    >>> from numnlg.tables.reading import read_table
    >>> schema = Schema(read_table("Model,WER\\nBase,12.0\\nOurs,9.0"))
    >>> verify(claims.Compare(own=Cells((1,), (0,)), rival=Cells((0,), (0,)), direction="better"), schema).outcome.name
    'HOLDS'
    """
    for cells in _sides(claim):
        for lines, count in ((cells.rows, len(schema.lines["row"])), (cells.columns, len(schema.lines["column"]))):
            if not lines or min(lines) < 0 or max(lines) >= count:
                return _NOTHING
    if (isinstance(claim, About) and claim.part < 0) or rests_on_unread(claim, schema):
        return _NOTHING
    result = _verify(claim, schema)
    if getattr(claim, "negated", False) and result.category == "word":
        return replace(result, outcome=Outcome(-result.outcome))
    return result


@singledispatch
def _verify(claim: Claim, schema: Schema) -> Result:
    return _NOTHING


def _grouped(found: Iterable[Contest], key: Callable[[Contest], Hashable]) -> list[list[Contest]]:
    groups = defaultdict(list)
    for contest in found:
        groups[key(contest)].append(contest)
    return list(groups.values())


def _evidence(found: Iterable[Contest]) -> tuple[Cell, ...]:
    return tuple(cell for contest in found for cell in (contest.own, contest.rival))


def _fit(
    amount: Amount, actual: float, cells: Sequence[Cell], schema: Schema, rounding: float, roughly: float
) -> Result:
    """The closest of the ways in which the text may have restated the number."""
    first = cells[0]
    scale = first.value / first.number if first.number and first.value else 1.0
    actual = actual if amount.signed or amount.bound in ("above", "below") else abs(actual)
    factors = conversions(amount, abs(first.number or 0), scale, is_fraction=schema.is_fraction(first))
    factor = min(factors, key=lambda factor: abs(actual * factor - amount.value))
    outcome = fit(amount, actual * factor, rounding=rounding * factor, roughly=roughly)
    return Result(outcome, tuple(cells), actual * factor, "number")


def _together(results: Sequence[Result]) -> Result:
    """For a number that is stated of each of several cells."""
    worst = min(results, key=lambda result: result.outcome)
    if worst.outcome != HOLDS:
        return worst
    return replace(worst, cells=tuple(cell for result in results for cell in result.cells))


def _is_aside(amount: Amount, cell: Cell) -> bool:
    """Whether it is a printed gain, as in `84.1 (+1.2)`, which a text may give as a value or as a gap."""
    unsigned = replace(amount, value=abs(amount.value))
    printed = amount.bound == "exact" and _PRINTED_GAIN.search(cell.text)
    return bool(printed) and any(fit(unsigned, abs(number)) == HOLDS for number in cell.further)


def _chosen(numbers: Sequence[float], over: Over) -> Sequence[int]:
    if over in ("max", "min"):
        return [numbers.index(max(numbers) if over == "max" else min(numbers))]
    return range(len(numbers))


@_verify.register
def _value(claim: claims.Value, schema: Schema) -> Result:
    cells = [cell for cell in cells_of(schema, claim.own) if claim.part < len(numbers_in(cell))]
    if is_open(schema, claim.own):
        cells = [cell for cell in cells if schema.kind(cell) in SCORES] or cells
    if claim.strongest or claim.over != "each":
        axis = schema.system_axis
        cells = [cell for cell in cells if getattr(cell, axis) not in schema.unrivalled[axis]] or cells
    if not cells:
        return _NOTHING
    printed = [numbers_in(cell)[claim.part] for cell in cells]
    rounding = 10.0 ** -cells[0].decimals / 2 * (not claim.part and claim.amount.decimals > cells[0].decimals)
    if claim.over == "mean":
        return _fit(claim.amount, fmean(printed), cells, schema, 10.0 ** -cells[0].decimals, 0.03)
    over = ("min" if schema.polarity(cells[0]) < 0 else "max") if claim.strongest else claim.over
    chosen = _chosen([value_of(cell, claim.part) or 0.0 for cell in cells], over)
    result = _together([_fit(claim.amount, printed[i], [cells[i]], schema, rounding, 0.03) for i in chosen])
    cell = result.cells[0]
    is_another_part = (cell.row, cell.column) in schema.unnamed_parts and any(
        fit(claim.amount, number) == HOLDS for number in numbers_in(cell)
    )
    # A cell such as `< 0.01` holds no value to contradict.
    is_unclear = result.outcome == FAILS and (cell.bound or is_another_part or _is_aside(claim.amount, cell))
    return replace(result, outcome=UNCLEAR) if is_unclear else result


def _gaps(contest: Contest, claim: claims.Gap) -> list[tuple[float, float]]:
    """What the gap can mean, the usual meaning first, each with how far the cells' rounding could move it."""
    own, rival = contest.own_value, contest.rival_value
    scale = contest.own.value / contest.own.number if contest.own.number and contest.own.value else 1.0
    scale = 1.0 if claim.part else scale
    unit = scale * 10.0 ** -max(contest.own.decimals, contest.rival.decimals)
    gap = abs(own - rival)
    if claim.how == "absolute":
        return [(gap / scale, unit / scale)]
    low, high = sorted((abs(own), abs(rival)))
    if claim.how == "ratio":
        ratio = (high / low if claim.amount.value >= 1 else low / high) if low else 0.0
        return [(ratio, ratio * unit / low)] if low else []
    # An error reduction is measured against what was left to gain.
    bases = (abs(rival), (1 if high <= 1 else 100) - low)
    return [(100 * gap / base, 100 * unit / base / 2) for base in bases if base > 0]


@_verify.register
def _gap(claim: claims.Gap, schema: Schema) -> Result:
    found = [contest for contest in contests(claim, schema, "higher") if _gaps(contest, claim)]
    if not found:
        return _NOTHING
    amount = replace(claim.amount, value=abs(claim.amount.value))
    if claim.how == "ratio" and not amount.decimals and amount.bound == "exact":
        amount = replace(amount, bound="about")

    def held(gap: float, rounding: float, among: Sequence[Contest]) -> Result:
        if claim.how == "absolute":
            return _fit(amount, gap, _evidence(among), schema, rounding, 0.1)
        exactly = replace(amount, decimals=1) if claim.how == "ratio" and amount.bound == "about" else amount
        return Result(fit(exactly, gap, rounding=rounding, roughly=0.12), _evidence(among), gap, "number")

    def each(contest: Contest) -> Result:
        if _is_aside(amount, contest.own):
            return Result(HOLDS, (contest.own,), amount.value, "number")
        meanings = _gaps(contest, claim)[: 2 if amount.bound == "exact" else 1]
        return max((held(*meaning, [contest]) for meaning in meanings), key=lambda result: result.outcome)

    gaps = [_gaps(contest, claim)[0] for contest in found]
    if claim.over == "mean":
        signed = (gap if contest.lead >= 0 else -gap for (gap, _), contest in zip(gaps, found, strict=True))
        return held(abs(fmean(signed)), gaps[0][1], found)
    return _together([each(found[i]) for i in _chosen([gap for gap, _ in gaps], claim.over)])


def _by_extent(extent: Extent, outcomes: Sequence[Outcome]) -> Outcome:
    wins, losses = outcomes.count(HOLDS), outcomes.count(FAILS)
    if extent == "all":
        return FAILS if losses else HOLDS if wins >= len(outcomes) * 0.75 else UNCLEAR
    if extent == "some":
        return HOLDS if wins else FAILS if losses else UNCLEAR
    if wins > losses and (extent == "most" or wins >= 0.6 * (wins + losses)):
        return HOLDS
    return FAILS if losses > wins and (extent == "most" or losses >= 2 * wins) else UNCLEAR


def _won(contest: Contest) -> Outcome:
    return HOLDS if contest.lead > 0 else FAILS if contest.lead < 0 else UNCLEAR


def _overall(found: Sequence[Contest], schema: Schema) -> Outcome:
    """Between two systems. An average, or F1 beside precision and recall, settles mixed results."""
    outcome = _by_extent("unsaid", [_won(contest) for contest in found])
    settling = [_won(contest) for contest in found if schema.is_summary(contest.own)]
    if 0 < len(settling) < len(found):
        settled = _by_extent("unsaid", settling)
        return settled if outcome in (UNCLEAR, settled) else UNCLEAR
    return outcome


def _worded(outcome: Outcome, found: Sequence[Contest]) -> Result:
    """The evidence is the contests that went the way of the outcome, the clearest loss first."""
    telling = [contest for contest in found if _won(contest) == outcome] or found
    return Result(outcome, _evidence(sorted(telling, key=lambda contest: contest.lead)), category="word")


@_verify.register
def _compare(claim: claims.Compare, schema: Schema) -> Result:
    if claim.own == claim.rival:
        return Result(UNCLEAR if claim.negated else FAILS, tuple(cells_of(schema, claim.own)), category="name")
    found = contests(claim, schema, claim.direction)
    if not found:
        return _NOTHING
    if not any(contest.lead for contest in found):
        return _worded(FAILS, found)
    if claim.extent != "unsaid":
        return _worded(_by_extent(claim.extent, [_won(contest) for contest in found]), found)
    pairs = [(_overall(pair, schema), pair) for pair in _grouped(found, lambda contest: contest.pair)]
    outcome, weakest = min(pairs, key=lambda pair: pair[0])
    return _worded(outcome, found if outcome == HOLDS else weakest)


@_verify.register
def _parity(claim: claims.Parity, schema: Schema) -> Result:
    def near(contest: Contest) -> Outcome:
        share = abs(contest.lead) / (max(abs(contest.own_value), abs(contest.rival_value)) or 1)
        if claim.exact:
            return HOLDS if not share else UNCLEAR if share < _ON_A_PAR / 10 else FAILS
        return HOLDS if share <= _ON_A_PAR else FAILS if share > _APART else UNCLEAR

    found = contests(claim, schema, "higher")
    if not found:
        return _NOTHING
    outcomes = [near(contest) for contest in found]
    outcome = _by_extent("unsaid", outcomes)
    telling = [contest for contest, each in zip(found, outcomes, strict=True) if each == outcome]
    return Result(outcome, _evidence(telling or found), category="word")


def _placed(case: Sequence[Contest], place: int) -> tuple[bool, bool]:
    """Whether one of the own cells has the place, and whether all of them have. Ties share their places."""
    right = []
    for met in _grouped(case, lambda contest: (contest.own.row, contest.own.column)):
        ahead = [contest.rival_value for contest in met if contest.lead < 0]
        level = sum(not contest.lead for contest in met)
        right.append(len(set(ahead)) <= place - 1 <= len(ahead) + level)
    return any(right), all(right)


@_verify.register
def _rank(claim: claims.Rank, schema: Schema) -> Result:
    found = contests(claim, schema, claim.direction)
    if not found:
        return _NOTHING
    cases = _grouped(found, lambda contest: contest.case)
    placed = [_placed(case, claim.place) for case in cases]
    outcomes = [HOLDS if one else FAILS for one, _ in placed]
    outcome = _by_extent(claim.extent, outcomes)
    if claim.extent == "unsaid" and len(cases) > 1:
        if claim.place == 1 and outcome != HOLDS:
            # To be the best overall is to beat each rival overall, even where the wins are spread.
            rivals = _grouped(found, lambda contest: contest.pair)
            outcome = min(_overall(pair, schema) for pair in rivals) if HOLDS in outcomes else FAILS
            outcome = UNCLEAR if outcome == FAILS and 2 * outcomes.count(HOLDS) >= len(cases) else outcome
        elif outcome == FAILS and HOLDS in outcomes:
            outcome = UNCLEAR
    if outcome == HOLDS and not any(every for _, every in placed):
        axis = axis_of(claim) or "row"
        family = frozenset.intersection(*(schema.lines[axis][line].words for line in lines_on(claim.own, axis)))
        outcome = HOLDS if family or claim.extent == "some" else UNCLEAR
    telling = [case for case, each in zip(cases, outcomes, strict=True) if each == outcome] or cases
    rivals_first = [contest for case in telling for contest in sorted(case, key=lambda contest: contest.lead)]
    actual = 1 + sum(contest.lead < 0 for contest in telling[0] if contest.own is rivals_first[0].own)
    if outcome == HOLDS and claim.praised and all(schema.kind(contest.own) == "lower" for contest in found):
        return Result(FAILS, _evidence(rivals_first), category="context")
    return Result(outcome, _evidence(rivals_first), actual, "word")


@_verify.register
def _count(claim: claims.Count, schema: Schema) -> Result:
    found = contests(claim, schema, claim.direction)
    if not found:
        return _NOTHING
    cases = _grouped(found, lambda contest: contest.case)
    plain = [case for case in cases if not schema.lines_of(case[0].own)[0].has("summary")] or cases
    # With one setting, what is counted is the rivals.
    plain = plain if len(plain) > 1 else [[contest] for contest in plain[0]]
    won = [case for case in plain if all(contest.lead > 0 for contest in case)]
    unbeaten = sum(all(contest.lead >= 0 for contest in case) for case in plain)
    outcome = max(fit(claim.amount, count) for count in (len(won), unbeaten))
    return Result(outcome, _evidence(contest for case in won or plain for contest in case), len(won), "number")


@_verify.register
def _trend(claim: claims.Trend, schema: Schema) -> Result:
    axis = axis_of(claim)
    if axis is None:
        return _NOTHING
    found = contests(claim, schema, claim.direction)
    outcomes, evidence = [], []
    for met in _grouped(found, lambda contest: (contest.own.row, contest.own.column)):
        end = getattr(met[0].own, axis)
        places = [getattr(contest.rival, axis) for contest in met]
        if min(places) < end < max(places):
            return _NOTHING
        leads = [contest.lead for contest in sorted(met, key=lambda contest: -abs(getattr(contest.rival, axis) - end))]
        steady = all(before >= after for before, after in pairwise([*leads, 0.0]))
        wavering = {"all": FAILS, "most": HOLDS}.get(claim.extent, UNCLEAR)
        outcomes.append(FAILS if leads[0] <= 0 else HOLDS if steady else wavering)
        evidence.append(met)
    if not outcomes:
        return _NOTHING
    outcome = _by_extent(claim.extent, outcomes)
    telling = [met for met, each in zip(evidence, outcomes, strict=True) if each == outcome] or evidence
    return Result(outcome, _evidence(contest for met in telling for contest in met), category="word")


@_verify.register
def _largest_gain(claim: claims.LargestGain, schema: Schema) -> Result:
    axis = axis_of(claim)
    if axis is None:
        return _NOTHING
    crossing, named = schema.lines[across(axis)], lines_on(claim.own, across(axis))
    measures = {crossing[line].measure for line in named}
    alike = tuple(i for i, line in enumerate(crossing) if line.measure in measures and not line.has("summary"))
    alike = tuple(sorted({*named, *(alike if len(alike) > len(named) else range(len(crossing)))}))
    own, rival = (
        Cells(side.rows, alike) if axis == "row" else Cells(alike, side.columns) for side in (claim.own, claim.rival)
    )
    widened = replace(claim, own=own, rival=rival, strongest=claim.strongest or len(rivals_on(schema, axis, claim)) > 1)
    found = contests(widened, schema, claim.direction)
    stated = [contest for contest in found if getattr(contest.own, across(axis)) in named]
    if not stated or len(stated) == len(found):
        return _NOTHING
    pick = min if claim.least else max
    absolute = pick(found, key=lambda contest: round(contest.lead, 9))
    relative = pick(found, key=lambda contest: contest.lead / (abs(contest.rival_value) or 1))
    if any(abs(contest.lead - absolute.lead) < 1e-9 for contest in stated):
        return Result(HOLDS, _evidence(stated), category="word")
    return Result(UNCLEAR if relative in stated else FAILS, _evidence([stated[0], absolute]), category="word")


@_verify.register
def _significant(claim: claims.Significant, schema: Schema) -> Result:
    caption = schema.table.caption
    if not _EXPLAINS_MARKS.search(caption):
        return Result(UNCLEAR, category="not_checkable")
    own = [cell for cell in cells_of(schema, claim.own) if schema.kind(cell) in SCORES]
    marked = [cell for cell in own if cell.marks]
    if not own or _MARKS_THE_OPPOSITE.search(caption) or not any(cell.marks for cell in schema.table.cells()):
        return _NOTHING
    if 2 * len(marked) >= len(own):
        return Result(HOLDS, tuple(marked), category="word")
    # Some tables mark the beaten system.
    unclear = marked or any(cell.marks for cell in cells_of(schema, claim.rival))
    return Result(UNCLEAR if unclear else FAILS, tuple(own), category="word")


@_verify.register
def _table_number(claim: claims.TableNumber, schema: Schema) -> Result:
    own = schema.caption.number
    return _NOTHING if own is None else Result(HOLDS if own == claim.number else FAILS, (), own, "number")


@_verify.register
def _unknown_name(claim: claims.UnknownName, schema: Schema) -> Result:
    amount = claim.amount
    cells = (cell for cell in schema.table.cells() if amount and cell.number and fit(amount, cell.number) == HOLDS)
    return Result(FAILS, tuple(cells), category="name")


@_verify.register
def _outside(claim: claims.Outside, schema: Schema) -> Result:
    return Result(UNCLEAR, category="not_checkable")
