"""What leaves the app: the static page, and LaTeX for a paper."""

import shutil
import subprocess

import pytest

from numnlg.studies import create_study
from numnlg.systems import SystemInfo, submit

SAMPLE = ("--dataset", "sample")


def test_the_page_has_the_figures_but_no_text_of_the_data_set_and_no_advice(board, cli, sample):
    info = SystemInfo(name="few-shot", prompt=f"For example: {sample.references[1]}", authors="Zoë")
    submit(sample.references, sample, info, metrics=["rouge-l"])
    page = cli("leaderboard", *SAMPLE, "--format", "html").out
    assert all(part in page for part in ("100.00", "Controls", "Not checkable", "By category", "Zo&#235;"))
    quotes = [text[:25] for each in sample for text in (each.reference, each.table.caption, each.id)]
    assert [each for each in (*quotes, "numnlg rescore", "<script", "src=", "url(", "@import") if each in page] == []


def test_the_page_of_an_empty_or_a_filtered_board(cli, sample, outputs):
    assert cli("leaderboard", *SAMPLE, "--format", "html").out.startswith("<!doctype html>")
    for name in ("kept", "dropped"):
        submit(outputs, sample, name, metrics=["length"])
    page = cli("leaderboard", *SAMPLE, "--format", "html", "--systems", "kept").out
    assert (">kept<" in page, ">dropped<" in page) == (True, False)


def test_every_latex_export_compiles(board, cli, sample, outputs, tmp_path):
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    names = [r"a_b & 5% $x$ #1 {y} ~^\z", "[t] Größe <β> ≥ 😀 中 ðą"]
    for name in names:
        submit(outputs, sample, SystemInfo(name=name, training_data=name))
    for start in range(0xC0, 0x180, 64):
        submit(outputs, sample, "".join(map(chr, range(start, start + 64))), metrics=["length"])
    commands = [
        ("leaderboard", *SAMPLE),
        ("leaderboard", *SAMPLE, "--intervals", "--systems", names[0]),
        ("leaderboard", *SAMPLE, "--section", "controls"),
        ("leaderboard", "--section", "reported"),
    ]
    for kind in ("validation", "facts", "best-worst"):
        create_study(f"{kind}_1", kind, names, dataset="sample", tables=1, withhold=0.5 * (kind == "validation"))
        commands.append(("study", "report", f"{kind}_1", "--intervals"))
    tables = [cli(*command, "--format", "latex").out for command in commands]
    assert all(r"\begin{tabular}" in each for each in tables)
    body = "\n\\clearpage\n".join(tables)
    paper = rf"\documentclass{{article}}\usepackage{{booktabs,graphicx}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "paper.tex").write_text(paper, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
