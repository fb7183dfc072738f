"""The checker, on anybody's table and text."""

from collections import Counter

import streamlit as st

from numnlg import limits
from numnlg.accuracy import Finding, check, unknown_headers
from numnlg.accuracy.findings import VERDICTS
from numnlg.errors import InputError
from numnlg.tables import Table
from numnlg.tables.reading import read_table
from numnlg_app.components.findings import Passage, in_context, table_with_texts, verdict_label
from numnlg_app.components.grid import grid
from numnlg_app.components.markup import draw, element
from numnlg_app.components.notices import notice
from numnlg_app.components.trust import checker_trust
from numnlg_app.components.upload import reading_warnings, upload
from numnlg_app.visit import heading

_EXAMPLE = {
    "pasted": "Model,Precision,Recall,F1\nBiLSTM,78.9,81.3,80.1\nBERT,83.0,80.6,81.8\nOurs,82.1,82.7,82.4",
    "caption": "Table 2: Results on the test set.",
    "paragraph": "Table 2 shows the results. Our model achieves the best F1 and outperforms BiLSTM by 2.3 F1. "
    "It also has the highest precision. BERT reaches a recall of 86.0.",
    "ours": "",
}


def _fill_in_example() -> None:
    st.session_state.update(_EXAMPLE)
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1  # A new key is what empties an uploader.


def _checked(file: tuple[bytes, str] | None) -> tuple[Table, str, list[Finding]]:
    given = {name: st.session_state[name] for name in _EXAMPLE}
    content, name = file or (given["pasted"].encode(errors="replace"), "The pasted table")
    if not content.strip():
        raise InputError("Paste a table or upload one.")
    if not (text := given["paragraph"]).strip():
        raise InputError("Give the paragraph that describes the table.")
    limits.OUTPUT_LENGTH.check(len(text), "The paragraph")
    with reading_warnings() as warnings:
        table = read_table(content, caption=given["caption"].strip() or None, name=name)
    for warning in dict.fromkeys(warnings):
        notice("warning", warning)
    ours = [each.strip() for each in given["ours"].split(";") if each.strip()]
    if unknown := unknown_headers(table, ours):
        notice("warning", f"The table has no header '{unknown[0]}', so that name is not used for “our model”.")
    return table, text, check(table, text, ours=ours)


def _result(table: Table, text: str, findings: list[Finding]) -> None:
    st.header("Findings", anchor="findings")
    counts = Counter(each.verdict for each in findings)
    totals = " · ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict])
    first_error = next(((0, place) for place, each in enumerate(findings) if each.is_error), None)
    rows = [(verdict_label(each), in_context(text, each), each.explanation) for each in findings]
    draw(
        table_with_texts(table, [Passage("Your paragraph", text, findings, totals)], chosen=first_error),
        element("br"),
        grid(["Verdict", "The paragraph says", "Why"], rows) if rows else None,
    )
    if not findings:
        notice(
            "info",
            "The checker found no claim that it can read, which does not mean that the paragraph is right. It reads "
            "values, differences, comparisons and superlatives, in English, about what the table's headers name.",
        )


def show() -> None:
    heading("Check", "Does a paragraph say what its table says? Try any table. Nothing that you enter is stored.")
    with st.form("check", border=False):
        left, right = st.columns(2, gap="large")
        with left:
            st.text_area("Paste a table: CSV, TSV, Markdown or LaTeX", key="pasted", height=150)
            file = upload(
                "Or upload it, xlsx too. A file is used in place of what is pasted",
                f"table-{st.session_state.get('uploads', 0)}",
            )
        with right:
            st.text_area("The paragraph", key="paragraph", height=150)
            with st.container(horizontal=True):
                st.text_input("Caption (optional)", key="caption", placeholder="Table 2: Word error rates")
                st.text_input(
                    "“Our model” is (optional)",
                    key="ours",
                    placeholder="a header of the table",
                    help="Needed where the table does not say. Separate several headers by semicolons.",
                )
        with st.container(horizontal=True):
            asked = st.form_submit_button("Check", key="run", type="primary")
            asked |= st.form_submit_button("Try an example", key="try", on_click=_fill_in_example)
    if asked:
        _result(*_checked(file))
    draw(checker_trust())
