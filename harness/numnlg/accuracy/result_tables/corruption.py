"""Seeded corruptions of correct text: to measure what the rules catch, and to train the classifiers."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal

from numnlg.accuracy.classifiers import LabelledSentence
from numnlg.accuracy.findings import Category, Finding
from numnlg.accuracy.numbers import read_numbers
from numnlg.accuracy.result_tables.checker import Checked, Checker
from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.lexicon import WORD_LISTS
from numnlg.accuracy.result_tables.linking import link
from numnlg.accuracy.result_tables.tokens import Token
from numnlg.text.sentences import sentence_spans, sentences

CorruptionKind = Literal["value", "name", "direction", "superlative"]
Span = tuple[int, int]

_LISTS = tomllib.loads((WORD_LISTS / "corruptions.toml").read_text("utf-8"))
_PAIRS = [pair.strip().split("/") for pair in _LISTS["opposites"].split(",")]
_OPPOSITES = {one: other for pair in _PAIRS[::-1] for one, other in (pair, pair[::-1])}
_DIRECTED = re.compile(rf"\b(?:{'|'.join(sorted(_OPPOSITES, key=len, reverse=True))})\b", re.IGNORECASE)
_BOUNDED = re.compile(r"(?:over|above|than|least|under|below|within|[<>≤≥]) \+?$")
_ENDING_RATES: dict[Category, float] = {"not_checkable": 0.1, "context": 0.05}


@dataclass(frozen=True)
class Corruption:
    kind: CorruptionKind
    text: str
    spans: tuple[Span, ...]
    """Where a finding counts as right: the changed words, and for a name also the claim that it makes false."""

    def is_caught(self, findings: Iterable[Finding]) -> bool:
        return any(
            finding.verdict == "contradicted" and finding.start < end and start < finding.end
            for finding in findings
            for start, end in self.spans
        )


def _changed(kind: CorruptionKind, text: str, claim: Finding, *edits: tuple[Span, str]) -> Corruption:
    def moved(position: int) -> int:
        return position + sum(len(new) - (end - start) for (start, end), new in edits if end <= position)

    spans = tuple((moved(start), moved(end)) for start, end in ((claim.start, claim.end), *(span for span, _ in edits)))
    for (start, end), new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return Corruption(kind, text, spans)


def _wrong_value(layout: Layout, text: str, claim: Checked, random: Random) -> Iterator[Corruption]:
    """Half of the time another system's value, and otherwise a number that is off by 3% to 30% (or more, if small)."""
    finding = claim.finding
    numbers = read_numbers(finding.text)
    if not numbers or numbers[0].form != "digits" or _BOUNDED.search(text[: finding.start]):
        return
    number = numbers[0]
    step = 10.0**-number.decimals
    share = random.uniform(0.03, 0.3) if claim.operation == "value" else random.uniform(0.3, 1)
    distance = max(3 * step, share * abs(number.value))
    wrong = abs(number.value) + (distance if distance >= abs(number.value) or random.random() < 0.5 else -distance)
    written = f"{wrong:.{number.decimals}f}"
    row, column = finding.cells[0]
    cells = [line[column] for line in layout.table.rows] if layout.system_axis == "row" else layout.table.rows[row]
    others = [cell.digits for cell in cells if cell.number is not None and abs(cell.number - number.value) > step]
    if claim.operation == "value" and others and random.random() < 0.5:
        written = random.choice(others)
    digits = re.search(r"[\d.,]*\d", finding.text)
    if digits:
        yield _changed(
            "value", text, finding, ((finding.start + digits.start(), finding.start + digits.end()), written)
        )


def _naming(checker: Checker, text: str, finding: Finding, cell: tuple[int, int]) -> Span | None:
    """The words nearest to the claim, in its sentence, that name the cell's system."""
    start, end = next(span for span in sentence_spans(text) if finding.start < span[1])
    line = cell[checker.layout.system_axis == "column"]

    def names_it(token: Token) -> bool:
        return token.mention is not None and token.mention.role == "system" and line in token.mention.lines

    spans = [
        (start + token.start, start + token.end) for token in link(text[start:end], checker.names) if names_it(token)
    ]
    return min(spans, key=lambda span: abs(span[0] - finding.start), default=None)


def _wrong_name(checker: Checker, text: str, claim: Checked, random: Random) -> Iterator[Corruption]:
    """A value gets another system or an unknown one, a comparison's sides swap, and a first place goes to the last."""
    finding, layout = claim.finding, checker.layout
    own = _naming(checker, text, finding, finding.cells[0])
    if not own:
        return
    if claim.operation == "comparison":
        rival = _naming(checker, text, finding, finding.cells[1])
        if rival and rival != own:
            yield _changed("name", text, finding, (own, text[slice(*rival)]), (rival, text[slice(*own)]))
        return
    axis, cell = layout.system_axis, layout.table.rows[finding.cells[0][0]][finding.cells[0][1]]
    line, crossing = (cell.row, cell.column) if axis == "row" else (cell.column, cell.row)
    lines = layout.lines[axis]
    others = {
        index: abs(number - (cell.number or 0))
        for index, other in enumerate(lines)
        if other.labels and other.block == lines[line].block and index not in layout.unrivalled
        if (number := layout.cell(axis, index, crossing).number) is not None and number != cell.number
    }
    if claim.operation == "value" and (not others or random.random() < 0.5):
        yield _changed("name", text, finding, (own, random.choice(_LISTS["names"].split(", "))))
    elif others:
        chosen = lines[
            random.choice(list(others)) if claim.operation == "value" else max(others, key=others.__getitem__)
        ]
        labels = [
            label.text for label in chosen.labels if "".join(label.words) not in chosen.setting and not label.measure
        ]
        if labels:
            yield _changed("name", text, finding, (own, labels[-1]))


def corruptions(checker: Checker, text: str, random: Random) -> Iterator[Corruption]:
    """For each claim that the rules support, the text with that one claim made false in each way that applies."""
    for claim in checker.check(text):
        finding = claim.finding
        if finding.verdict != "supported" or not finding.cells:
            continue
        if claim.operation in ("value", "difference", "ratio", "average"):
            yield from _wrong_value(checker.layout, text, claim, random)
        if claim.operation in ("value", "comparison", "rank"):
            yield from _wrong_name(checker, text, claim, random)
        opposite = _OPPOSITES.get(finding.text.lower())
        if opposite and claim.operation in ("comparison", "trend", "rank", "gain"):
            kind: CorruptionKind = "direction" if claim.operation in ("comparison", "trend") else "superlative"
            yield _changed(kind, text, finding, ((finding.start, finding.end), opposite))


def training_sentences(references: Iterable[str], random: Random) -> Iterator[LabelledSentence]:
    """Each sentence as correct, and copies with a direction reversed or a false ending. It needs no tables."""
    for reference in references:
        for sentence in sentences(reference):
            yield LabelledSentence(sentence)
            if words := list(_DIRECTED.finditer(sentence)):
                word = random.choice(words)
                reversed_ = sentence[: word.start()] + _OPPOSITES[word[0].casefold()] + sentence[word.end() :]
                yield LabelledSentence(reversed_, frozenset({"word"}))
            for category, rate in _ENDING_RATES.items():
                if random.random() < rate:
                    ending = random.choice(_LISTS[category].strip().splitlines())
                    yield LabelledSentence(f"{sentence.rstrip('. ')}{ending}.", frozenset({category}))
