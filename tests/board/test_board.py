import csv
import io
import json

import pytest

import numnlg
from numnlg import SystemInfo
from numnlg.board import export
from numnlg.files.escaping import escape_latex, escape_markdown, to_csv

ODD = "=A_1 & 5% <b>|*$x$"


@pytest.fixture
def board(sample):
    def add(texts, **info):
        numnlg.submit(texts, sample, SystemInfo(**info), metrics=["bleu", "rouge-l"])

    outputs = [" ".join(reference.split()[::2]) for reference in sample.references]
    add(sample.references, name="copyist")
    add(outputs, name=ODD)
    add(outputs, name="twin", recipe="r", trained_on=["train"])
    add(["it is good " * 9] * len(sample), name="parrot")
    add(sample.references, name="crammer", trained_on=["test"])
    add([table.caption for table in sample.tables], name="control-caption", kind="control")
    return numnlg.leaderboard("sample")


def test_systems_are_ranked_in_groups_and_flagged_with_controls_apart(board):
    assert [(entry.rank, entry.system.label, entry.flags) for entry in board.entries] == [
        (1, "copyist", ("copies references",)),
        (2, ODD, ()),
        (2, "twin@r", ()),
        (3, "parrot", ("repeats itself",)),
        (None, "crammer", ("copies references", "trained on this split")),
    ]
    assert [(entry.rank, entry.flags) for entry in board.controls] == [(None, ("copies input",))]


def test_ranks_are_among_the_systems_kept_and_a_length_has_none(board):
    kept = numnlg.leaderboard("sample", keep=lambda system: system.label == "parrot")
    assert [entry.rank for entry in kept.entries] == [1]
    assert {entry.rank for entry in numnlg.leaderboard("sample", sort="length").entries} == {None}


def test_json_and_csv_hold_the_measured_systems_with_equal_figures(board):
    rows = json.loads(export(board, "json"))
    sheet = list(csv.DictReader(io.StringIO(export(board, "csv"))))
    assert [(row["name"], row["recipe"]) for row in rows[:3]] == [("copyist", None), (ODD, None), ("twin", "r")]
    assert [row["name"] for row in sheet] == ["copyist", f"'{ODD}", "twin", "parrot", "crammer"]
    assert [float(row["bleu_low"]) for row in sheet] == [round(row["intervals"]["bleu"][0], 4) for row in rows]
    assert (rows[0]["scores"]["meteor"], sheet[0]["meteor"]) == (None, "")


def test_latex_marks_the_best_and_the_significantly_worse(board):
    latex = export(board, "latex")
    rows = [line.split(" & ") for line in latex.partition("\\midrule\n")[2].splitlines()[:5]]
    assert rows[0][2:4] == [r"\textbf{100.00}"] * 2
    assert rows[1][1] == escape_latex(ODD)
    assert rows[1][3].endswith(r"$^\dagger$")
    assert rows[4][:4] == ["--", "crammer", "100.00", "100.00"]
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
    assert "| 100.00 [100.00, 100.00] |" in export(board, "markdown", intervals=True)
