"""Fact F1: how much of what a text claims is true, and how many of the table's key facts a reader takes away."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from numnlg.accuracy.result_tables.checker import Checked
from numnlg.accuracy.result_tables.coverage import share_stated
from numnlg.accuracy.result_tables.facts import Fact, fact_of, statements
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.text.sentences import sentences

KEPT_AFTER_ERROR = 0.5
"""Errors cut recall too. F1 follows its lower part, so in precision alone they would cost most texts little."""
PARAGRAPH = 20
"""How many claims a text can make before they bury its key facts. Without it, a list of everything would win."""


@dataclass(frozen=True)
class FactScore:
    """Each from 0 to 1."""

    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def _beyond_caption(text: str, found: Sequence[Checked], caption: str) -> list[Checked]:
    """Without the claims in sentences that are copied from the caption: the table's authors made those."""
    copied: set[int] = set()
    for sentence in sentences(caption):
        if len(words := re.findall(r"\w+", sentence)) > 2:
            for match in re.finditer(r"\W+".join(words), text, re.IGNORECASE):
                copied.update(range(*match.span()))
    return [each for each in found if each.finding.start not in copied]


def _precision(text: str, made: Sequence[Checked]) -> float:
    """Over distinct facts, without the true ones that a wider one includes. A sentence with no new fact is a miss."""
    seen: set[Fact] = set()
    idle = 0
    # The offset tells a sentence from its copy.
    for _, sentence in groupby(
        made, lambda each: text.rfind(each.sentence, 0, each.finding.start + len(each.sentence))
    ):
        stated = set(map(fact_of, sentence))
        idle += stated <= seen
        seen |= stated
    true = {fact for fact in seen if fact.verdict == "supported"}
    included = sum(any(other.includes(fact) for other in true) for fact in true)
    return (len(true) - included) / (len(seen) - included + idle or 1)


def _errors(made: Sequence[Checked]) -> float:
    """An undecided claim counts by its chance of being false: in tenths, on which all machines agree."""
    return sum(
        {
            fact_of(each): 1 if each.finding.verdict == "contradicted" else round(each.finding.probability or 0, 1)
            for each in made
            if each.finding.verdict != "supported"
        }.values()
    )


def fact_score(text: str, found: Sequence[Checked], schema: Schema) -> FactScore:
    """For a text with the claims that the checker found in it."""
    made = _beyond_caption(text, statements(found), schema.table.caption)
    stated = share_stated([each for each in made if each.finding.verdict == "supported"], schema)
    brevity = PARAGRAPH / max(PARAGRAPH, len(made))
    return FactScore(_precision(text, made), stated * brevity * KEPT_AFTER_ERROR ** _errors(made))
