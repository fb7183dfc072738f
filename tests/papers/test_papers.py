import io
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from numnlg import InputError
from numnlg.papers import check_paper, read_paper

FOLDER = Path(__file__).parent
TABLE = r"""\begin{table}\caption{Scores.}\label{t}
\begin{tabular}{lc} Model & F1 \\ Larch & 71.2 \\ Rowan & 73.9 \\ \end{tabular}\end{table}
"""
MARKDOWN = "| Model | F1 |\n|---|---|\n| Larch | 71.2 |\n| Rowan | 73.9 |\n"


def checked(source, name="paper.tex", **options):
    return check_paper(read_paper(source.encode() if isinstance(source, str) else source, name=name), **options)


def errors(result):
    wrong = (each for each in result.findings if each.finding.verdict == "contradicted")
    return [(Path(each.file).name, each.line, each.finding.text) for each in wrong]


def words(result):
    return [word for _, _, word in errors(result)]


def zipped(files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def test_a_paper_gives_exactly_its_three_errors():
    found = errors(checked(FOLDER / "four_tables/main.tex"))
    assert found == [("main.tex", 14, "26.8"), ("main.tex", 25, "2.3"), ("human.tex", 9, "higher")]


@pytest.mark.parametrize("main", ["conference/main.tex", "report.md"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_marked_errors_are_found_where_they_are_written(main, line_end, tmp_path):
    shutil.copytree(FOLDER / "conference", tmp_path / "conference")
    shutil.copy(FOLDER / "report.md", tmp_path)
    marked = []
    for path in tmp_path.rglob(f"*{Path(main).suffix}"):
        lines = path.read_text("utf-8").split("\n")
        marked += [(path.name, n, word) for n, line in enumerate(lines, 1) for word in re.findall(r"WRONG (\S+)", line)]
        path.write_text("\n".join(lines), "utf-8", newline=line_end)
    result = checked(tmp_path / main)
    assert sorted(errors(result)) == sorted(marked)
    for found in result.to_json()["findings"]:
        written = Path(found["file"]).read_bytes().decode()[found["start"] : found["end"]]
        assert written == found["text"] or (written, found["text"]) == (r"\bestF", "68.4")


def test_an_archive_gives_what_its_folder_gives():
    root = FOLDER / "conference"
    files = {f"export/{path.relative_to(root).as_posix()}": path.read_bytes() for path in root.rglob("*.*")}
    assert errors(checked(zipped(files), "export.zip")) == errors(checked(root / "main.tex"))


@pytest.mark.parametrize(
    "citing",
    [
        r"Table~\ref{t}",
        r"\cref{t}",
        r"\Cref{t}",
        r"\autoref{t}",
        r"Tab.~\ref*{t}",
        r"\hyperref[t]{the table}",
        "Table 1",
    ],
)
def test_every_way_of_citing_ties_the_paragraph(citing):
    assert words(checked(TABLE + f"See {citing}. Larch reaches 72.2 F1.\n\nRowan reaches 1.0 F1.")) == ["72.2"]


@pytest.mark.parametrize(
    "hidden",
    [
        "% CLAIM\n",
        r"\iffalse CLAIM \ifx ab\else\fi CLAIM \fi",
        r"\if0 CLAIM \fi",
        r"\iftrue\else CLAIM \fi",
        r"\begin{verbatim} CLAIM % { \end{verbatim}",
        r"\todo[inline]{CLAIM}",
        r"\[ CLAIM \]",
        r"\section*{Next} CLAIM",
    ],
)
def test_what_is_not_the_paragraphs_prose_is_no_claim(hidden):
    source = TABLE + r"In \cref{t}, Rowan reaches 73.9 F1. " + hidden.replace("CLAIM", "Larch reaches 1.5 F1.")
    assert [each.finding.text for each in checked(source).findings] == ["73.9"]


def test_a_number_is_not_held_against_one_table_when_another_that_is_cited_has_it():
    other = TABLE.replace("{t}", "{u}").replace("71.2", "55.6")
    result = checked(TABLE + other + r"See Tables~\ref{t} and~\ref{u}. Larch reaches 71.2 F1. Larch reaches 55.6 F1.")
    assert [(each.finding.verdict, each.table.name) for each in result.findings] == [
        ("supported", "Table 1"),
        ("supported", "Table 2"),
    ]


def test_a_comparison_on_which_the_cited_tables_differ_is_undecided():
    other = TABLE.replace("{t}", "{u}").replace("71.2", "75.6")
    [found] = checked(TABLE + other + r"See \cref{t,u}. Larch outperforms Rowan.").findings
    assert found.finding.verdict == "unverifiable"


def test_a_macro_does_not_run_into_the_next_word():
    assert words(checked(r"\def\old{Larch}" + TABLE + r"In \cref{t}, \old reaches 7.1 F1.")) == ["7.1"]


def test_a_float_parts_the_prose_around_it_unless_that_has_cited_a_table():
    assert words(checked(rf"Elsewhere Larch reaches 1.5 F1. {TABLE} In \cref{{t}}, Rowan reaches 7.9 F1.")) == ["7.9"]
    assert words(checked(rf"See \cref{{t}}. {TABLE} Rowan reaches 7.9 F1.")) == ["7.9"]


def test_a_macro_tells_which_system_is_ours():
    source = TABLE + r"In \cref{t}, our model reaches 73.9 F1."
    assert words(checked(r"\newcommand{\ours}{Larch}" + source)) == ["73.9"]
    assert words(checked(r"\newcommand{\ours}{Larch}" + source, ours=["Rowan"])) == []


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        (TABLE + "Nothing.", "No paragraph cites these"),
        (TABLE + r"See Table~\ref{u}.", "no table has the label u"),
        (TABLE.replace("73.9", "7E.9") + r"See \cref{t}.", "'7E.9' in row 2 (Rowan)"),
        (TABLE.replace(r"Model & F1 \\", "") + r"See \cref{t}.", "was not read"),
        (r"\begin{table}\includegraphics{a}\caption{A}\label{t}\end{table}See \cref{t}.", "a picture is not read"),
    ],
)
def test_what_goes_unchecked_is_said(source, warning):
    assert warning in "\n".join(checked(source).warnings)


@pytest.mark.parametrize(
    "source",
    [
        f"{MARKDOWN}\nLarch reaches 72.2 F1.\n\nRowan reaches 1.0 F1.",
        f"In the table below, Larch reaches 72.2 F1.\n\n# Next\n\n{MARKDOWN}\nRowan reaches 1.0 F1.",
        f"{MARKDOWN}\nRowan reaches 1.0 F1.\n\nIn Table 1, Larch reaches 72.2 F1.",
        f"{MARKDOWN}Table 3: Scores.\n\nTable 3 shows that Larch reaches 72.2 F1.",
    ],
    ids=["beside", "below", "counted", "caption"],
)
def test_a_markdown_table_needs_no_label(source):
    assert words(checked(source, "README.md")) == ["72.2"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (r"\newcommand{\a}{\b}\newcommand{\b}{x\a}\a", r"line 1: the macro \\[ab] loops"),
        (r"\def\a#1{#1#1}\a\a", "loops"),
        (r"\def\a#1{\a{#1#1}}\a{x}", "LaTeX tokens"),
        (TABLE + r"\input{results}", "line 3: there is no file results"),
        ("Only words.", "holds no table"),
        (b"%PDF-1.5", "is a PDF"),
        (b"PK\x03\x04 cut", "cannot be read"),
        (zipped({"word/document.xml": ""}), "no LaTeX or Markdown document"),
        (zipped({"a.tex": r"\documentclass{a}", "b.tex": r"\documentclass{a}"}), "several documents"),
        (
            zipped({"a.tex": r"\documentclass{a}\input{b}", "b.tex": r"\input{./a}"}),
            r"b.tex, line 1: \\input\{./a\} loops",
        ),
    ],
    ids=["macros", "argument", "doubling", "missing", "no-table", "pdf", "cut", "docx", "two-mains", "inputs"],
)
def test_what_cannot_be_read_is_refused_with_the_cause(source, message):
    with pytest.raises(InputError, match=message):
        checked(source)


@pytest.mark.parametrize("path", ["../outside", "link", "ROOT/outside.tex"])
def test_no_file_outside_the_papers_folder_is_read(path, tmp_path):
    (tmp_path / "paper").mkdir()
    (tmp_path / "outside.tex").write_text(TABLE)
    (tmp_path / "paper/link.tex").symlink_to(tmp_path / "outside.tex")
    (tmp_path / "paper/main.tex").write_text(rf"\input{{{path.replace('ROOT', tmp_path.as_posix())}}}")
    with pytest.raises(InputError, match="Only files inside the folder"):
        read_paper(tmp_path / "paper/main.tex")


def test_an_uploaded_paper_reads_nothing_from_disk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scores.tex").write_text(TABLE)
    with pytest.raises(InputError, match="no file scores"):
        checked(r"\input{scores}")
