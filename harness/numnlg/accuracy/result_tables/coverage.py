"""Which of a table's key facts a text's supported claims state."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from numnlg.accuracy.result_tables import claims
from numnlg.accuracy.result_tables.checker import Checked
from numnlg.accuracy.result_tables.contests import contests
from numnlg.accuracy.result_tables.key_facts import Place, Race, Topic, place_of, topics
from numnlg.accuracy.result_tables.schema import Schema

WITHOUT_FIGURE = 0.5
"""What a standing counts without a score or a margin, since it could be a guess."""
_VALUES_ALONE = 3
"""Where nothing competes, any values are the key facts: as many as one topic has."""

_Met = dict[Place, set[Place]]
"""For each cell, those that one claim holds it against."""


def _met(claim: claims.Claim, schema: Schema) -> _Met:
    """Nothing for a claim that does not commit itself, such as "is not the worst" or "wins in some cases"."""
    if getattr(claim, "negated", False) or getattr(claim, "extent", "") == "some":
        return {}
    if isinstance(claim, claims.Parity):
        found = contests(claim, schema, "higher")
    elif isinstance(claim, claims.Compare | claims.Rank | claims.Count):
        everyone = contests(replace(claim, strongest=False), schema, claim.direction)
        found = [each for each in everyone if each.lead >= 0 or getattr(claim, "place", 1) > 1]
    else:
        return {}
    met = defaultdict(set)
    for contest in found:
        met[place_of(contest.own)].add(place_of(contest.rival))
        met[place_of(contest.rival)].add(place_of(contest.own))
    return dict(met)


def _subjects(met: _Met) -> set[Place]:
    """The cells that a claim singles out: both of a pair, but only the one that it holds against many."""
    sizes = {place: len(rivals) for place, rivals in met.items()}
    return {place for place, rivals in met.items() if all(sizes[place] >= sizes[rival] for rival in rivals)}


def _places(place: Place, race: Race, claim: claims.Claim, rivals: set[Place], *, leads: bool) -> bool:
    """Whether the claim tells where the cell stands. That it beats a far weaker rival is too easily guessed."""
    order = [place_of(entrant.cell) for entrant in race]
    if isinstance(claim, claims.Rank):
        return not rivals.isdisjoint(order) and (not leads or claim.place == 1)
    if leads:
        return not isinstance(claim, claims.Parity) and 2 * len(rivals.intersection(order)) >= len(order)
    at = order.index(place)
    return not rivals.isdisjoint([order[0], *order[at - 1 : at + 2]])


def _with_figure(true: Sequence[Checked], kind: type[claims.Value | claims.Gap]) -> list[Checked]:
    """A mere bound, such as "above 0", is no figure."""
    return [each for each in true if isinstance(each.claim, kind) and each.claim.amount.bound in ("exact", "about")]


def _margins(gaps: Sequence[Checked], placed: Sequence[Topic]) -> Iterator[int]:
    """For each topic, how many of its margins are given. A gap is used once."""
    # Gaps that only one topic can use go first, which leaves the others for later topics.
    unused = sorted(
        {tuple(sorted(gap.finding.cells)) for gap in gaps},
        key=lambda gap: (sum(not topic.results.keys().isdisjoint(gap) for topic in placed), gap),
    )
    for topic in placed:
        used = [gap for gap in unused if not topic.results.keys().isdisjoint(gap)][: topic.margins]
        unused = [gap for gap in unused if gap not in used]
        yield len(used)


def share_stated(true: Sequence[Checked], schema: Schema) -> float:
    """The share of the table's key facts that these supported claims state."""
    true = [each for each in true if isinstance(each.claim, claims.About) and not each.claim.part]
    values, gaps = _with_figure(true, claims.Value), _with_figure(true, claims.Gap)
    given = {place for each in values for place in each.finding.cells}
    if not (wanted := topics(schema)):
        numbers = sum(cell.number is not None for cell in schema.table.cells())
        return min(1.0, len(given) / (min(_VALUES_ALONE, numbers) or 1))

    met = {claim: _met(claim, schema) for claim in {each.claim for each in true}}
    subjects = {claim: _subjects(each) for claim, each in met.items()}
    compared = {(each.sentence, place) for each in true for place in subjects[each.claim]}
    compared |= {(gap.sentence, place) for gap in gaps for place in gap.finding.cells}
    cited = {place for each in values for place in each.finding.cells if (each.sentence, place) in compared}
    listed = given - cited

    placed = [
        topic
        for topic in wanted
        if any(
            _places(place, topic.results[place], claim, met[claim][place], leads=topic.leads)
            for claim, places in subjects.items()
            for place in places & topic.results.keys()
        )
    ]
    stated = 0.0
    for topic, margins in zip(placed, _margins(gaps, placed), strict=True):
        # Scores that are merely listed share one credit.
        score = bool(cited & topic.results.keys()) or bool(listed & topic.results.keys()) / (len(listed) or 1)
        stated += (1 + score + margins) * (1 if score + margins >= 1 else WITHOUT_FIGURE)
    return stated / sum(2 + topic.margins for topic in wanted)
