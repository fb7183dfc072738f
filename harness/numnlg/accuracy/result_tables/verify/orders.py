"""Claims about who is ahead: comparisons, parity, ranks, counts of wins, trends and largest gains."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from numnlg.accuracy.result_tables import claims
from numnlg.accuracy.result_tables.amounts import Outcome, fit
from numnlg.accuracy.result_tables.claims import Cells, Extent
from numnlg.accuracy.result_tables.contests import (
    Contest,
    axis_of,
    cells_of,
    contests,
    lines_on,
    rivals_on,
    sign_of,
)
from numnlg.accuracy.result_tables.schema import Schema, across
from numnlg.accuracy.result_tables.verify.result import FAILS, HOLDS, NOTHING, UNCLEAR, Result, evidence

_ON_A_PAR, _APART = 0.04, 0.12
"""Shares of the larger value."""


def _grouped(found: Iterable[Contest], key: Callable[[Contest], Hashable]) -> list[list[Contest]]:
    groups = defaultdict(list)
    for contest in found:
        groups[key(contest)].append(contest)
    return list(groups.values())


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
    return Result(outcome, evidence(sorted(telling, key=lambda contest: contest.lead)), category="word")


def verify_compare(claim: claims.Compare, schema: Schema) -> Result:
    if claim.own == claim.rival:
        return Result(UNCLEAR if claim.negated else FAILS, tuple(cells_of(schema, claim.own)), category="name")
    found = contests(claim, schema, claim.direction)
    if not found:
        return NOTHING
    if not any(contest.lead for contest in found):
        return _worded(FAILS, found)
    if claim.extent != "unsaid":
        return _worded(_by_extent(claim.extent, [_won(contest) for contest in found]), found)
    pairs = [(_overall(pair, schema), pair) for pair in _grouped(found, lambda contest: contest.pair)]
    # To deny it of several systems, as in "no baseline beats A", is to deny it of each.
    axis = axis_of(claim)
    is_of_each = claim.negated and axis is not None and len(rivals_on(schema, axis, claim)) == 1
    outcome, weakest = (max if is_of_each else min)(pairs, key=lambda pair: pair[0])
    return _worded(outcome, found if outcome == HOLDS else weakest)


def verify_parity(claim: claims.Parity, schema: Schema) -> Result:
    def near(contest: Contest) -> Outcome:
        share = abs(contest.lead) / (max(abs(contest.own_value), abs(contest.rival_value)) or 1)
        if claim.exact:
            return HOLDS if not share else UNCLEAR if share < _ON_A_PAR / 10 else FAILS
        return HOLDS if share <= _ON_A_PAR else FAILS if share > _APART else UNCLEAR

    found = contests(claim, schema, "higher")
    if not found:
        return NOTHING
    outcomes = [near(contest) for contest in found]
    outcome = _by_extent("unsaid", outcomes)
    telling = [contest for contest, each in zip(found, outcomes, strict=True) if each == outcome]
    return Result(outcome, evidence(telling or found), category="word")


def _placed(case: Sequence[Contest], place: int) -> tuple[bool, bool]:
    """Whether one of the own cells has the place, and whether all of them have. Ties share their places."""
    right = []
    for met in _grouped(case, lambda contest: (contest.own.row, contest.own.column)):
        ahead = [contest.rival_value for contest in met if contest.lead < 0]
        level = sum(not contest.lead for contest in met)
        right.append(len(set(ahead)) <= place - 1 <= len(ahead) + level)
    return any(right), all(right)


def _is_placed_among_all(claim: claims.Rank, schema: Schema) -> bool:
    """As in "second only to people": with those counted that do not compete with it."""
    own, rivals = cells_of(schema, claim.own), cells_of(schema, claim.rival)
    if len(own) > 1:
        return False
    sign = sign_of(schema, claim.direction, own[0])
    return sum(sign * ((cell.value or 0) - (own[0].value or 0)) > 0 for cell in rivals) == claim.place - 1


def verify_rank(claim: claims.Rank, schema: Schema) -> Result:
    found = contests(claim, schema, claim.direction)
    if not found:
        return NOTHING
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
    if outcome == FAILS and claim.place > 1 and _is_placed_among_all(claim, schema):
        outcome = UNCLEAR
    if outcome == HOLDS and not any(every for _, every in placed):
        axis = axis_of(claim) or "row"
        family = frozenset.intersection(*(schema.lines[axis][line].words for line in lines_on(claim.own, axis)))
        outcome = HOLDS if family or claim.extent == "some" else UNCLEAR
    telling = [case for case, each in zip(cases, outcomes, strict=True) if each == outcome] or cases
    rivals_first = [contest for case in telling for contest in sorted(case, key=lambda contest: contest.lead)]
    actual = 1 + sum(contest.lead < 0 for contest in telling[0] if contest.own is rivals_first[0].own)
    if outcome == HOLDS and claim.praised and all(schema.polarity(contest.own) < 0 for contest in found):
        return Result(FAILS, evidence(rivals_first), category="context")
    return Result(outcome, evidence(rivals_first), actual, "word")


def verify_count(claim: claims.Count, schema: Schema) -> Result:
    found = contests(claim, schema, claim.direction)
    if not found:
        return NOTHING
    cases = _grouped(found, lambda contest: contest.case)
    plain = [case for case in cases if not schema.lines_of(case[0].own)[0].has("summary")] or cases
    # With one setting, what is counted is the rivals.
    plain = plain if len(plain) > 1 else [[contest] for contest in plain[0]]
    won = [case for case in plain if all(contest.lead > 0 for contest in case)]
    unbeaten = sum(all(contest.lead >= 0 for contest in case) for case in plain)
    outcome = max(fit(claim.amount, count) for count in (len(won), unbeaten))
    return Result(outcome, evidence(contest for case in won or plain for contest in case), len(won), "number")


def verify_trend(claim: claims.Trend, schema: Schema) -> Result:
    axis = axis_of(claim)
    if axis is None:
        return NOTHING
    found = contests(claim, schema, claim.direction)
    outcomes, series = [], []
    for met in _grouped(found, lambda contest: (contest.own.row, contest.own.column)):
        end = getattr(met[0].own, axis)
        places = [getattr(contest.rival, axis) for contest in met]
        if min(places) < end < max(places):
            return NOTHING
        leads = [contest.lead for contest in sorted(met, key=lambda contest: -abs(getattr(contest.rival, axis) - end))]
        steady = all(before >= after for before, after in pairwise([*leads, 0.0]))
        wavering = {"all": FAILS, "most": HOLDS}.get(claim.extent, UNCLEAR)
        outcomes.append(FAILS if leads[0] <= 0 else HOLDS if steady else wavering)
        series.append(met)
    if not outcomes:
        return NOTHING
    outcome = _by_extent(claim.extent, outcomes)
    telling = [met for met, each in zip(series, outcomes, strict=True) if each == outcome] or series
    return Result(outcome, evidence(contest for met in telling for contest in met), category="word")


def verify_largest_gain(claim: claims.LargestGain, schema: Schema) -> Result:
    axis = axis_of(claim)
    if axis is None:
        return NOTHING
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
        return NOTHING
    pick = min if claim.least else max
    absolute = pick(found, key=lambda contest: round(contest.lead, 9))
    relative = pick(found, key=lambda contest: contest.lead / (abs(contest.rival_value) or 1))
    if any(abs(contest.lead - absolute.lead) < 1e-9 for contest in stated):
        return Result(HOLDS, evidence(stated), category="word")
    return Result(UNCLEAR if relative in stated else FAILS, evidence([stated[0], absolute]), category="word")
