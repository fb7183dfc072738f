"""Checking each sentence of a paper against the table that it is about."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from numnlg import accuracy, limits
from numnlg.accuracy import Finding
from numnlg.papers.paper import Paper, PaperTable, Paragraph
from numnlg.tables import Table
from numnlg.tables.showing import doubt_messages
from numnlg.text.sentences import sentence_spans

if TYPE_CHECKING:
    from numnlg.accuracy.result_tables.model_reader import ModelReader

_WORD = re.compile(r"[^\W\d_][^\W_]+")
_CAPTION_NAME = re.compile(r"\b[A-Z][^\W_]+")
_EVERYWHERE = {"model", "models", "method", "system", "our", "ours", "table", "main", "results", "performance"}
_EVERYWHERE |= {"the", "of", "on", "and", "in", "with", "we", "all", "best", "et", "al"}


@dataclass(frozen=True)
class PaperFinding:
    finding: Finding
    """Its offsets index the paragraph's text."""
    paragraph: Paragraph
    table: PaperTable

    @property
    def file(self) -> str:
        return self.paragraph.places[self.finding.start].source.name

    @property
    def span(self) -> tuple[int, int]:
        """Where the words are written in the file. Words from a macro are where that macro is used."""
        places = self.paragraph.places[self.finding.start : self.finding.end]
        return places[0].start, max(place.end for place in places if place.source is places[0].source)

    @property
    def line(self) -> int:
        return self.paragraph.places[self.finding.start].source.line(self.span[0])

    def to_json(self) -> dict[str, Any]:
        start, end = self.span
        place = {
            "file": self.file,
            "line": self.line,
            "table": self.table.name,
            "label": next(iter(self.table.labels), None),
        }
        return {**place, **replace(self.finding, start=start, end=end).to_json()}


@dataclass(frozen=True)
class PaperCheck:
    paper: Paper
    findings: tuple[PaperFinding, ...]
    """In the order of the paper."""
    warnings: tuple[str, ...]
    """What was not checked, and why."""

    def to_json(self) -> dict[str, Any]:
        tables = [
            {
                "table": each.name,
                "label": next(iter(each.labels), None),
                "file": each.file,
                "line": each.line,
                "read": each.table is not None,
                "unread": sorted(map(list, each.table.unread)) if each.table else [],
            }
            for each in self.paper.tables
        ]
        findings = [finding.to_json() for finding in self.findings]
        return {"paper": self.paper.name, "findings": findings, "tables": tables, "warnings": list(self.warnings)}


def _vocabulary(table: Table) -> set[str]:
    """The words that show a sentence to be about this table: those of its headers, and the names in its caption."""
    labels = " ".join(label for header in (*table.row_headers, *table.column_headers) for label in header)
    return {word.casefold() for word in (*_WORD.findall(labels), *_CAPTION_NAME.findall(table.caption))} - _EVERYWHERE


def _sentences(paragraph: Paragraph) -> Iterator[tuple[int, int, Sequence[PaperTable], bool]]:
    """Each sentence, the tables last cited (or first, before any is), and whether it cites them itself."""
    turns = [citation for citation in paragraph.citations if citation.tables is not None]
    spans = sentence_spans(paragraph.text)
    own = [[each for each in turns if start <= each.start < end] for start, end in spans]
    cited = [list(dict.fromkeys(table for each in within for table in each.tables or ())) for within in own]
    topic = next((tables for tables, within in zip(cited, own, strict=True) if within), paragraph.tables)
    for (start, end), within, tables in zip(spans, own, cited, strict=True):
        topic = tables if within else topic
        yield start, end, topic, any(each.end > each.start for each in within)


def _text_for(paragraph: Paragraph, table: PaperTable) -> str:
    """With blanks for the sentences that cite only other tables, whose numbers and subjects would mislead."""
    characters = list(paragraph.text)
    for start, end, topic, is_explicit in _sentences(paragraph):
        if is_explicit and table not in topic:
            characters[start:end] = " " * (end - start)
    return "".join(characters)


def _touch(one: Finding, start: int, end: int) -> bool:
    return one.start < end and start < one.end


