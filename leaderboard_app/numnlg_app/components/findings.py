"""Text with its findings highlighted, beside the table whose cells they rest on."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from numnlg.accuracy.findings import Finding
from numnlg.tables import Table
from numnlg_app.components.markup import Child, Node, element
from numnlg_app.components.table import is_wide, table_figure

CATEGORY_NAMES = {
    "number": "Number",
    "name": "Name",
    "word": "Word",
    "context": "Context",
    "not_checkable": "Not checkable",
    "other": "Other",
}
SIGNS = {"supported": "✓", "contradicted": "✗", "unverifiable": "?"}
_MEANINGS = {
    "supported": "the table says so",
    "contradicted": "the table says otherwise",
    "unverifiable": "the table cannot tell",
}
_PROMINENCE = ("contradicted", "supported", "unverifiable")
_CONTEXT = 60


@dataclass(frozen=True)
class Passage:
    title: str
    text: str
    findings: Sequence[Finding] = ()
    note: str = ""
    """Shown beside the title, such as a score."""
    writer: str | None = None
    """With the label of its system, a chosen finding goes into the page's address."""


def verdict_label(finding: Finding) -> Node:
    """The verdict in a sign, a word and a colour, and the category of an error."""
    category = f": {CATEGORY_NAMES[finding.category].lower()}" if finding.category else ""
    return element(
        f"span.verdict.{finding.verdict}", f"{SIGNS[finding.verdict]} {finding.verdict.capitalize()}{category}"
    )


def _explanation(finding: Finding, id: str) -> Node:
    facts = [
        f"The table gives “{finding.correction}”." if finding.correction else "",
        "An inferred claim." if finding.kind == "inferred" else "A descriptive claim.",
    ]
    return element(
        f"div.explanation.{finding.verdict}",
        element("p", verdict_label(finding), " ", element("q.as-typed", finding.text)),
        element("p.as-typed", finding.explanation),
        element("p.muted.small", " ".join(filter(None, facts))),
        data_explains=id,
        data_cells=" ".join(f"{row},{column}" for row, column in finding.cells),
        hidden="",
        role="status",
    )


def _pieces(text: str, findings: Sequence[Finding], name: str) -> list[Child]:
    """Where findings overlap, the shortest shows. Each ends in a sign of its own, so none is out of reach."""

    def mark(tag: str, content: str | None, index: int, **attributes: str | int) -> Node:
        finding = findings[index]
        return element(
            f"{tag}.{finding.verdict}", content, data_finding=f"{name}-{index}", title=finding.explanation, **attributes
        )

    def prominence(index: int) -> tuple[int, int]:
        return findings[index].end - findings[index].start, _PROMINENCE.index(findings[index].verdict)

    pieces: list[Child] = []
    for start, end in pairwise(sorted({0, len(text), *(edge for each in findings for edge in (each.start, each.end))})):
        covering = [index for index, each in enumerate(findings) if each.start <= start and end <= each.end]
        pieces.append(mark("mark", text[start:end], min(covering, key=prominence)) if covering else text[start:end])
        for index in (index for index in covering if findings[index].end == end):
            verdict = findings[index].verdict
            label = f"{verdict}: {findings[index].text}"
            pieces.append(
                mark("span.sign", None, index, data_sign=SIGNS[verdict], role="button", tabindex=0, aria_label=label)
            )
    return pieces


def highlighted(text: str, findings: Sequence[Finding], name: str = "0") -> Node:
    """The text as typed, for `draw`. `name` tells apart the texts of one call."""
    shown = element("p.passage.as-typed", *_pieces(text, findings, name)) if text else element("p.muted", "(empty)")
    return element("div", shown, *(_explanation(each, f"{name}-{index}") for index, each in enumerate(findings)))


def _legend(passages: Sequence[Passage]) -> Node | None:
    if not (verdicts := {finding.verdict for each in passages for finding in each.findings}):
        return None
    keys = (
        element("span", element(f"mark.{verdict}", f"{SIGNS[verdict]} {verdict}"), f" {meaning}")
        for verdict, meaning in _MEANINGS.items()
        if verdict in verdicts
    )
    return element("p.legend.small", element("b", "Click a highlight to see its cells."), *keys)


def table_with_texts(table: Table, passages: Sequence[Passage], *, chosen: tuple[int, int] | None = None) -> Node:
    """The table with the passages side by side, for `draw`. `chosen` is the passage and the finding that start lit."""
    cards = (
        element(
            "section.card",
            element("header", element("b.as-typed", each.title), element("span.muted.small", each.note)),
            highlighted(each.text, each.findings, str(place)),
            data_writer=each.writer,
        )
        for place, each in enumerate(passages)
    )
    return element(
        "div.example" + ".beside" * (not is_wide(table)),
        table_figure(table),
        element("div.texts", _legend(passages), element("div.cards", *cards)),
        data_chosen="{}-{}".format(*chosen) if chosen else None,
    )


def in_context(text: str, finding: Finding) -> Node:
    """The finding's span, marked, among the few words around it."""
    start, end = max(0, finding.start - _CONTEXT), finding.end + _CONTEXT
    before, after = text[start : finding.start], text[finding.end : end]
    span = finding.text if len(finding.text) <= 2 * _CONTEXT else f"{finding.text[: 2 * _CONTEXT]}…"
    return element(
        "span",
        f"…{before[before.find(' ') + 1 :]}" if start else before,
        element(f"mark.{finding.verdict}", span),
        f"{after.rpartition(' ')[0] or after}…" if end < len(text) else after,
    )
