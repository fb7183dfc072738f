"""F1 rises from 76.9 to 79.4: the word against the two cells that the numbers turned out to be."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from numnlg.accuracy.result_tables.claims.claim import Claim, decided, stated
from numnlg.accuracy.result_tables.claims.directions import measured_direction, sign_of
from numnlg.accuracy.result_tables.claims.sides import is_negated
from numnlg.accuracy.result_tables.clauses import Clause
from numnlg.accuracy.result_tables.scope import value


def movements(clause: Clause, values: Sequence[Claim]) -> Iterator[Claim]:
    tokens = clause.tokens
    for old, new in pairwise(values):
        start, end = (tokens.index(claim.at) if claim.at in tokens else -1 for claim in (old, new))
        moves = tokens.previous(start, "bound").has("=from") or tokens.part(start, end).has("arrow")
        index = tokens.part(0, start).last("change_verb", "change_noun")
        if not (moves and index >= 0 and old.verdict == new.verdict == "supported") or is_negated(tokens, index):
            continue
        direction = measured_direction(tokens, index)
        if direction and (sign := sign_of(clause.layout, direction, new.cells[0])):
            cells = (new.cells[0], old.cells[0])
            holds = sign * (value(cells[0]) - value(cells[1])) > 0
            yield decided(clause, tokens[index], "comparison", cells, stated(clause, cells), holds=holds)
