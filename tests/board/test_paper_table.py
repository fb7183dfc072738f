"""A table for a paper: chosen columns, a label, mean ± spread, and no empty column."""

import csv
import io
import json

import pytest

from numnlg import systems

SAMPLE = ("leaderboard", "--dataset", "sample")


@pytest.fixture
def seeds(sample, outputs, loosely):
    near = loosely(sample.references)
    systems.submit(outputs, sample, "single", metrics=["bleu", "rouge-l"])
    runs = [[f"{text}{' Yes.' * run}" for text in near] for run in range(3)]
    return systems.submit_runs(runs, sample, "seeds", metrics=["bleu", "rouge-l"]).system


def cells(latex):
    return [line.removesuffix(r" \\").split(" & ") for line in latex.splitlines() if line.endswith(r"\\")]


def test_latex_has_the_chosen_columns_the_label_and_the_spread(cli, seeds):
    run = cli(*SAMPLE, "--format", "latex", "--columns", "rouge-l,meteor,BLEU", "--label", "tab:main_results")
    header, first, second = cells(run.out)
    assert header == ["Rank", "System", "ROUGE-L", "BLEU"] and "no row has meteor" in run.err
    assert first[:2] == ["1", "seeds"]
    assert first[2] == rf"\textbf{{{seeds.scores['rouge-l']:.2f}}} $\pm$ {seeds.spreads['rouge-l']:.2f}"
    assert second[2].endswith(r"$^\dagger$") and r"\pm" not in second[2]
    assert run.out.endswith("}\n\\label{tab:main_results}\n\\end{table*}\n")
    assert "ordered by ROUGE-L" in run.out and "standard deviation over 3 runs" in run.out
    assert run.out.isascii() and "% length|" not in run.out


def test_no_column_is_empty(cli, seeds):
    assert cells(cli(*SAMPLE, "--format", "latex").out)[0] == ["System", "BLEU", "ROUGE-L", "Length", "Runs", "Flags"]
    markdown = cli(*SAMPLE, "--format", "markdown", "--columns", "bleu,trained-on,runs", "--intervals").out
    assert "| Rank | System | BLEU | Runs |" in markdown and f"± {seeds.spreads['bleu']:.2f} [" in markdown


def test_json_and_csv_follow_the_columns(cli, seeds):
    row = json.loads(cli(*SAMPLE, "--json", "--columns", "bleu").out)[0]
    assert (row["scores"], row["spread"]) == ({"bleu": seeds.scores["bleu"]}, {"bleu": seeds.spreads["bleu"]})
    first, second = csv.DictReader(io.StringIO(cli(*SAMPLE, "--format", "csv", "--columns", "bleu").out))
    assert (first["runs"], float(first["bleu_spread"])) == ("3", round(seeds.spreads["bleu"], 4))
    assert (second["runs"], second["bleu_spread"], "rouge-l" in second) == ("1", "", False)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--columns", "blue"), "no column 'blue'. Choose from: bleu"),
        (("--columns", ""), "no column ''"),
        (("--label", "tab:x"), "Add --format latex"),
        (("--format", "latex", "--label", r"x}\input{y"), "would not do in LaTeX"),
    ],
)
def test_a_bad_choice_is_refused(cli, options, said):
    run = cli(*SAMPLE, *options)
    assert (run.code, run.out) == (2, "") and said in run.err
