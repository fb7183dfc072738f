import json

import pytest

from numnlg.store import store_path

SAMPLE = ("--dataset", "sample")


@pytest.fixture
def start(submit, cli):
    submit("a_$1", "A {n}.")
    submit("[b]", "B {n}.")

    def run(name, *flags, kind="best-worst"):
        done = cli("study", "create", name, "--kind", kind, "--systems", "a_$1,[b]", "--tables", 2, *SAMPLE, *flags)
        assert done.code == 0, done.err
        assert ("hides these systems' texts" in done.err) == ("--pilot" not in flags)
        return [word.partition("?rater=")[2] for word in done.out.split() if "?rater=" in word]

    return run


def prefer_a(screen):
    return dict.fromkeys(["grammaticality", "coherence", "conciseness"], "a" if "A" in screen.texts[0] else "b")


def test_links_are_printed_at_creation_and_later_only_on_request(start, cli):
    keys = start("s")
    assert len(keys) == 3
    assert keys[0] not in cli("study", "status", "s").out + cli("study", "status", "--json").out
    again = json.loads(cli("study", "status", "s", "--links", "--url", "https://example.org/x/", "--json").out)
    assert list(again["links"].values()) == [f"https://example.org/x/?rater={key}" for key in keys]
    assert "?rater=" in cli("study", "add-rater", "s", "di", "--like", "rater-1").out
    assert "0/8" in cli("study", "status").out


def test_a_study_remembers_its_url(start, cli):
    start("s", "--url", "https://example.org/x")
    start("local")
    assert "https://example.org/x/?rater=" in cli("study", "status", "s", "--links").out
    assert "https://example.org/x/?rater=" in cli("study", "add-rater", "s", "di").out
    assert "http://127.0.0.1:8501/?rater=" in cli("study", "status", "local", "--links").out


@pytest.mark.parametrize("kind", ["validation", "facts", "best-worst"])
def test_a_study_without_answers_reports_no_figure(start, cli, fixed_checker, kind):
    start("s", *["--withhold", 0.5] * (kind == "validation"), kind=kind)
    figures = json.loads(cli("study", "report", "s", "--json").out)
    assert figures["state"] == "not begun"
    assert set(figures["systems"]["[b]"]["scores"].values()) == {None}
    assert cli("study", "export", "s").out.count("\n") == 1


def test_human_results_stand_beside_the_board_and_change_nothing_in_it(start, play, cli):
    [real], [trial] = start("real", "--panel", "ann"), start("trial", "--pilot", "--raters", 1)
    before = cli("leaderboard", *SAMPLE, "--json").out
    play(trial, prefer_a)
    assert "Human results" not in cli("leaderboard", *SAMPLE).out
    play(real, prefer_a)
    human = cli("leaderboard", *SAMPLE).out.partition("Human results")[2]
    assert ["[b]", *["-100.00"] * 3, *["0/0/2"] * 3, "2", "1", "2"] in [line.split() for line in human.splitlines()]
    assert "trial" not in human
    assert "[b]" not in cli("leaderboard", *SAMPLE, "--systems", "a_$1").out
    assert cli("leaderboard", *SAMPLE, "--json").out == before


def test_reports_and_exports_come_in_each_format(start, play, cli, tmp_path):
    play(start("s")[0], prefer_a)
    assert "100.00 [100.00, 100.00]" in cli("study", "report", "s", "--intervals").out
    assert r"a\_\$1 & 100.00" in cli("study", "report", "s", "--format", "latex").out
    assert r"| \[b\] | -100.00" in cli("study", "report", "s", "--format", "markdown").out
    cli("study", "export", "s", "--out", tmp_path / "answers.jsonl")
    assert [json.loads(line)["rater"] for line in (tmp_path / "answers.jsonl").open()] == ["rater-1"] * 2


def test_bad_input_exits_2_with_a_cure(start, cli):
    start("study")
    for arguments, message in [
        (["report", "stud"], "Did you mean 'study'"),
        (["report", "study", "--format", "pdf"], "Choose from"),
        (["export", "study", "--format", "submission"], "Only a study on accuracy-task"),
        (["export", "study", "--rater", "nobody"], "rater-1"),
        (["export", "study", "--out", store_path()], "is the store"),
        (["add-rater", "study", "rater-1"], "already"),
        (["create", "t", "--kind", "facts", "--systems", "[b]", "--url", "example.org", *SAMPLE], "--url"),
        (["retrain", "study"], "Name validation studies"),
        (["retrain"], "Nobody has finished"),
    ]:
        done = cli("study", *arguments)
        assert (done.code, message in done.err) == (2, True), done.err
    assert len(json.loads(cli("study", "status", "--json").out)) == 1