def _settled(
    found: dict[PaperTable, list[Finding]], fits: dict[PaperTable, int], topic: Sequence[PaperTable]
) -> Iterator[tuple[Finding, PaperTable]]:
    """One verdict for each claim of a sentence, from what each table that it may be about says."""

    def rank(table: PaperTable) -> tuple[int, bool, int]:
        return fits[table], table in topic, sum(each.verdict == "supported" for each in found[table])

    first, *others = sorted(found, key=rank, reverse=True)
    for finding in found[first]:
        rivals = [
            (each, table) for table in others for each in found[table] if _touch(each, finding.start, finding.end)
        ]
        # A number that another table has is hardly there by chance. That a comparison holds there may well be.
        if any(map(str.isdigit, finding.text)):
            yield next(
                (pair for pair in [(finding, first), *rivals] if pair[0].verdict == "supported"), (finding, first)
            )
            continue
        equals = [(each.verdict, table) for each, table in rivals if rank(table)[:2] == rank(first)[:2]]
        if opposed := [
            table for verdict, table in equals if {verdict, finding.verdict} == {"supported", "contradicted"}
        ]:
            doubt = f"{first.name} and {opposed[0].name} differ on this, and the sentence does not say which is meant"
            finding = replace(finding, verdict="unverifiable", category=None, correction=None, explanation=doubt)
        yield finding, first
    taken = list(found[first])
    for table in (table for table in others if table in topic):
        for each in found[table]:
            if each.verdict == "supported" and not any(_touch(each, other.start, other.end) for other in taken):
                taken.append(each)
                yield each, table


def _unnumbered(table: Table) -> Table:
    """Which table a sentence is about is settled here, so the checker is not to hold its number against it."""
    return replace(table, name="", caption=re.sub(r"^\W*Tab\w*\.? ?[\w.]*\d\w*\W*", "", table.caption))


def _to_check(
    paragraph: Paragraph, cited: PaperTable, table: Table, ours: Sequence[str]
) -> tuple[Table, str, Sequence[str]]:
    """The table, the text and the names of "our model". A model that reads ahead must be given the same."""
    unknown = accuracy.unknown_headers(table, ours)
    names = [name for name in ours if name not in unknown] or cited.ours
    return _unnumbered(table), _text_for(paragraph, cited), names


def _check_paragraph(
    paragraph: Paragraph, ours: Sequence[str], classifiers: bool, reader: "ModelReader | None"
) -> list[PaperFinding]:
    findings, vocabularies = {}, {}
    for cited in paragraph.tables:
        if cited.table:
            plain, text, names = _to_check(paragraph, cited, cited.table, ours)
            checked = accuracy.check(plain, text, ours=names, classifiers=classifiers, reader=reader)
            findings[cited] = [
                each
                for each in checked
                if not any(
                    _touch(each, *citation[:2])
                    and each.end - each.start <= citation.end - citation.start + len("Tables ")
                    for citation in paragraph.citations
                )
            ]
            vocabularies[cited] = _vocabulary(cited.table)
    settled = []
    for start, end, topic, is_explicit in _sentences(paragraph):
        if not topic or any(table.fault for table in topic) or not any(table.table for table in topic):
            continue
        words = {word.casefold() for word in _WORD.findall(paragraph.text, start, end)}
        candidates = [table for table in findings if table in topic or not is_explicit]
        found = {table: [each for each in findings[table] if start <= each.start < end] for table in candidates}
        fits = {table: len(words & vocabularies[table]) for table in candidates}
        settled += [PaperFinding(finding, paragraph, table) for finding, table in _settled(found, fits, topic)]
    return sorted(settled, key=lambda each: each.finding.start)


def _warnings(paper: Paper, ours: Sequence[str]) -> Iterator[str]:
    yield from paper.warnings
    cited = {table for paragraph in paper.paragraphs for table in paragraph.tables}
    for each in paper.tables:
        if each in cited and each.fault:
            yield f"{each.name} ({each.file}:{each.line}) was not read, so nothing is checked against it. {each.fault}"
        elif each in cited and each.table:
            yield from doubt_messages(each.table, f"{each.name} ({each.file}:{each.line})")
    if uncited := dict.fromkeys(each.name for each in paper.tables if each.table and each not in cited):
        yield f"No paragraph cites these, so nothing is checked against them: {', '.join(uncited)}."
    tables = [each.table for each in paper.tables if each.table]
    for name in ours:
        if all(accuracy.unknown_headers(table, [name]) for table in tables):
            yield f"No table has a header '{name}', so that name is not used for 'our model'."


def check_paper(
    paper: Paper, *, ours: Sequence[str] = (), classifiers: bool = False, reader: "ModelReader | None" = None
) -> PaperCheck:
    """Check each paragraph against the tables that it cites. The options are as for `check`."""
    limits.PAPER_PROSE.check(sum(len(each.text) * len(each.tables) for each in paper.paragraphs), paper.name)
    names = [ours] if isinstance(ours, str) else ours
    if reader:
        reader.read_ahead(
            _to_check(paragraph, cited, cited.table, names)
            for paragraph in paper.paragraphs
            for cited in paragraph.tables
            if cited.table
        )
    findings = []
    for paragraph in paper.paragraphs:
        findings += _check_paragraph(paragraph, names, classifiers, reader)
    return PaperCheck(paper, tuple(findings), tuple(_warnings(paper, ours)))
