"""The checker, on anybody's table and text, or on a whole paper."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import streamlit as st

from numnlg import limits
from numnlg.accuracy import Finding, check, unknown_headers
from numnlg.accuracy.findings import VERDICTS
from numnlg.errors import InputError
from numnlg.papers import PaperCheck, check_paper, read_paper
from numnlg.tables import Table
from numnlg.tables.reading import read_table
from numnlg.tables.showing import doubt_messages
from numnlg_app.components.findings import Passage, in_context, table_with_texts, verdict_label
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import draw, element
from numnlg_app.components.notices import notice
from numnlg_app.components.trust import checker_trust
from numnlg_app.components.upload import reading_warnings, upload
from numnlg_app.controls import KEPT
from numnlg_app.visit import heading

_EXAMPLE = {
    "pasted": "Model,Precision,Recall,F1\nBiLSTM,78.9,81.3,80.1\nBERT,83.0,80.6,81.8\nOurs,82.1,82.7,82.4",
    "caption": "Table 2: Results on the test set.",
    "paragraph": "Table 2 shows the results. Our model achieves the best F1 and outperforms BiLSTM by 2.3 F1. "
    "It also has the highest precision. BERT reaches a recall of 86.0.",
    "ours": "",
    "which": "",
}
_PARAGRAPH, _PAPER = "A paragraph and its table", "A whole paper"
_WHICH = "Which table"
_OURS = "“Our model” is (optional)"
_NO_CLAIM = (
    "The checker found no claim that it can read, which does not mean that the {} is right. It reads values, "
    "differences, comparisons and superlatives, in English, about what the table's headers name."
)

_Result = TypeVar("_Result")


def _names(given: str) -> list[str]:
    return [each.strip() for each in given.split(";") if each.strip()]


def _totals(findings: Iterable[Finding]) -> str:
    counts = Counter(each.verdict for each in findings)
    return " · ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict])


def _warn(warnings: Sequence[str]) -> None:
    for warning in dict.fromkeys(warnings):
        notice("warning", warning)


def _fill_in_example() -> None:
    st.session_state.update(_EXAMPLE)
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1  # A new key is what empties an uploader.


def _checked(file: tuple[bytes, str] | None) -> tuple[Table, str, list[Finding], list[str]]:
    given = {name: st.session_state[name] for name in _EXAMPLE}
    content, name = file or (given["pasted"].encode(errors="replace"), "The pasted table")
    if not content.strip():
        raise InputError("Paste a table or upload one.")
    if not (text := given["paragraph"]).strip():
        raise InputError("Give the paragraph that describes the table.")
    limits.OUTPUT_LENGTH.check(len(text), "The paragraph")
    caption, which = given["caption"].strip() or None, given["which"].strip() or None
    try:
        with reading_warnings() as warnings:
            table = read_table(content, caption=caption, name=name, which=which)
    except InputError as error:
        raise InputError(error.message.worded(lambda cure: f"“{_WHICH}”")) from error
    warnings += doubt_messages(table, name)
    ours = _names(given["ours"])
    if unknown := unknown_headers(table, ours):
        warnings.append(f"The table has no header '{unknown[0]}', so that name is not used for “our model”.")
    return table, text, check(table, text, ours=ours), warnings


def _result(table: Table, text: str, findings: list[Finding], warnings: Sequence[str]) -> None:
    _warn(warnings)
    st.header("Findings", anchor="findings")
    first_error = next(((0, place) for place, each in enumerate(findings) if each.is_error), None)
    rows = [(verdict_label(each), in_context(text, each), each.explanation) for each in findings]
    draw(
        table_with_texts(table, [Passage("Your paragraph", text, findings, _totals(findings))], chosen=first_error),
        element("br"),
        grid(["Verdict", "The paragraph says", "Why"], rows, cards=1) if rows else None,
    )
    if not findings:
        notice("info", _NO_CLAIM.format("paragraph"))


def _paper_result(checked: PaperCheck, warnings: Sequence[str]) -> None:
    _warn(warnings)
    st.header("Findings", anchor="findings")
    if not checked.findings:
        notice("info", _NO_CLAIM.format("paper"))
        return
    errors = [
        (
            f"{each.file}:{each.line}",
            in_context(each.paragraph.text, each.finding),
            f"{each.finding.explanation} ({each.table.name})",
        )
        for each in checked.findings
        if each.finding.verdict == "contradicted"
    ]
    draw(
        element("p", _totals(each.finding for each in checked.findings)),
        grid(["Where", "The paper says", "Why it is contradicted"], errors, cards=1) if errors else None,
    )
    for cited in checked.paper.tables:
        about = [each for each in checked.findings if each.table is cited]
        passages = []
        for paragraph in dict.fromkeys(each.paragraph for each in about):
            findings, first = [each.finding for each in about if each.paragraph is paragraph], paragraph.places[0]
            passages.append(Passage(first.source.place(first.start), paragraph.text, findings, _totals(findings)))
        if cited.table and passages:
            draw(element("h3.as-typed", cited.name), table_with_texts(cited.table, passages))


def _read_paper(file: tuple[bytes, str] | None, ours: str) -> tuple[PaperCheck, list[str]]:
    if not file:
        raise InputError("Upload the paper.")
    with reading_warnings() as warnings:
        checked = check_paper(read_paper(file[0], name=file[1]), ours=_names(ours))
    return checked, [*warnings, *checked.warnings]


def _latest(key: str, work: Callable[[], _Result], *, asked: bool) -> _Result | None:
    """The last result stays while the visitor edits the text, or goes to another page and back."""
    if asked:
        st.session_state.pop(key, None)
        st.session_state[key] = work()
    return st.session_state.get(key)


def _check_a_paper() -> None:
    file = upload("A LaTeX or Markdown file, or a zip archive of the paper's sources", "paper-file")
    ours = st.text_input(_OURS, key="paper-ours", placeholder="a header of the tables", **KEPT)
    asked = st.button("Check", key="check-paper", type="primary")
    if result := _latest("checked-paper", lambda: _read_paper(file, ours), asked=asked):
        _paper_result(*result)


def _check_a_paragraph() -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.text_area("Paste a table: CSV, TSV, Markdown, HTML or LaTeX", key="pasted", height=150, **KEPT)
        file = upload(
            "Or upload it, xlsx too. A file is used in place of what is pasted",
            f"table-{st.session_state.get('uploads', 0)}",
        )
        which = f"{_WHICH}, if there are several (optional)"
        st.text_input(which, key="which", placeholder="its place, from 1", **KEPT)
    with right:
        st.text_area("The paragraph", key="paragraph", height=150, **KEPT)
        with st.container(horizontal=True):
            st.text_input("Caption (optional)", key="caption", placeholder="Table 2: Word error rates", **KEPT)
            st.text_input(
                _OURS,
                key="ours",
                placeholder="a header of the table",
                help="Needed where the table does not say. Separate several headers by semicolons.",
                **KEPT,
            )
    with st.container(horizontal=True):
        asked = st.button("Check", key="check", type="primary")
        asked |= st.button("Try an example", key="try", on_click=_fill_in_example)
    if result := _latest("checked-paragraph", lambda: _checked(file), asked=asked):
        _result(*result)


def show() -> None:
    heading("Check", "Does a text say what its table says? Try any table or paper. Nothing that you enter is stored.")
    what = st.radio("Check", (_PARAGRAPH, _PAPER), key="what", horizontal=True, label_visibility="collapsed", **KEPT)
    if what == _PAPER:
        _check_a_paper()
    else:
        _check_a_paragraph()
    draw(checker_trust())
