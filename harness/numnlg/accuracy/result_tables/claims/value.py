"""A reaches 91.3 on News; A and B score 80 and 82, respectively; from 76.9 to 79.4; 91.3 vs. 88.2."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from numnlg.accuracy.result_tables.claims import summaries
from numnlg.accuracy.result_tables.claims.attachment import context_of
from numnlg.accuracy.result_tables.claims.claim import Claim, decided, stated, undecided
from numnlg.accuracy.result_tables.claims.directions import direction_of, sign_of
from numnlg.accuracy.result_tables.claims.quantities import Quantity
from numnlg.accuracy.result_tables.claims.sides import implied_rival
from numnlg.accuracy.result_tables.claims.strangers import unknown_setting, unknown_system
from numnlg.accuracy.result_tables.clauses import Clause
from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.scope import Tiers, cells_in, value
from numnlg.accuracy.result_tables.tokens import LIGHT, UNITS, Mention, our_systems, settings, systems
from numnlg.tables import Cell

_BETWEEN_OWNER_AND_NUMBER = ("=(", "possessive", "=:", "==", "=at", "=of", "=on", "approximate", "place_name")
_NEIGHBOURHOOD = 40
_LIKE_SIZE = 3
_TELLING_SIZE = 101
"""A smaller whole number may equal a cell by chance."""


def _owners(clause: Clause, quantity: Quantity) -> tuple[tuple[Mention, ...], bool]:
    """The systems that the number is given to, and whether the grammar leaves no other choice."""
    tokens, index, subject = clause.tokens, quantity.index, clause.subject
    near = tuple(mention for mention in quantity.near if mention.is_system)
    if any(mention.is_system for mention in quantity.apart):
        return near[:1], True
    if tokens.at(index - 1).has("=our"):
        return (our_systems(clause.layout),), True
    # "80.1 for CRF", "80.1 (CRF)"
    after = tokens.next(index, *UNITS)
    attributed = tokens.next(tokens.after(index, *UNITS) - 1, "agent", "=of", "=(", "attain", *LIGHT)
    if attributed.has("competitor") and not after.has("competitor", "=from"):
        return systems([attributed]), True
    # "CRF (80.1)", "CRF's 80.1", "CRF: 80.1"
    lead = tokens.before(index, *_BETWEEN_OWNER_AND_NUMBER, *UNITS, *LIGHT)
    if tokens.at(lead).has("competitor") and not quantity.opposed and not after.has("versus", "=to", "arrow"):
        return systems([tokens[lead]]), lead < clause.verb or not tokens.part(lead, index).has("place")
    # "from 80.1", "compared with 80.1"
    if quantity.opposed:
        rivals = tuple(mention for mention in systems(tokens) if mention not in subject) or clause.standard
        bases = (replace(implied_rival(clause.layout, own), role="system") for own in subject[:1])
        return rivals or (*bases, *subject), False
    # "A gets 80 and B 82"
    subject_is_taken = tokens.part(0, index).has("digits") or not any(own.sure for own in subject)
    if near and set(near).isdisjoint(subject) and subject_is_taken:
        return near, len(near) == 1 and not after.has("versus")
    between = systems(tokens.part(clause.verb, index))
    return subject, all(mention.is_rival or mention in subject for mention in between)


def _meant_by(layout: Layout, owner: Mention) -> tuple[Mention, ...]:
    """`Without X` means the base of the row `+ X`. A bare `X` may be the row `- X`, or the system that has it."""
    if not owner.ablated:
        return (owner,)
    base = implied_rival(layout, owner)
    return (*([owner] if layout.lacks_a_part(owner.axis, owner.lines) else []), *([] if base.is_rival else [base]))


def _cells(clause: Clause, owners: Sequence[Mention], context: Tiers) -> list[Cell]:
    meant = (each for owner in owners if owner.lines for each in _meant_by(clause.layout, owner))
    return [cell for owner in meant for cell in cells_in(clause.layout, [[owner], *context])]


def _ownerless(clause: Clause, quantity: Quantity, cells: list[Cell]) -> list[Cell]:
    """What a number means where no system is named: the only system, a column's range, or `the best score`."""
    layout, before = clause.layout, clause.tokens.part(0, quantity.index)
    if len({layout.place(cell)[0] for cell in cells}) == 1 or quantity.bound in ("low", "high"):
        return cells
    if not before.has("superlative") or before.has("earlier", "ordinal", "change_noun"):
        return []
    if not before.next(before.find("superlative"), *LIGHT).has("mention", "result", "measure", "edge", "=("):
        return []
    direction = direction_of(before[before.find("superlative")])
    best: dict[object, Cell] = {}
    for cell in cells:
        (system, crossing), sign = layout.place(cell), sign_of(layout, direction, cell)
        key = (crossing, layout.setting_of(cell))
        if sign and system not in layout.unrivalled:
            best[key] = max(best.get(key, cell), cell, key=lambda each: sign * value(each))
    return list(best.values())


