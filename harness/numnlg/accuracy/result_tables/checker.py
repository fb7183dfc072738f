"""The rules, end to end: link each sentence to the table, parse its clauses, and verify their claims."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from numnlg.accuracy.findings import Finding
from numnlg.accuracy.result_tables.claims.claim import Claim, Operation
from numnlg.accuracy.result_tables.claims.comparison import comparisons
from numnlg.accuracy.result_tables.claims.count import counts
from numnlg.accuracy.result_tables.claims.difference import differences
from numnlg.accuracy.result_tables.claims.gain import largest_gains
from numnlg.accuracy.result_tables.claims.parity import parities
from numnlg.accuracy.result_tables.claims.quantities import quantities
from numnlg.accuracy.result_tables.claims.rank import followers, ranks
from numnlg.accuracy.result_tables.claims.repetition import repetitions
from numnlg.accuracy.result_tables.claims.significance import significances
from numnlg.accuracy.result_tables.claims.table_number import cited_tables, cites_another_table, table_number
from numnlg.accuracy.result_tables.claims.trend import trends
from numnlg.accuracy.result_tables.claims.value import values
from numnlg.accuracy.result_tables.clauses import Clause, Topic, read_clauses, topic_after
from numnlg.accuracy.result_tables.layout import Layout, across
from numnlg.accuracy.result_tables.linking import link
from numnlg.accuracy.result_tables.markup import Passage, passages
from numnlg.accuracy.result_tables.names import Names
from numnlg.accuracy.result_tables.tokens import Mention, Tokens, settings, systems
from numnlg.tables import Table

_DESCRIPTIVE = ("value", "table number", "wording")


@dataclass(frozen=True)
class Checked:
    finding: Finding
    operation: Operation
    sentence: str


def _claims(clause: Clause, previous: Clause | None) -> dict[int, Claim]:
    """The clause's claims by where they start. The first unit to speak for a word keeps it."""
    numbers = quantities(clause)
    found: dict[int, Claim] = {}
    for claim in (
        *trends(clause),
        *largest_gains(clause),
        *comparisons(clause),
        *ranks(clause),
        *followers(clause, previous),
        *parities(clause),
        *significances(clause),
        *values(clause, numbers),
        *differences(clause, numbers),
        *counts(clause, numbers),
    ):
        found.setdefault(claim.at.start, claim)
    return found


def _located(layout: Layout, claims: Sequence[Claim]) -> tuple[Mention, ...]:
    """The settings that supported numbers give away: "by 0.6 points" may fit only one column."""
    axis = across(layout.system_axis)
    numbers = [claim for claim in claims if claim.verdict == "supported" and claim.at.number and claim.cells]
    lines = frozenset(claim.cells[0].row if axis == "row" else claim.cells[0].column for claim in numbers)
    return (Mention(axis, lines, lines, "setting"),) if lines else ()


def _clause_claims(
    clause: Clause, previous: Clause | None, carried: tuple[Mention, ...], said: list[Claim]
) -> list[Claim]:
    """Settings that may still hold from before can support a claim, but never contradict one."""
    found = _claims(clause, previous)
    for guess in (_located(clause.layout, list(found.values())) or _located(clause.layout, said[-4:]), carried):
        if guess and any(claim.verdict != "supported" for claim in found.values()):
            again = _claims(replace(clause, inherited=(*clause.inherited, *guess)), previous)
            for start, claim in again.items():
                if claim.verdict == "supported" and start in found and found[start].verdict != "supported":
                    found[start] = claim
    return [claim for claim in found.values() if claim.explanation]


def _checked(text: str, passage: Passage, claim: Claim) -> Checked:
    start, end = passage.offsets[claim.at.start], passage.offsets[claim.at.end - 1] + 1
    finding = Finding(
        start,
        end,
        text[start:end],
        claim.verdict,
        claim.category,
        "descriptive" if claim.operation in _DESCRIPTIVE else "inferred",
        tuple((cell.row, cell.column) for cell in claim.cells),
        claim.explanation,
        correction=claim.correction,
    )
    return Checked(finding, claim.operation, passage.text)


def _heading(tokens: Tokens, clauses: list[Clause], outer: Topic) -> Topic:
    """What a line hands to the bullets under it."""
    named = systems(tokens)
    subject = named if len(named) == 1 else clauses[-1].subject if named and tokens[-1].has("=:") else ()
    return Topic(subject or (() if named else outer.subject), (*settings(tokens), *outer.settings)[:8])


def _check(names: Names, text: str) -> Iterator[Checked]:
    layout = names.layout
    sentences = [(passage, link(passage.text, names)) for passage in passages(text)]
    own_is_cited = any(
        token.number and token.number.value == layout.number
        for _, tokens in sentences
        for token in cited_tables(tokens)
    )
    topic, first, line = Topic(), True, -1
    headings: dict[int | None, Topic] = {}
    for passage, tokens in sentences:
        heading = headings.get(passage.above, Topic())
        said: list[Claim] = []
        number = table_number(tokens, layout, own_is_cited=own_is_cited, first=first)
        first = first and not cited_tables(tokens)
        elsewhere = cites_another_table(tokens, layout) and not (number and number.verdict == "contradicted")
        clauses: list[Clause] = []
        if passage.line == line:
            heading = replace(heading, subject=())
        for clause, carried in read_clauses(tokens, layout, topic, heading):
            if elsewhere:
                clause = replace(clause, outside_doubt="the sentence also cites another table")
            said += _clause_claims(clause, clauses[-1] if clauses else None, carried, said)
            clauses.append(clause)
        if clauses:
            topic = topic_after(clauses, topic)
            introduces = tokens[-1].has("=:") or not tokens.has("verb", "digits") or passage.is_bullet
            headings[passage.line] = (
                _heading(tokens, clauses, heading) if introduces and not cited_tables(tokens) else Topic()
            )
        line = passage.line
        yield from (_checked(text, passage, claim) for claim in ([number] if number else []) + said)
    for passage, claim in repetitions(sentences):
        yield _checked(text, passage, claim)


class Checker:
    """The rules for one table. `ours` names the headers that "our model" means."""

    def __init__(self, table: Table, ours: Sequence[str] = ()) -> None:
        self.names = Names(Layout(table, ours))

    def check(self, text: str) -> list[Checked]:
        """Every claim that the rules find, in the order of the text."""
        return sorted(_check(self.names, text), key=lambda checked: (checked.finding.start, checked.finding.end))
