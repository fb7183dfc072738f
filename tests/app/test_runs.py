"""A system of several runs, in the app."""

import pytest

from numnlg.outputs import to_jsonl
from numnlg.studies import create_study
from numnlg.systems import find_system, list_systems, open_run, outputs_of, submit_runs
from numnlg_app.hosting import UPLOAD_MEGABYTES


@pytest.fixture
def runs(sample):
    return [[f"EviNet reaches an F1 of {f1}.", *["Hm."] * (len(sample) - 1)] for f1 in ("75.1", "57.2", "57.3")]


@pytest.fixture
def seeds(board, sample, runs):
    return submit_runs(runs, sample, "seeds", metrics=["accuracy", "rouge-l"]).system


@pytest.fixture
def hand_in(visit, sample):
    def submit(*runs):
        files = (run if isinstance(run, bytes) else to_jsonl(sample.ids, run).encode() for run in runs)
        page = visit("submit").upload("outputs", "outputs.jsonl", *files)
        page.app.text_input(key="name").set_value("mine")
        return page.click("submit")

    return submit


def test_errors_shows_the_mean_or_one_run(seeds, visit, sample):
    page = visit("errors?system=seeds")
    assert page.rows("By category")[0][1].startswith("0.07 ± 0.06")
    assert [row[0] for row in page.rows("Verdict")] == [f"{sample.ids[0]}run {run}" for run in (2, 3)]
    assert [row[1] for row in page.rows("Run")] == [f"{each:.2f}" for each in seeds.estimates["fact-f1"].runs]
    page.go(page.link("Run\u00a02"))
    assert (page.texts("mark"), "run 2 of 3" in page.texts(".badge"), page.texts(".spread")) == (["57.2"], True, [])
    assert "run=2" in page.link("Read its outputs")
    assert "run=" not in page.choose("system", "copier").query
    assert "run=4, which is not here" in page.go("./errors?system=seeds&run=4").notices("warning")


def test_examples_compare_and_the_published_page_say_which_run_they_show(seeds, visit, cli):
    page = visit("examples?system=seeds&system=copier")
    assert "57.2" in page.choose("run", "2").texts(".passage")[0]
    assert page.texts("b.as-typed")[:2] == ["seeds, run 2 of 3", "copier"]
    page.go("./compare?a=seeds&b=copier")
    assert [" ± " in cell for cell in page.rows("Verdict")[0][2:4]] == [True, False]
    assert {"A: seeds, run 1 of 3", "B: copier"} <= set(page.texts("th"))
    assert any("one kind of context error" in each for each in page.texts("p.note"))
    assert "Run&#160;3" in cli("leaderboard", "--dataset", "sample", "--format", "html").out


def test_a_study_rates_the_first_run_and_hides_a_system_with_any_run_like_it(seeds, visit, sample, runs, caplog):
    submit_runs([["Nothing alike."] * len(sample), runs[0]], sample, "twin", metrics=["length"])
    create_study("s", "facts", ["seeds"], dataset="sample", tables=1)
    assert "Raters see the first" in caplog.text
    assert "the texts of twin" in visit("examples?system=twin&run=2").notices("info")


def test_the_same_runs_in_another_order_are_the_same_submission(hand_in, sample, runs):
    hand_in(*runs).site.queue.wait()
    (page := hand_in(*reversed(runs))).site.queue.wait()
    assert "on the board already" in page.run().notices("success")
    system = find_system("mine", sample.id)
    assert [list(outputs_of(open_run(system, run)).values()) for run in (1, 2, 3)] == runs


def test_one_faulty_file_or_too_much_stops_them_all(hand_in, sample, runs):
    half = b" " * (UPLOAD_MEGABYTES * 2**19 + 1)
    for files, problem in [
        ([runs[0], [""] * len(sample)], "Run 2, outputs.jsonl, cannot be scored yet"),
        ([half, half], "2 files together are past the limit"),
        (runs[:1] * 51, "50 runs"),
    ]:
        assert problem in hand_in(*files).notices("error")
    assert list_systems(sample.id) == []
