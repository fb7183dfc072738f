import csv
import io
import json

import pytest

import numnlg
from numnlg import SystemInfo
from numnlg.baseline import baseline_class
from numnlg.board import export
from numnlg.board.sheet import sheet
from numnlg.files.escaping import escape_latex, escape_markdown, to_csv

ODD = "=A_1 & 5% <b>|*$x$"


@pytest.fixture
def board(sample, loosely):
    def add(texts, **info):
        numnlg.submit(texts, sample, SystemInfo(**info), metrics=["bleu", "rouge-l"])

    near = loosely(sample.references)
    outputs = [" ".join(reference.split()[::2]) for reference in sample.references]
    add(sample.references, name="copyist")
    add(near, name="close")
    add(outputs, name=ODD)
    add(outputs, name="twin", recipe="r", trained_on=["train"])
    add(["it is good " * 9] * len(sample), name="parrot")
    add(near, name="crammer", trained_on=["test"])
    add([table.caption for table in sample.tables], name="control-caption", kind="control")
    return numnlg.leaderboard("sample", sort="rouge-l")


def test_systems_are_ranked_in_groups_and_flagged_with_controls_apart(board):
    assert [(entry.rank, entry.system.label, entry.flags) for entry in board.entries] == [
        (1, "close", ()),
        (2, ODD, ()),
        (2, "twin@r", ()),
        (3, "parrot", ("identical outputs", "repeats itself")),
        (None, "crammer", ("trained on this split",)),
    ]
    assert [(entry.rank, entry.flags) for entry in board.controls] == [
        (None, ("copies references",)),
        (None, ("copies input",)),
    ]


def test_ranks_are_among_the_systems_kept_and_a_length_has_none(board):
    kept = numnlg.leaderboard("sample", sort="bleu", keep=lambda system: system.label == "parrot")
    assert [entry.rank for entry in kept.entries] == [1]
    assert [entry.system.label for entry in kept.controls] == ["control-caption"]
    assert {entry.rank for entry in numnlg.leaderboard("sample", sort="length").entries} == {None}


def test_json_and_csv_hold_the_measured_systems_with_equal_figures(board):
    rows = json.loads(export(board, "json"))
    table = list(csv.DictReader(io.StringIO(export(board, "csv"))))
    assert [(row["name"], row["recipe"]) for row in rows[:3]] == [("close", None), (ODD, None), ("twin", "r")]
    assert [row["name"] for row in table] == ["close", f"'{ODD}", "twin", "parrot", "crammer"]
    assert [float(row["bleu_low"]) for row in table] == [round(row["intervals"]["bleu"][0], 4) for row in rows]
    assert (rows[0]["scores"]["meteor"], table[0]["meteor"]) == (None, "")


def test_latex_marks_the_best_and_the_significantly_worse(board):
    latex = export(board, "latex")
    rows = [line.split(" & ") for line in latex.partition("\\midrule\n")[2].splitlines()[:5]]
    bleu, rouge = (f"{board.entries[0].system.scores[key]:.2f}" for key in ("bleu", "rouge-l"))
    assert rows[0][2:4] == [rf"\textbf{{{bleu}}}", rf"\textbf{{{rouge}}}"]
    assert rows[1][1] == escape_latex(ODD)
    assert rows[1][3].endswith(r"$^\dagger$")
    assert rows[4][:4] == ["--", "crammer", bleu, rouge]
    assert "textbf" not in export(board, "latex", "controls")
    assert f"% {board.signatures['bleu']}\n" in latex


def test_markdown_says_that_the_order_is_overlap(board):
    markdown = export(board, "markdown")
    assert f"| 2 | {escape_markdown(ODD)} |" in markdown
    assert "overlap and not correctness" in markdown


def test_the_papers_rows_stand_apart_and_only_beside_the_real_test_split():
    board = numnlg.leaderboard()
    assert (len(board.reported), board.entries) == (18, ())
    assert json.loads(export(board, "json")) == []
    assert "| template | 2.82 | 26.97 | 15.82 | 86.88 | 17.15 |" in export(board, "markdown", "reported")
    assert numnlg.leaderboard("sample").reported == ()


def test_text_stays_text():
    assert (
        escape_latex(r"[a]_1 & 5% \x{~} --α") == r"{[}a]\_1 \& 5\% \textbackslash{}x\{\textasciitilde{}\} -{}-$\alpha$"
    )
    assert escape_markdown("![x](u) $5 to $6 |\n<b>") == r"\!\[x\](u) \$5 to \$6 \| \<b\>"
    assert to_csv([["=1", " +1", "-a", "@a", "a=1", -1.5]]) == "'=1,' +1,'-a,'@a,a=1,-1.5\n"


def test_markdown_leaves_an_intervals_brackets_plain(board):
    assert "| 100.00 [100.00, 100.00] |" in export(board, "markdown", "controls", intervals=True)


def test_the_board_ranks_by_fact_f1_and_says_who_leads(sample):
    def add(name, baseline, metrics=("rouge-l", "accuracy")):
        texts = baseline_class(baseline)(baseline).generate(sample.tables)
        return numnlg.submit(texts, sample, SystemInfo(name=name), metrics=metrics).system

    leader = add("_truthful", "control-key-facts")
    wordy = add("wordy", "control-padded-caption")
    add("unchecked", "template", ["rouge-l"])
    board = numnlg.leaderboard("sample")
    assert [(each.rank, each.system.label) for each in board.entries] == [
        (1, "_truthful"),
        (2, "wordy"),
        (None, "unchecked"),
    ]
    assert [spec.key for spec in board.columns[:3]] == ["fact-f1", "fact-precision", "fact-recall"]
    lead = f"_truthful leads on Fact F1 with {leader.scores['fact-f1']:.2f}"
    markdown = export(board, "markdown")
    assert markdown.startswith(escape_markdown(f"{lead}, significantly ahead of the next system."))
    assert "no rank until it has a current Fact F1" in markdown and "`numnlg rescore` computes it" in markdown

    add("twin", "control-key-facts")
    summary = sheet(numnlg.leaderboard("sample", keep=lambda each: each.label != "unchecked")).summary
    assert summary.startswith(f"{lead}, but is statistically tied with twin. ")
    assert summary.endswith(f"(ROUGE-L {max(each.scores['rouge-l'] for each in (leader, wordy)):.2f}).")
