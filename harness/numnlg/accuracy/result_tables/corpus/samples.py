"""Texts with known errors, and the figures that measure a checker on them."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from numnlg.accuracy.findings import Category, Finding
from numnlg.accuracy.result_tables.corpus.notation import Mark
from numnlg.accuracy.result_tables.corpus.sources import Source
from numnlg.accuracy.result_tables.corpus.texts import Labelled
from numnlg.accuracy.result_tables.forms import WITH_AMOUNT
from numnlg.tables import Table
from numnlg.text.sentences import sentence_spans

Span = tuple[int, int]


class Error(NamedTuple):
    claim: Span
    """An accusation that touches this has caught the error."""
    word: Span
    category: Category | None = None


@dataclass(frozen=True)
class Sample:
    table: Table
    text: str
    true: tuple[Span, ...]
    errors: tuple[Error, ...]


def touches(span: Span, other: Span) -> bool:
    return span[0] < other[1] and other[0] < span[1]


def _error(mark: Mark, text: Labelled) -> Error:
    word, form = (mark.start, mark.end), mark.form
    if form.kind == "name":
        # The number that an invented system is given is as wrong as its name.
        return Error(next(span for span in sentence_spans(text.text) if touches(span, word)), word, "name")
    if form.own and form.own == form.rival:
        return Error(word, word, "name")
    return Error(word, word, "number" if form.kind in WITH_AMOUNT else "word")


def sample_of(text: Labelled) -> Sample:
    true = ((mark.start, mark.end) for mark in text.marks if mark.form.own and not mark.is_false)
    return Sample(text.source.table, text.text, tuple(true), tuple(_error(m, text) for m in text.marks if m.is_false))


def read_paragraphs(path: Path, sources: Mapping[str, Source]) -> Iterator[Sample]:
    """From JSON Lines with `id`, `text`, the `true` spans, and each `false` claim's span and word."""
    for line in map(json.loads, path.read_text("utf-8").splitlines()):
        if source := sources.get(line["id"]):
            errors = (Error(tuple(error["claim"]), tuple(error["word"])) for error in line["false"])
            yield Sample(source.table, line["text"], tuple(map(tuple, line["true"])), tuple(errors))


def tally(sample: Sample, findings: Iterable[Finding]) -> Counter[str]:
    spans: dict[str, list[Span]] = {"supported": [], "contradicted": []}
    for finding in findings:
        spans.setdefault(finding.verdict, []).append((finding.start, finding.end))

    def met(span: Span, verdict: str) -> bool:
        return any(touches(span, other) for other in spans[verdict])

    counts = Counter(
        errors=len(sample.errors),
        true=len(sample.true),
        confirmed=sum(met(span, "supported") for span in sample.true),
        endorsed=sum(met(error.word, "supported") for error in sample.errors),
        unfounded=sum(not any(touches(span, error.claim) for error in sample.errors) for span in spans["contradicted"]),
    )
    for error in sample.errors:
        caught = met(error.claim, "contradicted")
        counts.update({"caught": caught, f"{error.category} errors": 1, f"{error.category} caught": caught})
    state = "faulty" if sample.errors else "clean"
    counts.update({state: 1, f"{state} accused": bool(spans["contradicted"])})
    return counts
