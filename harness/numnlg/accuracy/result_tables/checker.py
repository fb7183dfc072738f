"""The rules, end to end: link each sentence to the table, parse its clauses, and verify their claims."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from numnlg.accuracy.findings import Finding
from numnlg.accuracy.result_tables.claims.attachment import attach
from numnlg.accuracy.result_tables.claims.claim import Claim, Operation
from numnlg.accuracy.result_tables.claims.comparison import comparisons
from numnlg.accuracy.result_tables.claims.count import counts
from numnlg.accuracy.result_tables.claims.difference import differences
from numnlg.accuracy.result_tables.claims.gain import largest_gains
from numnlg.accuracy.result_tables.claims.movement import movements
from numnlg.accuracy.result_tables.claims.parity import parities
from numnlg.accuracy.result_tables.claims.quantities import read_quantities
from numnlg.accuracy.result_tables.claims.rank import followers, ranks
from numnlg.accuracy.result_tables.claims.repetition import repetitions
from numnlg.accuracy.result_tables.claims.significance import significances
from numnlg.accuracy.result_tables.claims.table_number import is_about_another_table, table_numbers
from numnlg.accuracy.result_tables.claims.trend import trends
from numnlg.accuracy.result_tables.claims.value import values
from numnlg.accuracy.result_tables.clauses import Clause
from numnlg.accuracy.result_tables.discourse import Topic, read_clauses, topic_after, topic_below
from numnlg.accuracy.result_tables.headers import name_atoms
from numnlg.accuracy.result_tables.layout import Layout, across
from numnlg.accuracy.result_tables.lexicon import TAGS
from numnlg.accuracy.result_tables.linking import link
from numnlg.accuracy.result_tables.markup import Passage, passages
from numnlg.accuracy.result_tables.names import Names
from numnlg.accuracy.result_tables.ownership import guess_ours
from numnlg.accuracy.result_tables.tokens import Mention, Mentions, Tokens
from numnlg.tables import Table

_DESCRIPTIVE = ("value", "table number", "wording")
_RECENT_CLAIMS = 4


@dataclass(frozen=True)
class Checked:
    finding: Finding
    operation: Operation
    sentence: str
    generic: bool
    """Whether its sentence names no header and no right number, and so could be written without the table."""


def _claims(clause: Clause, previous: Clause | None) -> dict[int, Claim]:
    """The clause's claims by where they start. The first unit to speak for a word keeps it."""
    numbers = attach(clause.tokens, read_quantities(clause.tokens))
    stated_values = list(values(clause, numbers))
    found: dict[int, Claim] = {}
    for claim in (
        *movements(clause, stated_values),
        *trends(clause),
        *largest_gains(clause),
        *comparisons(clause),
        *ranks(clause),
        *followers(clause, previous),
        *parities(clause),
        *significances(clause),
        *stated_values,
        *differences(clause, numbers),
        *counts(clause, numbers),
    ):
        found.setdefault(claim.at.start, claim)
    return found


def _located(layout: Layout, claims: Sequence[Claim]) -> Mentions:
    """The setting that supported numbers give away: "by 0.6 points" may fit only one column."""
    numbers = (claim for claim in claims if claim.verdict == "supported" and claim.at.has("digits") and claim.cells)
    lines = frozenset(layout.place(claim.cells[0])[1] for claim in numbers)
    return (Mention(across(layout.system_axis), lines, lines, "setting"),) if lines else ()


def _clause_claims(clause: Clause, previous: Clause | None, carried: Mentions, said: list[Claim]) -> list[Claim]:
    """Settings that may still hold from before can support a claim, but never contradict one."""
    found = _claims(clause, previous)
    located = _located(clause.layout, list(found.values())) or _located(clause.layout, said[-_RECENT_CLAIMS:])
    for guess in filter(None, (located, carried)):
        if unsupported := [start for start, claim in found.items() if claim.verdict != "supported"]:
            again = _claims(replace(clause, inherited=(*clause.inherited, *guess)), previous)
            found |= {
                start: again[start] for start in unsupported if start in again and again[start].verdict == "supported"
            }
    # A claim without an explanation only keeps other units off its word.
    return [claim for claim in found.values() if claim.explanation]


