"""The table compares four systems; we train for 30 epochs: numbers that count something."""

from collections.abc import Iterator, Sequence

from numnlg.accuracy.numbers import read_numbers, write_like
from numnlg.accuracy.result_tables.claims.claim import Claim, decided, undecided
from numnlg.accuracy.result_tables.claims.quantities import Quantity
from numnlg.accuracy.result_tables.clauses import Clause
from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.tokens import Token


def _system_counts(layout: Layout) -> list[int]:
    """How many systems the table has: all of them first, then the other ways in which people count."""
    lines = layout.lines[layout.system_axis]
    everyone = layout.everything[layout.system_axis]

    def distinct(indexes: frozenset[int]) -> int:
        return len(
            {tuple(label for label in lines[i].labels if "".join(label.words) not in lines[i].setting) for i in indexes}
        )

    groups = (everyone, everyone - layout.unrivalled, everyone - layout.ours, everyone - layout.baselines)
    return [*map(distinct, groups), distinct(everyone - layout.ours - layout.unrivalled)]


def _system_count(clause: Clause, index: int) -> Claim | None:
    tokens, layout, token = clause.tokens, clause.layout, clause.tokens[index]
    listed = tokens.previous(index, "result", "metric", "=of", "=for", "determiner").has("presenting")
    noun = tokens.next(index, "=different")
    if not (token.number and not token.has("ordinal") and listed and noun.has("system") and not noun.has("reference")):
        return None
    sizes = _system_counts(layout)
    holds = token.number.value in sizes
    flat = all(len(line.labels) == 1 for line in layout.lines[layout.system_axis])
    whole = tokens.has("=table") and not tokens.part(index).has("competitor", "=with", "=and", "standard")
    if not holds and not (flat and whole):
        return None
    correction = write_like(sizes[0], token.number)
    return decided(clause, token, "count", (), f"the table has {sizes[0]} systems", holds=holds, correction=correction)


def _too_many(clause: Clause, token: Token) -> Claim | None:
    """`All five models`, of a table that has four. Fewer may be a group that the checker does not know."""
    number = next(iter(read_numbers(token.text)), None)
    if not (number and token.word.startswith("all ") and token.mention and token.mention.is_rival):
        return None
    if number.value <= (size := _system_counts(clause.layout)[0]):
        return None
    at = Token(
        token.start + number.start, token.start + number.end, token.text[number.start : number.end], number=number
    )
    explanation = f"the table has {size} systems"
    return decided(clause, at, "count", (), explanation, holds=False, correction=write_like(size, number))


def counts(clause: Clause, found: Sequence[Quantity]) -> Iterator[Claim]:
    tokens = clause.tokens
    yield from filter(None, (_system_count(clause, index) for index in tokens.where("number")))
    yield from filter(None, (_too_many(clause, tokens[index]) for index in tokens.where("competitor")))
    for quantity in found:
        in_table = quantity.token.word in clause.layout.whole_numbers
        of_the_table = tokens.at(quantity.index + 1).has("system", "setting", "=of", "=outof", "competitor", "modifier")
        if quantity.use == "setting" and not in_table and not of_the_table:
            yield undecided(quantity.token, "wording", "the table does not have this number", "not_checkable")