def _is_given_as_result(clause: Clause, quantity: Quantity, cells: list[Cell]) -> bool:
    """Whether the number is presented as one of these cells, rather than as a learning rate or a share of the data."""
    tokens, index, number = clause.tokens, quantity.index, quantity.number
    after = tokens.next(index, "unit")
    before = tokens.previous(index, "=of", "bound", "=(", "=:", "==", "state", "=at", *LIGHT)
    sizes = [abs(quantity.in_scale(cell, value(cell))) for cell in cells]
    if after.has("metric", "place_name") or (after.measure and after.measure in clause.layout.caption.measures):
        # In "A gives up 0.7 F1", so small a number is a change.
        return abs(number.value) * _LIKE_SIZE >= min(sizes, default=0) or before.has("attain", "state", "=with", "=to")
    labelled = tokens.at(index - 1).has("=of", "==", "state") and before.has("unknown", "name_part", "gap")
    rate = before.has("=rate") and tokens.part(index - 4, index).has("unknown")
    whole = tokens.after(index, "unit", "=of")
    of_a_result = number.percent and tokens.at(whole).has("competitor") and tokens.next(whole, "='s").has(*UNITS)
    # "A solves 60% of the GSM8K problems"
    of_a_set = tokens.previous(index).has("unlisted_verb") and tokens.next(whole).has("place_name")
    share = after.has("=of") and (of_a_result or not (tokens.at(whole).has("mention") or of_a_set))
    if after.has("unknown", "caption_word") or labelled or rate or share:
        return False
    if number.percent and number.decimals and not any(cell.decimals or cell.unit for cell in cells):
        return False
    alike = any(size / _LIKE_SIZE <= abs(number.value) <= size * _LIKE_SIZE for size in sizes)
    announced = before.has("attain", "result", "mention", "caption_word") and not before.has("possession")
    return before.has("metric") or (alike and bool(number.decimals or number.percent or announced))


def _is_a_gap(quantity: Quantity, cells: list[Cell], others: list[Cell]) -> bool:
    """Whether the number could be a difference that the wording did not give away."""
    return any(
        quantity.fits(quantity.in_scale(cell, abs(value(cell) - value(other))))
        for cell in cells[:_NEIGHBOURHOOD]
        for other in others[:_NEIGHBOURHOOD]
        if other != cell and (other.row == cell.row or other.column == cell.column)
    )


def _matched(clause: Clause, quantity: Quantity, owners: Sequence[Mention], cell: Cell) -> Claim:
    token, explanation = quantity.token, stated(clause, [cell])
    could_be_chance = not quantity.number.decimals and abs(quantity.number.value) < _TELLING_SIZE
    if could_be_chance and not _is_given_as_result(clause, quantity, [cell]):
        return undecided(token, "value", f"{explanation}, but the number may mean something else")
    # "A does not reach the 80.1 of B" denies nothing of B.
    its_own = not any(own.sure for own in clause.subject) or not set(owners).isdisjoint(clause.subject)
    denied = its_own and clause.tokens.previous(quantity.index, "attain", *LIGHT).has("negation")
    if not denied and (stranger := unknown_setting(clause, cell)):
        return stranger
    holders = [owner for owner in owners if (cell.row if owner.axis == "row" else cell.column) in owner.lines]
    return decided(clause, token, "value", [cell], explanation, holds=not denied, resting_on=holders[:1] or owners)


