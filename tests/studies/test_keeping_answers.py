"""People's work outlasts whatever else happens to the store."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from numnlg import systems
from numnlg.errors import InputError
from numnlg.store import store_path
from numnlg.store.backup import backup, restore
from numnlg.studies import close_study, export_study, human_results, open_screen, save_answer, study_report

NONE = {"marks": []}
WRONG = {"marks": [{"start": 10, "end": 14, "category": "number", "correction": "82.4"}]}


@pytest.fixture
def keys(submit, create, fixed_checker):
    submit("mine", "Ours gets 84.2 points. It wins {n}")
    return create("validation", ["mine"])


def test_a_rater_resumes_and_corrects_and_the_earlier_answer_is_kept(keys):
    save_answer(keys["ann"], 0, NONE, 5)
    assert open_screen(keys["ann"]).position == 1
    save_answer(keys["ann"], 0, WRONG, 3)
    assert open_screen(keys["ann"], 0).answer.model_dump(mode="json") == WRONG
    assert open_screen(keys["bo"], 0).answer is None
    history = map(json.loads, export_study("s", "jsonl", "history").splitlines())
    assert [(row["revision"], row["action"], row["seconds"]) for row in history] == [
        (1, "rejected", 5),
        (2, "accepted", 8),
    ]


def test_only_a_whole_key_opens_a_study(keys):
    for key in ("", "ann", keys["ann"][:-1], "%", "\ud800"):
        with pytest.raises(InputError, match="opens no study"):
            open_screen(key)
        with pytest.raises(InputError, match="opens no study"):
            save_answer(key, 0, NONE)
    assert not any(key in export_study("s") + repr(study_report("s")) for key in keys.values())


def test_an_answer_that_cannot_be_right_is_refused_and_the_earlier_one_stays(keys):
    def marks(*spans, category="word"):
        return {"marks": [{"start": start, "end": end, "category": category} for start, end in spans]}

    save_answer(keys["ann"], 0, WRONG)
    for position, answer, message in [
        (0, marks((23, 25)), "not on words of this sentence"),
        (0, marks((15, 25)), "not on words of this sentence"),
        (0, marks((4, 5)), "not on words"),
        (0, marks((2, 2)), "not on words"),
        (0, marks((0, 2), (2, 9)), "share a word"),
        (0, marks((0, 4), category="typo"), "category"),
        (0, {"option": 1}, "marks"),
        (4, NONE, "no item 4"),
        (-1, NONE, "no item -1"),
    ]:
        with pytest.raises(InputError, match=message):
            save_answer(keys["ann"], position, answer)
    assert open_screen(keys["ann"], 0).answer.model_dump(mode="json") == WRONG


def test_a_broken_clock_or_an_odd_correction_does_not_cost_the_answer(keys):
    save_answer(
        keys["ann"],
        0,
        {"marks": [{"start": 11, "end": 12, "category": "number", "correction": "8\x002\ud83d"}]},
        float("nan"),
    )
    [row] = map(json.loads, export_study("s", "jsonl").splitlines())
    assert (row["text"], row["correction"], row["seconds"]) == ("84.2", "8 2", None)


def test_raters_work_at_the_same_time(keys):
    def work(key):
        for position in range(4):
            save_answer(key, position, NONE)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, keys.values()))
    assert study_report("s").figures["state"] == "complete"


def test_an_answer_survives_a_crash_before_the_store_is_closed(keys):
    script = Path(__file__).with_name("scripts") / "crash_after_answer.py"
    assert subprocess.run([sys.executable, script, keys["ann"], json.dumps(WRONG)]).returncode == 9
    assert open_screen(keys["ann"], 0).answer.model_dump(mode="json") == WRONG


def test_ratings_outlast_a_new_checker_a_resubmission_and_a_restore(
    keys, play, submit, create, sample, monkeypatch, tmp_path
):
    play(keys["ann"], lambda screen: NONE if screen.sentence else WRONG)
    before = export_study("s"), study_report("s").figures["checker"], open_screen(keys["bo"])

    monkeypatch.setattr("numnlg.studies.material.check", lambda *_, **__: [])
    submit("mine", "Something else.", new_version=True)
    create("validation", ["mine"], name="later")
    with pytest.raises(InputError, match="never overwritten"):
        create("validation", ["mine"])
    backup(tmp_path / "copy")
    store_path().unlink()
    restore(tmp_path / "copy")

    assert (export_study("s"), study_report("s").figures["checker"], open_screen(keys["bo"])) == before
    [report] = human_results(sample.id)
    assert report.sheets[0].rows[0][0] == "mine (version 1, since replaced)"


def test_removing_a_rated_system_needs_force_even_after_a_new_version(keys, play, submit, sample, cli):
    play(keys["ann"], lambda screen: NONE)
    with pytest.raises(InputError, match="People have rated mine, in 's'"):
        systems.remove(submit("mine", "Something else.", new_version=True))
    assert cli("remove", "mine", "--dataset", "sample").code == 2
    assert cli("remove", "mine", "--dataset", "sample", "--force").code == 0
    assert systems.list_systems(sample.id) == human_results(sample.id) == []
    assert study_report("s").sheets[0].rows[0][0] == "mine (version 1, since removed)"


def test_a_system_that_nobody_has_rated_yet_is_removed_freely(keys, sample):
    systems.remove(systems.find_system("mine", sample.id))
    assert systems.list_systems(sample.id) == []


def test_a_closed_study_takes_no_answers_until_it_is_reopened(keys):
    close_study("s")
    with pytest.raises(InputError, match="closed"):
        save_answer(keys["ann"], 0, NONE)
    close_study("s", reopen=True)
    save_answer(keys["ann"], 0, NONE)
    assert open_screen(keys["ann"]).progress.answered == {0}
