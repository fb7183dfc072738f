"""The table compares four systems; we train for 30 epochs: numbers that count something."""

from collections.abc import Iterator, Sequence

from numnlg.accuracy.numbers import write_like
from numnlg.accuracy.result_tables.claims.claim import Claim, refuted, supported, undecided
from numnlg.accuracy.result_tables.claims.quantities import Quantity
from numnlg.accuracy.result_tables.clauses import Clause
from numnlg.accuracy.result_tables.layout import Layout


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


def counts(clause: Clause, found: Sequence[Quantity]) -> Iterator[Claim]:
    tokens, layout = clause.tokens, clause.layout
    for index, token in enumerate(tokens):
        noun = tokens.at(tokens.after(index, "=different"))
        listed = tokens.at(tokens.before(index, "result", "metric", "=of", "=for", "determiner")).has("presenting")
        if (
            token.number
            and token.has("word", "digits")
            and listed
            and noun.has("=models", "=systems", "=methods", "=approaches")
        ):
            sizes = _system_counts(layout)
            explanation = f"the table has {sizes[0]} systems"
            if token.number.value in sizes:
                yield supported(token, "count", (), explanation)
            elif (
                tokens.has("=table")
                and not tokens.part(index).has("competitor", "=with", "=and", "standard")
                and all(len(line.labels) == 1 for line in layout.lines[layout.system_axis])
            ):
                yield refuted(clause, token, "count", (), explanation, correction=write_like(sizes[0], token.number))
    for quantity in found:
        noun = tokens.at(quantity.index + 1)
        if (
            quantity.use == "setting"
            and quantity.token.word not in layout.caption_words
            and not noun.has("system", "setting", "=of", "=outof", "competitor", "modifier")
            and not tokens.at(quantity.index - 1).has("=of", "=outof", "=the")
        ):
            yield undecided(quantity.token, "wording", "the table does not have this number", "not_checkable")