def _mismatched(
    clause: Clause, quantity: Quantity, owners: Sequence[Mention], cells: list[Cell], others: list[Cell]
) -> Claim:
    token, number = quantity.token, quantity.number
    denied = clause.tokens.part(0, quantity.index).has("negation")
    unmatched_list = quantity.unpaired and (len(cells) == 1 or clause.tokens.part(0, clause.verb).has("=and"))
    may_be_other = not _is_given_as_result(clause, quantity, cells) or _is_a_gap(quantity, cells, others)
    # "20 words per sentence" is neither the column of words nor that of sentences, for all that the checker knows.
    per = clause.tokens.part(quantity.index + 1, quantity.index + 4)
    is_quotient = per.at(1).has("=per") and per.at(0).has("mention") and per.at(2).has("mention")
    if denied or unmatched_list or may_be_other or is_quotient:
        return undecided(
            token, "value", "the number is in none of the cells that the text names, and may mean something else"
        )
    if quantity.averaged and len(cells) > 1:
        return summaries.average(clause, quantity, owners, cells)
    nearest = sorted(cells, key=quantity.distance)[:3]
    if 0 < quantity.in_scale(nearest[0], value(nearest[0])) - number.value < 10.0**-number.decimals - 1e-9:
        return undecided(
            token, "value", f"{stated(clause, nearest[:1])}, which the text may have cut off rather than rounded"
        )
    correction = nearest[0].digits if len(cells) == 1 else None
    return decided(
        clause, token, "value", nearest, stated(clause, nearest), holds=False, resting_on=owners, correction=correction
    )


def _verify(clause: Clause, quantity: Quantity) -> Claim:
    context = context_of(clause, quantity)
    owners, pinned = _owners(clause, quantity)
    ranged = quantity.bound not in ("", "approximate")
    cells = _cells(clause, owners, context)
    if not any(owner.sure for owner in owners):
        if not clause.tokens.has("mention", "verb", "change_verb", "pronoun", "result"):
            return undecided(quantity.token, "value", "the text does not say which cell this number is about")
        anywhere = cells_in(clause.layout, context)
        if named := unknown_system(clause, quantity.token, [] if ranged else list(filter(quantity.states, anywhere))):
            return named
        if ranged and (counted := summaries.how_many(clause, quantity, anywhere)):
            return counted
        if not (clause.stranger or clause.tokens.has("competitor")) and (
            meant := _ownerless(clause, quantity, anywhere)
        ):
            cells, owners, pinned = meant, (), True
    if cells and ranged:
        return summaries.bound(clause, quantity, owners, cells)
    if match := next(filter(quantity.states, cells), None):
        return _matched(clause, quantity, owners, match)
    # In "80 UAS and 78 LAS on English, and …", a number's setting comes with a later number.
    later = [
        mention
        for mention in settings(clause.tokens.part(quantity.index))
        if mention.role == "setting" and mention not in quantity.apart
    ]
    if match := next(filter(quantity.states, _cells(clause, owners, [*context[:2], later[:1], *context[2:]])), None):
        return _matched(clause, quantity, owners, match)
    rivals = [mention for mention in (*systems(clause.tokens), *clause.standard) if mention not in owners]
    others = _cells(clause, rivals, context)
    second_choices = _cells(
        clause, [replace(own, lines=own.wider) for own in owners if not (pinned and own.sure)], context
    )
    if not pinned:
        second_choices += others if rivals or not quantity.opposed else cells_in(clause.layout, context)
    if match := next(filter(quantity.states, second_choices), None):
        if quantity.opposed or clause.tokens.has("versus", "arrow", "=from"):
            return _matched(clause, quantity, owners, match)
        return undecided(
            quantity.token, "value", f"{stated(clause, [match])}, but the text may give the number to another system"
        )
    if not cells:
        return undecided(quantity.token, "value", "the checker cannot tell which cell this number is about")
    return _mismatched(clause, quantity, owners, cells, others)


def values(clause: Clause, found: Sequence[Quantity]) -> Iterator[Claim]:
    return (_verify(clause, quantity) for quantity in found if quantity.use == "value")