def _checked(text: str, passage: Passage, claim: Claim, *, generic: bool) -> Checked:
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
    return Checked(finding, claim.operation, passage.text, generic)


def _names_a_header(tokens: Tokens) -> bool:
    """Not by words that many tables have, such as `our model`, `the baseline`, `accuracy` and `test`."""
    named = (token for token in tokens if token.mention and token.mention.role != "metric")
    words = (word for token in named for word in name_atoms(token.text))
    return any(word not in TAGS and word not in ("state", "art") for word in words)


def _generic(sentences: Sequence[tuple[Passage, Tokens]], claims: Sequence[tuple[Passage, Claim]]) -> Iterator[Passage]:
    """The sentences that name no header, have no right number, and continue no sentence that does."""
    right = (pair for pair in claims if pair[1].verdict == "supported" and pair[1].cells)
    measured = {passage for passage, claim in right if claim.at.has("digits")}
    generic = True
    for passage, tokens in sentences:
        continues = passage.is_bullet or tokens.has("pronoun")
        generic = not (_names_a_header(tokens) or passage in measured) and (generic or not continues)
        if generic:
            yield passage


def _introduces(passage: Passage, tokens: Tokens) -> bool:
    """Whether the lines under this one continue it."""
    return (tokens[-1].has("=:") or passage.is_bullet or not tokens.has("verb", "digits")) and not tokens.has("=table")


def _sentence_doubt(tokens: Tokens, *, elsewhere: bool) -> str:
    if elsewhere:
        return "the sentence cites another table"
    if tokens.has("caveat"):
        return "the sentence makes an exception"
    return "the sentence is a question" if tokens.at(len(tokens) - 1).has("=?") else ""


def _read(layout: Layout, sentences: Sequence[tuple[Passage, Tokens]]) -> Iterator[tuple[Passage, Claim]]:
    numbers = dict(table_numbers(sentences, layout))
    yield from numbers.items()
    topic, line = Topic(), -1
    headings: dict[int | None, Topic] = {}
    for passage, tokens in sentences:
        heading = headings.get(passage.above, Topic())
        if passage.line == line:
            heading = replace(heading, subject=())
        misnumbered = passage in numbers and numbers[passage].verdict == "contradicted"
        doubt = _sentence_doubt(tokens, elsewhere=not misnumbered and is_about_another_table(tokens, layout))
        clauses: list[Clause] = []
        said: list[Claim] = []
        for clause, carried in read_clauses(tokens, layout, topic, heading):
            if doubt:
                clause = replace(clause, outside_doubt=doubt)
            said += _clause_claims(clause, clauses[-1] if clauses else None, carried, said)
            clauses.append(clause)
        yield from ((passage, claim) for claim in said)
        if clauses:
            topic, line = topic_after(clauses, topic), passage.line
            headings[line] = topic_below(clauses, heading) if _introduces(passage, tokens) else Topic()
    yield from repetitions(sentences)


class Checker:
    """The rules for one table. `ours` names the headers that "our model" means."""

    def __init__(self, table: Table, ours: Sequence[str] = ()) -> None:
        self.layout = Layout(table, ours)
        self.names = Names(self.layout)
        self.layout.ours = self.layout.ours or guess_ours(self.names)

    def check(self, text: str) -> list[Checked]:
        """Every claim that the rules find, in the order of the text."""
        sentences = [(passage, link(passage.text, self.names)) for passage in passages(text, self.layout.abbreviations)]
        claims = list(_read(self.layout, sentences))
        generic = set(_generic(sentences, claims))
        found = (_checked(text, passage, claim, generic=passage in generic) for passage, claim in claims)
        return sorted(found, key=lambda checked: (checked.finding.start, checked.finding.end))
