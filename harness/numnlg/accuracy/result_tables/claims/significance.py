"""The gain is statistically significant: checked against the table's marks, where its caption explains them."""

import re
from collections.abc import Iterator

from numnlg.accuracy.result_tables.claims.claim import Claim, decided, stated, undecided
from numnlg.accuracy.result_tables.claims.sides import is_negated
from numnlg.accuracy.result_tables.clauses import Clause
from numnlg.accuracy.result_tables.scope import cells_in
from numnlg.accuracy.result_tables.tokens import Mention, settings, systems
from numnlg.tables import Cell

_EXPLAINS = re.compile(r"significan|\bp ?(?:-value ?)?[<≤]", re.IGNORECASE)
_MARKS_THE_OPPOSITE = re.compile(r"(?:\bnot?|non|\bin)[- ]?(?:statistically )?significan", re.IGNORECASE)
_MARKS = set("*†‡§¶∗⋆")


def _could_be_marked(clause: Clause, own: list[Cell], rivals: list[Mention]) -> bool:
    """Not a size or a time, nor a comparison with another system than the one that the caption tests against."""
    layout = clause.layout
    lines = layout.lines[layout.system_axis]
    tested = {
        i for i, line in enumerate(lines) if line.labels and layout.caption.words.issuperset(line.labels[-1].words)
    }
    another_rival = tested and rivals and all(tested.isdisjoint(rival.wider) for rival in rivals)
    return any(layout.kind(cell) in ("higher", "lower") for cell in own) and not another_rival


def significances(clause: Clause) -> Iterator[Claim]:
    tokens, layout = clause.tokens, clause.layout
    index = tokens.find("significance")
    if index == len(tokens):
        return
    token, caption = tokens[index], layout.table.caption
    statistical = tokens.has("statistical")
    marked_table = _EXPLAINS.search(caption) and not _MARKS_THE_OPPOSITE.search(caption) and layout.has_marks
    if not marked_table:
        if statistical and not _EXPLAINS.search(caption):
            yield undecided(token, "significance", "the table reports no significance test", "not_checkable")
        return
    context = [settings(tokens), clause.inherited]
    own = [cell for mention in clause.subject if mention.lines for cell in cells_in(layout, [[mention], *context])]
    rivals = [mention for mention in systems(tokens) if mention not in clause.subject and mention.lines]
    marked = [cell for cell in own if cell.marks]
    negated = is_negated(tokens, index)
    # Some tables mark the beaten system, or a whole row.
    rival_marked = any(cell.marks for mention in rivals for cell in cells_in(layout, [[mention], *context]))
    row_marked = any(_MARKS & set(layout.system_of(cell)) for cell in own)
    mixed = 0 < len(marked) < len(own) and (negated or 2 * len(marked) < len(own))
    untested = not marked and not _could_be_marked(clause, own, rivals)
    if not own or mixed or untested or (not marked and (rival_marked or row_marked)):
        yield undecided(token, "significance", "the checker cannot tell which marks are meant")
    else:
        explanation = f"{stated(clause, marked or own)}, {'with' if marked else 'without'} a significance mark"
        holds = bool(marked) != negated
        yield decided(clause, token, "significance", marked or own, explanation, holds=holds, resting_on=clause.subject)
